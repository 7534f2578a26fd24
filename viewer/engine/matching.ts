// Which items two lists share. As in `_aligned`, `_moves` and `_paired` of lab/edits.py.
import { pairwise, range } from "../kit/lists.ts";
import { RULES } from "./rules.ts";

/** An index into the old list, and one into the new. */
export type IndexPair = [number, number];
type Items = readonly string[];

/**
 * Returns the index pairs of a longest common subsequence.
 *
 * Where several are equally long, it must choose the one that RapidFuzz chooses in Python, or the
 * two hosts would mark other words as changed. The diff libraries on npm choose another.
 */
export function aligned(old: Items, fresh: Items): IndexPair[] {
  if (old.length * fresh.length > RULES.edits.MOST_PAIRS) return [];
  const shorter = Math.min(old.length, fresh.length);
  let prefix = 0;
  while (prefix < shorter && old[prefix] === fresh[prefix]) prefix++;
  let suffix = 0;
  while (prefix + suffix < shorter && old.at(-1 - suffix) === fresh.at(-1 - suffix)) suffix++;

  const oldEnd = old.length - suffix;
  const newEnd = fresh.length - suffix;
  const middle = tracedBack(old.slice(prefix, oldEnd), fresh.slice(prefix, newEnd));
  return [
    ...range(prefix).map((n): IndexPair => [n, n]),
    ...middle.map(([i, j]): IndexPair => [prefix + i, prefix + j]),
    ...range(suffix).map((n): IndexPair => [oldEnd + n, newEnd + n]),
  ];
}

/** Walks back from the end. It drops an old item where that costs nothing, else a new one. */
function tracedBack(old: Items, fresh: Items): IndexPair[] {
  const lengths = commonLengths(old, fresh);
  const pairs: IndexPair[] = [];
  let i = old.length;
  let j = fresh.length;
  while (i > 0 && j > 0) {
    if (lengths[i][j] === lengths[i - 1][j]) i--;
    else if (lengths[i][j] === lengths[i][j - 1]) j--;
    else pairs.push([--i, --j]);
  }
  return pairs.reverse();
}

/** At [i][j], the length of the longest common subsequence of the first i and the first j items. */
function commonLengths(old: Items, fresh: Items): Uint16Array[] {
  const rows = [new Uint16Array(fresh.length + 1)];
  for (const item of old) {
    const above = rows[rows.length - 1];
    const row = new Uint16Array(fresh.length + 1);
    for (let j = 0; j < fresh.length; j++) {
      row[j + 1] = item === fresh[j] ? above[j] + 1 : Math.max(above[j + 1], row[j]);
    }
    rows.push(row);
  }
  return rows;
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
