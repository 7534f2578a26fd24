// Compares answers and finds them in a text, as core/answers.py does.
import type { Analysis, Span } from "../generated/format.ts";
import { length, pointAt, slice, span } from "../kit/spans.ts";
import { type Match, patterns, RULES } from "./rules.ts";
import { casefold, split, strip } from "./text.ts";

const { WORD, UNSPOKEN, ACCENTS, HANGUL, PREFIX } = patterns(RULES.answers);
const PLAIN: Partial<Record<string, string>> = RULES.answers.PLAIN;

interface Mention {
  span: Span;
  /** How well it fits its answer. The higher, the better. */
  likeness: number;
}

/** Words of a text that spell an answer, perhaps behind a `PREFIX` of the first. */
interface Run {
  words: Match[];
  prefix: string;
}

const isArticle = (word: string) => RULES.answers.ARTICLES.includes(casefold(word));
const texts = (words: Match[]) => words.map((word) => word.text);

/** Splits a text into Unicode-normalised words, keeping their case. */
function wordsOf(text: string): Match[] {
  return WORD.all(text).map((word) => ({
    ...word,
    text: UNSPOKEN.replace(word.text).normalize("NFKC").replaceAll("−", "-"),
  }));
}

function folded(word: string): string {
  const letters = ACCENTS.replace(casefold(word).normalize("NFD"));
  return Array.from(letters, (letter) => PLAIN[letter] ?? letter).join("");
}

/** Keys to concatenate. Numbers end in a space, so U.S. equals US but 1-0 is not 10. */
function keysOf(words: string[]): string[] {
  return words.map((word) => folded(word).replace(/\p{Nd}$/u, "$& "));
}

/** The answer's normalised words without articles, except a final one, as in "vitamin A". */
function contentWords(answer: string): string[] {
  const found = texts(wordsOf(answer)).map(folded);
  const words = found.length > 0 ? found : split(answer);
  return words.filter((word, at) => at === words.length - 1 || !isArticle(word));
}

const keyOf = (answer: string) => keysOf(contentWords(answer)).join("");

/** Whether two answers differ only in spelling. */
export const same = (a: string, b: string) => keyOf(a) === keyOf(b);

/** A prediction is partly right if it is a true answer with a few words added or missing. */
export function verdict(prediction: string, answers: readonly string[]): Analysis["verdict"] {
  if (answers.some((answer) => same(prediction, answer))) return "right";
  const isNear = (answer: string) =>
    differsByAFewWords(prediction, answer) || addsAPrefix(prediction, answer);
  return answers.some(isNear) ? "partly" : "wrong";
}

function differsByAFewWords(prediction: string, answer: string): boolean {
  const [less, more] = [prediction, answer].map(contentWords).sort((a, b) => a.length - b.length);
  const count = (word: string, among: string[]) => among.filter((other) => other === word).length;
  const isPart = less.every((word) => count(word, less) <= count(word, more));
  return isPart && more.length <= 3 * less.length; // an F1 of at least a half
}

function addsAPrefix(prediction: string, answer: string): boolean {
  const said = keyOf(prediction);
  const gold = keyOf(answer);
  return said.endsWith(gold) && PREFIX.is(said.slice(0, said.length - gold.length));
}

/** Whether a model says that there is no answer, given its probability for that. */
export const abstains = (noAnswer: number | null) => noAnswer !== null && noAnswer > 0.5;

/** Every place where the answer stands as whole words, however it is spelt there. */
export function mentions(answer: string, text: string): Span[] {
  return search(answer, text).map((mention) => mention.span);
}

/** The mentions whose spelling is closest to the answer's. */
export function occurrences(answer: string, text: string): Span[] {
  const found = search(answer, text);
  const most = found.reduce((top, { likeness }) => Math.max(top, likeness), 0);
  return found.filter(({ likeness }) => likeness === most).map((mention) => mention.span);
}

function search(typed: string, text: string): Mention[] {
  const answer = strip(typed);
  if (!answer) return [];
  const wanted = wordsOf(answer);
  if (wanted.length === 0) return verbatim(answer, text); // such as "?"
  if (wanted.length > 1 && isArticle(wanted[0].text)) wanted.shift();
  // The answer's own article, quotes or currency sign belong to it, where the text has them.
  const before = slice(answer, 0, wanted[0].start);
  const after = slice(answer, wanted[wanted.length - 1].end);

  const found: Mention[] = [];
  for (const { words, prefix } of matchingRuns(texts(wanted), wordsOf(text))) {
    const start = words[0].start + length(prefix);
    const { end } = words[words.length - 1];
    if (slice(text, words[0].start, start) !== prefix) continue;
    const rest = slice(text, end);
    const opens = casefold(slice(text, start - length(before), start)) === casefold(before);
    const closes = rest.startsWith(after);
    const followsHangul = start > 0 && HANGUL.at(text, start - 1) !== null;
    const startsAWord = !prefix && !followsHangul;
    const hasAsManyWords = words.length === wanted.length;
    const hasItsEdges = opens && rest.startsWith(after.replace(/[.,;:!?]+$/, ""));
    const isSpeltAlike = texts(words).join("\n") === texts(wanted).join("\n");
    found.push({
      span: span(opens ? start - length(before) : start, closes ? end + length(after) : end),
      likeness: rankOf([startsAWord, hasAsManyWords, hasItsEdges, isSpeltAlike]),
    });
  }
  return found;
}

/** Reads the tests as binary digits, so that each outweighs all that follow it. */
function rankOf(tests: boolean[]): number {
  return parseInt(tests.map(Number).join(""), 2);
}

function verbatim(answer: string, text: string): Mention[] {
  const found: Mention[] = [];
  for (let at = text.indexOf(answer); at >= 0; at = text.indexOf(answer, at + answer.length))
    found.push({ span: span(pointAt(text, at), pointAt(text, at + answer.length)), likeness: 0 });
  return found;
}

function matchingRuns(wanted: string[], words: Match[]): Run[] {
  const keys = keysOf(texts(words));
  const needle = keysOf(wanted).join("");
  const haystack = keys.join("");
  // For each offset into the haystack, the word that stands there. For each word, its offset.
  const wordAt = keys.flatMap((key, word) => Array<number>(key.length).fill(word));
  const edges = [0];
  for (const key of keys) edges.push(edges[edges.length - 1] + key.length);

  const runs: Run[] = [];
  let at = haystack.indexOf(needle);
  while (at >= 0) {
    const end = at + needle.length;
    const first = wordAt[at];
    const stop = wordAt[end - 1] + 1;
    const prefix = haystack.slice(edges[first], at);
    const isWhole = edges[stop] === end && PREFIX.is(prefix);
    if (isWhole) runs.push({ words: words.slice(first, stop), prefix });
    at = haystack.indexOf(needle, isWhole ? end : at + 1);
  }
  return runs;
}
