// The tabs and their samples, as gallery.json lists them, and the models that go with them.
import type { Manifest } from "../engine/manifest.ts";
import type { Analysis, Input } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";

export interface Tab {
  id: string;
  title: string;
  model?: string;
  /** Of a file that the reader opened, whose rows are analysed when they are chosen. */
  upload?: boolean;
}

export interface Sample {
  id: string;
  tab: string;
  kind?: string;
  topic: string;
  question: string;
  verdict: string;
  /** What it is good for. */
  blurb?: string;
  listed: boolean;
  credit?: string;
}

/** What a running app offers besides the gallery. */
export interface Live {
  served: Required<Tab>[];
  /** Those that made its collections, and those that the reader has named and run. */
  models: string[];
  hub: boolean;
  hub_switch: string;
  projections: Analysis["projection"][];
  upload_bytes: number;
}

export interface Step {
  id: string;
  title: string;
  sample: string;
  layer: number;
  /** Paragraphs. */
  text: string[];
}

/** A file of a model, or the runtime. */
export type Piece = Manifest["files"][number];

/** What a static site runs in the visitor's browser. hosting/live.py lists it. */
export interface Browser {
  runtime: Piece;
  models: Manifest[];
}

/** One of the fooling exercise, as gallery/exercise.py words it. */
export type Task = { layer: number } & Record<
  | "id"
  | "sample"
  | "question"
  | "context"
  | "answer"
  | "model"
  | "text"
  | "hint"
  | "solution"
  | "sentence",
  string
>;

export interface Catalogue {
  tabs: Tab[];
  samples: Sample[];
  /** The tabs that have a table of results. */
  tables: string[];
  lesson: Step[];
  live: Live | null;
  browser?: Browser;
  /** Only where a model runs. */
  exercise?: Task[];
}

export interface ModelInfo {
  title: string;
  about: string | null;
  /** Whether it reads one text and no question. Null if that is unknown. */
  text: boolean | null;
}

const MODELS = new Map<string, ModelInfo>(Object.entries(SETTINGS.models));

export function modelInfo(name: string): ModelInfo {
  const title = name.split(/[\\/]/).filter(Boolean).at(-1) ?? name;
  return MODELS.get(name) ?? { title, about: null, text: null };
}

/** The models that the app has, without a download that a visitor chose. */
export function offered({ live, browser }: Catalogue): string[] {
  if (browser) return browser.models.map(({ model }) => model);
  const served = (live?.served ?? []).map(({ model }) => model);
  return [...new Set([...MODELS.keys(), ...served, ...(live?.models ?? [])])];
}

/** Whether this host can make a result for the input, if only in a plainer form. */
export function canRun(catalogue: Catalogue, { question, model, before }: Input): boolean {
  if (!catalogue.browser) return catalogue.live !== null;
  const oneModel = model === (before?.model ?? model);
  return question !== null && oneModel && offered(catalogue).includes(model);
}

/** Whether the question of this picture can be put to its model again, as muting and "Why" do. */
export function canRerun({ live, browser }: Catalogue, { model }: Analysis): boolean {
  return live !== null || (browser?.models.some((offer) => offer.model === model) ?? false);
}

export function taskOf(state: { catalogue: Catalogue; exercise: string | null }): Task | undefined {
  return state.catalogue.exercise?.find(({ id }) => id === state.exercise);
}

export function listed({ samples }: Catalogue, tab: string): Sample[] {
  return samples.filter((sample) => sample.tab === tab && sample.listed);
}

export function withLiveTabs(catalogue: Catalogue): Catalogue {
  const { tabs, live } = catalogue;
  if (!live) return catalogue;
  const served = live.served.filter(({ id }) => !tabs.some((tab) => tab.id === id));
  return { ...catalogue, tabs: [...tabs, { id: "model", title: "Your model" }, ...served] };
}

/** The tab that lists what the reader made from this input. */
export function homeTab(input: Input, { tabs, live }: Catalogue): string {
  if (input.before) return "lab";
  const own = [...(live?.served ?? []), ...tabs].find(({ model }) => model === input.model);
  if (own && !modelInfo(input.model).text) return own.id;
  if (input.question === null) return "tasks";
  return live ? "model" : tabs[0].id;
}
