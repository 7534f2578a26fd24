// The positions of tokens. Plot units are pixels from the centre of the unzoomed picture, with y
// upwards, so that both axes have one scale and distances are preserved.
import type { Scene } from "../state/scene.ts";
import { type State, type View, WHOLE } from "../state/state.ts";
import { rotations } from "./rotation.ts";

const MOST_ZOOM = 200;
const MARGIN = 16;

export type Point = [number, number];

export interface Size {
  width: number;
  height: number;
}

/** Whether a plot is as small as on a phone, or as a panel in a strip of layers. */
export const isSmall = ({ width, height }: Size) => width * height < 200_000;

/** One layer's points: turned, scaled and centred to fill `size`. */
export function place(scene: Scene, layer: number, hidden: string[], size: Size): Point[] {
  const angle = rotations(scene, size.width / size.height)[layer];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = ({ analysis }: Scene) =>
    analysis.layers[layer].points.map(([x, y]): Point => [x * cos - y * sin, x * sin + y * cos]);
  // Hiding a group must not move the others, but special tokens can lie far outside.
  const specials = !hidden.includes("special");
  const framed = (scene.sides ?? [scene]).flatMap((side) =>
    turned(side).filter((_, i) => specials || side.tokens[i].role !== "special"),
  );
  const [xs, ys] = [0, 1].map((axis) => {
    const values = framed.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, extent: Math.max(high - low, 1e-6) };
  });
  const scale = Math.min(
    (size.width - 2 * MARGIN) / xs.extent,
    (size.height - 2 * MARGIN) / ys.extent,
  );
  return turned(scene).map(([x, y]) => [(x - xs.middle) * scale, (y - ys.middle) * scale]);
}

export function toScreen([x, y]: Point, view: View, size: Size): Point {
  return [size.width / 2 + (x - view.x) * view.zoom, size.height / 2 - (y - view.y) * view.zoom];
}

export function toPlot([left, top]: Point, view: View, size: Size): Point {
  return [
    view.x + (left - size.width / 2) / view.zoom,
    view.y - (top - size.height / 2) / view.zoom,
  ];
}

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
export function spanned(points: Point[], { width, height }: Size): Point {
  const extent = (axis: number) => {
    const values = points.map((point) => point[axis]);
    return Math.max(...values) - Math.min(...values);
  };
  return [extent(0) / width, extent(1) / height];
}
