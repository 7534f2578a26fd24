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

interface Eigenpair {
  value: number;
  vector: Float64Array;
}

const LANCZOS_STEPS = 40;

/** The product of `b` with the stretch of `a` that begins at `offset`. */
function dot(a: ArrayLike<number>, b: Float64Array, offset = 0): number {
  let total = 0;
  for (let i = 0; i < b.length; i++) total += a[offset + i] * b[i];
  return total;
}

function addScaled(target: Float64Array, vector: Float64Array, times: number): void {
  for (let i = 0; i < target.length; i++) target[i] += times * vector[i];
}

/** Lanczos's method: a few orthonormal vectors, and the small matrix that the Gram is among them. */
function lanczos(gram: Float32Array, fitted: number[], variance: number) {
  const count = Math.sqrt(gram.length);
  const basis: Float64Array[] = [];
  const small = Matrix.zeros(LANCZOS_STEPS, LANCZOS_STEPS);
  let next = new Float64Array(count);
  for (const token of fitted) next[token] = Math.sin(1 + token * token); // any irregular start
  for (let step = 0; step < Math.min(LANCZOS_STEPS, fitted.length); step++) {
    const norm = Math.sqrt(dot(next, next));
    if (step > 0 && norm <= 1e-10 * variance) break;
    const vector = next.map((value) => value / norm);
    basis.push(vector);
    next = new Float64Array(count);
    for (const token of fitted) next[token] = dot(gram, vector, token * count);
    small.set(step, step, dot(next, vector));
    if (step > 0) small.set(step, step - 1, norm).set(step - 1, step, norm);
    for (const earlier of [...basis].reverse()) addScaled(next, earlier, -dot(next, earlier));
  }
  const last = basis.length - 1;
  return { basis, small: small.subMatrix(0, last, 0, last) };
}

/**
 * The two leading eigenpairs of the fitted tokens' Gram matrix, with vectors that are zero at the
 * other tokens. A full decomposition would take longer than the model.
 */
function leadingEigenpairs(gram: Float32Array, fitted: number[], variance: number): Eigenpair[] {
  const { basis, small } = lanczos(gram, fitted, variance);
  const ascending = new EigenvalueDecomposition(small, { assumeSymmetric: true });
  const leading = range(basis.length).reverse().slice(0, 2);
  return leading.map((column) => {
    const vector = new Float64Array(basis[0].length);
    basis.forEach((part, row) =>
      addScaled(vector, part, ascending.eigenvectorMatrix.get(row, column)),
    );
    return { value: ascending.realEigenvalues[column], vector };
  });
}

/** The points are scaled so that the farthest fitted token is at distance 1 from the centre. */
function pca(gram: Float32Array, fitted: number[]): Projection {
  const count = Math.sqrt(gram.length);
  const variance = sum(fitted.map((token) => gram[token * count + token]));
  const pairs = leadingEigenpairs(gram, fitted, variance);
  // Two tokens span a line, and equal ones a point: a missing axis is zero, not noise.
  const axes = pairs.filter(({ value }) => value > 1e-6 * Math.max(pairs[0].value, 1e-6));
  const points = range(count).map((token): Point => {
    const along = ({ vector, value }: Eigenpair) =>
      dot(gram, vector, token * count) / Math.sqrt(value);
    const [x = 0, y = 0] = axes.map(along);
    return [x, y];
  });
  const radius = Math.max(...fitted.map((token) => Math.hypot(...points[token]))) || 1;
  const alongAxes = sum(axes.map(({ value }) => value));
  return {
    points: points.map(([x, y]) => [x / radius, y / radius]),
    kept: variance > 0 ? round(clamp(alongAxes / variance, 0, 1), 3) : 1,
  };
}

/** Fits each PCA on the `fitted` tokens, and turns it to face `others` or else the next layer. */
export function pictures(gram: Float32Array[], fitted: number[], others?: Point[][]): Projection[] {
  const found: Projection[] = [];
  let next: Matrix | undefined;
  for (let layer = gram.length - 1; layer >= 0; layer--) {
    const { points, kept } = pca(gram[layer], fitted);
    const all = new Matrix(points);
    const own = all.subMatrixRow(fitted);
    const target = others ? new Matrix(others[layer]).subMatrixRow(fitted) : next;
    const rotation = target ? procrustes(own, target) : outliersToTheRight(own);
    next = own.mmul(rotation);
    found.unshift({ points: all.mmul(rotation).to2DArray().map(tidy), kept });
  }
  return found;
}

function tidy([x, y]: number[]): Point {
  return [round(x, RULES.framing.DECIMALS), round(y, RULES.framing.DECIMALS)];
}

/** The reflection that gives both axes a positive skew. */
function outliersToTheRight(points: Matrix): Matrix {
  const skews = Matrix.pow(points, 3).sum("column");
  return Matrix.diag(skews.map((skew) => (skew < 0 ? -1 : 1)));
}

/** The rotation or reflection that brings `points` closest to `target` (Procrustes). */
function procrustes(points: Matrix, target: Matrix): Matrix {
  const parts = new SingularValueDecomposition(points.transpose().mmul(target));
  return parts.leftSingularVectors.mmul(parts.rightSingularVectors.transpose());
}
