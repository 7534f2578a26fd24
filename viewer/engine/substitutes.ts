// Words that can stand in another's place. lab/substitutes.py describes the table.
import table from "../../visbert/lab/substitutes.json";
import type { Span } from "../generated/format.ts";
import { slice } from "../kit/spans.ts";
import { patterns, RULES, wordList } from "./rules.ts";

interface WordKind {
  asked_by: string[];
  examples: string[];
  members: Record<string, string>;
}

const { ACCENT, ARTICLE, VOWEL } = patterns(RULES.substitutes);
const KINDS: Record<string, WordKind> = table.kinds;
const ORDINARY = wordList(table.ordinary);

const unaccented = (word: string) => ACCENT.replace(word.normalize("NFD"));

/** Whether the word is also written in lower case, as "Street" is and "Curie" is not. */
export const isOrdinary = (word: string) => ORDINARY.has(word.toLowerCase());

/** Such as "country" for Italy. Empty if the word vectors do not tell. */
export function kindOf(word: string): string {
  const key = unaccented(word);
  return Object.keys(KINDS).find((name) => Object.hasOwn(KINDS[name].members, key)) ?? "";
}

/** Such as "city" for the noun of "Which town…?". Empty for any other noun. */
export function kindAskedBy(noun: string): string {
  return Object.keys(KINDS).find((name) => KINDS[name].asked_by.includes(noun)) ?? "";
}

/** Other words of the word's kind that the passage does not have, the nearest first. */
export function substitutes(word: string, passage: string): string[] {
  const kind = kindOf(word);
  return kind ? absent(KINDS[kind].members[unaccented(word)].split(" "), passage) : [];
}

/** Members of a kind that the passage does not have. */
export const examples = (kind: string, passage: string) => absent(KINDS[kind].examples, passage);

/** The options whose last word the passage does not have. */
export function absent(options: string[], passage: string): string[] {
  const text = unaccented(passage).toLowerCase();
  return options.filter((option) => !text.includes(option.replace(/.* /, "").toLowerCase()));
}

/** Replaces the span with `word`, and corrects an "a" or "an" before it. */
export function replaced(text: string, { start, end }: Span, word: string): string {
  const article = (found: string) => found[0] + (VOWEL.at(word) ? "n " : " ");
  return ARTICLE.replace(slice(text, 0, start), article) + word + slice(text, end);
}
