// The selected token's move into a layer, as arrows in plot units.
import { type Inspecting, shownView, workingsOf } from "../state/inspection.ts";
import type { PartLength } from "../state/inspection-wording.ts";
import type { State } from "../state/state.ts";
import { moveOf } from "../state/workings.ts";
import { distance, framing, type Point, type Size } from "./geometry.ts";

export interface PlacedPart extends PartLength {
  from: Point;
  to: Point;
}

/**
 * The parts of the move, head to tail. They begin where the reader saw the token in the layer
 * before. The page turns and scales each layer to fill the frame, and that is one more change of
 * axes, so it counts towards the first arrow. Empty unless the move is in view and loaded.
 */
export function placedMove(look: Inspecting & Pick<State, "hidden">, size: Size): PlacedPart[] {
  const { scene, layer, selected, hidden } = look;
  const workings = workingsOf(look);
  if (!workings || selected === null || shownView(look) !== "move") return [];

  const inThisLayer = framing(scene, layer, hidden, size);
  return moveOf(workings, scene.analysis, layer, selected).map((arrow) => {
    const inOwnLayer =
      arrow.name === "axes" ? framing(scene, layer - 1, hidden, size) : inThisLayer;
    const from = inOwnLayer(arrow.from);
    const to = inThisLayer(arrow.to);
    return { name: arrow.name, from, to, length: distance(from, to) };
  });
}
