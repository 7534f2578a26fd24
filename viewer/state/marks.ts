// The words that a picture points out at a layer, on the screen and in every figure.
import type { Evidence } from "../generated/format.ts";
import { pinnedWords } from "./pins.ts";
import { mutedWords, type Scene, type Word } from "./scene.ts";
import type { State } from "./state.ts";
import { shownWhy, stepsOf } from "./why.ts";

export interface Mark {
  /** Any token of each word. The mark stands at the word's first piece. */
  tokens: number[];
  /** A pair is joined by a line, and a group by lines to its middle. */
  kind: "pair" | "group";
  style: "evidence" | "why" | "muted" | "pin";
}

/** Stands among the hidden groups, so links and saved files keep it. */
export const EVIDENCE = "evidence";
export const EVIDENCE_KEYS = ["hidden", "panel", "otherWhy"] as const;

/** What the marks depend on, beside the scene and the layer. */
export const MARKING = ["pins", ...EVIDENCE_KEYS] as const;

export type Marking = { scene: Scene } & Pick<State, "layer" | (typeof MARKING)[number]>;

/** A comparison has none: it is drawn in another picture than the one that was measured. */
export function evidenceAt(scene: Scene, layer: number): Evidence | undefined {
  const { phase, evidence } = scene.analysis.layers[layer];
  return scene.sides ? undefined : evidence.find((found) => found.phase === phase);
}

/** It gives way to an explanation, which marks words too. */
export function shownEvidence(showing: Omit<Marking, "pins">): Evidence | undefined {
  const { scene, layer, hidden } = showing;
  return hidden.includes(EVIDENCE) || shownWhy(showing) ? undefined : evidenceAt(scene, layer);
}

/** The last two pins are the pair whose similarity is charted. */
function pinMarks({ scene, pins }: Marking): Mark[] {
  const tokensOf = (some: string[]) => pinnedWords(scene, some).map(({ tokens }) => tokens[0]);
  return [...pins.slice(0, -2).map((pin) => [pin]), pins.slice(-2)]
    .map(tokensOf)
    .filter((tokens) => tokens.length)
    .map((tokens) => ({ tokens, kind: tokens.length === 2 ? "pair" : "group", style: "pin" }));
}

export function marksOf(marking: Marking): Mark[] {
  const measured = shownEvidence(marking)?.marks ?? [];
  const [{ scene }, why] = [marking, shownWhy(marking)];
  const each = (words: Word[], style: Mark["style"]) =>
    words.map(({ tokens }): Mark => ({ tokens: [tokens[0]], kind: "group", style }));
  return [
    ...each(why ? stepsOf(scene, why).map(({ word }) => word) : [], "why"),
    ...each(mutedWords(scene), "muted"),
    ...measured.map(({ tokens, kind }): Mark => ({ tokens, kind, style: "evidence" })),
    ...pinMarks(marking),
  ];
}
