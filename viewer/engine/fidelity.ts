// Finds neighbours and clusters in the full space, to check a projection. See measure/fidelity.py.
import { best, clamp, range, round, sum } from "../kit/lists.ts";
import type { Point } from "./pictures.ts";
import { RULES } from "./rules.ts";

const { NEIGHBOURS, TOKENS_PER_CLUSTER } = RULES.fidelity;

/** Computes squared distances from a Gram matrix. Shape: (token, fitted token). */
export function distances(gram: Float32Array, fitted: number[]): Float32Array {
  const count = Math.sqrt(gram.length);
  const found = new Float32Array(count * fitted.length);
  const squares = Float32Array.from(range(count), (token) => gram[token * count + token]);
  for (let token = 0, at = 0; token < count; token++)
    for (const other of fitted)
      found[at++] = Math.max(
        0,
        squares[token] + squares[other] - 2 * gram[token * count + other],
      );
  return found;
}

/** Returns a token's nearest neighbours among the fitted tokens, given its distance to each. */
function nearest(token: number, fitted: number[], apart: Float32Array): number[] {
  const found: number[] = [];
  const most = Math.min(NEIGHBOURS, fitted.length - 1);
  for (let place = 0, worst = Infinity; place < fitted.length; place++) {
    if (apart[place] >= worst || fitted[place] === token) continue;
    let at = Math.min(found.length, most - 1);
    for (; at && apart[found[at - 1]] > apart[place]; at--) found[at] = found[at - 1];
    found[at] = place;
    if (found.length === most) worst = apart[found[most - 1]];
  }
  return found.map((place) => fitted[place]);
}

export function neighbours(distances: Float32Array, points: Point[], fitted: number[]) {
  const real = points.map((_, token) =>
    nearest(token, fitted, distances.subarray(token * fitted.length)),
  );
  const [xs, ys] = [0, 1].map((axis) => Float64Array.from(fitted, (token) => points[token][axis]));
  const drawn = new Float32Array(fitted.length);
  const kept = fitted.map((token) => {
    const [x, y] = points[token];
    for (let at = 0; at < drawn.length; at++) drawn[at] = (xs[at] - x) ** 2 + (ys[at] - y) ** 2;
    const seen = nearest(token, fitted, drawn);
    return real[token].filter((other) => seen.includes(other)).length / seen.length;
  });
  return { neighbours: real, neighbours_kept: round(sum(kept) / kept.length, 3) };
}

/** Runs k-means from Ward's clustering, and numbers the clusters to match the previous layer's. */
export function clusters(distances: Float32Array[], fitted: number[]): number[][] {
  const count = fitted.length;
  const k = clamp(Math.floor(count / TOKENS_PER_CLUSTER), 2, RULES.palette.CLUSTERS);
  const orders = permutations(range(k));
  let labels = fitted.map(() => 0);
  return distances.map((layer) => {
    const rows = fitted.map((token) => layer.subarray(token * count, (token + 1) * count));
    const found = kMeans(rows, ward(rows, k), k);
    const overlap = new Int32Array(k * k);
    found.forEach((label, at) => overlap[label * k + labels[at]]++);
    const names = best(orders, (order) =>
      order.reduce((n, to, from) => n + overlap[from * k + to], 0),
    );
    labels = found.map((label) => names[label]);
    const all = Array<number>(layer.length / count).fill(-1);
    fitted.forEach((token, at) => (all[token] = labels[at]));
    return all;
  });
}

function permutations(items: number[]): number[][] {
  if (items.length < 2) return [items];
  return items.flatMap((first) =>
    permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
  );
}

/** Ward's clustering by nearest-neighbour chains. Libraries' O(n³) is slower than the model. */
function ward(squared: Float32Array[], k: number): number[] {
  const costs = squared.map((row) => new Float64Array(row));
  const sizes = costs.map(() => 1);
  const [alive, chain] = [range(costs.length), [] as number[]];
  const merges: { gone: number; into: number; cost: number }[] = [];
  while (alive.length > 1) {
    if (!chain.length) chain.push(alive[0]);
    const [top, before = -1] = [chain[chain.length - 1], chain.at(-2)];
    const row = costs[top];
    let [near, cost] = [before, before < 0 ? Infinity : row[before]];
    for (const other of alive)
      if (other !== top && row[other] < cost) [near, cost] = [other, row[other]];
    if (near !== before) {
      chain.push(near);
      continue;
    }
    chain.length -= 2;
    alive.splice(alive.indexOf(top), 1);
    merges.push({ gone: top, into: near, cost });
    const [a, b] = [sizes[top], sizes[near]];
    for (const other of alive) {
      const c = sizes[other];
      const joined = ((a + c) * row[other] + (b + c) * costs[near][other] - c * cost) / (a + b + c);
      costs[near][other] = costs[other][near] = joined;
    }
    sizes[near] += sizes[top];
  }
  const parents = range(costs.length);
  const root = (at: number): number => (parents[at] === at ? at : root(parents[at]));
  for (const { gone, into } of merges.sort((a, b) => a.cost - b.cost).slice(0, costs.length - k))
    parents[root(gone)] = root(into);
  const roots = [...new Set(parents.map(root))];
  return parents.map((at) => roots.indexOf(root(at)));
}

/** Runs Lloyd's algorithm, using only the squared distances between the points. */
function kMeans(squared: Float32Array[], start: number[], k: number): number[] {
  let labels = start;
  for (let step = 0; step < 30; step++) {
    const before = labels;
    const [sizes, spreads] = [new Float64Array(k), new Float64Array(k)];
    const totals = squared.map((row, at) => {
      const toEach = new Float64Array(k);
      for (let other = 0; other < row.length; other++) toEach[before[other]] += row[other];
      sizes[before[at]]++;
      spreads[before[at]] += toEach[before[at]];
      return toEach;
    });
    const used = range(k).filter((c) => sizes[c]);
    labels = totals.map((to) => best(used, (c) => (spreads[c] / sizes[c] / 2 - to[c]) / sizes[c]));
    if (labels.every((label, at) => label === before[at])) break;
  }
  return labels;
}
