// The last picture's two arrows: the directions in which the start and the end score grow.
import { drawnDirections } from "../state/boundaries.ts";
import { BOUNDARY_ARROWS } from "../state/inspection-wording.ts";
import type { Scene } from "../state/scene.ts";
import type { State } from "../state/state.ts";
import type { Arrow } from "./arrows.ts";
import { between, framing, type Point, type Size, toScreen } from "./geometry.ts";

/** An arrow reaches this share of the way to the token that lies farthest along it. */
const REACH = 0.85;

/** How much of the way from `from` to `to`, in plot units, lies inside the unzoomed frame. */
function shareInFrame(from: Point, to: Point, { width, height }: Size): number {
  const along = (axis: number, half: number) => {
    const way = to[axis] - from[axis];
    return way === 0 ? 1 : (Math.sign(way) * half - from[axis]) / way;
  };
  return Math.min(1, along(0, width / 2), along(1, height / 2));
}

/** The arrows, from the picture's centre. Only their directions count. Other layers have none. */
export function boundaryArrows(
  { scene, layer, hidden, view }: { scene: Scene } & Pick<State, "layer" | "hidden" | "view">,
  size: Size,
): Arrow[] {
  if (layer !== scene.depth) return [];
  const inPlot = framing(scene, layer, hidden, size);
  const centre = inPlot([0, 0]);
  const points = scene.analysis.layers[layer].points.filter(
    (_, index) => scene.tokens[index].role !== "special",
  );
  return drawnDirections(scene).map(({ boundary, slope: [dx, dy] }) => {
    const farthest = Math.max(...points.map(([x, y]) => x * dx + y * dy)) / (dx * dx + dy * dy);
    const level = inPlot([dx * farthest, dy * farthest]);
    const tip = between(centre, level, REACH * shareInFrame(centre, level, size));
    return {
      name: boundary,
      ...BOUNDARY_ARROWS[boundary],
      from: toScreen(centre, view, size),
      to: toScreen(tip, view, size),
    };
  });
}
