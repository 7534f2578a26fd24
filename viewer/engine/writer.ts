// Writes the sentences of an attack, or none where they would not be sensible. See lab/writer.py.
import type { Span } from "../generated/format.ts";
import { cut } from "../kit/spans.ts";
import type { Kind } from "../state/jobs.ts";
import { mentions } from "./answers.ts";
import { falseAnswers } from "./false-answers.ts";
import { names, otherNames } from "./names.ts";
import { NUMBER, renumbered } from "./numbers.ts";
import { fill, patterns, RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { fromFact, fromQuestion } from "./statements.ts";
import { isOrdinary, replaced } from "./substitutes.ts";
import { split, startsLower } from "./text.ts";

const { QUESTION, LONG_WORD, ENDING } = patterns(RULES.writer);
const { FRAMES } = RULES.writer;

/** A name or a number of the question, and what may take its place. */
interface Subject {
  place: Span;
  others: string[];
}

const capitalised = (text: string) => text.replace(/^./u, (first) => first.toUpperCase());

/** Returns up to three sentences, the plainest first, or none. */
export function write(kind: Kind, sample: Sample, rivals: string[] = []): string[] {
  const asked = split(sample.question).join(" ");
  const question = capitalised(`${asked.replace(/[ ?.]+$/, "")}?`);
  if (!QUESTION.is(question)) return [];
  const wrong = falseAnswers(question, sample, rivals);
  if (wrong.length === 0) return [];
  const written = (kind === "distractor" ? distractors : denials)(question, sample, wrong);
  return [...new Set(written.map(capitalised))];
}

function distractors(question: string, sample: Sample, wrong: string[]): string[] {
  if (question.includes(" or ")) return [];
  const subjects = subjectsOf(question, [question, sample.context, ...wrong].join(" "));
  if (subjects.length === 0) return [];
  return wrong.flatMap((answer, number) => {
    const { place, others } = subjects[number % subjects.length];
    const other = others[number % others.length];
    const asked = replaced(question, place, other);
    const statement =
      fromQuestion(asked, answer) ?? factAbout(other, cut(question, place), sample, answer);
    if (statement) return [`${statement}.`];
    return isQuotable(question, sample.context) ? [framed(FRAMES.quoted, asked, answer)] : [];
  });
}

function subjectsOf(question: string, passage: string): Subject[] {
  const subjects = names(question).map((place) => ({
    place,
    others: otherNames(question, place, passage),
  }));
  const numbers = NUMBER.all(question);
  if (numbers.length === 1) {
    const others = renumbered(numbers[0].text).filter((other) => !passage.includes(other));
    subjects.push({ place: numbers[0], others });
  }
  const standsOnce = (place: Span) => mentions(cut(question, place), question).length === 1;
  return subjects.filter(({ place, others }) => others.length > 0 && standsOnce(place));
}

function factAbout(other: string, subject: string, sample: Sample, answer: string): string | null {
  const statement = fromFact(sample, answer);
  if (statement === null) return null;
  const candidates = [...names(statement), ...NUMBER.all(statement)];
  const places = candidates.filter((place) => cut(statement, place) === subject);
  return places.length === 1 ? replaced(statement, places[0], other) : null;
}

function denials(question: string, sample: Sample, wrong: string[]): string[] {
  const frames = [FRAMES.untrue, FRAMES.myth];
  const plain = wrong.slice(0, frames.length).flatMap((answer, number) => {
    const statement = fromQuestion(question, answer) ?? fromFact(sample, answer);
    return statement ? [fill(frames[number], { statement })] : [];
  });
  if (!isQuotable(question, sample.context)) return plain;
  const rest = wrong.slice(plain.length);
  return [...plain, ...rest.map((answer) => framed(FRAMES.student, question, answer))];
}

function isQuotable(question: string, context: string): boolean {
  const text = context.toLowerCase();
  const rare = LONG_WORD.texts(question).filter((word) => !isOrdinary(word));
  const stems = rare.map((word) => ENDING.replace(word));
  return stems.every((stem) => isOrdinary(stem) || text.includes(stem));
}

function framed(frame: string, question: string, answer: string): string {
  const isPhrase = startsLower(answer.replace(/^the /, ""));
  return fill(frame, { question, answer: isPhrase ? `"${answer}"` : answer });
}
