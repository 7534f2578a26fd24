// The part of the state that opens a layer: the selected token, its view, and the loaded documents.
import type { Token, Workings } from "../generated/format.ts";
import type { HeadRow } from "./workings.ts";

/** "attention" ranks a token's sources by what arrives, and "weights" by the attention weight. */
export const TOKEN_VIEWS = ["move", "attention", "weights", "heads", "neighbours"] as const;
export type TokenView = (typeof TOKEN_VIEWS)[number];

/** "scores" is the panel of start and end probabilities, which needs no token. */
export const FOCUS_VIEWS = [...TOKEN_VIEWS, "scores"] as const;

/** What is open of a layer, as links, saved files and the lessons' steps say it. */
export interface Focus {
  /** An index into the analysis's tokens. In a comparison it counts on the second side. */
  token?: number | null;
  view?: (typeof FOCUS_VIEWS)[number] | null;
  /** From 1. */
  head?: number | null;
}

/** One block's heads, unpacked. */
export interface BlockHeads {
  layer: number;
  count: number;
  /** Here heads count from 0. */
  row: (head: number, token: number) => HeadRow;
}

/** A document, and the run that it belongs to. Each run of a model has its own list of tokens. */
export interface Loaded<Document> {
  tokens: Token[];
  document: Document;
}

export interface InspectionState {
  selected: number | null;
  /** The view that the user asked for. `shownView` gives the one that this result can show. */
  tokenView: TokenView;
  /** From 1, as on the page. Null stands for all heads together. */
  head: number | null;
  /** The few that were loaded last. */
  workings: Loaded<Workings>[];
  heads: Loaded<BlockHeads>[];
  /** The plot's size in pixels. How far the picture turns between two layers depends on it. */
  frame: { width: number; height: number };
}

export const NO_INSPECTION: InspectionState = {
  selected: null,
  tokenView: "move",
  head: null,
  workings: [],
  heads: [],
  frame: { width: 790, height: 520 },
};

/** The keys that change what is drawn of the selected token. */
export const INSPECTION_KEYS = ["selected", "tokenView", "head", "workings", "heads"] as const;
