// k-means in the full space, from the squared distances alone. See measure/fidelity.py.
import { best, clamp, range } from "../kit/lists.ts";
import { RULES } from "./rules.ts";

const LLOYD_STEPS = 30;

/** Each layer's cluster for each token, or -1. `distances` is (token, fitted token) by layer. */
export function clusters(distances: Float32Array[], fitted: number[]): number[][] {
  const count = fitted.length;
  const k = clamp(Math.floor(count / RULES.fidelity.TOKENS_PER_CLUSTER), 2, RULES.palette.CLUSTERS);
  const namings = permutations(range(k));
  let labels = fitted.map(() => 0);
  return distances.map((layer) => {
    const squared = fitted.map((token) => layer.subarray(token * count, (token + 1) * count));
    labels = renamed(kMeans(squared, ward(squared, k), k), labels, namings);
    const byToken = Array<number>(layer.length / count).fill(-1);
    fitted.forEach((token, at) => (byToken[token] = labels[at]));
    return byToken;
  });
}

function permutations(items: number[]): number[][] {
  if (items.length < 2) return [items];
  return items.flatMap((first) => {
    const others = items.filter((item) => item !== first);
    return permutations(others).map((rest) => [first, ...rest]);
  });
}

/** Numbers the clusters so that as many points as possible keep their `earlier` label. */
function renamed(labels: number[], earlier: number[], namings: number[][]): number[] {
  const k = namings[0].length;
  const overlap = new Int32Array(k * k);
  labels.forEach((label, at) => overlap[label * k + earlier[at]]++);
  const kept = (naming: number[]) =>
    naming.reduce((total, name, label) => total + overlap[label * k + name], 0);
  const naming = best(namings, kept);
  return labels.map((label) => naming[label]);
}

interface Merge {
  gone: number;
  into: number;
  cost: number;
}

/** Ward's clustering, with the clusters numbered in the order of their first points. */
function ward(squared: Float32Array[], k: number): number[] {
  const parents = range(squared.length);
  const root = (at: number): number => (parents[at] === at ? at : root(parents[at]));
  const merges = wardMerges(squared).sort((a, b) => a.cost - b.cost);
  for (const { gone, into } of merges.slice(0, squared.length - k))
    parents[root(gone)] = root(into);
  const roots = [...new Set(parents.map(root))];
  return parents.map((at) => roots.indexOf(root(at)));
}

/** By nearest-neighbour chains, in O(n²). The libraries' O(n³) is slower than the model. */
function wardMerges(squared: Float32Array[]): Merge[] {
  const costs = squared.map((row) => new Float64Array(row));
  const sizes = costs.map(() => 1);
  const alive = range(costs.length);
  const chain: number[] = [];
  const merges: Merge[] = [];
  while (alive.length > 1) {
    if (chain.length === 0) chain.push(alive[0]);
    const top = chain[chain.length - 1];
    const previous = chain.at(-2);
    const fromTop = costs[top];
    // A tie goes to the previous link, or the chain could run in a circle.
    let nearest = previous ?? -1;
    let cost = previous === undefined ? Infinity : fromTop[previous];
    for (const other of alive) {
      if (other === top || fromTop[other] >= cost) continue;
      nearest = other;
      cost = fromTop[other];
    }
    if (nearest !== previous) {
      chain.push(nearest);
      continue;
    }

    chain.length -= 2;
    alive.splice(alive.indexOf(top), 1);
    merges.push({ gone: top, into: nearest, cost });
    // The Lance-Williams formula gives the joined cluster's cost to each other one.
    for (const other of alive) {
      const viaTop = (sizes[top] + sizes[other]) * fromTop[other];
      const viaNearest = (sizes[nearest] + sizes[other]) * costs[nearest][other];
      const size = sizes[top] + sizes[nearest] + sizes[other];
      const joined = (viaTop + viaNearest - sizes[other] * cost) / size;
      costs[nearest][other] = joined;
      costs[other][nearest] = joined;
    }
    sizes[nearest] += sizes[top];
  }
  return merges;
}

function kMeans(squared: Float32Array[], start: number[], k: number): number[] {
  let labels = start;
  for (let step = 0; step < LLOYD_STEPS; step++) {
    const before = labels;
    labels = nearestCentres(squared, before, k);
    if (labels.every((label, at) => label === before[at])) break;
  }
  return labels;
}

/** One step of Lloyd's algorithm. */
function nearestCentres(squared: Float32Array[], labels: number[], k: number): number[] {
  const sizes = new Float64Array(k);
  const withinCluster = new Float64Array(k);
  const toMembers = squared.map((row, at) => {
    const totals = new Float64Array(k);
    for (let other = 0; other < row.length; other++) totals[labels[other]] += row[other];
    sizes[labels[at]]++;
    withinCluster[labels[at]] += totals[labels[at]];
    return totals;
  });
  // The squared distance to a centre is the mean of those to its members, less their variance.
  const toCentre = (totals: Float64Array, cluster: number) =>
    (totals[cluster] - withinCluster[cluster] / sizes[cluster] / 2) / sizes[cluster];
  const used = range(k).filter((cluster) => sizes[cluster] > 0);
  return toMembers.map((totals) => best(used, (cluster) => -toCentre(totals, cluster)));
}
