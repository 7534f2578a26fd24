// Links. The query holds the view, and the fragment holds typed input (see fragment.ts).
import type { Input } from "../generated/format.ts";
import { need } from "../kit/errors.ts";
import type { Catalogue, LessonStep, Task } from "./catalogue.ts";
import { FOCUS_PARAMETERS, focusChanges, focusOf, readFocus } from "./focus.ts";
import { type HandIn, TYPED, unpackHandIn, unpackInput } from "./fragment.ts";
import { sameText } from "./inputs.ts";
import { type Focus, INSPECTION_KEYS } from "./inspection-state.ts";
import { migrateExerciseInput, migrateQuery } from "./migration.ts";
import { mutedPlaces } from "./muting.ts";
import { MOST_PINS } from "./pins.ts";
import { createScene, type ResultFile, type Scene } from "./scene.ts";
import { DEFAULT_HIDDEN, type State } from "./state.ts";
import { WHY_KEYS, whyParameter } from "./why.ts";
import { checkWorkings } from "./workings-check.ts";

/** The parameters of a link's query that belong to the viewer. */
export const VIEW_KEYS = [
  "tab",
  "sample",
  "layer",
  "hide",
  "pin",
  "lesson",
  "exercise",
  "fair",
  "mute",
  "why",
  "clusters",
  ...FOCUS_PARAMETERS,
];
/** The keys of the state that a link is made from. */
export const LINKED_KEYS = [
  "tab",
  "source",
  "layer",
  "hidden",
  "pins",
  "lesson",
  "exercise",
  "handIn",
  "fair",
  "clusters",
  ...WHY_KEYS,
  ...INSPECTION_KEYS,
] as const;
const MOST_MUTED = 512;
const NO_MODEL = "the exercise needs a model, and this site runs none";
const UNKNOWN_TASK = "its task is not in the exercise";

export type Address = Pick<URL, "search" | "hash">;
type Shown = Pick<State, "catalogue" | (typeof LINKED_KEYS)[number]>;

export interface Link {
  tab: string | null;
  /** The id of a gallery sample, or null if the link names none that exists. */
  sample: string | null;
  input: Input | null;
  hidden: string[];
  pins: string[];
  step?: LessonStep;
  task?: Task;
  handIn: HandIn | null;
  fair: State["fair"];
  mute: string[];
  /** The explanation that is open: see `whyParameter`. */
  why: string | null;
  clusters: boolean;
  focus: Focus;
  layer?: number;
}

function readPlaces(list: string | null, most: number): string[] {
  return [...new Set(list?.split(",", most).filter((word) => /^[qc]\d{1,6}$/.test(word)))];
}

function readWhy(name: unknown): string | null {
  return typeof name === "string" && /^(answer|\d{1,6}-\d{1,6})$/.test(name) ? name : null;
}

function readLists(hide: string | null, pin: string | null): Pick<State, "hidden" | "pins"> {
  return {
    hidden: hide?.split(",", 50).filter((id) => /^\w{1,40}$/.test(id)) ?? DEFAULT_HIDDEN,
    pins: readPlaces(pin, MOST_PINS),
  };
}

/** The workings that a saved page holds. Damaged ones are left out, as the picture needs none. */
function savedWorkings(data: unknown, scene: Scene): Partial<State> {
  if (!data) return {};
  try {
    return { workings: [{ tokens: scene.analysis.tokens, document: checkWorkings(data, scene) }] };
  } catch {
    return {};
  }
}

/** The view that the viewer saved beside a result, if it did. */
export function savedView(
  result: ResultFile,
): Pick<Link, "layer" | "why"> & { changes: Partial<State> } {
  const { view } = result as { view?: Record<string, unknown> | null };
  if (!view) return { why: null, changes: {} };
  const list = (value: unknown) =>
    Array.isArray(value) ? value.filter((item) => typeof item === "string").join() : null;
  const layer = Number.isInteger(view.layer) ? Math.max(0, Number(view.layer)) : undefined;
  const scene = createScene(result);
  const changes = {
    ...readLists(list(view.hide), list(view.pin)),
    clusters: view.clusters === true,
    ...focusChanges(readFocus(view), scene),
    ...savedWorkings(view.workings, scene),
  };
  return { layer, why: readWhy(view.why), changes };
}

/** A hand-in opens its first task, whatever else its query says. */
function applyHandIn(query: URLSearchParams, { solutions }: HandIn, tasks?: Task[]): void {
  const named = [...solutions.keys()];
  const areKnown = named.every((name) => tasks?.some(({ id }) => id === name));
  need(tasks, NO_MODEL);
  need(areKnown, UNKNOWN_TASK);
  for (const key of VIEW_KEYS) query.delete(key);
  query.set("exercise", named[0]);
}

/** What a link asks for. Throws, with the reason, if that is not possible. */
export async function readLink(
  { search, hash }: Address,
  { tabs, samples, lesson, exercise }: Catalogue,
): Promise<Link> {
  const query = migrateQuery(new URLSearchParams(search));
  const input = await unpackInput(hash);
  const handIn = await unpackHandIn(hash);
  if (handIn) applyHandIn(query, handIn, exercise);
  const tab = query.get("tab");
  const named = query.get("sample");
  const layer = query.get("layer");
  const fair = query.get("fair");
  const sample = samples.some(({ id }) => id === named) ? named : null;
  const step = lesson.find(({ id }) => id === query.get("lesson"));
  const task = exercise?.find(({ id }) => id === query.get("exercise"));

  // A link is refused only if nothing that it names can be shown.
  if (!input && named) {
    need(named !== TYPED, "it is cut off");
    need(sample, "its sample is not in this gallery");
  } else if (!input) {
    need(!tab || tabs.some(({ id }) => id === tab), "its tab is not in this gallery");
    need(!query.get("lesson") || step, "its step is not in the lesson");
    need(!query.get("exercise") || exercise, NO_MODEL);
    need(!query.get("exercise") || task, UNKNOWN_TASK);
  }
  need(layer === null || /^\d{1,3}$/.test(layer), "its layer is not a number");

  const fits = task && (!input || sameText(task, input.before ?? input));
  return {
    tab,
    sample,
    input: fits && input ? migrateExerciseInput(input) : input,
    // A lesson step's text is true only of its own sample.
    step: !input && (!named || named === step?.sample) ? step : undefined,
    task: fits ? task : undefined,
    handIn,
    fair: fits && (fair === "yes" || fair === "no") ? fair : null,
    ...readLists(query.get("hide"), query.get("pin")),
    mute: readPlaces(query.get("mute"), MOST_MUTED),
    why: readWhy(query.get("why")),
    clusters: query.get("clusters") === "1",
    focus: readFocus(Object.fromEntries(query)),
    layer: layer === null ? undefined : Number(layer),
  };
}

/** The query of a link to this view. What is default is left out. */
export function viewQuery(shown: Shown): URLSearchParams {
  const { tab, source, layer, hidden, pins, lesson, exercise, fair } = shown;
  const { scene, clusters } = shown;
  if (tab === "findings") return new URLSearchParams({ tab });
  if (shown.handIn) return new URLSearchParams();
  const sample = source.id.startsWith(`${TYPED}:`) ? TYPED : source.id;
  const query = new URLSearchParams({ tab, sample, layer: String(layer) });
  if (hidden.join() !== DEFAULT_HIDDEN.join()) query.set("hide", hidden.join());
  if (pins.length) query.set("pin", pins.join());
  if (lesson) query.set("lesson", lesson);
  if (exercise) query.set("exercise", exercise);
  if (exercise && fair) query.set("fair", fair);
  const muted = mutedPlaces(scene);
  const why = whyParameter(shown);
  if (muted.length) query.set("mute", muted.join());
  if (why) query.set("why", why);
  if (clusters && !scene?.sides) query.set("clusters", "1");
  const focus = scene ? focusOf({ ...shown, scene }) : {};
  for (const [name, value] of Object.entries(focus)) query.set(name, String(value));
  return query;
}

/** The fragment of a link to this view, which is empty for a sample of the gallery. */
export function viewFragment({ tab, source, handIn }: Shown): string {
  if (tab === "findings") return "";
  return handIn?.fragment ?? source.fragment ?? "";
}

/** The link to `page` that hands in a student's solutions. */
export function handInLink(page: string, { fragment }: HandIn): string {
  const url = new URL(page);
  url.search = "";
  url.hash = fragment;
  return url.href;
}

/** A link to `page` that opens this view. It carries nothing else from the current address. */
export function linkTo(page: string, shown: Shown, extra: Record<string, string> = {}): string {
  const url = new URL(page);
  url.search = String(new URLSearchParams([...viewQuery(shown), ...Object.entries(extra)]));
  url.hash = viewFragment(shown);
  return url.href;
}
