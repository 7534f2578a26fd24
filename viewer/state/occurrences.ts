// Telling apart the places at which the same words occur.
import type { Span } from "../generated/format.ts";
import { ordinal } from "../kit/wording.ts";
import { cut, type Scene, type Side, type Word } from "./scene.ts";

/** Where `text` starts as a run of whole words on one side, whatever its case. */
function startsOf(scene: Scene, side: Side, text: string): number[] {
  const words = scene.words.filter((word) => word.side === side && word.start < word.end);
  const ends = new Set(words.map(({ end }) => end));
  const length = Array.from(text).length;
  const readsAlike = (start: number) =>
    cut(scene, side, start, start + length).toLowerCase() === text.toLowerCase();
  return words
    .map(({ start }) => start)
    .filter((start) => ends.has(start + length) && readsAlike(start));
}

/** Says which one a span of the context is, as in "2nd in the context". Null if it is alone. */
export function whichSpan(scene: Scene, { start, end }: Span): string | null {
  const starts = startsOf(scene, "context", cut(scene, "context", start, end));
  const number = starts.indexOf(start) + 1;
  return starts.length > 1 && number ? `${ordinal(number)} in the context` : null;
}

/** Says which one a word is, as in "in the question". Null if it occurs only once. */
export function whichWord(scene: Scene, { side, start, end }: Word): string | null {
  if (side === "special") return null;
  const text = cut(scene, side, start, end);
  const starts = startsOf(scene, side, text);
  if (starts.length > 1) return `${ordinal(starts.indexOf(start) + 1)} in the ${side}`;
  const otherSide = side === "question" ? "context" : "question";
  return startsOf(scene, otherSide, text).length ? `in the ${side}` : null;
}

/** A word in quotes, and which one it is if it occurs twice: “Rome” (2nd in the context). */
export function quotedWord(scene: Scene, word: Word): string {
  const which = whichWord(scene, word);
  return which ? `“${word.text}” (${which})` : `“${word.text}”`;
}
