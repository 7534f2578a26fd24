// Everything that a viewer knows. Panels draw it, and every button acts on it.
import type { Input, Why } from "../generated/format.ts";
import { Store } from "../kit/store.ts";
import type { Catalogue } from "./catalogue.ts";
import type { HandIn } from "./fragment.ts";
import { type InspectionState, NO_INSPECTION } from "./inspection-state.ts";
import type { Try } from "./jobs.ts";
import type { Scene, Word } from "./scene.ts";
import type { Table } from "./table.ts";

/** The centre of the picture in plot units, and its scale. */
export interface View {
  x: number;
  y: number;
  zoom: number;
}

export interface Source {
  id: string;
  credit?: string;
  /** The input that makes it again, packed for a link. A cached sample needs none. */
  fragment?: string;
}

/** The contents of the form, whether analysed or not. */
export interface Draft {
  question: string;
  context: string;
  /** The second text, for a model that reads two and no question. `context` is the first. */
  pair?: string;
  answer: string;
  /** The user's word that the text has no answer. `answer` is then blank. */
  unanswerable?: boolean;
  /** Set once the text changes under a known answer that was given for another text. */
  unconfirmed?: boolean;
  model: string;
  /** Whether the model can answer "no answer". If this is unset, its model card decides. */
  abstains?: boolean | null;
}

export interface Message {
  text: string;
  action?: { label: string; run: () => unknown; primary?: boolean };
}

export interface Status extends Message {
  /** The share of the work that is done, if that is known. */
  done?: number | null;
  busy?: boolean;
  failed?: boolean;
  /** Whether the status stays when another sample opens. */
  lasting?: boolean;
}

/** Where the user made a request, and so where its progress is shown. */
export type Origin =
  | "page"
  | "table"
  | "form"
  | "lab"
  | "model"
  | "picture"
  | "trace"
  | "workings"
  | "heads"
  | "why"
  | "mute"
  | "reply"
  | "exercise"
  | "storage"
  | "version";
export type PanelName = "candidates" | "scores" | "sentences" | "phases" | "picture" | "why";

export interface State extends InspectionState {
  catalogue: Catalogue;
  tab: string;
  scene: Scene | null;
  source: Source;
  /** The input of a link that has no picture yet. */
  linked: Input | null;

  draft: Draft;
  /** The input that the draft was filled from, or that was last analysed. */
  basis: Input | null;
  /** The input that the user's edits began from. */
  original: Input | null;
  /** Typed text that a sample replaced in the form. */
  aside: Draft[];
  attack: { input: Input; tries: Try[]; ending?: string; unwritten?: boolean } | null;

  layer: number;
  playing: boolean;
  hidden: string[];
  /** The ids of the pinned words; see pins.ts. */
  pins: string[];
  view: View;
  pointed: number | null;
  panel: PanelName | null;
  /** The explanation in view, if it is of another span than the prediction. */
  otherWhy: Why | null;
  /** The words that the user last clicked or selected, while an explanation is open. */
  marked: Word[];
  /** The words of the latest request to mute, which may still be running; see muting.ts. */
  muteRequested: string[];
  clusters: boolean;
  dark: boolean;

  /** The id of the lesson's step. Any other scene ends the lesson. */
  lesson: string | null;
  /** The id of the fooling exercise's task. A scene about another text ends the exercise. */
  exercise: string | null;
  /** The solutions of a link that is being checked. Any scene but theirs closes it. */
  handIn: HandIn | null;
  /** The student's reply about the flip in view: would a person still give the true answer? */
  fair: "yes" | "no" | null;
  /** The tables of uploads and of opened collections, by tab id. */
  tables: ReadonlyMap<string, Table>;
  /** The table that was last run. */
  run: { tab: string; busy: boolean } | null;
  /** What the user has removed in this visit. Each message's action brings it back. */
  removed: Message[];
  /** Whether the user's files are kept in this browser, so that they outlast a reload. */
  keeping: boolean;
  /** The message at the top of the page, about the gallery, a link or a file. */
  notice: Message | null;
  status: Partial<Record<Origin, Status>>;
}

export type ViewerStore = Store<State>;

export const WHOLE: View = { x: 0, y: 0, zoom: 1 };
export const DEFAULT_HIDDEN = ["special"];

/** The store of a viewer that has loaded nothing yet. */
export function createViewerStore(): ViewerStore {
  return new Store<State>({
    catalogue: { tabs: [], samples: [], tables: [], lesson: [], live: null },
    tab: "",
    scene: null,
    source: { id: "" },
    linked: null,
    draft: { question: "", context: "", answer: "", model: "squad" },
    basis: null,
    original: null,
    aside: [],
    attack: null,
    layer: 0,
    playing: false,
    hidden: DEFAULT_HIDDEN,
    pins: [],
    view: WHOLE,
    pointed: null,
    ...NO_INSPECTION,
    panel: null,
    otherWhy: null,
    marked: [],
    muteRequested: [],
    clusters: false,
    dark: false,
    lesson: null,
    exercise: null,
    handIn: null,
    fair: null,
    tables: new Map(),
    run: null,
    removed: [],
    keeping: false,
    notice: null,
    status: {},
  });
}
