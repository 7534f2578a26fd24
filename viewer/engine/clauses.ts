// Puts the clause of a question in a statement's order, by the grammar of lab/clauses.py.
import { patterns, RULES } from "./rules.ts";
import { isParticiple, isPast, isPresent, isProgressive, past, present } from "./verbs.ts";

const { SUBJECT, SECOND_CLAUSE, NO_OBJECT, LINKED } = patterns(RULES.clauses);
const { BE, PERFECT, MODALS, NAMING } = RULES.clauses;

/** A clause in a statement's order, with a gap where the answer belongs. */
export interface Clause {
  subject: string;
  /** With its auxiliary, as in "was built". */
  verb: string;
  /** Empty, or with a space in front. */
  rest: string;
}

const spaced = (words: string[]) => words.map((word) => ` ${word}`).join("");

/** The clause for words such as "did Anna reach the pole" or "is the capital of Italy". */
export function reordered(text: string): Clause | null {
  const [auxiliary, ...words] = text.split(" ");
  const readings: Clause[] = [];
  for (let at = 1; at < words.length; at++) {
    const subject = words.slice(0, at).join(" ");
    const rest = spaced(words.slice(at + 1));
    const verb = joined(auxiliary, words[at], rest);
    if (verb && SUBJECT.is(subject)) readings.push({ subject, verb, rest });
  }
  if (readings.length === 0 && BE.includes(auxiliary)) return linked(auxiliary, words.join(" "));
  if (readings.length !== 1 || SECOND_CLAUSE.test(readings[0].rest)) return null;
  return withFirstInside(readings[0]);
}

/** Turns "the race first was held" into "the race was first held". */
function withFirstInside(clause: Clause): Clause {
  const subject = clause.subject.replace(/ first$/, "");
  if (!clause.verb.includes(" ") || subject === clause.subject || !SUBJECT.is(subject))
    return clause;
  return { subject, verb: clause.verb.replace(" ", " first "), rest: clause.rest };
}

/** The verb of the statement. Null if the word is no verb that can follow this auxiliary. */
function joined(auxiliary: string, word: string, rest: string): string | null {
  const both = `${auxiliary} ${word}`;
  if (BE.includes(auxiliary)) {
    const isPassive = isParticiple(word) && NO_OBJECT.at(rest);
    return isPassive || isProgressive(word) ? both : null;
  }
  if (PERFECT.includes(auxiliary)) return isParticiple(word) ? both : null;
  const pastForm = past(word);
  if (!pastForm) return null;
  if (MODALS.includes(auxiliary)) return both;
  if (auxiliary === "did") return pastForm;
  if (auxiliary === "does") return present(word);
  return auxiliary === "do" ? word : null;
}

/** The clause whose only verb is a form of "be". */
function linked(be: string, text: string): Clause | null {
  const groups = LINKED.whole(text);
  return groups && SUBJECT.is(groups[0]) ? { subject: groups[0], verb: be, rest: groups[1] } : null;
}

/** Whether an object can follow the verb. It can after "was called", but not "was built". */
export function takesAnObject(clause: Clause): boolean {
  const words = clause.verb.split(" ");
  const verb = words[words.length - 1];
  return !BE.includes(words[0]) || !isParticiple(verb) || NAMING.includes(verb);
}

/** Whether the words lack only a subject, as "won the race" and "is bringing the cake" do. */
export function isPredicate(text: string, { plural }: { plural: boolean }): boolean {
  const [verb, ...words] = text.split(" ");
  const rest = spaced(words);
  if (SECOND_CLAUSE.test(rest)) return false;
  if ((plural ? ["are", "were"] : ["is", "was"]).includes(verb)) {
    if (!rest) return false;
    return isParticiple(words[0]) || isProgressive(words[0]) || NO_OBJECT.at(rest) !== null;
  }
  return (plural ? past(verb) !== undefined : isPresent(verb)) || isPast(verb);
}
