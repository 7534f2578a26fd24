// Words of plain text, as in core/text.py, and the methods of Python's strings.
import type { Span } from "../generated/format.ts";
import { cut, length, slice, span } from "../kit/spans.ts";
import { patterns, RULES, wordList } from "./rules.ts";

const { INSIDE_WORD, WORD, VISIBLE, INVISIBLE } = patterns(RULES.text);
export const FUNCTION_WORDS = wordList(RULES.text.FUNCTION_WORDS);
export const STOP_WORDS = wordList(RULES.text.STOP_WORDS);

// JavaScript's `trim` and `\s` know other spaces than Python's `strip` and `split`.
const SPACE = String.raw`[\p{White_Space}\x1c-\x1f]`;
const SPACES = new RegExp(`${SPACE}+`, "u");
const LEADING = new RegExp(`^${SPACE}+`, "u");
const TRAILING = new RegExp(`(?<!${SPACE})${SPACE}+$`, "u");

export const lstrip = (text: string) => text.replace(LEADING, "");
export const rstrip = (text: string) => text.replace(TRAILING, "");
export const strip = (text: string) => lstrip(rstrip(text));
export const split = (text: string) => text.split(SPACES).filter(Boolean);
export const isAlphanumeric = (text: string) => /^[\p{L}\p{N}]+$/u.test(text);
export const hasAlphanumeric = (text: string) => /[\p{L}\p{N}]/u.test(text);
export const startsUpper = (text: string) => /^\p{Uppercase}/u.test(text);
export const startsLower = (text: string) => /^\p{Lowercase}/u.test(text);
export const isLower = (text: string) => /\p{Ll}/u.test(text) && text === text.toLowerCase();
export const trim = (text: string, marks: string) =>
  text.replace(new RegExp(`^[${marks}]+|[${marks}]+$`, "g"), "");

/** The text in quotation marks, cut short between words if it is long. See pipeline/wording.py. */
export function quoted(text: string): string {
  const most = RULES.wording.LONGEST_QUOTE;
  const oneLine = split(text).join(" ");
  if (length(oneLine) <= most) return `“${oneLine}”`;
  const wholeWords = slice(oneLine, 0, most).replace(/ \S*$/, "");
  return `“${wholeWords}…”`;
}

/** Approximates Python's `casefold`: through upper case, ß becomes ss and ﬁ becomes fi. */
export function casefold(text: string): string {
  return text.toLowerCase().replace(/[^ -~ı]/gu, (letter) => letter.toUpperCase().toLowerCase());
}

export const isBlank = (text: string) => !VISIBLE.test(text);

/** Whether a cut at `offset` would split a word. */
export const insideWord = (text: string, offset: number) => INSIDE_WORD.at(text, offset) !== null;

export function stripped(text: string, whole: Span): Span {
  const part = lstrip(cut(text, whole));
  const start = whole.end - length(part);
  return span(start, start + length(rstrip(part)));
}

export function keywords(text: string): Set<string> {
  const words = WORD.texts(casefold(INVISIBLE.replace(text)));
  return new Set(words.filter((word) => !FUNCTION_WORDS.has(word)));
}
