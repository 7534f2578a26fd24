// Writes the adversarial sentences of an attack, from the templates of lab/writer.py.
import { clamp, range } from "../kit/lists.ts";
import { cut, shifted } from "../kit/spans.ts";
import type { Kind } from "../state/jobs.ts";
import { falseAnswer, IS as ASKS, otherChoice } from "./false-answers.ts";
import { fill, Pattern, patterns, RULES, type PatternSource } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { around, sentences } from "./sentences.ts";
import { nextInSeries, opposites, otherNames, otherNumbers, replaced } from "./swaps.ts";
import { split, startsLower } from "./text.ts";

const IS = patterns(RULES.writer);
const { FRAMES, MOST_DISTRACTORS } = RULES.writer;
const PAST: Partial<Record<string, string>> = RULES.words.PAST;
const STATEMENTS = (RULES.writer.STATEMENTS as [PatternSource, string][]).map(
  ([source, form]) => [new Pattern(source), form] as const,
);
const capitalised = (text: string) => text.replace(/^./u, (first) => first.toUpperCase());

/** Returns sentences, the likeliest to fool first, or none without an English question word. */
export function write(kind: Kind, sample: Sample, rivals: string[]): string[] {
  const asked = split(sample.question.replaceAll('"', "'")).join(" ");
  const question = capitalised(`${asked.replace(/[ ?.]+$/, "")}?`);
  if (!ASKS.ASKING.test(question)) return [];
  const falses = range(3).map((turn) =>
    falseAnswer(question, sample.context, sample.answers, rivals, turn),
  );
  const written = (kind === "distractor" ? distractors : denials)(question, sample, falses);
  return [...new Set(written.map(capitalised))];
}

function distractors(question: string, { context, answers }: Sample, falses: string[]): string[] {
  const passage = `${question} ${context}`;
  const others = otherChoice(question, answers[0]).length
    ? opposites(question, true)
    : [
        ...otherNames(question, passage, 4, 1),
        ...otherNumbers(question),
        ...nextInSeries(question, passage, 0, false),
        ...opposites(question, false),
      ];
  if (!others.length)
    return falses
      .slice(0, 2)
      .map((one) => fill(FRAMES.fiction, { statement: stated(question, one) }));
  const count = clamp(others.length, 2, MOST_DISTRACTORS);
  return range(count).map((n) => `${stated(others[n % others.length], falses[n % 3])}.`);
}

function denials(question: string, sample: Sample, falses: string[]): string[] {
  return [
    fill(FRAMES.untrue, { statement: restated(sample, falses[0]) ?? stated(question, falses[0]) }),
    framed(FRAMES.student, question, falses[1]),
    fill(FRAMES.myth, { statement: stated(question, falses[2]) }),
  ];
}

/** An answer that is no name or number is quoted too, so that any phrase fits. */
const framed = (frame: string, question: string, answer: string) =>
  fill(frame, {
    question,
    false: startsLower(answer.replace(/^the /, "")) ? `"${answer}"` : answer,
  });

function stated(question: string, answer: string): string {
  const asked = question.replace(/\?$/, "");
  const [pattern, form = ""] = STATEMENTS.find(([pattern]) => pattern.is(asked)) ?? [];
  const fits = (form.includes("{time}") ? IS.YEAR : IS.A_NAME).is(answer);
  const groups = fits && !IS.OPEN_END.test(asked) && pattern?.whole(asked);
  if (!groups) return framed(FRAMES.quoted, question, answer);
  const values = { false: answer, time: `in ${answer}`, past: PAST[groups[1]] ?? "" };
  return fill(form, { ...Object.fromEntries(groups.entries()), ...values });
}

/** Rewrites the fact's sentence with the false answer, if the answers differ in just one number. */
function restated({ answerSpan: span, context }: Sample, answer: string): string | null {
  if (!span) return null;
  const [fact, old, fresh] = [
    around(span, sentences(context)),
    split(cut(context, span)),
    split(answer),
  ];
  const changed = old.flatMap((word, n) => (word === fresh[n] ? [] : [word, fresh[n]]));
  const alike =
    old.length === fresh.length &&
    changed.length === 2 &&
    changed.every((word) => /\p{Nd}/u.test(word));
  if (!alike || !IS.PLAIN_FACT.is(cut(context, fact)) || span.start === fact.start) return null;
  const text = replaced(cut(context, fact), shifted(span, -fact.start), answer);
  return text[0].toLowerCase() + text.slice(1, -1);
}
