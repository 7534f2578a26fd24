// Chooses each layer's rotation so that its points fill the frame. A rotation preserves distances,
// and the angle changes little between layers so that points do not swing.
import { best, range } from "../kit/lists.ts";
import type { Scene } from "../state/scene.ts";

/** A half turn leaves the bounding box unchanged, so these steps cover every angle. */
const STEPS = 36;
const STEP = Math.PI / STEPS;
/** Adjacent layers differ by at most this many steps, which is 10 degrees. */
const MOST_STEPS = 2;
/** One step between two layers must make a layer 1% larger, and two steps 4%. */
const STEP_COST = 0.01;
const ANGLES = range(STEPS);

interface Rotations {
  /** The width of the points at each angle: (layer, step). The height is the width 90° later. */
  widths: number[][];
  byShape: Map<number, number[]>;
}

/** An angle, in steps, for each layer from some layer to the last. */
interface Path {
  steps: number[];
  cost: number;
}

const known = new WeakMap<object, Rotations>();

function widthsOf(sides: Scene[], layer: number): number[] {
  const points = sides.flatMap(({ analysis, tokens }) =>
    analysis.layers[layer].points.filter((_, i) => tokens[i].role !== "special"),
  );
  return ANGLES.map((step) => {
    const cos = Math.cos(step * STEP);
    const sin = Math.sin(step * STEP);
    let low = Infinity;
    let high = -Infinity;
    for (const point of points) {
      const x = point[0] * cos - point[1] * sin;
      if (x < low) low = x;
      if (x > high) high = x;
    }
    return Math.max(high - low, 1e-6);
  });
}

/** The cheapest way to put a layer at angle `step` in front of one of the `later` paths. */
function extend(later: Path[], step: number, ownCost: number): Path {
  let cheapest = { path: later[step], turn: 0, cost: later[step].cost };
  for (let turn = -MOST_STEPS; turn <= MOST_STEPS; turn++) {
    const path = later[(step - turn + STEPS) % STEPS];
    const cost = path.cost + STEP_COST * turn ** 2;
    if (cost < cheapest.cost) cheapest = { path, turn, cost };
  }
  const { steps } = cheapest.path;
  return { steps: [steps[0] + cheapest.turn, ...steps], cost: cheapest.cost + ownCost };
}

/** Finds the sequence of angles at which the layers are drawn largest (Viterbi). */
function bestAngles(widths: number[][], aspect: number): number[] {
  // Ties go to the smallest rotation.
  let paths = ANGLES.map((step): Path => ({ steps: [step], cost: 1e-6 * step }));
  for (const width of [...widths].reverse()) {
    const later = paths;
    paths = ANGLES.map((step) => {
      const height = width[(step + STEPS / 2) % STEPS];
      const reach = Math.max(width[step] / aspect, height);
      return extend(later, step, Math.log(reach));
    });
  }
  const { steps } = best(paths, ({ cost }) => -cost);
  // Of two rotations a half turn apart, this picks the one that turns the last layer least.
  const halfTurns = STEPS * Math.round(steps[widths.length - 1] / STEPS);
  return widths.map((_, layer) => (steps[layer] - halfTurns) * STEP);
}

/** Each layer's angle, anticlockwise in radians, in a frame `aspect` times as wide as it is high. */
export function rotations(scene: Scene, aspect: number): number[] {
  // A muted picture keeps the plain one's angles, so that only the muting moves its points.
  if (scene.unmuted) return rotations(scene.unmuted, aspect);

  const key = scene.sides ?? scene;
  let cached = known.get(key);
  if (!cached) {
    const widths = scene.numbers.map((_, layer) => widthsOf(scene.sides ?? [scene], layer));
    cached = { widths, byShape: new Map() };
    known.set(key, cached);
  }
  // The aspect ratio is rounded, so that a small resize does not rotate the picture.
  const shape = Math.round(3 * Math.log2(aspect));
  const angles = cached.byShape.get(shape) ?? bestAngles(cached.widths, 2 ** (shape / 3));
  cached.byShape.set(shape, angles);
  return angles;
}
