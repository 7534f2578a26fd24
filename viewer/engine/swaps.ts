// Swapping one name, number or word of a text for another that fits. As in lab/swaps.py.
import { length, slice } from "../kit/spans.ts";
import { type Match, patterns, RULES, wordList } from "./rules.ts";
import { isUpper, STOP_WORDS } from "./text.ts";

const IS = patterns(RULES.swaps);
const { SERIES, NUMBERS, ACRONYMS, GROUPS, PLACES, SURNAMES } = RULES.words;
const OPPOSITES = new Map(Object.entries(RULES.words.OPPOSITES));
const LISTED = new Set([
  ...wordList(RULES.words.COMMON_NOUNS),
  ...OPPOSITES.keys(),
  ...SERIES.flat(),
]);

/** Picks an option, preferably one that is not in the text. Each `turn` gives the next. */
export function pick(options: string[], text: string, turn: number): string {
  const fresh = options.filter((option) => !text.toLowerCase().includes(option.toLowerCase()));
  const among = fresh.length ? fresh : options;
  return among[(length(text) + turn) % among.length];
}

/** Replaces the span with `word`, and corrects an "a" or "an" before it. */
export function replaced(text: string, { start, end }: Pick<Match, "start" | "end">, word: string) {
  const article = (found: string) => found[0] + (IS.VOWEL.at(word) ? "n " : " ");
  return IS.ARTICLE.replace(slice(text, 0, start), article) + word + slice(text, end);
}

function otherNumber(number: string, turn: number): string {
  const [value, ending, step] = [parseInt(number), number.replace(/^\d+/, ""), turn % 3];
  if (ending === "s") return `${Math.abs(value - 20 - 10 * step)}s`;
  if (value > 999) return String(value - 13 - 8 * step);
  const other = value < 8 ? value + 3 + step : value - Math.max(3, value >> 2) - step;
  const ordinal = (!/1\d$/.test(String(other)) && ["", "st", "nd", "rd"][other % 10]) || "th";
  return `${other}${ending && ordinal}`;
}

/** Returns a variant of the text for each of its numbers, with that number changed. */
export const otherNumbers = (text: string) =>
  IS.NUMBER.all(text).map((found) => replaced(text, found, otherNumber(found.text, 0)));

/** The text with all of its numbers changed, if it has any. */
export const renumbered = (text: string, turn: number) =>
  [IS.NUMBER.replace(text, (number) => otherNumber(number, turn))].filter((now) => now !== text);

/** Returns a variant for each month, weekday, nationality, colour or (if `numbers`) number word. */
export function nextInSeries(text: string, passage: string, turn: number, numbers = true) {
  const among = SERIES.filter((series) => numbers || series[0] !== NUMBERS[0]);
  return IS.WORD.all(text).flatMap((found) =>
    among
      .filter((series) => series.includes(found.text))
      .map((series) => series.filter((word) => word !== found.text))
      .map((others) => replaced(text, found, pick(others, passage, turn))),
  );
}

export function opposites(text: string, anywhere: boolean): string[] {
  return (anywhere ? IS.WORD : IS.AFTER_A_DETERMINER).all(text).flatMap((found) => {
    const opposite = OPPOSITES.get(found.text);
    return opposite && !text.includes(opposite) ? replaced(text, found, opposite) : [];
  });
}

/** Returns a variant for each name from `start` on. Only one word changes, to keep its type. */
export function otherNames(text: string, passage: string, turn: number, start = 0): string[] {
  const plain = new Set([...STOP_WORDS, ...IS.WORD.texts(passage)]);
  const isName = ({ text: word }: Match) => !LISTED.has(word) && !plain.has(word.toLowerCase());
  return IS.NAME.all(text, { start, end: length(text) }).flatMap((name) => {
    const word = IS.WORD.all(text, name).find(isName);
    if (!word || IS.NUMBERED.test(slice(text, name.start, name.end + 6))) return [];
    const [before, alone] = [slice(text, 0, word.start), word.text === name.text];
    let options = alone && IS.BEFORE_A_PLACE.test(before) ? PLACES : SURNAMES;
    if (alone && IS.AFTER_THE.test(before)) options = IS.A_PEOPLE.is(word.text) ? GROUPS : [];
    if (isUpper(word.text)) options = ACRONYMS;
    return options.length ? replaced(text, word, pick(options, passage, turn)) : [];
  });
}
