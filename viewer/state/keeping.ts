// Keeps the user's files, their results and added models in this browser until they are removed.
//
// The page works from its state alone, and the database follows that. So storage that is slow,
// blocked or full costs nothing in the open tab, and a page that starts no Keeper stores nothing.
import { messageOf } from "../kit/errors.ts";
import { addModels, type SampleInfo } from "./catalogue.ts";
import { checkResult } from "./checks.ts";
import { type Contents, Database } from "./database.ts";
import { addUpload, listSaved } from "./files.ts";
import type { Session } from "./session.ts";
import { answersSince, choicesOf, tableOfStored } from "./stored-tables.ts";
import { isUpload, type Table } from "./table.ts";

const SAFE_HERE = "Nothing is lost while this page stays open";

function faultOf(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError")
    return `This browser has no room to keep your latest work. ${SAFE_HERE}. Remove a file, or download your results.`;
  if (name === "VersionError")
    return `A newer VisBERT has kept files in this browser, and this one can neither open them nor add to them. ${SAFE_HERE}. Download your results before you reload.`;
  return `This browser does not let the page keep your files and models. ${SAFE_HERE}. Allow this site to store data, or download your results before you reload.`;
}

/** Restores what this browser has kept, and then writes each change to it. */
export class Keeper {
  private readonly database = new Database();
  // What the database holds of this page's state. What another browser tab adds is left alone.
  private readonly tables = new Map<string, Table>();
  private readonly analyses = new Map<string, SampleInfo>();
  private readonly models = new Set<string>();
  private writing = Promise.resolve();
  private isWaiting = false;
  private hasFailed = false;

  constructor(private readonly session: Session) {}

  /** Resolves once what was kept is on the page. Call it when the catalogue has loaded. */
  async start(): Promise<void> {
    // Storage that cannot be read is reported once the user has something to keep.
    const contents = await this.database.read().catch(() => null);
    if (contents) await this.restore(contents);
    this.session.store.watch(["tables", "catalogue"], (_, changed) => {
      // After a failure, a running table does not try again with each result.
      if (!this.hasFailed || changed.includes("catalogue")) void this.write();
    });
  }

  /** Resolves once the database has caught up with the state, or has failed to. */
  write(): Promise<void> {
    if (this.isWaiting) return this.writing;
    this.isWaiting = true;
    this.writing = this.writing.then(() => {
      this.isWaiting = false;
      return this.writeAndReport();
    });
    return this.writing;
  }

  private async restore({ files, analyses, models }: Contents): Promise<void> {
    const { store } = this.session;
    const { live } = store.state.catalogue;
    if (live?.hub) {
      addModels(store, models);
      for (const name of store.state.catalogue.added ?? []) {
        if (models.includes(name)) this.models.add(name);
      }
    }
    for (const file of live ? files : []) {
      await this.unlessDamaged(file.listing.name, () => {
        const table = tableOfStored(file);
        addUpload(this.session, file.choices.id, table);
        this.tables.set(file.choices.id, table);
      });
    }
    for (const { id, name, result } of analyses) {
      await this.unlessDamaged(name, async () => {
        await listSaved(this.session, checkResult(result), name, id);
        const sample = store.state.catalogue.samples.find((other) => other.id === id);
        if (sample) this.analyses.set(id, sample);
      });
    }
  }

  /** One record that cannot be opened does not keep the others shut, and is left as it is. */
  private async unlessDamaged(name: string, restore: () => unknown): Promise<void> {
    try {
      await restore();
    } catch (error) {
      console.warn(`VisBERT cannot open ${name}, which this browser has kept: ${messageOf(error)}`);
    }
  }

  private async writeAndReport(): Promise<void> {
    const { store, requests } = this.session;
    const failures: unknown[] = [];
    // A file that is too large to keep does not hold up the others.
    for (const change of [...this.removals(), ...this.additions()]) {
      await change().catch((error: unknown) => failures.push(error));
    }
    this.hasFailed = failures.length > 0;
    store.set({ keeping: !this.hasFailed });
    if (!this.hasFailed) return requests.setStatus("storage");
    const action = { label: "Try again", run: () => this.write() };
    const text = faultOf(failures[0]);
    requests.setStatus("storage", { text, action, failed: true, lasting: true });
  }

  /** These come first, as they make room. */
  private *removals(): Generator<() => Promise<unknown>> {
    const { database } = this;
    const { tables, catalogue } = this.session.store.state;
    for (const id of this.tables.keys()) {
      if (!tables.has(id)) yield () => database.removeFile(id).then(() => this.tables.delete(id));
    }
    for (const id of this.analyses.keys()) {
      if (catalogue.samples.some((sample) => sample.id === id)) continue;
      yield () => database.removeAnalysis(id).then(() => this.analyses.delete(id));
    }
    for (const name of this.models) {
      if (catalogue.added?.includes(name)) continue;
      yield () => database.removeModel(name).then(() => this.models.delete(name));
    }
  }

  private *additions(): Generator<() => Promise<unknown>> {
    const { tables, catalogue } = this.session.store.state;
    for (const name of catalogue.added ?? []) {
      if (this.models.has(name)) continue;
      yield () => this.database.addModel(name).then(() => this.models.add(name));
    }
    for (const sample of catalogue.samples) {
      if (sample.file && this.analyses.get(sample.id) !== sample)
        yield () => this.writeAnalysis(sample);
    }
    for (const [id, table] of tables) {
      if (isUpload(table) && this.tables.get(id) !== table) yield () => this.writeTable(id, table);
    }
  }

  private async writeAnalysis(sample: SampleInfo): Promise<void> {
    const { id, file: name = "" } = sample;
    const entry = this.session.library.held(id);
    if (!entry) return; // it was removed meanwhile
    await this.database.addAnalysis({ id, name, result: entry.result });
    this.analyses.set(id, sample);
  }

  private async writeTable(id: string, table: Table): Promise<void> {
    const stored = this.tables.get(id);
    const choices = choicesOf(id, table);
    const whole = () =>
      this.database.addFile({ listing: table.listing, choices, answers: answersSince(id, table) });
    if (stored) {
      const answers = answersSince(id, table, stored);
      const sameChoices = JSON.stringify(choices) === JSON.stringify(choicesOf(id, stored));
      if (sameChoices && !answers.length) return;
      const exists = await this.database.updateFile(choices, answers);
      // Another browser tab has removed the file. New results here bring it back.
      if (!exists && answers.length) await whole();
    } else {
      this.session.store.set({ keeping: false });
      await whole();
    }
    this.tables.set(id, table);
  }
}
