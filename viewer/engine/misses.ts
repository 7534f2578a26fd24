// How a prediction that is not right differs from the true answer. As in pipeline/misses.py.
import type { Diagnosis, Span } from "../generated/format.ts";
import { cut, overlaps, slice, touches } from "../kit/spans.ts";
import type { Answered } from "./analysis.ts";
import { mentions } from "./answers.ts";
import { fill, patterns, RULES, wordList } from "./rules.ts";
import { isLower, quoted, split, startsUpper, trim } from "./text.ts";

const { SAID, MOST_WORDS, ORDINARY } = RULES.misses;
const [IS, WITHIN_A_NAME] = [patterns(RULES.misses), wordList(RULES.misses.WITHIN_A_NAME)];
const PLURALS: Partial<Record<string, string>> = RULES.misses.PLURALS;
type Fact = [kind: keyof typeof SAID, values?: Record<string, string>];

export function misses(analysis: Answered): Diagnosis[] {
  const { verdict, answer, facts, window, layers } = analysis;
  if (verdict !== "wrong" && verdict !== "partly") return [];
  const found = difference(analysis);
  const part = touches(window, facts) ? "sentence" : "part of the context";
  if (facts.length && !touches(answer, facts)) found.push(["other_sentence", { part }]);
  else if (facts.length && !found.length) found.push(["wrong_span"]);
  return found.map(([kind, values = {}]) => ({
    kind,
    text: fill(SAID[kind], values),
    layer: layers.length - 1,
  }));
}

function difference({ context, answer, verdict, known_span: known, ...gold }: Answered): Fact[] {
  if (gold.known_answer === null) return [];
  if (known && !overlaps(known, answer) && verdict !== "partly")
    return kinds(context, answer, known);
  for (const [n, text] of [gold.known_answer, ...gold.also_accepted].entries()) {
    const name = n ? `${quoted(text)}, also accepted` : "the true answer";
    const [more, less] = [around(text, answer.text), around(answer.text, text)];
    if (more || less) return [[more ? "too_long" : "too_short", { extra: more || less, name }]];
  }
  return known || verdict === "partly" ? [["other_edges"]] : [];
}

/** Quotes what `whole` has before and after `part`. It is empty if `part` does not occur. */
function around(part: string, whole: string): string {
  const place = mentions(part, whole).at(0);
  const sides = place ? [slice(whole, 0, place.start), slice(whole, place.end)] : [];
  return sides
    .flatMap((side) => (IS.WORD.test(side) ? quoted(trim(side, " ,;:.-")) : []))
    .join(" and ");
}

function kinds(context: string, ...spans: Span[]): Fact[] {
  const phrases = spans.map((span) => {
    const words = IS.WORD.texts(cut(context, span));
    return words.length > 1 && /^(an?|the)$/i.test(words[0]) ? words.slice(1) : words;
  });
  const [ours, gold] = phrases.map((words) => guessTypes(words, context));
  const shared = ours.find((kind) => gold.includes(kind));
  if (ours.length && gold.length && !shared)
    return [["wrong_kind", { ours: ours[0], true: gold[0] }]];
  // Spelling cannot tell that a garden is like a kitchen, but the words beside them can.
  const [plural, [last, other]] = [
    PLURALS[shared ?? ""],
    phrases.map((words) => words.at(-1) ?? ""),
  ];
  const [before, beside] = spans.map(({ start }) =>
    split(slice(context, 0, start))
      .slice(-2)
      .join(" "),
  );
  const sized = (...counts: number[]) => phrases.every(({ length }) => counts.includes(length));
  const alike = [
    plural && `look like ${plural}`,
    sized(2, 3) && last === other && `end in ${quoted(last)}`,
    sized(1) && before === beside && `follow ${quoted(before)}`,
  ].find(Boolean);
  return alike ? [["same_kind", { alike }]] : [];
}

/** Guesses from spelling whether words are a date, a number or a name, the likeliest first. */
function guessTypes(words: string[], context: string): string[] {
  const others = words.filter((word) => !IS.MONTH.is(word) && !IS.NUMBER.is(word));
  const orAName = others.some(startsUpper) ? ["a name"] : [];
  const has = (pattern: typeof IS.YEAR) =>
    words.length <= MOST_WORDS && words.some((word) => pattern.is(word));
  if (has(IS.MONTH)) return ["a date", ...orAName];
  if (has(IS.YEAR)) return ["a date", "a number", ...orAName];
  if (has(IS.NUMBER)) return ["a number", ...orAName];
  const opens = words.length === 1 && /^\p{Lu}\P{Lu}*$/u.test(words[0]);
  if (opens && IS.WORD.texts(context).includes(words[0].toLowerCase())) return ["a name", ORDINARY];
  const telling = words.filter((word) => !WITHIN_A_NAME.has(word));
  if (telling.length && telling.every(startsUpper)) return ["a name"];
  return words.length && words.every(isLower) ? [ORDINARY] : [];
}
