// States an answer in a plain sentence, by the forms of lab/statements.py.
import { shared } from "../kit/lists.ts";
import { cut, shifted, slice } from "../kit/spans.ts";
import { type Clause, isPredicate, reordered, takesAnObject } from "./clauses.ts";
import { Pattern, patterns, type PatternSource, RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { around, sentences } from "./sentences.ts";
import { kindOf, replaced } from "./substitutes.ts";
import { keywords, split, STOP_WORDS } from "./text.ts";

const IS = patterns(RULES.statements);
const { PLAIN_SUBJECT } = patterns(RULES.clauses);
const { BE } = RULES.clauses;
const PLACES: Partial<Record<string, string>> = RULES.statements.PLACES;
const TIMES = (RULES.statements.TIMES as [PatternSource, string][]).map(([form, preposition]) => ({
  form: new Pattern(form),
  preposition,
}));

/** How a question may begin, and what states an answer from its other words. */
const FORMS: [Pattern, (text: string, answer: string, ...groups: string[]) => string | null][] = [
  [IS.ASKS_WHEN, time],
  [IS.ASKS_WHERE, place],
  [IS.ASKS_HOW_MANY, count],
  [IS.ASKS_A_LENGTH, measuredLength],
  [IS.ASKS_HOW_MUCH, amount],
  [IS.ASKS_HOW_FAR, extent],
  [IS.ASKS_AFTER_A_PREPOSITION, afterAPreposition],
  [IS.ASKS_WHAT, thing],
];

/** Such as "the capital of Italy is Rome". Null unless the question has one of the forms. */
export function fromQuestion(question: string, answer: string): string | null {
  for (const [asks, state] of FORMS) {
    const found = asks.at(question);
    if (found) return state(question.slice(found.text.length, -1), answer, ...found.groups);
  }
  return null;
}

function time(text: string, answer: string): string | null {
  const clause = reordered(text);
  const fitting = TIMES.find(({ form }) => form.is(answer));
  return clause && fitting ? atTheEnd(clause, fitting.preposition, answer) : null;
}

function place(text: string, answer: string): string | null {
  const clause = reordered(text);
  const preposition = PLACES[kindOf(answer.replace(/.* /, ""))];
  if (!clause || !preposition) return null;
  if (IS.MOTION.test(clause.verb) && !clause.rest.includes(" to "))
    return atTheEnd(clause, "to ", bare(answer));
  return atTheEnd(clause, answer === bare(answer) ? preposition : "", answer);
}

function count(text: string, answer: string, noun: string): string | null {
  const groups = IS.COUNT.whole(answer);
  if (!groups) return null;
  const counted = `${groups[0]} ${noun}`;
  const there = IS.THERE_ARE.whole(text);
  if (there) return `there ${there[0]} ${counted}${there[1]}`;
  const clause = reordered(text);
  if (clause) return asObject(clause, counted);
  return isPredicate(text, { plural: true }) ? `${counted} ${text}` : null;
}

function measuredLength(text: string, answer: string, adjective: string): string | null {
  return amount(text, answer.endsWith(` ${adjective}`) ? answer : `${answer} ${adjective}`);
}

function amount(text: string, answer: string): string | null {
  const clause = reordered(text);
  return clause && asObject(clause, answer);
}

function extent(text: string, answer: string): string | null {
  const clause = reordered(text);
  return clause && atTheEnd(clause, "", answer);
}

function afterAPreposition(text: string, answer: string, preposition: string): string | null {
  const clause = reordered(text);
  return clause && atTheEnd(clause, `${preposition.toLowerCase()} `, bare(answer));
}

function thing(text: string, answer: string): string | null {
  const clause = reordered(text);
  if (!clause) return isPredicate(text, { plural: false }) ? `${bare(answer)} ${text}` : null;
  const wantsSeveral = ["are", "were"].includes(clause.verb) && !clause.rest;
  return wantsSeveral ? null : asObject(clause, bare(answer));
}

const bare = (answer: string) => IS.LEADING_PREPOSITION.replace(answer);

/** The clause and then the answer. A preposition that ends the question leads the answer. */
function atTheEnd({ subject, verb, rest }: Clause, preposition: string, answer: string) {
  if (IS.OPEN_END.test(rest)) return `${subject} ${verb}${rest} ${bare(answer)}`;
  if (BE.includes(verb) && !PLAIN_SUBJECT.is(subject)) return null;
  return `${subject} ${verb}${rest} ${preposition}${answer}`;
}

/** The clause with the answer as the object of its last preposition, or else of its verb. */
function asObject(clause: Clause, answer: string): string | null {
  const { subject, verb, rest } = clause;
  if (IS.OPEN_END.test(rest)) return atTheEnd(clause, "", answer);
  if (!takesAnObject(clause) || !IS.AFTER_AN_OBJECT.at(rest)) return null;
  return `${subject} ${verb} ${answer}${rest}`;
}

/** The supporting fact with another answer in it. Null unless it is a simple sentence. */
export function fromFact(sample: Sample, answer: string): string | null {
  const { answerSpan, answers, context, question } = sample;
  if (!answerSpan || cut(context, answerSpan) !== answers[0]) return null;
  const sentence = around(answerSpan, sentences(context));
  const fact = cut(context, sentence);
  if (!IS.SIMPLE.is(fact) || answerSpan.end === sentence.end) return null;
  const before = slice(context, sentence.start, answerSpan.start);
  const after = slice(context, answerSpan.end, sentence.end - 1);
  if (IS.DEPENDENT.test(before + after) || !saysWhatIsAsked(fact, question)) return null;
  if (before && split(after).length > RULES.statements.MOST_WORDS_AFTER) return null;
  if (IS.ARTICLE.test(answer) !== IS.ARTICLE.test(answers[0])) return null;
  const statement = replaced(fact.slice(0, -1), shifted(answerSpan, -sentence.start), answer);
  return uncapitalised(statement, question);
}

function saysWhatIsAsked(fact: string, question: string): boolean {
  const asked = new Set([...keywords(question)].filter((word) => !STOP_WORDS.has(word)));
  return 2 * shared(asked, keywords(fact)).size >= asked.size;
}

function uncapitalised(statement: string, question: string): string | null {
  const [first] = split(statement);
  if (first !== "I" && STOP_WORDS.has(first.toLowerCase()))
    return statement[0].toLowerCase() + statement.slice(1);
  const isName = first === "I" || kindOf(first) || question.includes(` ${first}`);
  return isName ? statement : null;
}
