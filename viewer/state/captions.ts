// What the panels say about an analysis. Each sentence is read from the data that is drawn
// beside it, so that the two cannot disagree.
import type { Analysis } from "../generated/format.ts";
import { overlaps } from "../kit/spans.ts";
import { percent, shorten } from "../kit/wording.ts";
import { answerSpan, leaderAt, modelAnswer, NO_ANSWER, verdictOf } from "./answer.ts";
import { modelInfo } from "./catalogue.ts";
import { sentenceRanks } from "./scene.ts";

/** From this probability of "no answer" on, a span's probability is said to be conditional. */
const NOTABLE_DOUBT = 0.05;

/** The lines under "The model's answer". */
export interface Headline {
  /** The span, or "No answer". */
  text: string;
  probability: string;
  verdict: Analysis["verdict"];
  /** The best span, if the model abstains. It has no percentage, as it is not the answer. */
  fallback: string | null;
}

/** The headline of the page and of a figure. Null if the model has no head for questions. */
export function headlineOf(analysis: Analysis): Headline | null {
  const said = modelAnswer(analysis);
  if (!said) return null;
  const probability = `probability ${percent(said.probability)}`;
  const verdict = verdictOf(analysis);
  if (!said.span) {
    return { text: NO_ANSWER, probability, verdict, fallback: analysis.answer?.text ?? null };
  }
  // A span's probability is its share among the spans, and so leaves "no answer" out.
  const condition = (analysis.no_answer ?? 0) >= NOTABLE_DOUBT ? ", if there is an answer" : "";
  return { text: said.span.text, probability: probability + condition, verdict, fallback: null };
}

/** The headline in one line, for a figure. */
export function headlineText(analysis: Analysis): string | null {
  const headline = headlineOf(analysis);
  if (!headline) return null;
  if (headline.fallback === null) return `Predicted answer: ${headline.text}`;
  return `${headline.text}. If it had to choose: ${headline.fallback}`;
}

/** Whether a model that can say "no answer" was made to choose a span. */
export function hadToAnswer({ model, answer, no_answer }: Analysis): boolean {
  return answer !== null && no_answer === null && modelInfo(model).abstains === true;
}

/** Says from which layer what the model says ranks first, and by what margin. */
export function leadText(analysis: Analysis): string | null {
  const { settled, task, layers } = analysis;
  if (settled === null) return null;
  if (task !== "qa") return `It settles at layer ${settled}.`;
  const leader = leaderAt(analysis, settled);
  if (!leader) return null;
  const isFirst = `is first from layer ${settled} on, where it has`;
  if (!leader.span) return `“${NO_ANSWER}” ${isFirst} ${percent(leader.probability)}.`;
  const shares = layers[settled].candidates.slice(0, 2).map((span) => percent(span.probability));
  return `“${shorten(leader.span.text, 40)}” ${isFirst} ${shares.join(" against the runner-up's ")}.`;
}

/** The caption of the Sentences panel, with the rank of the answer's sentence if there is one. */
export function sentencesText(analysis: Analysis, layer: number): string {
  const caution =
    "A sentence that repeats the question's words is close to it, even if it lacks the answer.";
  const answer = answerSpan(analysis);
  const own = answer ? analysis.sentences.findIndex((sentence) => overlaps(sentence, answer)) : -1;
  if (own < 0) return caution;
  const ranks = sentenceRanks(analysis.layers[layer]);
  return `The predicted answer's sentence ranks ${ranks[own]} of ${ranks.length} here. ${caution}`;
}
