// One question on one context, with what is known of its answer. As in core/sample.py.
import type { Analysis, Answer, Input, Marks, Span } from "../generated/format.ts";
import { best, present, shared, sum } from "../kit/lists.ts";
import {
  byPlace,
  cut,
  equal,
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

export function bareSample(question: string, context: string): Sample {
  const unknown = { answers: [], answerSpan: null, facts: null, unanswerable: false };
  return { ...unknown, question, context, parts: [], drop: "nothing" };
}

const LIMITS = RULES.sample;

export function fromText(question: string, context: string, answer: string, limit: number): Sample {
  [question, context, answer] = [question, context, answer].map(wellFormed);
  const texts = { question, context, answer: isBlank(answer) ? "" : strip(answer) };
  for (const name of ["question", "context"] as const)
    if (isBlank(texts[name])) throw new BadInput(LIMITS.BLANK[name]);
  const limits = [
    ["question", LIMITS.MAX_QUESTION_CHARACTERS],
    ["context", limit],
    ["answer", LIMITS.MAX_ANSWER_CHARACTERS],
  ] as const;
  for (const [name, most] of limits) {
    const about = { name, most, length: length(texts[name]), fix: LIMITS.SHORTER[name] };
    if (about.length > most) throw new BadInput(fill(LIMITS.TOO_LONG, about));
  }
  return { ...bareSample(question, context), answers: texts.answer ? [texts.answer] : [] };
}

/** Validates an input and returns its sample, or throws BadInput. It needs no model. */
export function check({ question, context, answer, marks }: Input): Sample {
  const sample = fromText(question ?? "", context, answer, LIMITS.MAX_CONTEXT_CHARACTERS);
  if (!marks) return sample;
  const [places, facts, parts] = [marks.answer, marks.facts, marks.parts].map((pairs = []) =>
    pairs.map(([start, end]) => span(start, end)),
  );
  const room = length(context) + 2; // the last part ends in a separator that the context has lost
  const fits = [...places, ...facts, ...parts].every(
    ({ start, end }) => start < end && end <= room && start <= length(context),
  );
  if (!fits || sum(parts.map(({ start, end }) => end - start)) > room)
    throw new BadInput("A mark lies outside the context. Type the text into the form again.");
  const inside = ({ start, end }: Span) => span(start, Math.min(end, length(context)));
  const known = sample.answers.length > 0;
  return {
    ...sample,
    answers: known ? [...sample.answers, ...(marks.also ?? []).map(wellFormed)] : [],
    answerSpan: places.length ? inside(places[0]) : null,
    facts: facts.length ? facts.slice(0, RULES.groups.facts.length).map(inside) : null,
    unanswerable: !known && !!marks.unanswerable,
    parts,
    drop: (parts.length && marks.drop) || "nothing",
  };
}

export const isKnown = (sample: Sample) => sample.answers.length > 0 || sample.unanswerable;

/** Grades an answer, if the truth is known. A partial match must overlap the true answer's span. */
export function verdictOf(
  sample: Sample,
  said: Answer,
  noAnswer: number | null,
): Analysis["verdict"] {
  if (sample.unanswerable) return abstains(noAnswer) ? "right" : "wrong";
  const found = sample.answers.length ? verdict(said.text, sample.answers) : null;
  const { answerSpan: place, answers, context } = sample;
  if (found !== "partly" || !place || overlaps(place, said)) return found;
  return verdict(
    said.text,
    answers.filter((answer) => !touches(place, mentions(answer, context))),
  );
}

/** Returns the sample with the known answer's span and its supporting sentence filled in. */
export function located(sample: Sample, predicted: Span | null = null): Sample {
  if (sample.facts || !sample.answers.length) return sample;
  const places = sample.answerSpan ? [sample.answerSpan] : placesOf(sample, predicted);
  if (!places.length) return { ...sample, facts: [] };
  const [asked, among] = [keywords(sample.question), sentences(sample.context)];
  const found = places
    .map((place) => ({ place, fact: around(place, among) }))
    .sort((a, b) => byPlace(a.fact, b.fact))
    .filter(({ fact }, at, all) => !at || !equal(fact, all[at - 1].fact));
  const { place, fact } = best(
    found,
    ({ fact }) => shared(asked, keywords(cut(sample.context, fact))).size,
  );
  return { ...sample, answerSpan: place, facts: [fact] };
}

function placesOf({ answers, context }: Sample, predicted: Span | null): Span[] {
  for (const answer of answers) {
    const picked = mentions(answer, context).filter((at) => predicted && overlaps(at, predicted));
    const places = picked.length ? picked : occurrences(answer, context);
    if (places.length) return places;
  }
  return [];
}

/** The sample with only these parts of its context, in their order. */
export function keepParts(sample: Sample, parts: Span[]): Sample {
  let context = "";
  const shifts = [...parts].sort(byPlace).map((part) => {
    const by = length(context) - part.start;
    context += cut(sample.context, part);
    return { part, by };
  });
  const moved = (inner: Span | null) => {
    const shift = inner && shifts.find(({ part }) => holds(part, inner));
    return shift ? shifted(inner, shift.by) : null;
  };
  return {
    ...sample,
    context: rstrip(context),
    answerSpan: moved(sample.answerSpan),
    facts: sample.facts && sample.facts.map(moved).filter(present),
    parts: shifts.map(({ part, by }) => shifted(part, by)),
  };
}
