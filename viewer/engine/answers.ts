// Compares answers and finds them in a text, as core/answers.py does.
import type { Analysis, Span } from "../generated/format.ts";
import { length, pointAt, slice, span } from "../kit/spans.ts";
import { type Match, patterns, RULES } from "./rules.ts";
import { casefold, split, strip } from "./text.ts";

const { WORD, UNSPOKEN, ACCENTS, HANGUL } = patterns(RULES.answers);
const PLAIN: Partial<Record<string, string>> = RULES.answers.PLAIN;
const isArticle = (word: string) => RULES.answers.ARTICLES.includes(casefold(word));

/** Splits a text into Unicode-normalised words, keeping their case. */
function words(text: string): Match[] {
  return WORD.all(text).map((word) => ({
    ...word,
    text: UNSPOKEN.replace(word.text).normalize("NFKC").replaceAll("−", "-"),
  }));
}

const texts = (found: Match[]) => found.map((word) => word.text);

function folded(word: string): string {
  const letters = ACCENTS.replace(casefold(word).normalize("NFD"));
  return Array.from(letters, (letter) => PLAIN[letter] ?? letter).join("");
}

/** Joined keys ignore punctuation, so U.S. equals US. A space after digits keeps 1-0 from 10. */
const keys = (spelt: string[]) => spelt.map((word) => folded(word).replace(/\p{Nd}$/u, "$& "));

function content(answer: string): string[] {
  const found = texts(words(answer)).map(folded);
  const all = found.length ? found : split(answer);
  return all.filter((word, at) => at === all.length - 1 || !isArticle(word));
}

export const same = (a: string, b: string) =>
  keys(content(a)).join("") === keys(content(b)).join("");

export function verdict(prediction: string, answers: readonly string[]): Analysis["verdict"] {
  if (answers.some((answer) => same(prediction, answer))) return "right";
  const count = (word: string, among: string[]) => among.filter((other) => other === word).length;
  const partly = answers.some((answer) => {
    const [less, more] = [content(prediction), content(answer)].sort((a, b) => a.length - b.length);
    return more.length <= 3 * less.length && less.every((w) => count(w, less) <= count(w, more));
  });
  return partly ? "partly" : "wrong";
}

export const abstains = (noAnswer: number | null) => noAnswer !== null && noAnswer > 0.5;

/** Every place where the answer stands as whole words, however it is spelt there. */
export const mentions = (answer: string, text: string) => search(answer, text).map(([at]) => at);

/** Returns the mentions whose spelling is closest to the answer's. */
export function occurrences(answer: string, text: string): Span[] {
  const found = search(answer, text);
  const most = found.reduce((top, [, likeness]) => Math.max(top, likeness), 0);
  return found.filter(([, likeness]) => likeness === most).map(([at]) => at);
}

function search(typed: string, text: string): [Span, number][] {
  const answer = strip(typed);
  const wanted = words(answer);
  if (!wanted.length) {
    const found = answer ? finds(answer, text, () => true) : [];
    return found.map((at) => [span(pointAt(text, at), pointAt(text, at + answer.length)), 0]);
  }
  if (wanted.length > 1 && isArticle(wanted[0].text)) wanted.shift();
  const before = slice(answer, 0, wanted[0].start);
  const after = slice(answer, wanted[wanted.length - 1].end);
  return runs(texts(wanted), words(text)).map((run) => {
    const [start, end] = [run[0].start, run[run.length - 1].end];
    const opens = casefold(slice(text, start - length(before), start)) === casefold(before);
    const closes = slice(text, end).startsWith(after);
    const likeness = [
      !(start && HANGUL.at(text, start - 1)),
      run.length === wanted.length,
      opens && slice(text, end).startsWith(after.replace(/[.,;:!?]+$/, "")),
      texts(run).join("\n") === texts(wanted).join("\n"),
    ];
    return [
      span(start - +opens * length(before), end + +closes * length(after)),
      likeness.reduce((rank, alike) => 2 * rank + +alike, 0),
    ];
  });
}

function runs(wanted: string[], among: Match[]): Match[][] {
  const [needle, parts] = [keys(wanted).join(""), keys(texts(among))];
  let offset = 0;
  const edges = new Map([
    [0, 0],
    ...parts.map((key, at) => [(offset += key.length), at + 1] as const),
  ]);
  const isWhole = (at: number) => edges.has(at) && edges.has(at + needle.length);
  return finds(needle, parts.join(""), isWhole).map((at) =>
    among.slice(edges.get(at), edges.get(at + needle.length)),
  );
}

/** Returns the UTF-16 offsets of the non-overlapping matches that `counts` accepts. */
function finds(needle: string, haystack: string, counts: (at: number) => boolean): number[] {
  const found = [];
  for (let at = haystack.indexOf(needle); at >= 0;) {
    if (counts(at)) found.push(at);
    at = haystack.indexOf(needle, at + (counts(at) ? needle.length : 1));
  }
  return found;
}
