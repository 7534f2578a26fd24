// Each token's nearest neighbours in the full space and in the picture. See measure/fidelity.py.
import { mean, range, round } from "../kit/lists.ts";
import type { Point } from "./pictures.ts";
import { RULES } from "./rules.ts";

/** Computes squared distances from a Gram matrix. Shape: (token, fitted token). */
export function distances(gram: Float32Array, fitted: number[]): Float32Array {
  const count = Math.sqrt(gram.length);
  const squares = Float32Array.from(range(count), (token) => gram[token * count + token]);
  const found = new Float32Array(count * fitted.length);
  let at = 0;
  for (let token = 0; token < count; token++) {
    for (const other of fitted) {
      const squared = squares[token] + squares[other] - 2 * gram[token * count + other];
      found[at++] = Math.max(0, squared);
    }
  }
  return found;
}

/** A token's nearest among the fitted tokens, nearest first, given its distance to each. */
function nearest(token: number, fitted: number[], apart: Float32Array): number[] {
  const most = Math.min(RULES.fidelity.NEIGHBOURS, fitted.length - 1);
  const found: number[] = [];
  let worst = Infinity;
  for (let place = 0; place < fitted.length; place++) {
    if (apart[place] >= worst || fitted[place] === token) continue;
    // An insertion sort that drops the farthest. Sorting all would take longer than the model.
    let rank = Math.min(found.length, most - 1);
    while (rank > 0 && apart[found[rank - 1]] > apart[place]) {
      found[rank] = found[rank - 1];
      rank--;
    }
    found[rank] = place;
    if (found.length === most) worst = apart[found[most - 1]];
  }
  return found.map((place) => fitted[place]);
}

/** One layer's neighbours in the full space, and the share of them that the picture keeps. */
export function neighbours(distances: Float32Array, points: Point[], fitted: number[]) {
  const real = points.map((_, token) =>
    nearest(token, fitted, distances.subarray(token * fitted.length)),
  );
  const xs = Float64Array.from(fitted, (token) => points[token][0]);
  const ys = Float64Array.from(fitted, (token) => points[token][1]);
  const drawn = new Float32Array(fitted.length);
  const kept = fitted.map((token) => {
    const [x, y] = points[token];
    for (let at = 0; at < drawn.length; at++) drawn[at] = (xs[at] - x) ** 2 + (ys[at] - y) ** 2;
    const seen = nearest(token, fitted, drawn);
    return real[token].filter((other) => seen.includes(other)).length / seen.length;
  });
  return { neighbours: real, neighbours_kept: round(mean(kept), 3) };
}
