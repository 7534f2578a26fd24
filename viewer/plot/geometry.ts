// The positions of tokens, in three kinds of coordinates. An analysis has its projection's. Plot
// units are pixels from the centre of the unzoomed picture, with y upwards, so that both axes have
// one scale and distances are preserved. Screen positions are pixels from the frame's top left.
import type { Scene } from "../state/scene.ts";
import { type State, type View, WHOLE } from "../state/state.ts";
import { rotations } from "./rotation.ts";

const MOST_ZOOM = 200;
const MARGIN = 16;

export type Point = [x: number, y: number];

export interface Size {
  width: number;
  height: number;
}

interface Bounds {
  middle: Point;
  width: number;
  height: number;
}

/** Whether a plot is as small as on a phone, or as a panel in a strip of layers. */
export function isSmall({ width, height }: Size): boolean {
  return width * height < 200_000;
}

/** The Euclidean distance between two points. */
export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The point that lies `share` of the way from one point to another. */
export function between(from: Point, to: Point, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** The smallest upright rectangle around some points. No side is zero. */
export function boundsOf(points: Point[]): Bounds {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const low: Point = [Math.min(...xs), Math.min(...ys)];
  const high: Point = [Math.max(...xs), Math.max(...ys)];
  return {
    middle: between(low, high, 0.5),
    width: Math.max(high[0] - low[0], 1e-6),
    height: Math.max(high[1] - low[1], 1e-6),
  };
}

/** The map from a layer's coordinates to plot units, which turns, scales and centres it. */
export function framing(
  scene: Scene,
  layer: number,
  hidden: string[],
  size: Size,
): (point: Point) => Point {
  const angle = rotations(scene, size.width / size.height)[layer];
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const turn = ([x, y]: Point): Point => [x * cos - y * sin, x * sin + y * cos];

  // Hiding a group must not move the others, but special tokens can lie far outside.
  const framesSpecials = !hidden.includes("special");
  const framed = (scene.sides ?? [scene]).flatMap(({ analysis, tokens }) =>
    analysis.layers[layer].points.filter((_, i) => framesSpecials || tokens[i].role !== "special"),
  );
  const { middle, width, height } = boundsOf(framed.map(turn));
  const scale = Math.min((size.width - 2 * MARGIN) / width, (size.height - 2 * MARGIN) / height);
  return (point) => {
    const [x, y] = turn(point);
    return [(x - middle[0]) * scale, (y - middle[1]) * scale];
  };
}

/** One layer's points in plot units, filling `size`. */
export function place(scene: Scene, layer: number, hidden: string[], size: Size): Point[] {
  return scene.analysis.layers[layer].points.map(framing(scene, layer, hidden, size));
}

/** From plot units to a screen position. */
export function toScreen([x, y]: Point, view: View, size: Size): Point {
  return [size.width / 2 + (x - view.x) * view.zoom, size.height / 2 - (y - view.y) * view.zoom];
}

/** From a screen position to plot units. */
export function toPlot([left, top]: Point, view: View, size: Size): Point {
  return [
    view.x + (left - size.width / 2) / view.zoom,
    view.y - (top - size.height / 2) / view.zoom,
  ];
}

/** Whether a screen position is inside the frame. */
export function isInSight([left, top]: Point, { width, height }: Size): boolean {
  return left >= 0 && left <= width && top >= 0 && top <= height;
}

/** The part of each axis that a view shows, in plot units. */
export function ranges(view: View, size: Size): { x: Point; y: Point } {
  const [left, top] = toPlot([0, 0], view, size);
  const [right, bottom] = toPlot([size.width, size.height], view, size);
  return { x: [left, right], y: [bottom, top] };
}

/** Zoom so that whatever is at the screen position `anchor` stays there. */
export function zoomed(view: View, size: Size, factor: number, anchor: Point): View {
  const zoom = Math.min(MOST_ZOOM, view.zoom * factor);
  if (zoom <= 1) return WHOLE;
  const [x, y] = toPlot(anchor, view, size);
  const kept = view.zoom / zoom;
  return { x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, zoom };
}

/** The view that shows the `tokens` and the `extra` points. It is `WHOLE` if that shows them. */
export function viewIncluding(tokens: Point[], extra: Point[], size: Size): View {
  const inner = { width: size.width - 2 * MARGIN, height: size.height - 2 * MARGIN };
  const fits = ([x, y]: Point) =>
    Math.abs(x) <= (inner.width + MARGIN) / 2 && Math.abs(y) <= (inner.height + MARGIN) / 2;
  if (extra.every(fits)) return WHOLE;
  const { middle, width, height } = boundsOf([...tokens, ...extra]);
  const zoom = Math.min(1, inner.width / width, inner.height / height);
  return { x: middle[0], y: middle[1], zoom };
}

/** The view that shows the same part in another frame of the same shape. */
export function resized(
  { scene, layer, hidden, view }: { scene: Scene } & Pick<State, "layer" | "hidden" | "view">,
  from: Size,
  to: Size,
): View {
  const reach = (size: Size) => Math.hypot(...place(scene, layer, hidden, size).flat()) || 1;
  const grown = reach(to) / reach(from);
  return {
    x: view.x * grown,
    y: view.y * grown,
    zoom: (view.zoom * to.width) / from.width / grown,
  };
}

/** The share of a frame's width, and of its height, that these points span. */
export function spanned(points: Point[], size: Size): Point {
  const { width, height } = boundsOf(points);
  return [width / size.width, height / size.height];
}
