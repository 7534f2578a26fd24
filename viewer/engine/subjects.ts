// What a question is about, and what else a distractor could be about. As in lab/subjects.py.
import type { Span } from "../generated/format.ts";
import { cut } from "../kit/spans.ts";
import { mentions } from "./answers.ts";
import { names, otherNames } from "./names.ts";
import { NUMBER, renumbered } from "./numbers.ts";
import { Pattern, type PatternSource, RULES } from "./rules.ts";
import { absent } from "./substitutes.ts";

const TOLD_BY_THE_VERB = (RULES.subjects.TOLD_BY_THE_VERB as [PatternSource, string[]][]).map(
  ([form, others]) => ({ form: new Pattern(form), others }),
);

/** A name or a number of the question, and what may take its place. */
interface Subject {
  place: Span;
  others: string[];
}

/** Those that can be replaced. Each stands in the question once, so one change is enough. */
export function subjects(question: string, passage: string): Subject[] {
  const found = names(question).map((place) => ({
    place,
    others: otherNames(question, place, passage),
  }));
  const numbers = NUMBER.all(question);
  if (numbers.length === 1) {
    const others = renumbered(numbers[0].text).filter((other) => !passage.includes(other));
    found.push({ place: numbers[0], others });
  }
  const known = usable(found, question);
  return known.length > 0 ? known : usable(toldByTheVerb(question, passage), question);
}

function toldByTheVerb(question: string, passage: string): Subject[] {
  return TOLD_BY_THE_VERB.flatMap(({ form, others }) =>
    form.all(question).map((place) => ({ place, others: absent(others, passage) })),
  );
}

function usable(found: Subject[], question: string): Subject[] {
  const standsOnce = (place: Span) => mentions(cut(question, place), question).length === 1;
  return found.filter(({ place, others }) => others.length > 0 && standsOnce(place));
}
