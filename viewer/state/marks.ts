// The words that are highlighted in the plot at a layer, on screen and in exported figures.
import type { Evidence } from "../generated/format.ts";
import { currentStep } from "./lessons.ts";
import { pinnedWords } from "./pins.ts";
import { mutedWords, type Scene, type Word } from "./scene.ts";
import type { State } from "./state.ts";
import { shownWhy, stepsOf } from "./why.ts";

export interface PlotMark {
  /** Any token of each word. The mark stands at the word's first piece. */
  tokens: number[];
  /** A pair is joined by a line, and a group by lines to its middle. */
  kind: "pair" | "group";
  style: "evidence" | "why" | "muted" | "pin";
}

/** This id goes in `state.hidden` like a group's, so links and saved files keep the setting. */
export const EVIDENCE = "evidence";
export const EVIDENCE_KEYS = ["hidden", "panel", "otherWhy", "selected", "lesson"] as const;

/** What the marks depend on, beside the scene and the layer. */
export const MARKING = ["pins", ...EVIDENCE_KEYS] as const;

export type Marking = { scene: Scene } & Pick<
  State,
  "layer" | "catalogue" | (typeof MARKING)[number]
>;

/** A comparison shows no evidence, because its joint projection is not the one measured. */
export function evidenceAt(scene: Scene, layer: number): Evidence | undefined {
  return scene.sides ? undefined : scene.analysis.layers[layer].evidence.at(0);
}

/** Evidence gives way to all else that marks words, such as an attribution or the second lesson. */
export function shownEvidence(showing: Omit<Marking, "pins">): Evidence | undefined {
  const { scene, layer, hidden, selected, panel } = showing;
  const showsScores = panel === "scores" && scene.analysis.answer !== null;
  const setsTasks = currentStep(showing)?.course === "how";
  const givesWay = shownWhy(showing) !== null || selected !== null || showsScores || setsTasks;
  return hidden.includes(EVIDENCE) || givesWay ? undefined : evidenceAt(scene, layer);
}

/** The last two pins are the pair whose similarity is charted. */
function pinMarks({ scene, pins }: Marking): PlotMark[] {
  const groups = [...pins.slice(0, -2).map((pin) => [pin]), pins.slice(-2)];
  const marks: PlotMark[] = [];
  for (const group of groups) {
    const tokens = pinnedWords(scene, group).map((word) => word.tokens[0]);
    const kind = tokens.length === 2 ? "pair" : "group";
    if (tokens.length) marks.push({ tokens, kind, style: "pin" });
  }
  return marks;
}

/** All marks of a layer, in the order in which they are drawn. */
export function marksOf(marking: Marking): PlotMark[] {
  const measured = shownEvidence(marking)?.marks ?? [];
  const { scene } = marking;
  const why = shownWhy(marking);
  const each = (words: Word[], style: PlotMark["style"]) =>
    words.map(({ tokens }): PlotMark => ({ tokens: [tokens[0]], kind: "group", style }));
  return [
    ...each(why ? stepsOf(scene, why).map(({ word }) => word) : [], "why"),
    ...each(mutedWords(scene), "muted"),
    ...measured.map(({ tokens, kind }): PlotMark => ({ tokens, kind, style: "evidence" })),
    ...pinMarks(marking),
  ];
}
