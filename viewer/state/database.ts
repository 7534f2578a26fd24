// The user's files, results and models in the browser's IndexedDB. Later releases must open it.
//
// A file is written once, and its answers are only ever added to. So a result costs one small
// record, and two browser tabs cannot overwrite each other's work.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Listing } from "../generated/format.ts";
import type { RowReply } from "./jobs.ts";
import type { Author } from "./runs.ts";

const NAME = "visbert";
/** The format of every record, which is the database's version. To raise it, migrate in `upgrade`. */
const FORMAT = 1;

/** What the user has chosen for a file. The names are those of runs.ts. */
export interface FileChoices {
  id: string;
  chosen: { model: string; abstains?: boolean | null };
  model: string;
  against: string | null;
  drawnBy: string;
  versions: Record<string, string>;
}

/** Some replies of one version of one model. */
export interface Answers extends Author {
  file: string;
  rows: { place: number; reply: RowReply }[];
}

export interface StoredFile {
  listing: Listing;
  choices: FileChoices;
  /** In the order in which they came. */
  answers: Answers[];
}

/** A saved analysis or comparison that the user has opened. It states its own format. */
export interface StoredAnalysis {
  id: string;
  name: string;
  result: unknown;
}

export interface Contents {
  files: StoredFile[];
  analyses: StoredAnalysis[];
  models: string[];
}

interface Schema extends DBSchema {
  listings: { key: string; value: Listing };
  choices: { key: string; value: FileChoices };
  answers: { key: number; value: Answers; indexes: { file: string } };
  analyses: { key: string; value: StoredAnalysis };
  models: { key: string; value: { name: string } };
}

const OF_A_FILE = ["listings", "choices", "answers"] as const;
type FileTransaction = IDBPTransaction<Schema, typeof OF_A_FILE, "readwrite">;

function upgrade(database: IDBPDatabase<Schema>): void {
  database.createObjectStore("listings");
  database.createObjectStore("choices", { keyPath: "id" });
  database.createObjectStore("answers", { autoIncrement: true }).createIndex("file", "file");
  database.createObjectStore("analyses", { keyPath: "id" });
  database.createObjectStore("models", { keyPath: "name" });
}

/** Every method rejects if the browser's storage is blocked or full. */
export class Database {
  private connection?: IDBPDatabase<Schema>;

  /** Connects on first use, and again once the browser or a newer release has closed it. */
  private async open(): Promise<IDBPDatabase<Schema>> {
    const forget = () => {
      this.connection?.close();
      this.connection = undefined;
    };
    this.connection ??= await openDB<Schema>(NAME, FORMAT, {
      upgrade,
      blocking: forget,
      terminated: forget,
    });
    return this.connection;
  }

  /** Changes a file's records, either all of them or none. */
  private async changeFile<Outcome>(
    change: (transaction: FileTransaction) => Promise<Outcome>,
  ): Promise<Outcome> {
    const transaction = (await this.open()).transaction(OF_A_FILE, "readwrite");
    const [outcome] = await Promise.all([change(transaction), transaction.done]);
    return outcome;
  }

  /** All that is stored. Ids begin with the time, so the oldest of each kind comes first. */
  async read(): Promise<Contents> {
    const transaction = (await this.open()).transaction([...OF_A_FILE, "analyses", "models"]);
    const files = [];
    for (const choices of await transaction.objectStore("choices").getAll()) {
      const listing = await transaction.objectStore("listings").get(choices.id);
      const answers = await transaction.objectStore("answers").index("file").getAll(choices.id);
      if (listing) files.push({ listing, choices, answers });
    }
    const analyses = await transaction.objectStore("analyses").getAll();
    const models = await transaction.objectStore("models").getAllKeys();
    return { files, analyses, models };
  }

  async addFile({ listing, choices, answers }: StoredFile): Promise<void> {
    await this.changeFile((transaction) =>
      Promise.all([
        transaction.objectStore("listings").put(listing, choices.id),
        transaction.objectStore("choices").put(choices),
        ...answers.map((some) => transaction.objectStore("answers").add(some)),
      ]),
    );
  }

  /** Resolves to false, and writes nothing, if another browser tab has removed the file. */
  updateFile(choices: FileChoices, answers: Answers[]): Promise<boolean> {
    return this.changeFile(async (transaction) => {
      if (!(await transaction.objectStore("choices").count(choices.id))) return false;
      await Promise.all([
        transaction.objectStore("choices").put(choices),
        ...answers.map((some) => transaction.objectStore("answers").add(some)),
      ]);
      return true;
    });
  }

  async removeFile(id: string): Promise<void> {
    await this.changeFile(async (transaction) => {
      const answers = transaction.objectStore("answers");
      const keys = await answers.index("file").getAllKeys(id);
      await Promise.all([
        transaction.objectStore("listings").delete(id),
        transaction.objectStore("choices").delete(id),
        ...keys.map((key) => answers.delete(key)),
      ]);
    });
  }

  async addAnalysis(analysis: StoredAnalysis): Promise<void> {
    await (await this.open()).put("analyses", analysis);
  }

  async removeAnalysis(id: string): Promise<void> {
    await (await this.open()).delete("analyses", id);
  }

  async addModel(name: string): Promise<void> {
    await (await this.open()).put("models", { name });
  }

  async removeModel(name: string): Promise<void> {
    await (await this.open()).delete("models", name);
  }
}
