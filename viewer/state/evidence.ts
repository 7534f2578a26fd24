// Which of the evidence that Python measured a layer shows.
import type { Evidence } from "../generated/format.ts";
import type { Scene } from "./scene.ts";
import type { State } from "./state.ts";
import { shownWhy } from "./why.ts";

/** Stands among the hidden groups, so links and saved files keep it. */
export const EVIDENCE = "evidence";
export const EVIDENCE_KEYS = ["hidden", "panel", "otherWhy"] as const;

type Showing = { scene: Scene } & Pick<State, "layer" | (typeof EVIDENCE_KEYS)[number]>;

/** A comparison has none: it is drawn in another picture than the one that was measured. */
export function evidenceAt(scene: Scene, layer: number): Evidence | undefined {
  const { phase, evidence } = scene.analysis.layers[layer];
  return scene.sides ? undefined : evidence.find((found) => found.phase === phase);
}

/** It gives way to an explanation, which marks words too. */
export function shownEvidence(showing: Showing): Evidence | undefined {
  const { scene, layer, hidden } = showing;
  return hidden.includes(EVIDENCE) || shownWhy(showing) ? undefined : evidenceAt(scene, layer);
}
