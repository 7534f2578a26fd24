// Which items two lists share. As in `_aligned`, `_moves` and `_paired` of lab/edits.py.
import commonRuns from "@jest/diff-sequences";
import { pairwise, range } from "../kit/lists.ts";
import { RULES } from "./rules.ts";

/** An index into the old list, and one into the new. */
export type IndexPair = [number, number];
type Items = readonly string[];

/** Returns the index pairs of a longest common subsequence. */
export function aligned(old: Items, fresh: Items): IndexPair[] {
  if (old.length * fresh.length > RULES.edits.MOST_PAIRS) return [];
  const pairs: IndexPair[] = [];
  commonRuns(
    old.length,
    fresh.length,
    (i, j) => old[i] === fresh[j],
    (count, i, j) => range(count).forEach((step) => pairs.push([i + step, j + step])),
  );
  return pairs;
}

const between = (left: number, right: number) => range(right - left - 1).map((n) => left + 1 + n);

/** Pairs words that were cut and pasted elsewhere. Words that swap places count as changed. */
export function moves(pairs: IndexPair[], old: Items, fresh: Items): IndexPair[] {
  const cut: number[] = [];
  const pasted: number[] = [];
  const ends: IndexPair = [old.length, fresh.length];
  for (const [left, right] of pairwise<IndexPair>([[-1, -1], ...pairs, ends])) {
    const oldGap = between(left[0], right[0]);
    const newGap = between(left[1], right[1]);
    if (oldGap.length > 2 * newGap.length) cut.push(...oldGap);
    else if (newGap.length > 2 * oldGap.length) pasted.push(...newGap);
  }
  return paired(cut, pasted, old, fresh);
}

/** Pairs each old index with the first unused new index that holds the same item. */
export function paired(oldIndices: number[], newIndices: number[], old: Items, fresh: Items) {
  const unused = new Map<string, number[]>(fresh.map((item) => [item, []]));
  for (const j of newIndices.toReversed()) unused.get(fresh[j])?.push(j);
  return oldIndices.flatMap((i): IndexPair[] => {
    const j = unused.get(old[i])?.pop();
    return j === undefined ? [] : [[i, j]];
  });
}
