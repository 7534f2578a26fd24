// Small helpers for lists of numbers and other things.

/** 0, 1, … up to `count`, which is left out. */
export const range = (count: number) => Array.from({ length: count }, (_, index) => index);

/** The sum, which is 0 for no values. */
export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/** The mean, which is NaN for no values. */
export const mean = (values: readonly number[]) => sum(values) / values.length;

/** Rounds to so many decimals. Adding zero turns -0 into 0. */
export const round = (value: number, decimals: number) =>
  Math.round(value * 10 ** decimals) / 10 ** decimals + 0;

/** The nearest number from `least` to `most`. */
export const clamp = (value: number, least: number, most: number) =>
  Math.min(most, Math.max(least, value));

/** The first of the items with the highest score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  const scores = items.map(score);
  return items[scores.reduce((top, value, at) => (value > scores[top] ? at : top), 0)];
}

/** The indices at which a mask is true. */
export const trueIndices = (mask: readonly boolean[]) =>
  range(mask.length).filter((at) => mask[at]);

/** Each item with the one after it. */
export const pairwise = <Item>(items: readonly Item[]) =>
  items.slice(1).map((item, at): [Item, Item] => [items[at], item]);

/** For `filter`: drops null and undefined, also from the type. */
export const present = <Item>(item: Item | null | undefined): item is Item =>
  item !== null && item !== undefined;

/** The intersection of two sets. */
export const shared = (a: ReadonlySet<string>, b: ReadonlySet<string>) =>
  new Set([...a].filter((item) => b.has(item)));
