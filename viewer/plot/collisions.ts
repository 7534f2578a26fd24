// Collision tests between boxes, discs and line segments, in pixels, for placing labels.
import type { Point, Size } from "./geometry.ts";

const CELL = 32;

/** A rectangle, by its centre and half its sides. */
export interface Box {
  x: number;
  y: number;
  rx: number;
  ry: number;
}

export interface Disc {
  x: number;
  y: number;
  radius: number;
}

export type Segment = [from: Point, to: Point];

export const apart = (a: Disc, b: Disc) => Math.hypot(a.x - b.x, a.y - b.y);

/** The distance from a box to a disc's rim. It is negative where they overlap. */
export function gap(box: Box, { x, y, radius }: Disc): number {
  const dx = Math.max(0, Math.abs(x - box.x) - box.rx);
  const dy = Math.max(0, Math.abs(y - box.y) - box.ry);
  return Math.sqrt(dx * dx + dy * dy) - radius;
}

export function touch(a: Box, b: Box): boolean {
  return Math.abs(a.x - b.x) < a.rx + b.rx && Math.abs(a.y - b.y) < a.ry + b.ry;
}

export function crosses([[ax, ay], [bx, by]]: Segment, box: Box): boolean {
  const [dx, dy] = [(bx - ax) / 2, (by - ay) / 2];
  const [x, y] = [ax + dx - box.x, ay + dy - box.y];
  return (
    Math.abs(x) < box.rx + Math.abs(dx) &&
    Math.abs(y) < box.ry + Math.abs(dy) &&
    Math.abs(x * dy - y * dx) <= box.rx * Math.abs(dy) + box.ry * Math.abs(dx)
  );
}

/** The shortest line from a box to a disc. It ends just inside the rim. */
export function leader(box: Box, { x, y, radius }: Disc): Segment {
  const left = Math.min(Math.max(x, box.x - box.rx), box.x + box.rx);
  const top = Math.min(Math.max(y, box.y - box.ry), box.y + box.ry);
  const short = (0.6 * radius) / (Math.hypot(left - x, top - y) || 1);
  return [
    [left, top],
    [x + (left - x) * short, y + (top - y) * short],
  ];
}

/** Discs in a grid. `some` tries those whose centres may lie within `reach` of a box. */
export function gridOf<Item extends Disc>(discs: Item[], { width, height }: Size) {
  const [columns, rows] = [width, height].map((side) => Math.floor(side / CELL) + 1);
  const cell = (at: number, count: number) =>
    Math.max(0, Math.min(count - 1, Math.floor(at / CELL)));
  const cells = Array.from({ length: columns * rows }, (): Item[] => []);
  for (const disc of discs) cells[cell(disc.y, rows) * columns + cell(disc.x, columns)].push(disc);
  return {
    some({ x, y, rx, ry }: Box, reach: number, test: (disc: Item) => boolean): boolean {
      const [left, right] = [cell(x - rx - reach, columns), cell(x + rx + reach, columns)];
      for (let row = cell(y - ry - reach, rows); row <= cell(y + ry + reach, rows); row++) {
        for (let column = left; column <= right; column++)
          if (cells[row * columns + column].some(test)) return true;
      }
      return false;
    },
  };
}
