// The spans that lie far outside the other tokens, which show phase 4. See measure/outliers.py.
import type { Mark, Span } from "../generated/format.ts";
import { mean, round } from "../kit/lists.ts";
import { overlaps } from "../kit/spans.ts";
import type { Point } from "./pictures.ts";
import type { WindowPass } from "./reading.ts";
import { RULES } from "./rules.ts";
import { wholeWords } from "./words.ts";

/** A token's distance from the centre, in the full space. */
function radius(gram: Float32Array, token: number): number {
  const count = Math.sqrt(gram.length);
  return Math.sqrt(Math.max(0, gram[token * count + token]));
}

/** A span's distance from the centre: as a z-score among the others, and as a ratio to them. */
function separation(gram: Float32Array, inside: number[], others: number[]) {
  const own = mean(inside.map((token) => radius(gram, token)));
  const rest = others.map((token) => radius(gram, token));
  const usual = Math.max(mean(rest), 1e-6);
  const deviation = Math.sqrt(mean(rest.map((value) => (value - usual) ** 2)));
  return {
    zScore: (own - usual) / Math.max(deviation, 0.01 * usual),
    ratio: round(own / usual, 1),
  };
}

/** A mark for a span that lies far out, both in the full space and among the layer's `points`. */
export function outlierMark(
  { window, pass }: WindowPass,
  span: Span,
  layer: number,
  points: Point[],
): Mark | null {
  const words = wholeWords(window.pieces);
  const own = words.filter((word) => word.side === "context" && overlaps(word, span));
  const inside = own.flatMap(({ tokens }) => tokens);
  const others = words.filter((word) => !own.includes(word)).flatMap(({ tokens }) => tokens);
  if (own.length === 0 || others.length < 2) return null;

  const gram = pass.gram[layer];
  const atFirst = separation(pass.gram[0], inside, others);
  const now = separation(gram, inside, others);
  const rise = now.zScore - Math.max(atFirst.zScore, 0);
  if (rise < RULES.outliers.LEAST || now.ratio <= 1) return null;

  const farthest = own.map(({ tokens }) => tokens[0]);
  farthest.sort((a, b) => radius(gram, b) - radius(gram, a));
  const tokens = farthest.slice(0, RULES.evidence.MOST_WORDS).sort((a, b) => a - b);
  const drawnRadius = (token: number) => Math.hypot(...points[token]);
  const edge = mean(tokens.map(drawnRadius));
  const nearer = others.filter((token) => drawnRadius(token) < edge);
  if (nearer.length / others.length < RULES.outliers.OUTER) return null;
  return { kind: "group", tokens, value: now.ratio, at_first: atFirst.ratio };
}
