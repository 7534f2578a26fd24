// Spans of text. As in Python and in the format, every offset counts code points.
import type { Span } from "../generated/format.ts";

export const NOWHERE: Span = { start: 0, end: 0 };

/** A span from `start` up to `end`, which is left out. */
export const span = (start: number, end: number): Span => ({ start, end });
/** Whether `b` lies wholly inside `a`. */
export const holds = (a: Span, b: Span) => a.start <= b.start && b.end <= a.end;
/** Whether two spans share a character. */
export const overlaps = (a: Span, b: Span) => a.start < b.end && b.start < a.end;
/** Whether a span overlaps any of the others. */
export const touches = (a: Span, others: readonly Span[] | null) =>
  (others ?? []).some((other) => overlaps(a, other));
/** The span moved on by so many characters. */
export const shifted = (a: Span, by: number) => span(a.start + by, a.end + by);
/** For `sort`: by start, then by end. */
export const byPlace = (a: Span, b: Span) => a.start - b.start || a.end - b.end;
/** Whether two spans have the same ends. */
export const equal = (a: Span, b: Span) => byPlace(a, b) === 0;
/** Only the ends of something that has a span. */
export const spanOf = ({ start, end }: Span) => span(start, end);

/** Tables between code points and UTF-16 offsets. Null for a text in which they are the same. */
type Offsets = { units: number[]; points: number[] } | null;
const SHORT = 64;
const MOST_KNOWN = 64;
const known = new Map<string, Offsets>();

function offsetTables(text: string): Offsets {
  if (!/[\ud800-\udbff]/.test(text)) return null;
  const units: number[] = [];
  const points: number[] = [];
  // The added space gives the text's end an entry too.
  for (const [point, character] of [...text, " "].entries()) {
    units.push(points.length);
    points.push(...Array<number>(character.length).fill(point));
  }
  return { units, points };
}

/** As `offsetTables`, remembered for the latest long texts. */
function offsets(text: string): Offsets {
  if (text.length <= SHORT) return offsetTables(text);
  const held = known.get(text);
  if (held !== undefined) return held;
  if (known.size >= MOST_KNOWN) known.clear();
  const tables = offsetTables(text);
  known.set(text, tables);
  return tables;
}

/** The UTF-16 offset of a code point. */
export function unitAt(text: string, point: number): number {
  const table = offsets(text);
  return table ? (table.units[point] ?? text.length) : point;
}

/** The code point at a UTF-16 offset. */
export const pointAt = (text: string, unit: number) => offsets(text)?.points[unit] ?? unit;
/** A text's length in code points. */
export const length = (text: string) => pointAt(text, text.length);

/** As a string's `slice`, by code points. */
export function slice(text: string, start: number, end = text.length): string {
  return text.slice(unitAt(text, Math.max(0, start)), unitAt(text, end));
}

/** A span's text. */
export const cut = (text: string, { start, end }: Span) => slice(text, start, end);

/** Replaces lone surrogates, such as half an emoji, which cannot be tokenized or saved. */
export const wellFormed = (text: string) => text.replace(/\p{Surrogate}/gu, "\ufffd");
