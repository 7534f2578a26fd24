// The tabs and their samples, as gallery.json lists them, and the models that go with them.
import type { Manifest } from "../engine/manifest.ts";
import type { Analysis, Input } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";
import type { Store } from "../kit/store.ts";
import type { Focus } from "./inspection-state.ts";

export interface Tab {
  id: string;
  title: string;
  model?: string;
  /** Whether the tab is an uploaded file, whose rows are analysed when they are chosen. */
  upload?: boolean;
}

export interface SampleInfo {
  id: string;
  tab: string;
  kind?: string;
  topic: string;
  question: string;
  verdict: string;
  /** A short note on what the sample demonstrates. */
  blurb?: string;
  listed: boolean;
  credit?: string;
  /** The name of the saved analysis that the user opened it from. */
  file?: string;
}

/** What a running app offers besides the gallery. */
export interface Live {
  served: Required<Tab>[];
  /** The models that made the app's collections. */
  models: string[];
  hub: boolean;
  hub_switch: string;
  projections: Analysis["projection"][];
  upload_bytes: number;
}

/** What a lesson's step opens, or asks the student to open. A key without a value is free. */
export type StepView = Focus & { layer?: number | null };

export interface LessonStep {
  id: string;
  /** The lesson that it belongs to: the first, on the phases, or "How BERT works". */
  course: "phases" | "how";
  title: string;
  sample: string;
  layer: number;
  text: string[];
  opens?: StepView | null;
  /** The one thing that the student does. `result` is shown once `goal` is open. */
  task?: { text: string; goal: StepView; result: string } | null;
}

/** A file of a model, or the runtime. */
export type ModelFile = Manifest["files"][number];

/** What a static site runs in the visitor's browser. hosting/live.py lists it. */
export interface Browser {
  runtime: ModelFile;
  models: Manifest[];
}

/** A task of the fooling exercise, from gallery/exercise.py. */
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
  samples: SampleInfo[];
  /** The tabs that have a table of results. */
  tables: string[];
  /** The steps of all lessons. */
  lesson: LessonStep[];
  /** The samples whose workings are files, and those whose heads are. */
  workings?: string[];
  heads?: string[];
  live: Live | null;
  /** The other models that the user has run. */
  added?: string[];
  browser?: Browser;
  /** The exercise is present only on a host that can run a model. */
  exercise?: Task[];
}

export interface ModelInfo {
  title: string;
  about: string | null;
  /** Whether it reads one text and no question. Null if that is unknown. */
  text: boolean | null;
  /** Whether it can say "no answer". Unset if that is unknown. */
  abstains?: boolean;
}

const MODELS = new Map<string, ModelInfo>(Object.entries(SETTINGS.models));

/** What is known of a model. One that is not built in has only a title. */
export function modelInfo(name: string): ModelInfo {
  const title = name.split(/[\\/]/).filter(Boolean).at(-1) ?? name;
  return MODELS.get(name) ?? { title, about: null, text: null };
}

/** Lists the models in this host's menus. */
export function offered({ live, browser, added = [] }: Catalogue): string[] {
  if (browser) return browser.models.map(({ model }) => model);
  const served = (live?.served ?? []).map(({ model }) => model);
  return [...new Set([...MODELS.keys(), ...served, ...(live?.models ?? []), ...added])];
}

/** Adds models of the user's to the menus, unless they are there already. */
export function addModels(
  store: Pick<Store<{ catalogue: Catalogue }>, "state" | "set">,
  names: string[],
): void {
  const { catalogue } = store.state;
  const known = offered(catalogue);
  const others = [...new Set(names)].filter((name) => !known.includes(name));
  if (!catalogue.live || !others.length) return;
  store.set({ catalogue: { ...catalogue, added: [...(catalogue.added ?? []), ...others] } });
}

/** Whether this host can run the input, if need be with PCA and without activation patching. */
export function canRun(catalogue: Catalogue, { question, model, before }: Input): boolean {
  if (!catalogue.browser) return catalogue.live !== null;
  const oneModel = model === (before?.model ?? model);
  return question !== null && oneModel && offered(catalogue).includes(model);
}

/** Whether this host can rerun the analysis's model, which muting and attribution need. */
export function canRerun({ live, browser }: Catalogue, { model }: Analysis): boolean {
  return live !== null || (browser?.models.some((offer) => offer.model === model) ?? false);
}

/** The exercise's task that is open. */
export function taskOf(state: { catalogue: Catalogue; exercise: string | null }): Task | undefined {
  return state.catalogue.exercise?.find(({ id }) => id === state.exercise);
}

/** The samples that a tab's menu shows. */
export function listed({ samples }: Catalogue, tab: string): SampleInfo[] {
  return samples.filter((sample) => sample.tab === tab && sample.listed);
}

/** Adds the tabs of a running app: "Your model", and one for each model that it serves. */
export function withLiveTabs(catalogue: Catalogue): Catalogue {
  const { tabs, live } = catalogue;
  if (!live) return catalogue;
  const served = live.served.filter(({ id }) => !tabs.some((tab) => tab.id === id));
  return { ...catalogue, tabs: [...tabs, { id: "model", title: "Your model" }, ...served] };
}

/** The tab that lists what the user made from this input. */
export function homeTab(input: Input, { tabs, live }: Catalogue): string {
  if (input.before) return "lab";
  const own = [...(live?.served ?? []), ...tabs].find(({ model }) => model === input.model);
  if (own && !modelInfo(input.model).text) return own.id;
  if (input.question === null) return "tasks";
  return live ? "model" : tabs[0].id;
}
