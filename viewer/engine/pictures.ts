// Runs a PCA per layer and aligns it with the next, as measure/projection.py and framing.py do.
import { EigenvalueDecomposition, Matrix, SingularValueDecomposition } from "ml-matrix";
import { clamp, range, round, sum } from "../kit/lists.ts";
import { RULES } from "./rules.ts";

export type Point = [number, number];
export interface Projection {
  points: Point[];
  /** The share of the variance that lies along its two axes. */
  kept: number;
}

const LANCZOS_STEPS = 40;

function dot(a: ArrayLike<number>, b: Float64Array, offset = 0): number {
  let total = 0;
  for (let i = 0; i < b.length; i++) total += a[offset + i] * b[i];
  return total;
}

function add(target: Float64Array, vector: Float64Array, times: number): void {
  for (let i = 0; i < target.length; i++) target[i] += times * vector[i];
}

/**
 * The two leading eigenvalues of the fitted tokens' Gram matrix, with vectors that are zero at the
 * other tokens. A full decomposition would take longer than the model, so Lanczos's method
 * first reduces the matrix to a small one.
 */
function topEigenpairs(gram: Float32Array, count: number, fitted: number[], total: number) {
  const basis: Float64Array[] = [];
  const small = Matrix.zeros(LANCZOS_STEPS, LANCZOS_STEPS);
  let next = new Float64Array(count);
  for (const token of fitted) next[token] = Math.sin(1 + token * token);
  for (let step = 0; step < Math.min(LANCZOS_STEPS, fitted.length); step++) {
    const norm = Math.sqrt(dot(next, next));
    if (step && norm <= 1e-10 * total) break;
    const vector = next.map((value) => value / norm);
    basis.push(vector);
    next = new Float64Array(count);
    for (const token of fitted) next[token] = dot(gram, vector, token * count);
    small.set(step, step, dot(next, vector));
    if (step) small.set(step, step - 1, norm).set(step - 1, step, norm);
    for (const earlier of [...basis].reverse()) add(next, earlier, -dot(next, earlier));
  }
  const last = basis.length - 1;
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    small.subMatrix(0, last, 0, last),
    { assumeSymmetric: true },
  );
  return [last, last - 1].map((column) => {
    const vector = new Float64Array(count);
    if (column >= 0)
      basis.forEach((part, n) => add(vector, part, eigenvectorMatrix.get(n, column)));
    return { value: realEigenvalues[column] ?? 0, vector };
  });
}

/** The points are scaled so that the farthest fitted token is at distance 1 from the centre. */
function pca(gram: Float32Array, fitted: number[]): Projection {
  const count = Math.sqrt(gram.length);
  const total = sum(fitted.map((token) => gram[token * count + token]));
  const pairs = topEigenpairs(gram, count, fitted, total);
  // Two tokens span a line, and equal ones a point: a missing axis is zero, not noise.
  const axes = pairs.filter(({ value }) => value > 1e-6 * Math.max(pairs[0].value, 1e-6));
  const points = range(count).map((token): Point => {
    const [x = 0, y = 0] = axes.map((a) => dot(gram, a.vector, token * count) / a.value ** 0.5);
    return [x, y];
  });
  const reach = Math.max(...fitted.map((token) => Math.hypot(...points[token]))) || 1;
  return {
    points: points.map(([x, y]) => [x / reach, y / reach]),
    kept: total > 0 ? round(clamp(sum(axes.map(({ value }) => value)) / total, 0, 1), 3) : 1,
  };
}

/** Fits each PCA on the `fitted` tokens, and aligns it with `others` or else the next layer. */
export function pictures(
  gram: Float32Array[],
  fitted: number[],
  others?: number[][][],
): Projection[] {
  const found = gram.map((layer) => pca(layer, fitted));
  let faced: Matrix | undefined;
  for (const [layer, picture] of [...found.entries()].reverse()) {
    if (others) faced = new Matrix(others[layer]).subMatrixRow(fitted);
    const all = new Matrix(picture.points);
    const own = all.subMatrixRow(fitted);
    const turn = faced
      ? procrustes(own, faced)
      : Matrix.diag([0, 1].map((n) => skew(own.getColumn(n))));
    faced = own.mmul(turn);
    const tidy = (value: number) => round(value, RULES.framing.DECIMALS);
    picture.points = all
      .mmul(turn)
      .to2DArray()
      .map(([x, y]) => [tidy(x), tidy(y)]);
  }
  return found;
}

const skew = (values: number[]) => (sum(values.map((value) => value ** 3)) < 0 ? -1 : 1);

/** The rotation or reflection that brings `points` closest to `target` (Procrustes). */
function procrustes(points: Matrix, target: Matrix): Matrix {
  const parts = new SingularValueDecomposition(points.transpose().mmul(target));
  return parts.leftSingularVectors.mmul(parts.rightSingularVectors.transpose());
}
