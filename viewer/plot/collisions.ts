// Collision tests between boxes, discs and line segments, in pixels, for placing labels.
import { clamp } from "../kit/lists.ts";
import type { Point, Size } from "./geometry.ts";

/** The side of a cell of `Grid`, in pixels. */
const CELL = 32;
/** A leader line ends at this share of its disc's radius. */
const LEADER_END = 0.6;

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

/** The distance between two discs' centres. */
export function apart(a: Disc, b: Disc): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The distance from a box to a disc's rim. It is negative where they overlap. */
export function gap(box: Box, disc: Disc): number {
  const dx = Math.max(0, Math.abs(disc.x - box.x) - box.rx);
  const dy = Math.max(0, Math.abs(disc.y - box.y) - box.ry);
  return Math.sqrt(dx * dx + dy * dy) - disc.radius;
}

/** Whether two boxes overlap. */
export function touch(a: Box, b: Box): boolean {
  return Math.abs(a.x - b.x) < a.rx + b.rx && Math.abs(a.y - b.y) < a.ry + b.ry;
}

/** Whether a segment passes through a box, by the separating axis test. */
export function crosses([from, to]: Segment, box: Box): boolean {
  const halfX = (to[0] - from[0]) / 2;
  const halfY = (to[1] - from[1]) / 2;
  // The segment's middle, seen from the box's centre.
  const x = from[0] + halfX - box.x;
  const y = from[1] + halfY - box.y;
  return (
    Math.abs(x) < box.rx + Math.abs(halfX) &&
    Math.abs(y) < box.ry + Math.abs(halfY) &&
    Math.abs(x * halfY - y * halfX) <= box.rx * Math.abs(halfY) + box.ry * Math.abs(halfX)
  );
}

/** The shortest line from a box to a disc. It ends just inside the rim. */
export function leader(box: Box, { x, y, radius }: Disc): Segment {
  const left = clamp(x, box.x - box.rx, box.x + box.rx);
  const top = clamp(y, box.y - box.ry, box.y + box.ry);
  const share = (LEADER_END * radius) / (Math.hypot(left - x, top - y) || 1);
  return [
    [left, top],
    [x + (left - x) * share, y + (top - y) * share],
  ];
}

function cellAt(pixels: number, cells: number): number {
  return clamp(Math.floor(pixels / CELL), 0, cells - 1);
}

/** Discs sorted into square cells, so that a test need only try those nearby. */
export class Grid<Item extends Disc> {
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: Item[][];

  constructor(discs: Item[], { width, height }: Size) {
    this.columns = Math.floor(width / CELL) + 1;
    this.rows = Math.floor(height / CELL) + 1;
    this.cells = Array.from({ length: this.columns * this.rows }, () => []);
    for (const disc of discs) {
      const row = cellAt(disc.y, this.rows);
      this.cells[row * this.columns + cellAt(disc.x, this.columns)].push(disc);
    }
  }

  /** Whether `test` holds for one of the discs whose centres may lie within `reach` of the box. */
  some({ x, y, rx, ry }: Box, reach: number, test: (disc: Item) => boolean): boolean {
    const left = cellAt(x - rx - reach, this.columns);
    const right = cellAt(x + rx + reach, this.columns);
    const top = cellAt(y - ry - reach, this.rows);
    const bottom = cellAt(y + ry + reach, this.rows);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (this.cells[row * this.columns + column].some(test)) return true;
      }
    }
    return false;
  }
}
