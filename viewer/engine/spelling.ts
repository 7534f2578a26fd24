// Notices a typo, which a sentence would copy from its question. As in lab/spelling.py.
import { patterns, RULES } from "./rules.ts";
import { isOrdinary } from "./substitutes.ts";

export const { LOWER_CASE_WORD } = patterns(RULES.spelling);
const { ENDING } = patterns(RULES.spelling);
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** Whether the question has an unknown word that is one slip away from a known one. */
export function hasATypo(question: string, context: string): boolean {
  const used = new Set(LOWER_CASE_WORD.texts(context.toLowerCase()));
  const isKnown = (word: string) => used.has(word) || isOrdinary(word);
  return LOWER_CASE_WORD.texts(question).some((word) => {
    const isUnknown = !isKnown(word) && !isKnown(ENDING.replace(word));
    return isUnknown && [...slips(word)].some(isKnown);
  });
}

/** The word with a letter dropped, added or changed, or with two letters swapped. */
function* slips(word: string): Generator<string> {
  for (let at = 0; at < word.length; at++) {
    const head = word.slice(0, at);
    yield head + word.slice(at + 1);
    yield head + word.charAt(at + 1) + word[at] + word.slice(at + 2);
    for (const letter of LETTERS) {
      yield head + letter + word.slice(at);
      yield head + letter + word.slice(at + 1);
    }
  }
}
