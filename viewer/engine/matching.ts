// Which items two lists share. `_aligned` and `_moves` in lab/edits.py explain the method.
import { pairwise, range } from "./lists.ts";
import { RULES } from "./rules.ts";

/** A place in the first list, and one in the second. */
export type Pair = [number, number];

/** The places of a longest common subsequence. */
export function aligned(a: readonly string[], b: readonly string[]): Pair[] {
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
  const pairs: Pair[] = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length;) {
    if (a[i] === b[j]) pairs.push([i++, j++]);
    else if ((rows[a.length - i] >> BigInt(b.length - 1 - j)) & 1n) j++;
    else i++;
  }
  return pairs;
}

/** Words that were cut in one place and pasted in another. Words that trade places changed. */
export function moves(pairs: Pair[], a: readonly string[], b: readonly string[]): Pair[] {
  const gaps = pairwise<Pair>([[-1, -1], ...pairs, [a.length, b.length]]).map(([from, to]) =>
    [0, 1].map((side) => range(to[side] - from[side] - 1).map((n) => from[side] + 1 + n)),
  );
  const [cut, pasted] = [0, 1].map((side) =>
    gaps.flatMap((gap) => (gap[side].length > 2 * gap[1 - side].length ? gap[side] : [])),
  );
  return paired(cut, pasted, a, b);
}

/** Each of the places `old` in `a`, with the first free one of `fresh` that is alike in `b`. */
export function paired(old: number[], fresh: number[], a: readonly string[], b: readonly string[]) {
  const spare = new Map<string, number[]>();
  for (const j of [...fresh].reverse()) if (!spare.get(b[j])?.push(j)) spare.set(b[j], [j]);
  return old.flatMap((i): Pair[] => {
    const j = spare.get(a[i])?.pop();
    return j === undefined ? [] : [[i, j]];
  });
}
