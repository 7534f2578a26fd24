// One question on one context, with what is known of its answer. As in core/sample.py.
import type { Analysis, Answer, Input, Marks, Span } from "../generated/format.ts";
import { best, present, shared, sum } from "../kit/lists.ts";
import {
  byPlace,
  cut,
  holds,
  length,
  overlaps,
  shifted,
  span,
  touches,
  wellFormed,
} from "../kit/spans.ts";
import { BadInput } from "../state/jobs.ts";
import { abstains, mentions, occurrences, verdict } from "./answers.ts";
import { fill, RULES } from "./rules.ts";
import { around, sentences } from "./sentences.ts";
import { isBlank, keywords, rstrip, strip } from "./text.ts";

export interface Sample {
  question: string;
  context: string;
  /** Every accepted answer; the first is the one shown. */
  answers: string[];
  answerSpan: Span | null;
  /** The supporting facts. If the source names none this is null, and `located` finds one. */
  facts: Span[] | null;
  unanswerable: boolean;
  parts: Span[];
  drop: NonNullable<Marks["drop"]>;
}

const LIMITS = RULES.sample;

/** A sample of which nothing is known but its text. */
export function bareSample(question: string, context: string): Sample {
  return {
    question,
    context,
    answers: [],
    answerSpan: null,
    facts: null,
    unanswerable: false,
    parts: [],
    drop: "nothing",
  };
}

function checkLength(name: keyof typeof LIMITS.SHORTER, text: string, most: number): void {
  if (length(text) <= most) return;
  const fix = LIMITS.SHORTER[name];
  throw new BadInput(fill(LIMITS.TOO_LONG, { name, length: length(text), most, fix }));
}

/** A checked sample from typed text. `limit` is the context's. */
export function fromText(question: string, context: string, answer: string, limit: number): Sample {
  const sample = bareSample(wellFormed(question), wellFormed(context));
  const known = isBlank(wellFormed(answer)) ? "" : strip(wellFormed(answer));
  if (isBlank(sample.question)) throw new BadInput(LIMITS.BLANK.question);
  if (isBlank(sample.context)) throw new BadInput(LIMITS.BLANK.context);
  checkLength("question", sample.question, LIMITS.MAX_QUESTION_CHARACTERS);
  checkLength("context", sample.context, limit);
  checkLength("answer", known, LIMITS.MAX_ANSWER_CHARACTERS);
  return known ? { ...sample, answers: [known] } : sample;
}

/** Validates an input and returns its sample, or throws BadInput. It needs no model. */
export function check({ question, context, answer, marks }: Input): Sample {
  const sample = fromText(question ?? "", context, answer, LIMITS.MAX_CONTEXT_CHARACTERS);
  return marks ? marked(sample, marks) : sample;
}

const spansOf = (pairs: [number, number][] = []) => pairs.map(([start, end]) => span(start, end));

function marked(sample: Sample, marks: Marks): Sample {
  const answerSpans = spansOf(marks.answer);
  const facts = spansOf(marks.facts);
  const parts = spansOf(marks.parts);
  const size = length(sample.context);
  const room = size + 2; // the last part ends in a separator that the context has lost
  const isInside = ({ start, end }: Span) => start < end && end <= room && start <= size;
  const covered = sum(parts.map(({ start, end }) => end - start));
  if (![...answerSpans, ...facts, ...parts].every(isInside) || covered > room)
    throw new BadInput("A mark lies outside the context. Type the text into the form again.");

  const clipped = ({ start, end }: Span) => span(start, Math.min(end, size));
  const hasAnswer = sample.answers.length > 0;
  return {
    ...sample,
    answers: hasAnswer ? [...sample.answers, ...(marks.also ?? []).map(wellFormed)] : [],
    answerSpan: answerSpans.length > 0 ? clipped(answerSpans[0]) : null,
    facts: facts.length > 0 ? facts.slice(0, RULES.inputs.MOST_FACTS).map(clipped) : null,
    unanswerable: !hasAnswer && (marks.unanswerable ?? false),
    parts,
    drop: parts.length > 0 ? (marks.drop ?? "nothing") : "nothing",
  };
}

/** Whether it has a known answer, or is known to have none. */
export const isKnown = (sample: Sample) => sample.answers.length > 0 || sample.unanswerable;

/**
 * Judges what a model says, if the truth is known. One that abstains is judged on that, whatever its
 * best span is. A partial match must overlap the true answer's span.
 */
export function verdictOf(
  { answers, answerSpan, context, unanswerable }: Sample,
  bestSpan: Answer,
  noAnswer: number | null,
): Analysis["verdict"] {
  if (unanswerable) return abstains(noAnswer) ? "right" : "wrong";
  if (answers.length === 0) return null;
  if (abstains(noAnswer)) return "wrong";
  const found = verdict(bestSpan.text, answers);
  if (found !== "partly" || !answerSpan || overlaps(answerSpan, bestSpan)) return found;
  const elsewhere = answers.filter((answer) => !touches(answerSpan, mentions(answer, context)));
  return verdict(bestSpan.text, elsewhere);
}

/**
 * Fills in where the known answer stands, and the sentence that supports it. Of several places, the
 * one that the model picked wins; else the one whose sentence shares most words with the question.
 */
export function located(sample: Sample, predicted: Span | null = null): Sample {
  if (sample.facts || sample.answers.length === 0) return sample;
  const places = sample.answerSpan ? [sample.answerSpan] : placesOf(sample, predicted);
  if (places.length === 0) return { ...sample, facts: [] };
  const asked = keywords(sample.question);
  const everySentence = sentences(sample.context);
  const found = places.map((place) => ({ place, fact: around(place, everySentence) }));
  found.sort((a, b) => byPlace(a.fact, b.fact));
  const sharedWords = (fact: Span) => shared(asked, keywords(cut(sample.context, fact))).size;
  const { place, fact } = best(found, (each) => sharedWords(each.fact));
  return { ...sample, answerSpan: place, facts: [fact] };
}

function placesOf({ answers, context }: Sample, predicted: Span | null): Span[] {
  for (const answer of answers) {
    const picked = mentions(answer, context).filter((at) => predicted && overlaps(at, predicted));
    const places = picked.length > 0 ? picked : occurrences(answer, context);
    if (places.length > 0) return places;
  }
  return [];
}

/** The sample with only these parts of its context, in their order. */
export function keepParts(sample: Sample, parts: Span[]): Sample {
  let context = "";
  const shifts: { part: Span; by: number }[] = [];
  for (const part of [...parts].sort(byPlace)) {
    shifts.push({ part, by: length(context) - part.start });
    context += cut(sample.context, part);
  }
  const moved = (inner: Span) => {
    const shift = shifts.find(({ part }) => holds(part, inner));
    return shift ? shifted(inner, shift.by) : null;
  };
  return {
    ...sample,
    context: rstrip(context),
    answerSpan: sample.answerSpan && moved(sample.answerSpan),
    facts: sample.facts && sample.facts.map(moved).filter(present),
    parts: shifts.map(({ part, by }) => shifted(part, by)),
  };
}
