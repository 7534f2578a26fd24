// Changes the numbers of a text, so that a day or a year stays valid. As in lab/numbers.py.
import { range } from "../kit/lists.ts";
import { Pattern, RULES } from "./rules.ts";
import { replaced } from "./substitutes.ts";

export const NUMBER = new Pattern(RULES.numbers.NUMBER);
const { VARIANTS, SMALL } = RULES.numbers;
const ENDINGS: Partial<Record<number, string>> = { 1: "st", 2: "nd", 3: "rd" };

/** A few variants of the text with all of its numbers changed. Empty if it has no number. */
export function renumbered(text: string): string[] {
  const numbers = NUMBER.all(text).reverse();
  const values = numbers.map(({ groups }) => Number(groups[0]));
  if (numbers.length === 0 || isUnsafeRange(values)) return [];
  return range(VARIANTS).map((step) => {
    let variant = text;
    for (const found of numbers) {
      const [digits, ending] = found.groups;
      variant = replaced(variant, found, otherNumber(Number(digits), ending, step));
    }
    return variant;
  });
}

function isUnsafeRange(values: number[]): boolean {
  const largest = Math.max(...values);
  return Math.min(...values) < SMALL && SMALL <= largest && largest < 100;
}

function otherNumber(value: number, ending: string, step: number): string {
  if (ending === "s") return `${Math.abs(value - 20 - 10 * step)}s`;
  if (value > 999 && !ending) return String(value - 13 - 8 * step);
  const other =
    value < SMALL ? value + 3 + step : value - Math.max(3, Math.floor(value / 4)) - step;
  if (!ending) return String(other);
  const isTeen = Math.floor((other % 100) / 10) === 1;
  return `${other}${isTeen ? "th" : (ENDINGS[other % 10] ?? "th")}`;
}
