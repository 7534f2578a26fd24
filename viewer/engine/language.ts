// Noticing text that is not English. Python's identifier is too large to download for that, so this
// goes by the script, and by the short words that English prose cannot do without.
import type { Sample } from "./sample.ts";
import { casefold, STOP_WORDS } from "./text.ts";
import { ASKING_WORDS } from "./words.ts";

const ENOUGH_WORDS = { question: 4, context: 12 };
/** Of all words. English prose has some 40%, and German or Dutch a few by accident. */
const LEAST_SHARE = 0.12;

export function isForeign(sample: Sample): boolean {
  return (["question", "context"] as const).some((side) => {
    const text = casefold(sample[side]);
    const [letters, latin] = [/\p{L}/gu, /\p{Script=Latin}/gu].map(
      (kind) => text.match(kind)?.length ?? 0,
    );
    const words = text.match(/\p{L}+/gu) ?? [];
    const english = words.filter((word) => STOP_WORDS.has(word) || ASKING_WORDS.has(word));
    return (
      2 * latin < letters ||
      (words.length >= ENOUGH_WORDS[side] && english.length < LEAST_SHARE * words.length)
    );
  });
}
