// What the panels say about an analysis. Each sentence is read from the data that is drawn
// beside it, so that the two cannot disagree.
import type { Analysis } from "../generated/format.ts";
import { overlaps } from "../kit/spans.ts";
import { percent, roughly, shorten } from "../kit/wording.ts";
import { modelInfo } from "./catalogue.ts";
import { sentenceRanks } from "./scene.ts";

/** Words the calibrated confidence, unless the verdict is already known. */
export function chanceText({ chance, verdict, model }: Analysis): string | null {
  if (chance === null || verdict !== null) return null;
  return `On answerable ${modelInfo(model).title} questions, ${roughly(chance)} of answers like this are exactly right. This is called a calibrated confidence.`;
}

/** Says from which layer the final answer ranks first, and by what margin. */
export function leadText({ layers, settled, task }: Analysis): string | null {
  if (settled === null) return null;
  if (task !== "qa") return `It settles at layer ${settled}.`;
  const shares = layers[settled].candidates
    .slice(0, 2)
    .map(({ probability }) => percent(probability));
  const text = shorten(layers[settled].candidates.at(0)?.text ?? "", 40);
  return `“${text}” is first from layer ${settled} on, where it has ${shares.join(" against ")}.`;
}

export function sentencesText({ layers, sentences, answer }: Analysis, layer: number): string {
  const ranks = sentenceRanks(layers[layer]);
  const own = answer ? sentences.findIndex((sentence) => overlaps(sentence, answer)) : -1;
  const place =
    own < 0 ? "" : `The predicted answer's sentence ranks ${ranks[own]} of ${ranks.length} here. `;
  return `${place}Closeness rewards shared words, so the closest sentence need not hold the answer.`;
}
