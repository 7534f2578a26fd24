// Reading the documents that open a layer, which core/workings.py defines.
import type { Analysis, Heads, Part, Picture, Ranking, Workings } from "../generated/format.ts";
import { fromBase64, inflate } from "../kit/bytes.ts";

type Point = [x: number, y: number];
type Result = Analysis | { task: "comparison"; before: Analysis; after: Analysis };

const MASKED = 2 ** 16 - 1;

/** Why this result's picture can have no arrows, whatever its model. Null if it can. */
export function whyNoArrows(result: Result): string | null {
  if (result.task === "comparison")
    return "A comparison's picture is made from two runs, so one run's move cannot be drawn in it. Analyze the text alone to see its arrows.";
  if (result.projection !== "pca")
    return "Arrows add up only in the PCA picture. Choose PCA to see them.";
  return null;
}

/** What the jobs "workings" and "heads" need. `side` matters only for a comparison. */
export function pictureOf(result: Result, side: "before" | "after" = "after"): Picture {
  const { window, tokens, layers } = result.task === "comparison" ? result[side] : result;
  return {
    start: window.start,
    fitted: tokens.map(({ role }) => role !== "special"),
    points: whyNoArrows(result) ? null : layers.map(({ points }) => points),
  };
}

export interface MoveArrow {
  name: Part["name"];
  from: Point;
  to: Point;
}

/** A token's move into `layer`, head to tail. Empty if the workings have no moves. */
export function moveOf(
  workings: Workings,
  analysis: Analysis,
  layer: number,
  token: number,
): MoveArrow[] {
  const { parts } = workings.layers[layer];
  const move: MoveArrow[] = [];
  let from: Point = layer === 0 ? [0, 0] : analysis.layers[layer - 1].points[token];
  for (const part of parts) {
    const [dx, dy] = part.arrows[token];
    // The parts are rounded, so their sum would miss the point in the last decimal.
    const isLast = part === parts.at(-1);
    const to: Point = isLast ? analysis.layers[layer].points[token] : [from[0] + dx, from[1] + dy];
    move.push({ name: part.name, from, to });
    from = to;
  }
  return move;
}

export interface Source {
  token: number;
  share: number;
  /** The mean of the heads' attention weights on it. */
  weight: number;
}

/** The tokens that `token` draws on, largest first. */
export function sourcesOf(ranking: Ranking, token: number): Source[] {
  return ranking.tokens[token]
    .map((source, rank) => ({
      token: source,
      share: ranking.shares[token][rank],
      weight: ranking.weights[token][rank],
    }))
    .filter(({ share }) => share > 0);
}

/** One token's attention in one head. Each list has a value for every token. */
export interface HeadRow {
  /** The query-key scores. A token that may not be attended to has -Infinity. */
  scores: number[];
  weights: number[];
  /** The length of what arrives: the weight times the size of what that token passes on. */
  arriving: number[] | null;
}

/** Unpacks a block's heads. The result gives any row at once. Heads count from 0. */
export async function unpackHeads(heads: Heads): Promise<(head: number, token: number) => HeadRow> {
  const tokens = heads.best[0].length;
  const bytes = 2 * heads.best.length * tokens * tokens;
  const blob = await inflate(fromBase64(heads.packed), bytes);
  if (blob?.size !== bytes) throw new Error("its heads are damaged");
  const stepsBelowBest = new Uint16Array(await blob.arrayBuffer());

  return (head, token) => {
    const first = (head * tokens + token) * tokens;
    const best = heads.best[head][token];
    const scores = Array.from(stepsBelowBest.subarray(first, first + tokens), (steps) =>
      steps === MASKED ? -Infinity : best - steps * heads.step,
    );
    const exponentials = scores.map((score) => Math.exp(score - best));
    const total = exponentials.reduce((sum, value) => sum + value);
    const weights = exponentials.map((value) => value / total);
    const sizes = heads.sizes?.[head];
    const arriving = sizes ? weights.map((weight, source) => weight * sizes[source]) : null;
    return { scores, weights, arriving };
  };
}
