// Writes the sentences of an attack, or none where they would not be sensible. See lab/writer.py.
import { cut } from "../kit/spans.ts";
import type { Kind } from "../state/jobs.ts";
import { falseAnswers } from "./false-answers.ts";
import { names } from "./names.ts";
import { NUMBER } from "./numbers.ts";
import { fill, patterns, RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { hasATypo, LOWER_CASE_WORD } from "./spelling.ts";
import { fromFact, fromQuestion } from "./statements.ts";
import { subjects } from "./subjects.ts";
import { isOrdinary, replaced } from "./substitutes.ts";
import { isLower, split } from "./text.ts";

const { QUESTION, CONTRACTED, PLAIN, UNSURE } = patterns(RULES.writer);
const { CHOICE } = patterns(RULES.false_answers);

const capitalised = (text: string) => text.replace(/^./u, (first) => first.toUpperCase());

/** Returns up to three sentences, the plainest first, or none. */
export function write(kind: Kind, sample: Sample): string[] {
  const question = tidied(sample.question, sample.context);
  if (!QUESTION.is(question)) return [];
  const wrong = falseAnswers(question, sample);
  if (wrong.length === 0) return [];
  const written = (kind === "distractor" ? distractors : denials)(question, sample, wrong);
  return [...new Set(written.map(capitalised))];
}

/** The question as it would be printed, and if it has no capitals, with the context's. */
function tidied(typed: string, context: string): string {
  const cased = (word: string) => {
    const name = capitalised(word);
    const isName = context.includes(name) && !context.includes(word) && !isOrdinary(name);
    return isName ? name : word;
  };
  const asked = split(typed).join(" ");
  const question = CONTRACTED.replace(capitalised(`${asked.replace(/[ ?.]+$/, "")}?`), () => " is");
  return isLower(question.slice(1)) ? LOWER_CASE_WORD.replace(question, cased) : question;
}

function distractors(question: string, sample: Sample, wrong: string[]): string[] {
  if (question.includes(" or ")) return [];
  const found = subjects(question, [question, sample.context, ...wrong].join(" "));
  if (found.length === 0) return [];
  return wrong.flatMap((answer, number) => {
    const { place, others } = found[number % found.length];
    const other = others[number % others.length];
    const statement =
      restated(replaced(question, place, other), answer, sample.context) ??
      factAbout(other, cut(question, place), sample, answer);
    return statement?.includes(other) ? [`${statement}.`] : [];
  });
}

function factAbout(other: string, subject: string, sample: Sample, answer: string): string | null {
  const statement = fromFact(sample, answer);
  if (statement === null) return null;
  const candidates = [...names(statement), ...NUMBER.all(statement)];
  const places = candidates.filter((place) => cut(statement, place) === subject);
  return places.length === 1 ? replaced(statement, places[0], other) : null;
}

function denials(question: string, sample: Sample, wrong: string[]): string[] {
  const withoutOptions = CHOICE.replace(question, () => "?");
  return RULES.writer.DENIALS.flatMap((frame, number) => {
    const answer = wrong[number % wrong.length];
    const statement = restated(withoutOptions, answer, sample.context) ?? fromFact(sample, answer);
    return statement ? [fill(frame, { statement })] : [];
  });
}

function restated(question: string, answer: string, context: string): string | null {
  if (!PLAIN.is(question) || UNSURE.test(question) || hasATypo(question, context)) return null;
  return fromQuestion(question, answer);
}
