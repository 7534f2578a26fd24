// Where sentences begin and end, as in core/sentences.py.
import type { Span } from "../generated/format.ts";
import { pairwise } from "../kit/lists.ts";
import { cut, length, slice, span } from "../kit/spans.ts";
import { type Match, patterns, RULES, wordList } from "./rules.ts";
import {
  FUNCTION_WORDS,
  isBlank,
  split,
  startsLower,
  startsUpper,
  strip,
  stripped,
} from "./text.ts";

const { STOP, LAST_STOP, LAST_WORD, NEXT_WORD, INITIALS, PARAGRAPH, LINE, LIST_ITEM } = patterns(
  RULES.sentences,
);
const TITLES = wordList(RULES.sentences.TITLES);
const ABBREVIATIONS = wordList(RULES.sentences.ABBREVIATIONS);
const OPENERS = wordList(RULES.sentences.OPENERS);

export function sentences(text: string): Span[] {
  const edges = [...new Set([0, ...stops(text), ...breaks(text), length(text)])];
  return pairwise(edges.sort((a, b) => a - b))
    .map(([start, end]) => stripped(text, span(start, end)))
    .filter((sentence) => !isBlank(cut(text, sentence)));
}

/** The run of these sentences that holds the span. */
export function around(inner: Span, among: readonly Span[]): Span {
  const first = among.find((sentence) => sentence.end > inner.start);
  const last = among.findLast((sentence) => sentence.start < inner.end);
  return first && last && first.start <= last.start ? span(first.start, last.end) : inner;
}

export const endsInAStop = (text: string) => LAST_STOP.at(text, length(text)) !== null;

const nextWord = (text: string, offset = 0) => NEXT_WORD.at(text, offset)?.groups[0] ?? "";

function stops(text: string): number[] {
  return STOP.all(text)
    .filter((stop) => endsASentence(text, stop))
    .map(({ end }) => end);
}

/** `stop` is a mark of punctuation, with any quotes or brackets that close after it. */
function endsASentence(text: string, stop: Match): boolean {
  const [mark] = stop.groups;
  if (!/[.!?…]$/.test(mark)) return true; // other scripts put no space after their stops
  const after = slice(text, stop.end, stop.end + 1);
  if (!after || strip(after)) return false;
  const next = nextWord(text, stop.end);
  if (stop.text !== ".") return !startsLower(next);
  const before = slice(text, stop.start - 20, stop.start);
  const word = LAST_WORD.at(before, length(before))?.groups[0] ?? "";
  if (TITLES.has(word.toLowerCase())) return false;
  const isAbbreviated = ABBREVIATIONS.has(word.toLowerCase()) || INITIALS.is(word);
  return !isAbbreviated || OPENERS.has(next);
}

/** The ends of paragraphs, and of lines that stand alone, such as titles and items of a list. */
function breaks(text: string): number[] {
  return PARAGRAPH.all(text).flatMap((paragraph) => {
    const lines = LINE.all(text, paragraph);
    const isProse = endsInAStop(paragraph.text) || stops(paragraph.text).length > 0;
    const width = isProse ? Math.max(...lines.map((line) => line.end - line.start)) : null;
    const ends = [];
    for (const [line, following] of pairwise(lines))
      if (endsLine(strip(line.text), following.text, width)) ends.push(line.end);
    return [...ends, paragraph.end];
  });
}

/** `width` is the line width of wrapped prose, or null for a list without full stops. */
function endsLine(line: string, following: string, width: number | null): boolean {
  const next = nextWord(following);
  if (LIST_ITEM.at(following)) return true;
  const goesOn = /[,;\-\u00ad]$/.test(line) || FUNCTION_WORDS.has(split(line).at(-1) ?? "");
  if (goesOn || startsLower(next) || endsInAStop(line)) return false;
  if (width === null || OPENERS.has(next)) return true;
  return startsUpper(next) && length(line) < width / 3 && !STOP.test(line);
}
