// False answers of the same kind as the true one, or none. As in lab/false_answers.py.
import type { Span } from "../generated/format.ts";
import { cut, length, slice, span } from "../kit/spans.ts";
import { mentions } from "./answers.ts";
import { couldBeAPerson, isName, names, otherNames, otherPeople } from "./names.ts";
import { renumbered } from "./numbers.ts";
import { patterns, RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { examples, kindAskedBy, kindOf, replaced, substitutes } from "./substitutes.ts";
import { isLower, split, trim } from "./text.ts";

const IS = patterns(RULES.false_answers);
const { INNER_KINDS, MOST_WORDS, MOST_FALSE_ANSWERS } = RULES.false_answers;
const ARTICLES: Partial<Record<string, string>> = RULES.false_answers.ARTICLES;

/** Whether one answer holds the other. */
const share = (a: string, b: string) => mentions(a, b).length > 0 || mentions(b, a).length > 0;

/** A few, from the surest source that has any. Each is as it would stand in a sentence. */
export function falseAnswers(question: string, sample: Sample): string[] {
  const trimmed = trim(split(sample.answers[0]).join(" "), " .,;");
  const answer = IS.OPENS_A_SENTENCE.replace(trimmed, (found) => found.toLowerCase());
  if (!answer || split(answer).length > MOST_WORDS || answer.includes("(")) return [];
  if (IS.BOUND.test(answer)) return [];
  for (const options of sources(question, `${question} ${sample.context}`, answer)) {
    const wrong = options.filter((option) => !sample.answers.some((gold) => share(option, gold)));
    if (wrong.length > 0) return wrong.slice(0, MOST_FALSE_ANSWERS).map(withArticle);
  }
  return [];
}

function withArticle(answer: string): string {
  const article = ARTICLES[kindOf(answer)] ?? "";
  return replaced(article, span(article.length, article.length), answer);
}

function* sources(question: string, passage: string, answer: string) {
  if (question.includes(" or ")) {
    const choice = IS.CHOICE.all(question).at(0)?.groups ?? [];
    if (choice.some((option) => share(option, answer))) yield choice;
    return;
  }
  const own = ownWords(answer);
  const words = cut(answer, own);
  const noun = IS.ASKED_FOR.group(question).toLowerCase();
  if (IS.QUANTITY.is(answer) && !IS.ASKS_FOR_NO_NUMBER.test(question)) yield renumbered(answer);
  yield ofTheKindAskedFor(noun, words, passage);
  yield othersLike(answer, own, passage).map((other) => replaced(answer, own, other));
  if (IS.ASKS_WHO.test(question)) yield people(answer, own, passage);
  if (question.startsWith("Where ")) yield otherPlaces(words, passage);
  yield withAnotherWord(answer, passage);
  yield parallelPhrases(words, passage);
  yield introducedAs(noun, words, passage);
}

const ownWords = (answer: string) => span(IS.OPENING.at(answer)?.end ?? 0, length(answer));

function ofTheKindAskedFor(noun: string, words: string, passage: string): string[] {
  const kind = kindAskedBy(noun);
  if (!kind || kind === kindOf(words)) return [];
  return examples(kind, passage).filter((other) => isLower(other) === isLower(words));
}

function othersLike(answer: string, own: Span, passage: string): string[] {
  const words = cut(answer, own);
  if (isLower(words)) return substitutes(words, passage);
  return isName(words) ? otherNames(answer, own, passage) : [];
}

function people(answer: string, own: Span, passage: string): string[] {
  const [name] = cut(answer, own).split(" and ");
  if (!isName(name) || passage.toLowerCase().includes(`the ${name.toLowerCase()}`)) return [];
  const hasAGivenName = RULES.names.GIVEN.includes(kindOf(split(name)[0]));
  if (!hasAGivenName && (name.endsWith("s") || !couldBeAPerson(name))) return [];
  return otherPeople(name, passage).map((other) => replaced(answer, own, other));
}

function otherPlaces(words: string, passage: string): string[] {
  const [name] = words.split(", ");
  const isPlace = passage.includes(` in ${name}`) || passage.includes(` near ${name}`);
  return isPlace && isName(name) ? examples("city", passage) : [];
}

function withAnotherWord(answer: string, passage: string): string[] {
  const word = IS.WORD.all(answer).find(({ text }) => INNER_KINDS.includes(kindOf(text)));
  return word ? substitutes(word.text, passage).map((other) => replaced(answer, word, other)) : [];
}

function parallelPhrases(words: string, passage: string): string[] {
  const rest = words.split(" of ").slice(1).join(" of ");
  if (!rest) return [];
  return IS.PARALLEL.all(passage)
    .filter(({ end }) => slice(passage, end, end + length(rest)) === rest)
    .map(({ groups }) => `the ${groups[0]} of ${rest}`);
}

function introducedAs(noun: string, words: string, passage: string): string[] {
  if (!noun || !isName(words)) return [];
  return names(passage)
    .filter(({ start }) => slice(passage, 0, start).endsWith(`the ${noun} `))
    .map((place) => `the ${noun} ${cut(passage, place)}`);
}
