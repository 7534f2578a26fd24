// False answers of the same kind as the true one. As in lab/false_answers.py.
import { length, pointAt } from "../kit/spans.ts";
import { mentions } from "./answers.ts";
import { patterns, RULES } from "./rules.ts";
import { nextInSeries, opposites, otherNames, pick, renumbered } from "./swaps.ts";
import { isLower, keywords, split, STOP_WORDS, trim } from "./text.ts";

export const IS = patterns(RULES.false_answers);
const { MOST_WORDS } = RULES.false_answers;
const { TERMS, SURNAMES, QUALITIES, TITLES } = RULES.words;
const [KINDS, UNNAMED, BY_ASKING_WORD] = (["KINDS", "UNNAMED", "BY_ASKING_WORD"] as const).map(
  (name) => new Map<string, string[]>(Object.entries(RULES.words[name])),
);
const holds = (text: string, answer: string) => mentions(answer, text).length > 0;

/** For a question that ends in "…, A or B?", returns the option that is not the answer. */
export function otherChoice(question: string, answer: string): string[] {
  const pair = IS.CHOICE.all(question).at(0)?.groups ?? [];
  const others = pair.filter((one) => !holds(answer, one) && !holds(one, answer));
  return others.length === 1 ? others : [];
}

/** `rivals` are the model's answers without the supporting fact. `turn` varies the result. */
export function falseAnswer(
  question: string,
  context: string,
  answers: string[],
  rivals: string[],
  turn: number,
): string {
  const passage = `${question} ${context}`;
  let answer = trim(answers[0], " .,;") || answers[0];
  if (IS.TAKES_THE.at(answer) && context.includes(`the ${answer}`)) answer = `the ${answer}`;
  const [asking, words] = [IS.ASKING.texts(question).at(0)?.toLowerCase() ?? "", split(answer)];
  const [short, named] = [words.length <= MOST_WORDS && asking !== "why", IS.NAMED.is(answer)];
  const picked = (options?: string[]) => (options ? [pick(options, passage, turn)] : []);
  const names = (start: number) => otherNames(answer, passage, turn, start);
  const phrases = suitable(rivals, question, passage, answer, named);
  const listed = split(IS.ASKED_FOR.group(question)).find((w) => KINDS.has(w) || STOP_WORDS.has(w));
  const [noun, kind] = [nounOf(question, words[words.length - 1]), IS.KIND_OF.group(question)];
  // The most reliable options come first: from the answer's form, the question, then the text.
  const options = [
    otherChoice(question, answer),
    short && renumbered(answer, turn),
    short && asking !== "who" && nextInSeries(answer, passage, turn),
    picked(KINDS.get(listed ?? "")),
    named && asking !== "who" && (answer === answer.toUpperCase() || words.length > 1) && names(0),
    short && !named && opposites(answer, true),
    short && !named && phrases.filter((phrase) => split(phrase).at(-1) === words.at(-1)),
    !named && IS.ASKS_FOR_A_TERM.test(question) && picked(TERMS),
    !named && noun && picked(SURNAMES.map((name) => `the ${name} ${noun}`)),
    ["what", "which", "where"].includes(asking) && phrases,
    kind && picked(QUALITIES.map((quality) => `${quality} ${kind}`)),
    isLower(answer) && picked(UNNAMED.get(asking)),
    picked(BY_ASKING_WORD.get(asking)),
    words.length <= 2 * MOST_WORDS && [
      ...renumbered(answer, turn),
      ...names(named ? 0 : 1),
      ...opposites(answer, true),
    ],
    named && picked(TITLES),
    ["nothing at all"],
  ].flatMap((found) => found || []);
  return options.find((option) => !answers.some((gold) => holds(option, gold))) ?? "none";
}

/** Returns the noun asked for, as "method" in "What method…?". `last` is the answer's last word. */
function nounOf(question: string, last: string): string {
  const noun = IS.ONE_NOUN.group(question);
  if (noun) return STOP_WORDS.has(noun) || noun === "else" ? "" : noun;
  return isLower(last) && question.includes(`hat ${last} `) ? last : "";
}

/** Keeps the rivals that add a keyword. They must be names if the answer is, else noun phrases. */
function suitable(
  rivals: string[],
  question: string,
  passage: string,
  answer: string,
  named: boolean,
) {
  const known = keywords(`${question} ${answer}`);
  const fresh = rivals.filter((rival) => [...keywords(rival)].some((word) => !known.has(word)));
  if (named) return fresh.filter((rival) => IS.NAMED.is(rival));
  const phrases = fresh.flatMap((rival) => nounPhrase(rival, passage));
  return phrases.filter((phrase) => !(/^the /i.test(answer) && /^an? /.test(phrase)));
}

/** Returns the span with its article, if the words around it show it to be a whole noun phrase. */
function nounPhrase(span: string, passage: string): string[] {
  const [head] = IS.NOUN_PHRASE.whole(span) ?? [];
  if (!head || split(head).some((word) => STOP_WORDS.has(word) || /(ed|ly)$/.test(word))) return [];
  const core = span.startsWith(head) ? span : span.slice(span.indexOf(" ") + 1);
  for (let unit = passage.indexOf(core); unit >= 0; unit = passage.indexOf(core, unit + 1)) {
    const at = pointAt(passage, unit);
    const before = IS.BEFORE_A_NOUN.at(passage, at);
    const next = IS.AFTER_A_NOUN.at(passage, at + length(core))?.groups[0];
    if (before && (next === "" || STOP_WORDS.has(next ?? "")))
      return [before.groups[0].toLowerCase() + core];
  }
  return [];
}
