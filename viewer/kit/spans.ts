// Spans of text. As in Python and in the format, every offset counts code points.
import type { Span } from "../generated/format.ts";

export const NOWHERE: Span = { start: 0, end: 0 };

export const span = (start: number, end: number): Span => ({ start, end });
export const holds = (a: Span, b: Span) => a.start <= b.start && b.end <= a.end;
export const overlaps = (a: Span, b: Span) => a.start < b.end && b.start < a.end;
export const touches = (a: Span, others: readonly Span[] | null) =>
  (others ?? []).some((other) => overlaps(a, other));
export const shifted = (a: Span, by: number) => span(a.start + by, a.end + by);
export const byPlace = (a: Span, b: Span) => a.start - b.start || a.end - b.end;
export const equal = (a: Span, b: Span) => byPlace(a, b) === 0;
export const spanOf = ({ start, end }: Span) => span(start, end);

/** Tables between code points and UTF-16 offsets. Null for a text in which they are the same. */
type Offsets = { units: number[]; points: number[] } | null;
const SHORT = 64;
const known = new Map<string, Offsets>();

function offsets(text: string): Offsets {
  let found = text.length > SHORT ? known.get(text) : undefined;
  if (found !== undefined) return found;
  found = /[\ud800-\udbff]/.test(text) ? { units: [], points: [] } : null;
  if (found) {
    for (const character of [...text, " "]) {
      const point = found.units.push(found.points.length) - 1;
      found.points.push(...Array<number>(character.length).fill(point));
    }
  }
  if (known.size > SHORT) known.clear();
  if (text.length > SHORT) known.set(text, found);
  return found;
}

export function unitAt(text: string, point: number): number {
  const table = offsets(text);
  return table ? (table.units[point] ?? text.length) : point;
}

export const pointAt = (text: string, unit: number) => offsets(text)?.points[unit] ?? unit;
export const length = (text: string) => pointAt(text, text.length);

export function slice(text: string, start: number, end = text.length): string {
  return text.slice(unitAt(text, Math.max(0, start)), unitAt(text, end));
}

export const cut = (text: string, { start, end }: Span) => slice(text, start, end);

/** Replaces lone surrogates, such as half an emoji, which cannot be tokenized or saved. */
export const wellFormed = (text: string) => text.replace(/\p{Surrogate}/gu, "\ufffd");
