// False answers of the same kind as the true one, or none. As in lab/false_answers.py.
import type { Span } from "../generated/format.ts";
import { shared } from "../kit/lists.ts";
import { cut, length, slice, span } from "../kit/spans.ts";
import { mentions } from "./answers.ts";
import { couldBeAPerson, isName, leadingName, names, otherNames, otherPeople } from "./names.ts";
import { renumbered } from "./numbers.ts";
import { patterns, RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { examples, kindAskedBy, kindOf, replaced, substitutes } from "./substitutes.ts";
import { isLower, keywords, split, STOP_WORDS, trim } from "./text.ts";

const IS = patterns(RULES.false_answers);
const { INNER_KINDS, MOST_WORDS, MOST_FALSE_ANSWERS } = RULES.false_answers;

/** Whether one answer holds the other. */
const share = (a: string, b: string) => mentions(a, b).length > 0 || mentions(b, a).length > 0;

/** A few, from the surest source that has any. `rivals` are the model's spans without the fact. */
export function falseAnswers(question: string, sample: Sample, rivals: string[]): string[] {
  const answer = trim(split(sample.answers[0]).join(" "), " .,;");
  if (!answer || split(answer).length > MOST_WORDS || answer.includes("(")) return [];
  for (const options of sources(question, `${question} ${sample.context}`, answer, rivals)) {
    const wrong = options.filter((option) => !sample.answers.some((gold) => share(option, gold)));
    if (wrong.length > 0) return wrong.slice(0, MOST_FALSE_ANSWERS);
  }
  return [];
}

function* sources(question: string, passage: string, answer: string, rivals: string[]) {
  if (question.includes(" or ")) {
    const choice = IS.CHOICE.all(question).at(0)?.groups ?? [];
    if (choice.some((option) => share(option, answer))) yield choice;
    return;
  }
  const own = ownWords(answer);
  const words = cut(answer, own);
  if (!IS.ASKS_FOR_NO_NUMBER.test(question)) yield renumbered(answer);
  yield ofTheKindAskedFor(question, words, passage);
  yield othersLike(answer, own, passage).map((other) => replaced(answer, own, other));
  if (IS.ASKS_WHO.test(question)) yield people(answer, passage);
  yield withAnotherWord(answer, passage);
  yield parallelPhrases(words, passage);
  yield likeTheAnswer(rivals, words, question, passage);
}

function likeTheAnswer(rivals: string[], words: string, question: string, passage: string) {
  const known = new Set([...keywords(`${question} ${words}`), ...STOP_WORDS]);
  const others = new Set(rivals.map(core));
  const unrelated = [...others].filter((other) => shared(keywords(other), known).size === 0);
  if (isNounPhrase(words, passage)) {
    const phrases = unrelated.filter((other) => isNounPhrase(other, passage));
    return phrases.map((phrase) => withArticle(phrase, passage));
  }
  if (question.startsWith("Where ")) {
    const places = unrelated.filter((other) => passage.includes(` in ${other}`));
    return otherWholeNames(words, places, passage);
  }
  return IS.ASKS_WHICH.test(question) ? otherWholeNames(words, unrelated, passage) : [];
}

function core(rival: string): string {
  const words = cut(rival, ownWords(rival));
  return leadingName(words) ?? words;
}

const ownWords = (answer: string) => span(IS.OPENING.at(answer)?.end ?? 0, length(answer));

function ofTheKindAskedFor(question: string, words: string, passage: string): string[] {
  const kind = kindAskedBy(IS.ASKED_FOR.group(question).toLowerCase());
  if (!kind || kind === kindOf(words)) return [];
  return examples(kind, passage).filter((other) => isLower(other) === isLower(words));
}

function othersLike(answer: string, own: Span, passage: string): string[] {
  const words = cut(answer, own);
  if (isLower(words)) return substitutes(words, passage);
  return isName(words) ? otherNames(answer, own, passage) : [];
}

function people(answer: string, passage: string): string[] {
  const [name] = answer.split(" and ");
  const isGroup = takesThe(name, passage);
  return !isGroup && isName(name) && couldBeAPerson(name) ? otherPeople(name, passage) : [];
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

function otherWholeNames(words: string, rivals: string[], passage: string): string[] {
  const whole = new Set(names(passage).map((place) => cut(passage, place)));
  if (!whole.has(words)) return [];
  return rivals
    .filter((name) => whole.has(name) && takesThe(name, passage) === takesThe(words, passage))
    .map((name) => withArticle(name, passage));
}

function takesThe(words: string, passage: string): boolean {
  return passage.includes(`the ${words}`) || passage.includes(`The ${words}`);
}

function withArticle(words: string, passage: string): string {
  return takesThe(words, passage) ? `the ${words}` : words;
}

function isNounPhrase(words: string, passage: string): boolean {
  if (!IS.NOUNS.is(words) || split(words).some((word) => STOP_WORDS.has(word))) return false;
  return mentions(words, passage).some(({ start, end }) => {
    const following = IS.AFTER_NOUNS.at(passage, end)?.groups[0];
    const ends = following === "" || STOP_WORDS.has(following ?? "");
    return ends && IS.BEFORE_NOUNS.at(passage, start) !== null;
  });
}
