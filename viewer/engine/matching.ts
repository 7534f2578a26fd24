// Which items two lists share. `_aligned` and `_moves` in lab/edits.py explain the method.
import { pairwise, range } from "../kit/lists.ts";
import { RULES } from "./rules.ts";

/** An index into the first list, and one into the second. */
export type IndexPair = [number, number];

/** Returns the index pairs of a longest common subsequence. */
export function aligned(a: readonly string[], b: readonly string[]): IndexPair[] {
  if (a.length * b.length > RULES.edits.MOST_PAIRS) return [];
  const masks = new Map(a.map((item) => [item, 0n]));
  b.forEach((item, j) => {
    const mask = masks.get(item);
    if (mask !== undefined) masks.set(item, mask | (1n << BigInt(b.length - 1 - j)));
  });
  const rows = [(1n << BigInt(b.length)) - 1n];
  for (const item of [...a].reverse()) {
    const last = rows[rows.length - 1];
    const matches = last & (masks.get(item) ?? 0n);
    rows.push(((last + matches) | (last - matches)) & rows[0]);
  }
  const pairs: IndexPair[] = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length;) {
    if (a[i] === b[j]) pairs.push([i++, j++]);
    else if ((rows[a.length - i] >> BigInt(b.length - 1 - j)) & 1n) j++;
    else i++;
  }
  return pairs;
}

/** Pairs words that were cut and pasted elsewhere. Words that swap places count as changed. */
export function moves(pairs: IndexPair[], a: readonly string[], b: readonly string[]): IndexPair[] {
  const gaps = pairwise<IndexPair>([[-1, -1], ...pairs, [a.length, b.length]]).map(([from, to]) =>
    [0, 1].map((side) => range(to[side] - from[side] - 1).map((n) => from[side] + 1 + n)),
  );
  const [cut, pasted] = [0, 1].map((side) =>
    gaps.flatMap((gap) => (gap[side].length > 2 * gap[1 - side].length ? gap[side] : [])),
  );
  return paired(cut, pasted, a, b);
}

/** Pairs each index in `old` with the first unused index in `fresh` that holds the same item. */
export function paired(old: number[], fresh: number[], a: readonly string[], b: readonly string[]) {
  const spare = new Map<string, number[]>();
  for (const j of [...fresh].reverse()) if (!spare.get(b[j])?.push(j)) spare.set(b[j], [j]);
  return old.flatMap((i): IndexPair[] => {
    const j = spare.get(a[i])?.pop();
    return j === undefined ? [] : [[i, j]];
  });
}
