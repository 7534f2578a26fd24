// How a prediction that is not right differs from the true answer. As in pipeline/misses.py.
import type { Analysis, Answer, Span } from "../generated/format.ts";
import { cut, overlaps, slice, touches } from "../kit/spans.ts";
import { mentions } from "./answers.ts";
import { fill, Pattern, patterns, RULES, wordList } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { isLower, quoted, split, startsUpper, trim } from "./text.ts";

const { SAID, MOST_WORDS, ORDINARY } = RULES.misses;
const { WORD, MONTH, YEAR, NUMBER } = patterns(RULES.misses);
const COUNTED_WORD = new Pattern(RULES.text.WORD);
const WITHIN_A_NAME = wordList(RULES.misses.WITHIN_A_NAME);
const PLURALS: Partial<Record<string, string>> = RULES.misses.PLURALS;

type Verdict = Analysis["verdict"];

export interface Finding {
  kind: string;
  text: string;
}

function finding(kind: keyof typeof SAID, values: Record<string, string | number> = {}): Finding {
  return { kind, text: fill(SAID[kind], values) };
}

/** How a span misses. `gold` has its answer located, and `drawn` is the window. */
export function misses(gold: Sample, answer: Answer, verdict: Verdict, drawn: Span): Finding[] {
  const limit = overLimit(gold, answer);
  if (limit) return [limit];
  const different = difference(gold, answer, verdict);
  const found = different ? [different] : [];
  if (!gold.facts?.length) return found;
  if (touches(answer, gold.facts)) return different ? found : [finding("wrong_span")];
  const part = touches(drawn, gold.facts) ? "sentence" : "part of the context";
  return [...found, finding("other_sentence", { part })];
}

/** A model that points into an answer which no span could hold is not to blame. */
function overLimit({ answers, answerSpan }: Sample, answer: Answer): Finding | null {
  if (answers.length === 0 || !answerSpan || !overlaps(answerSpan, answer)) return null;
  const words = Math.min(...answers.map((text) => COUNTED_WORD.all(text).length));
  const most = RULES.answers.MAX_ANSWER_WORDS;
  return words > most ? finding("over_limit", { words, most }) : null;
}

function difference(gold: Sample, answer: Answer, verdict: Verdict): Finding | null {
  const { answers, answerSpan: known, context } = gold;
  if (answers.length === 0) return null;
  if (known && !overlaps(known, answer) && verdict !== "partly")
    return compareKinds(context, answer, known);
  for (const text of answers) {
    const name = text === answers[0] ? "the true answer" : `${quoted(text)}, also accepted`;
    const added = extraText(text, answer.text);
    if (added) return finding("too_long", { extra: added, name });
    const leftOut = extraText(answer.text, text);
    if (leftOut) return finding("too_short", { extra: leftOut, name });
  }
  return known || verdict === "partly" ? finding("other_edges") : null;
}

/** Quotes what `whole` has before and after `part`. It is empty if `part` does not occur. */
function extraText(part: string, whole: string): string {
  const place = mentions(part, whole).at(0);
  if (!place) return "";
  return [slice(whole, 0, place.start), slice(whole, place.end)]
    .filter((side) => WORD.test(side))
    .map((side) => quoted(trim(side, " ,;:.-")))
    .join(" and ");
}

function compareKinds(context: string, said: Span, known: Span): Finding | null {
  const ours = likelyKinds(said, context);
  const gold = likelyKinds(known, context);
  const shared = ours.find((kind) => gold.includes(kind));
  if (ours.length > 0 && gold.length > 0 && !shared)
    return finding("wrong_kind", { ours: ours[0], true: gold[0] });
  const plural = PLURALS[shared ?? ""];
  const alike = plural ? `look like ${plural}` : sharedWording(context, said, known);
  return alike ? finding("same_kind", { alike }) : null;
}

/** Spelling cannot tell that a garden is like a kitchen, but the words beside them can. */
function sharedWording(context: string, said: Span, known: Span): string {
  const ours = wordsOf(cut(context, said));
  const gold = wordsOf(cut(context, known));
  const last = ours[ours.length - 1];
  const areShortPhrases = [ours, gold].every(({ length }) => length === 2 || length === 3);
  if (areShortPhrases && last === gold[gold.length - 1]) return `end in ${quoted(last)}`;
  const before = twoWordsBefore(context, said);
  const areSingle = ours.length === 1 && gold.length === 1;
  return areSingle && before === twoWordsBefore(context, known) ? `follow ${quoted(before)}` : "";
}

function twoWordsBefore(context: string, { start }: Span): string {
  const words = split(slice(context, 0, start));
  return words.slice(-2).join(" ");
}

function wordsOf(text: string): string[] {
  const words = WORD.texts(text);
  const hasAnArticle = words.length > 1 && RULES.answers.ARTICLES.includes(words[0].toLowerCase());
  return hasAnArticle ? words.slice(1) : words;
}

/** Guesses from spelling whether a span is a date, a number or a name, the likeliest first. */
function likelyKinds(span: Span, context: string): string[] {
  const words = wordsOf(cut(context, span));
  const others = words.filter((word) => !MONTH.is(word) && !NUMBER.is(word));
  const orAName = others.some(startsUpper) ? ["a name"] : []; // Apollo 11
  if (words.length <= MOST_WORDS) {
    if (words.some((word) => MONTH.is(word))) return ["a date", ...orAName];
    if (words.some((word) => YEAR.is(word))) return ["a date", "a number", ...orAName];
    if (words.some((word) => NUMBER.is(word))) return ["a number", ...orAName];
  }
  // A capital may only mark the start of a sentence.
  const isCapitalised = words.length === 1 && /^\p{Lu}\P{Lu}*$/u.test(words[0]);
  if (isCapitalised && WORD.texts(context).includes(words[0].toLowerCase()))
    return ["a name", ORDINARY];
  const contentWords = words.filter((word) => !WITHIN_A_NAME.has(word));
  if (contentWords.length > 0 && contentWords.every(startsUpper)) return ["a name"];
  return words.length > 0 && words.every(isLower) ? [ORDINARY] : [];
}
