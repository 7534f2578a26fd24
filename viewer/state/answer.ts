// What the model says: a span, or "no answer". Everything on the page reads it from here.
import type { Analysis, Answer } from "../generated/format.ts";
import { percent, shorten } from "../kit/wording.ts";

export const NO_ANSWER = "No answer";

/** The fields that state it. `answer` is the best span, also when the model abstains. */
export type Answered = Pick<Analysis, "answer" | "no_answer" | "abstained">;

export interface ModelAnswer {
  /** Null if the model says "no answer". */
  span: Answer | null;
  /** The probability of what it says, be that the span or "no answer". */
  probability: number;
}

/** What the model says. Null if it has no head for questions, and so says nothing. */
export function modelAnswer({ answer, no_answer, abstained }: Answered): ModelAnswer | null {
  if (!answer) return null;
  if (abstained) return { span: null, probability: no_answer ?? 1 };
  return { span: answer, probability: answer.probability };
}

/** The span that may be drawn and captioned as the answer. Null if the model gives none. */
export function answerSpan(answered: Answered): Answer | null {
  return modelAnswer(answered)?.span ?? null;
}

/** For use in a sentence: “1998”, or no answer. A span is cut to `most` characters. */
export function answerWords({ span }: Pick<ModelAnswer, "span">, most = 60): string {
  return span ? `“${shorten(span.text, most)}”` : "no answer";
}

/** For use in a sentence: “1998” (99%), or no answer (97%). */
export function answerWithProbability(said: ModelAnswer, most = 60): string {
  return `${answerWords(said, most)} (${percent(said.probability)})`;
}

/** The verdict on what the model says. An abstention is right only if the text has no answer. */
export function verdictOf(analysis: Analysis): Analysis["verdict"] {
  if (!analysis.abstained) return analysis.verdict;
  if (analysis.unanswerable) return "right";
  return analysis.known_answer === null ? null : "wrong";
}

/** The probability of "no answer" as read from a layer. Null if it cannot abstain, or is unknown. */
export function noAnswerAt({ layers, no_answer }: Analysis, layer: number): number | null {
  return layer === layers.length - 1 ? no_answer : layers[layer].no_answer;
}

/** What leads in a layer, as `modelAnswer` for the last one. Null if nothing is read from it. */
export function leaderAt(analysis: Analysis, layer: number): ModelAnswer | null {
  const answer = analysis.layers[layer].candidates.at(0) ?? null;
  const no_answer = noAnswerAt(analysis, layer);
  return modelAnswer({ answer, no_answer, abstained: (no_answer ?? 0) > 0.5 });
}
