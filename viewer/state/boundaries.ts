// From points to an answer: each token's probability as the answer's start and as its end, and the
// directions in the last picture along which those two scores grow.
import { mean, sum } from "../kit/lists.ts";
import { type Inspecting, openLayer, workingsOf } from "./inspection.ts";
import type { Scene } from "./scene.ts";

/** An arrow is drawn if the picture's two axes explain this share of its scores' variance. */
export const LEAST_EXPLAINED = 0.75;

export const BOUNDARIES = ["start", "end"] as const;
export type Boundary = (typeof BOUNDARIES)[number];

type Vector = [x: number, y: number];

/** For each token, its probability of being the answer's first piece, and its last. */
export interface BoundaryProbabilities extends Record<Boundary, number[]> {
  /** The token that stands for "no answer", if the model can say that. */
  noAnswer: number | null;
}

export interface ScoreDirection {
  boundary: Boundary;
  /** The score grows fastest this way, in the analysis's coordinates. */
  slope: Vector;
  /** The share of the scores' variance that the two axes explain (R²). */
  explained: number;
}

function softmaxOver(scores: number[], counts: (token: number) => boolean): number[] {
  const highest = Math.max(...scores.filter((_, token) => counts(token)));
  const powers = scores.map((score, token) => (counts(token) ? Math.exp(score - highest) : 0));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

/** The last layer's probabilities, from the scores that every analysis carries. */
function fromScores({ analysis, tokens }: Scene): BoundaryProbabilities | null {
  const { scores, no_answer } = analysis;
  if (!scores) return null;
  const firstSpecial = tokens.find(({ side }) => side === "special")?.index ?? null;
  const noAnswer = no_answer === null ? null : firstSpecial;
  const counts = (token: number) => token === noAnswer || tokens[token].side === "context";
  return {
    start: softmaxOver(scores.start, counts),
    end: softmaxOver(scores.end, counts),
    noAnswer,
  };
}

/** The probabilities at the layer in view. Until the workings load, only the last layer has any. */
export function boundaryProbabilities(inspecting: Inspecting): BoundaryProbabilities | null {
  const { scene, layer } = inspecting;
  const { start, end } = openLayer(inspecting) ?? {};
  if (!start || !end) return layer === scene.depth ? fromScores(scene) : null;
  const noAnswer = workingsOf(inspecting)?.no_answer_token ?? null;
  return { start: start.probabilities, end: end.probabilities, noAnswer };
}

function centred(values: number[]): number[] {
  const middle = mean(values);
  return values.map((value) => value - middle);
}

function dot(a: number[], b: number[]): number {
  return sum(a.map((value, at) => value * b[at]));
}

/** The least-squares plane through the scores. Null if the points lie on one line. */
function regress(points: Vector[], scores: number[]): Omit<ScoreDirection, "boundary"> | null {
  const x = centred(points.map((point) => point[0]));
  const y = centred(points.map((point) => point[1]));
  const score = centred(scores);
  const xx = dot(x, x);
  const yy = dot(y, y);
  const xy = dot(x, y);
  const determinant = xx * yy - xy * xy;
  const variance = dot(score, score);
  if (determinant <= 1e-9 * (xx + yy) ** 2 || variance === 0) return null;

  const alongX = dot(x, score);
  const alongY = dot(y, score);
  const slope: Vector = [
    (alongX * yy - alongY * xy) / determinant,
    (alongY * xx - alongX * xy) / determinant,
  ];
  return { slope, explained: (slope[0] * alongX + slope[1] * alongY) / variance };
}

/**
 * The head's two vectors, as seen in the last picture. A score is linear in the hidden state, so
 * its slope over the tokens that shaped the axes is that vector's projection onto them. t-SNE and
 * UMAP bend the space, and a comparison's axes are of two runs, so those have no directions.
 */
export function scoreDirections({ analysis, tokens, depth, sides }: Scene): ScoreDirection[] {
  const { scores, projection, layers } = analysis;
  if (!scores || sides || !["pca", "ica"].includes(projection)) return [];
  const fitted = tokens.filter(({ role }) => role !== "special").map(({ index }) => index);
  const points = fitted.map((index) => layers[depth].points[index]);
  return BOUNDARIES.flatMap((boundary) => {
    const own = fitted.map((index) => scores[boundary][index]);
    const plane = regress(points, own);
    return plane ? { boundary, ...plane } : [];
  });
}

/** The directions that are true enough of the scores to be drawn. */
export function drawnDirections(scene: Scene): ScoreDirection[] {
  return scoreDirections(scene).filter(({ explained }) => explained >= LEAST_EXPLAINED);
}
