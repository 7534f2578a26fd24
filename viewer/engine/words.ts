// A window's whole words, and the mentions among them. As in measure/words.py and entities.py.
import type { Place } from "../generated/format.ts";
import { equal } from "../kit/spans.ts";
import type { Piece } from "./encoder.ts";
import { RULES, wordList } from "./rules.ts";
import { isAlphanumeric, startsUpper, STOP_WORDS } from "./text.ts";

export const ARTICLES = wordList(RULES.entities.ARTICLES);
export const ASKING_WORDS = wordList(RULES.signals.ASKING_WORDS);

export interface WindowWord extends Place {
  tokens: number[];
}

export const placeOf = ({ side, start, end }: Place): Place => ({ side, start, end });

/** Groups tokens into words, including punctuation but not special tokens. */
export function wholeWords(pieces: readonly Piece[]): WindowWord[] {
  const found: WindowWord[] = [];
  pieces.forEach(({ side, word }, token) => {
    const last = found.at(-1);
    if (last?.side === side && equal(last, word)) last.tokens.push(token);
    else if (side !== "special") found.push({ ...word, side, tokens: [token] });
  });
  return found;
}

/** For each word, the number of the mention that holds it, or -1. That is its first word's place. */
export function mentionNumbers(words: readonly string[]): number[] {
  const numbers = words.map(() => -1);
  words.forEach((word, at) => {
    if (!isAlphanumeric(word) || STOP_WORDS.has(word.toLowerCase())) return;
    const before = at > 0 ? words[at - 1] : "";
    const open = at > 0 ? numbers[at - 1] : -1;
    if (ARTICLES.has(before.toLowerCase())) {
      numbers[at - 1] = at - 1;
      numbers[at] = at - 1;
    } else if (open >= 0 && continuesMention(before, word, at - open)) numbers[at] = open;
    else if (startsUpper(word)) numbers[at] = at;
  });
  return numbers;
}

/** `length` is the number of words that the mention has so far. */
function continuesMention(before: string, word: string, length: number): boolean {
  if (startsUpper(before)) return startsUpper(word);
  return length < 3 && !word.endsWith("ed");
}
