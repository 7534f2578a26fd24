// The forms of English verbs, as in lab/verbs.py.
import { patterns, RULES, wordList } from "./rules.ts";
import { isOrdinary } from "./substitutes.ts";
import { isLower, STOP_WORDS } from "./text.ts";

const { ENDS_IN_ED, ENDS_IN_ING, TAKES_ES, Y_TO_I } = patterns(RULES.verbs);
const PAST = new Map(Object.entries(RULES.verbs.PAST));
const PAST_FORMS = new Set(PAST.values());
const PARTICIPLES = wordList(RULES.verbs.PARTICIPLES);

const beforeAnEnding = (verb: string) => Y_TO_I.replace(verb, () => "i");

/** Such as "won" for "win". Undefined if the word is no verb in its base form. */
export function past(verb: string): string | undefined {
  if (PAST.has(verb)) return PAST.get(verb);
  if (STOP_WORDS.has(verb) || !isLower(verb)) return undefined;
  const doubled = `${verb}${verb.slice(-1)}ed`;
  const plain = `${beforeAnEnding(verb).replace(/e$/, "")}ed`;
  return [doubled, plain].find(isOrdinary);
}

/** The form that follows "she", such as "carries" for "carry". */
export function present(verb: string): string {
  if (verb === "have") return "has";
  return beforeAnEnding(verb) + (TAKES_ES.test(verb) ? "es" : "s");
}

/** Whether it is a form such as "won" or "opened". */
export const isPast = (word: string) => PAST_FORMS.has(word) || ENDS_IN_ED.is(word);

/** Whether it is a form such as "wins" or "carries". */
export function isPresent(word: string): boolean {
  const bases = [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`, "have"];
  return bases.some((base) => past(base) && present(base) === word);
}

/** Whether it is a form such as "written" or "opened". */
export const isParticiple = (word: string) => PARTICIPLES.has(word) || ENDS_IN_ED.is(word);

/** Whether it is a form such as "eating". One with a plural, as "building" has, is a noun. */
export function isProgressive(word: string): boolean {
  if (!ENDS_IN_ING.is(word) || isOrdinary(`${word}s`)) return false;
  const stem = word.replace(/ing$/, "");
  return [stem, `${stem}e`, stem.slice(0, -1)].some(past);
}
