// What is shown of the selected token: which views this result has, and the tokens tied to it.
import type { Ranking, Workings } from "../generated/format.ts";
import { range } from "../kit/lists.ts";
import { canRerun } from "./catalogue.ts";
import type { BlockHeads, INSPECTION_KEYS, TokenView } from "./inspection-state.ts";
import type { Scene } from "./scene.ts";
import type { State } from "./state.ts";
import { type HeadRow, type Source, sourcesOf, whyNoArrows } from "./workings.ts";

/** How many sources the move's sentence names. */
const NAMED = 3;
/** How many sources the tables list. */
const LISTED = 6;
/** A head's table keeps this many of the largest weights, even if little arrives from them. */
const HEAVIEST = 2;
/** A source with less strength gets no line and no tint. */
const FAINTEST = 0.08;

/** All that the functions of this file read. */
export type Inspecting = { scene: Scene } & Pick<
  State,
  "layer" | "catalogue" | "source" | (typeof INSPECTION_KEYS)[number]
>;

/** A token that the selected one draws on in one head. */
export interface HeadSource {
  token: number;
  /** The query-key score. */
  score: number;
  weight: number;
  /** The length of what arrives. For a model with plain weights only, it is the weight. */
  size: number;
}

/** A source as the picture and the passage show it. */
export interface Tie {
  token: number;
  /** 1 for the token's largest source. In a head, that is the largest in any of the block's. */
  strength: number;
}

/** Where a document can come from: the gallery's files, or a run of the model. */
export type Supply = "file" | "job";

/** Whether a click selects a token. In a comparison of answers it pins the word instead. */
export function canSelect({ sides, analysis }: Scene): boolean {
  return !sides || analysis.task !== "qa";
}

/** The scene's workings, once they are loaded. */
export function workingsOf({ scene, workings }: Pick<Inspecting, "scene" | "workings">) {
  return workings.find(({ tokens }) => tokens === scene.analysis.tokens)?.document;
}

/** The heads of the block in view, once they are loaded. */
export function headsOf({ scene, layer, heads }: Inspecting): BlockHeads | undefined {
  const own = heads.filter(({ tokens }) => tokens === scene.analysis.tokens);
  return own.find(({ document }) => document.layer === scene.numbers[layer])?.document;
}

/** Whether the scene is a gallery sample as it was stored, which alone its files describe. */
function isStoredAmong(ids: string[] | undefined, { scene, source }: Inspecting): boolean {
  const isUnchanged = source.fragment === undefined && !scene.analysis.muting;
  return isUnchanged && (ids?.includes(source.id) ?? false);
}

/** Where this host gets the scene's workings. Null if it cannot. */
export function workingsSupply(inspecting: Inspecting): Supply | null {
  const { catalogue, scene } = inspecting;
  if (isStoredAmong(catalogue.workings, inspecting)) return "file";
  return canRerun(catalogue, scene.analysis) ? "job" : null;
}

/** Where this host gets the scene's heads. The model in the browser does not compute them. */
export function headsSupply(inspecting: Inspecting): Supply | null {
  const { catalogue } = inspecting;
  if (isStoredAmong(catalogue.heads, inspecting)) return "file";
  return catalogue.live ? "job" : null;
}

/** Why the scene's moves cannot be drawn. Null if they can, as far as is known. */
export function whyNoMoves(inspecting: Inspecting): string | null {
  const workings = workingsOf(inspecting);
  if (!workings && !workingsSupply(inspecting))
    return "Its move and its attention need the model, which this page does not have. The full app shows them.";
  return whyNoArrows(inspecting.scene.result) ?? workings?.notice ?? null;
}

/** The views that this host can show for the scene, with the default first. */
export function offeredViews(inspecting: Inspecting): TokenView[] {
  const workings = workingsOf(inspecting);
  if (!workings && !workingsSupply(inspecting)) return ["neighbours"];

  const views: TokenView[] = [];
  if (!whyNoMoves(inspecting)) views.push("move");
  if (!workings || workings.layers.some(({ arriving }) => arriving)) views.push("attention");
  views.push("weights");
  if (inspecting.scene.sides) return views;
  if (headsSupply(inspecting)) views.push("heads");
  return [...views, "neighbours"];
}

/** The selected token's view: the one asked for, or else the nearest that is offered. */
export function shownView(inspecting: Inspecting): TokenView | null {
  if (inspecting.selected === null) return null;
  const offered = offeredViews(inspecting);
  const asked = inspecting.tokenView;
  if (offered.includes(asked)) return asked;
  return offered.find((view) => view !== "move") ?? offered[0];
}

/** The head in view, from 1. Null if none is chosen, or if this model has no such head. */
export function shownHead(inspecting: Inspecting): number | null {
  const { head } = inspecting;
  const count = workingsOf(inspecting)?.heads ?? Infinity;
  return shownView(inspecting) === "heads" && head !== null && head <= count ? head : null;
}

/** The layer in view, opened. A comparison's slider counts steps, so `numbers` maps them. */
export function openLayer(inspecting: Inspecting): Workings["layers"][number] | undefined {
  const { scene, layer } = inspecting;
  return workingsOf(inspecting)?.layers[scene.numbers[layer]];
}

function shownRanking(inspecting: Inspecting): Ranking | null {
  const opened = openLayer(inspecting);
  if (!opened) return null;
  return shownView(inspecting) === "weights" ? opened.weights : (opened.arriving ?? opened.weights);
}

/** What the selected token draws on, over all heads, in the order of the view. */
export function listedSources(inspecting: Inspecting): Source[] {
  const ranking = shownRanking(inspecting);
  const { selected } = inspecting;
  return ranking && selected !== null ? sourcesOf(ranking, selected).slice(0, LISTED) : [];
}

/** The sources worth naming in a sentence: one for each word, and not the token's own word. */
export function namedSources<Item extends { token: number }>(
  scene: Scene,
  selected: number,
  sources: Item[],
): Item[] {
  const seen = new Set([scene.tokens[selected].word]);
  const named: Item[] = [];
  for (const source of sources) {
    const { word, side } = scene.tokens[source.token];
    if (side === "special" || seen.has(word)) continue;
    seen.add(word);
    named.push(source);
  }
  return named.slice(0, NAMED);
}

/** The words from which most arrives at the selected token, over all heads. */
export function mainSources(inspecting: Inspecting): Source[] {
  const { scene, selected } = inspecting;
  const ranking = shownRanking(inspecting);
  if (!ranking || selected === null) return [];
  return namedSources(scene, selected, sourcesOf(ranking, selected));
}

/** Every token that a row may attend to, ranked by what arrives, or else by weight. */
export function rankRow({ scores, weights, arriving }: HeadRow): HeadSource[] {
  const sizes = arriving ?? weights;
  return scores
    .map((score, token) => ({ token, score, weight: weights[token], size: sizes[token] }))
    .filter(({ score }) => score > -Infinity)
    .sort((a, b) => b.size - a.size);
}

/** The selected token's sources in the head in view. Empty until that head is loaded. */
export function headSources(inspecting: Inspecting): HeadSource[] {
  const { selected } = inspecting;
  const head = shownHead(inspecting);
  const block = headsOf(inspecting);
  if (selected === null || head === null || !block || head > block.count) return [];

  const ranked = rankRow(block.row(head - 1, selected));
  const heaviest = [...ranked].sort((a, b) => b.weight - a.weight).slice(0, HEAVIEST);
  const others = ranked.filter((source) => !heaviest.includes(source));
  const listed = [...heaviest, ...others.slice(0, LISTED - HEAVIEST)];
  return listed.sort((a, b) => b.size - a.size);
}

/** The most that arrives at a token from one source through one of a block's heads. */
export function largestArrival(block: BlockHeads, token: number): number {
  return Math.max(...range(block.count).map((head) => rankRow(block.row(head, token))[0].size));
}

function headTies(inspecting: Inspecting): Tie[] {
  const { selected } = inspecting;
  const block = headsOf(inspecting);
  if (!block || selected === null) return [];
  const largest = largestArrival(block, selected) || 1;
  return headSources(inspecting).map(({ token, size }) => ({ token, strength: size / largest }));
}

function overallTies(inspecting: Inspecting): Tie[] {
  const isMove = shownView(inspecting) === "move";
  const sources = isMove ? mainSources(inspecting) : listedSources(inspecting);
  return sources.map(({ token, share }) => ({ token, strength: share / sources[0].share }));
}

/** The sources that the picture and the passage show for the selected token. */
export function tiesOf(inspecting: Inspecting): Tie[] {
  if (shownView(inspecting) === "neighbours") return [];
  const ties = shownHead(inspecting) === null ? overallTies(inspecting) : headTies(inspecting);
  return ties.filter(({ strength }) => strength >= FAINTEST);
}

/** The selected token's nearest tokens in the full space, while that view is open. */
export function shownNeighbours(inspecting: Inspecting): number[] {
  const { scene, layer, selected } = inspecting;
  if (selected === null || shownView(inspecting) !== "neighbours") return [];
  return scene.analysis.layers[layer].neighbours[selected];
}
