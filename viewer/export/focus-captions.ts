// What a figure says of the selected token, the start and end probabilities, and the arrows.
import type { Picture } from "../plot/picture.ts";
import { boundaryProbabilities } from "../state/boundaries.ts";
import { focusOf } from "../state/focus.ts";
import { shownView } from "../state/inspection.ts";
import {
  attentionSentence,
  boundarySentence,
  moveSentence,
  neighboursSentence,
  tokenTitle,
} from "../state/inspection-wording.ts";

function tokenSentence(picture: Picture): string {
  const view = shownView(picture);
  if (view === "neighbours") return neighboursSentence(picture);
  if (view === "move") return picture.move.length ? moveSentence(picture, picture.move) : "";

  const sentence = attentionSentence(picture);
  if (!picture.threads.length) return sentence;
  const measure = view === "weights" ? "its attention weight" : "what arrives";
  return `${sentence} A line's width shows ${measure}.`;
}

/** The sentence under one of a figure's pictures. It is empty if nothing is open. */
export function focusCaption(picture: Picture): string {
  const { scene, selected } = picture;
  if (selected !== null)
    return `Selected: ${tokenTitle(scene, selected)}. ${tokenSentence(picture)}`;
  const probabilities = focusOf(picture).view === "scores" && boundaryProbabilities(picture);
  return probabilities ? boundarySentence(scene, probabilities) : "";
}
