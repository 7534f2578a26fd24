// Chooses each layer's rotation so that its points fill the frame. A rotation preserves distances,
// and the angle changes little between layers so that points do not swing.
import type { Scene } from "../state/scene.ts";

/** A half turn leaves the bounding box unchanged, so these steps cover every angle. */
const STEPS = 36;
const STEP = Math.PI / STEPS;
/** Adjacent layers differ by at most this many steps, which is 10 degrees. */
const MOST_STEPS = 2;
/** One step between two layers must make a layer 1% larger, and two steps 4%. */
const STEP_COST = 0.01;
const ANGLES = Array.from({ length: STEPS }, (_, step) => step);

interface Rotations {
  /** The width of the points at each angle: (layer, step). The height is the width 90° later. */
  widths: number[][];
  byShape: Map<number, number[]>;
}

const known = new WeakMap<object, Rotations>();

function widthsOf(sides: Scene[], layer: number): number[] {
  const points = sides.flatMap(({ analysis, tokens }) =>
    analysis.layers[layer].points.filter((_, i) => tokens[i].role !== "special"),
  );
  return ANGLES.map((step) => {
    const [cos, sin] = [Math.cos(step * STEP), Math.sin(step * STEP)];
    let [low, high] = [Infinity, -Infinity];
    for (const point of points) {
      const x = point[0] * cos - point[1] * sin;
      if (x < low) low = x;
      if (x > high) high = x;
    }
    return Math.max(high - low, 1e-6);
  });
}

/** Finds the sequence of angles at which the layers are drawn largest (Viterbi). */
function bestPath(widths: number[][], aspect: number): number[] {
  // Ties go to the smallest rotation.
  let paths = ANGLES.map((step) => ({ steps: [step], cost: 1e-6 * step }));
  for (const width of [...widths].reverse()) {
    const before = paths;
    paths = ANGLES.map((step) => {
      let best = { from: before[step], by: 0, cost: before[step].cost };
      for (let by = -MOST_STEPS; by <= MOST_STEPS; by++) {
        const from = before[(step - by + STEPS) % STEPS];
        const cost = from.cost + STEP_COST * by ** 2;
        if (cost < best.cost) best = { from, by, cost };
      }
      const reach = Math.max(width[step] / aspect, width[(step + STEPS / 2) % STEPS]);
      const { steps } = best.from;
      return { steps: [steps[0] + best.by, ...steps], cost: best.cost + Math.log(reach) };
    });
  }
  const { steps } = paths.reduce((best, path) => (path.cost < best.cost ? path : best));
  // Of two rotations a half turn apart, this picks the one that turns the last layer least.
  const halves = STEPS * Math.round(steps[widths.length - 1] / STEPS);
  return widths.map((_, layer) => (steps[layer] - halves) * STEP);
}

/** Each layer's angle, anticlockwise in radians, in a frame `aspect` times as wide as it is high. */
export function rotations(scene: Scene, aspect: number): number[] {
  if (scene.unmuted) return rotations(scene.unmuted, aspect); // so that only muting moves the points
  const sides = scene.sides ?? [scene];
  const turned = known.get(scene.sides ?? scene) ?? {
    widths: scene.numbers.map((_, layer) => widthsOf(sides, layer)),
    byShape: new Map<number, number[]>(),
  };
  known.set(scene.sides ?? scene, turned);
  // The aspect ratio is rounded, so that a small resize does not rotate the picture.
  const shape = Math.round(3 * Math.log2(aspect));
  const angles = turned.byShape.get(shape) ?? bestPath(turned.widths, 2 ** (shape / 3));
  turned.byShape.set(shape, angles);
  return angles;
}
