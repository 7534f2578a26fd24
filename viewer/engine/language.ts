// Detects text that is not English by its script and its share of English stop words. The language
// identifier that Python uses is too large to download.
import type { Sample } from "./sample.ts";
import { casefold, STOP_WORDS } from "./text.ts";
import { ASKING_WORDS } from "./words.ts";

const ENOUGH_WORDS = { question: 4, context: 12 };
/** Stop words are about 40% of English prose. German or Dutch matches a few by accident. */
const LEAST_SHARE = 0.12;

function hasAnotherScript(text: string): boolean {
  const letters = text.match(/\p{L}/gu) ?? [];
  const latin = text.match(/\p{Script=Latin}/gu) ?? [];
  return latin.length < letters.length / 2;
}

function lacksEnglishWords(text: string, enough: number): boolean {
  const words = text.match(/\p{L}+/gu) ?? [];
  const english = words.filter((word) => STOP_WORDS.has(word) || ASKING_WORDS.has(word));
  return words.length >= enough && english.length < LEAST_SHARE * words.length;
}

/** Whether the question or the context seems not to be English. */
export function isForeign(sample: Sample): boolean {
  return (["question", "context"] as const).some((side) => {
    const text = casefold(sample[side]);
    return hasAnotherScript(text) || lacksEnglishWords(text, ENOUGH_WORDS[side]);
  });
}
