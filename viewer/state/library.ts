// The results that the viewer holds: cached samples that it fetched, and the user's own.
import type { Input } from "../generated/format.ts";
import { shorten } from "../kit/wording.ts";
import { verdictOf } from "./answer.ts";
import { homeTab, type SampleInfo } from "./catalogue.ts";
import { checkResult, creditOf } from "./checks.ts";
import { packInput, TYPED } from "./fragment.ts";
import { inputOf } from "./inputs.ts";
import type { ResultFile } from "./scene.ts";
import type { Server } from "./server.ts";
import type { Source, ViewerStore } from "./state.ts";

const MOST_FETCHED = 30;
const FILE = "file-";

/** An id for a file of the user's. It holds over a reload, and no other browser tab makes it too. */
export function newFileId(): string {
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return FILE + Date.now().toString(36) + random.toString(36);
}

/** Whether the id is that of a file of the user's, or of one of its rows. */
export const isFileId = (id: string | null) => id?.startsWith(FILE) ?? false;

export interface Entry {
  result: ResultFile;
  source: Source;
  tab: string;
  /** The input that this entry is an edit of. */
  original?: Input;
}

/** A verdict with a condition is not listed, since the list has no room for the condition. */
function listedVerdict(result: ResultFile) {
  if (result.task !== "comparison") return verdictOf(result);
  return result.condition ? null : result.verdict;
}

/** Holds the user's results until their tab closes, and the samples that were last fetched. */
export class Library {
  private readonly fetched = new Map<string, Entry>();
  private readonly own = new Map<string, Entry>();
  private ids = 0;

  constructor(
    private readonly store: ViewerStore,
    private readonly server: Server,
  ) {}

  /** An id for one more result of the user's own. */
  newId(): string {
    return `${TYPED}:${++this.ids}`;
  }

  /** Whether the result with this id is the user's own, and not the gallery's. */
  owns(id: string): boolean {
    return this.own.has(id);
  }

  /** Whether the user's result with this id was made by the same models as the input names. */
  madeBy(id: string, { model, before }: Input): boolean {
    const held = this.own.get(id);
    const made = held && inputOf(held.result);
    return made?.model === model && made.before?.model === before?.model;
  }

  /** The user's result with this id, if there is one. */
  held(id: string): Entry | undefined {
    return this.own.get(id);
  }

  /** Drops a result of the user's. */
  forget(id: string): void {
    this.own.delete(id);
  }

  /** The user's latest result for a link's fragment, if the page still has one. */
  withFragment(fragment: string): Entry | undefined {
    return [...this.own.values()].findLast(({ source }) => source.fragment === fragment);
  }

  /** A sample's result, which is fetched unless it is held. */
  async open({ id, tab }: SampleInfo): Promise<Entry> {
    const held = this.own.get(id) ?? this.fetched.get(id);
    if (held) return held;
    const result = checkResult(await this.server.json(`samples/${encodeURIComponent(id)}.json`));
    const entry = { result, source: { id, credit: creditOf(result) }, tab };
    this.fetched.set(id, entry);
    for (const old of [...this.fetched.keys()].slice(0, -MOST_FETCHED)) this.fetched.delete(old);
    return entry;
  }

  /** List a result that is not in the cache, so that browsing on does not lose it. */
  async keep(
    result: ResultFile,
    about: Pick<SampleInfo, "topic"> & Partial<SampleInfo>,
    original?: Input,
  ): Promise<Entry> {
    const input = inputOf(result);
    const fragment = await packInput(input);
    const { catalogue } = this.store.state;
    const twin = catalogue.samples.find(
      ({ id, topic, file }) =>
        topic === about.topic &&
        file === about.file &&
        this.own.get(id)?.source.fragment === fragment,
    );
    const sample: SampleInfo = {
      id: twin?.id ?? (about.file ? newFileId() : this.newId()),
      tab: homeTab(input, catalogue),
      question: input.question ?? shorten(input.context, 120),
      listed: true,
      ...about,
      verdict: listedVerdict(result) ?? "",
    };
    const entry = {
      result,
      source: { id: sample.id, credit: sample.credit, fragment },
      tab: sample.tab,
      original,
    };
    this.own.set(sample.id, entry);
    const samples = catalogue.samples.map((other) => (other.id === sample.id ? sample : other));
    if (!samples.includes(sample)) samples.unshift(sample);
    this.store.set({ catalogue: { ...catalogue, samples } });
    return entry;
  }

  /** Stores a variant of an entry, such as another projection, under the same id and tab. */
  async vary({ source, tab }: Pick<Entry, "source" | "tab">, result: ResultFile): Promise<Entry> {
    const own = this.own.get(source.id);
    const entry = {
      ...own,
      result,
      tab,
      source: { ...source, fragment: await packInput(inputOf(result)) },
    };
    if (own) this.own.set(source.id, { ...entry, tab: own.tab });
    return entry;
  }
}
