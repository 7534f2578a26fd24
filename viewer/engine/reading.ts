// Running every window of a sample, and keeping the one with the best span. As in answering.py.
import type { Analysis, Answer, Span } from "../generated/format.ts";
import { best, round, trueIndices } from "../kit/lists.ts";
import { equal, overlaps, slice } from "../kit/spans.ts";
import type { Report } from "../state/jobs.ts";
import { abstains } from "./answers.ts";
import type { Encoder, Window } from "./encoder.ts";
import { type ContextWord, contextWords } from "./feeds.ts";
import type { LanguageIdentifier } from "./language.ts";
import type { Settings } from "./manifest.ts";
import type { Network, Pass } from "./network.ts";
import { RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { sentences } from "./sentences.ts";

export interface Model {
  settings: Settings;
  encoder: Encoder;
  network: Network;
  identifier: LanguageIdentifier | null;
}

export interface WindowPass {
  window: Window;
  pass: Pass;
}

export interface BestWindow extends WindowPass {
  sample: Sample;
  /** The sentences that overlap the window. */
  sentences: Span[];
  /** (layer, rank). */
  candidates: Answer[][];
  /** The best span, even if the model abstains. */
  answer: Answer;
  /** The probability of "no answer", or null if the model was not trained to abstain. */
  no_answer: number | null;
  abstained: boolean;
  windows: number;
}

/** The engine's models all have a head, so their analyses all have a best span. */
export type Answered = Analysis & { answer: Answer };

export interface Analysed {
  analysis: Answered;
  reading: BestWindow;
}

function candidatesOf({ spans, spanLogProbabilities }: Pass, context: string): Answer[][] {
  return spanLogProbabilities.map((ranked, layer) => {
    const answers: Answer[] = [];
    ranked.forEach((logProbability, rank) => {
      if (rank > 0 && logProbability <= RULES.answering.IMPOSSIBLE) return;
      const [start, end] = spans[layer].slice(2 * rank);
      const probability = round(Math.min(1, Math.exp(logProbability)), 6);
      answers.push({ text: slice(context, start, end), start, end, probability });
    });
    return answers;
  });
}

/** A forward pass blocks the worker, so work yields before each to let a cancellation arrive. */
export function yieldToMessages(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}

/** Runs one window. `report` is called first, and may throw to cancel. */
export async function pass(
  model: Model,
  window: Window,
  drawn: Span[],
  report: () => void,
): Promise<WindowPass> {
  await yieldToMessages();
  report();
  return { window, pass: await model.network.read(window, drawn) };
}

/** The log of P(start) x P(end) of a span. */
export function logProbability({ window, pass }: WindowPass, span: Span): number {
  const inside = trueIndices(window.body.map((piece) => overlaps(piece.span, span)));
  if (inside.length === 0) return -Infinity;
  const table = pass.contextLogProbabilities;
  return table[2 * inside[0]] + table[2 * inside[inside.length - 1] + 1];
}

/** SQuAD 2.0's rule: a model abstains if pointing at [CLS] outscores its best span. */
function noAnswerProbability(nullScore: number, bestScore: number): number {
  return 1 / (1 + Math.exp(bestScore - nullScore));
}

function nullScoreOf({ window, pass }: WindowPass): number {
  return Math.min(pass.nullScores[pass.nullScores.length - 1], window.nullElsewhere ?? Infinity);
}

/** A later run of this window alone, as with muted words, still weighs the other windows. */
function withinContext(run: WindowPass, lowestNull: number): Window {
  return lowestNull < nullScoreOf(run) ? { ...run.window, nullElsewhere: lowestNull } : run.window;
}

/** The log probability that the context has no answer, from a run of one window. */
export function noAnswerLogProbability(run: WindowPass): number {
  const [bestScore] = run.pass.spanScores[run.pass.spanScores.length - 1];
  return Math.log(noAnswerProbability(nullScoreOf(run), bestScore));
}

/** The probability of "no answer" in one window, by layer. */
export function noAnswerByLayer({ nullScores, spanScores }: Pass): number[] {
  return spanScores.map(([score], layer) => noAnswerProbability(nullScores[layer], score));
}

/** The length of a span that has most of the probability but is too long to be an answer. */
export function overlongWords({ window, pass }: WindowPass): number | null {
  const words = contextWords(window);
  const starting = (word: ContextWord) => pass.contextLogProbabilities[2 * word.firstToken];
  const ending = (word: ContextWord) => pass.contextLogProbabilities[2 * word.lastToken + 1];
  const first = best(words, starting);
  const last = best(words, ending);
  if (Math.exp(starting(first) + ending(last)) <= 0.5) return null;
  const run = words.slice(words.indexOf(first), words.indexOf(last) + 1);
  const length = run.filter(({ counts }) => counts).length;
  return length > RULES.answers.MAX_ANSWER_WORDS ? length : null;
}

function reportWindow(report: Report, number: number, count: number): void {
  if (count === 1) report("Running the model", null);
  else report(`Running the model: part ${number + 1} of ${count}`, number / count);
}

/** Runs every window, or `only` one. */
export async function read(
  model: Model,
  sample: Sample,
  report: Report,
  only?: Window,
): Promise<BestWindow> {
  const everyWindow = model.encoder.windows(sample);
  const everySentence = sentences(sample.context);
  const windows = only ? [only] : everyWindow;
  let leader: (WindowPass & Pick<BestWindow, "sentences" | "candidates" | "answer">) | undefined;
  let bestScore = -Infinity;
  let nullScore = Infinity;
  for (const [number, window] of windows.entries()) {
    const drawn = everySentence.filter((sentence) => overlaps(sentence, window.span));
    const run = await pass(model, window, drawn, () =>
      reportWindow(report, number, windows.length),
    );
    const candidates = candidatesOf(run.pass, sample.context);
    const lastLayer = candidates.length - 1;
    const [answer] = candidates[lastLayer];
    const [score] = run.pass.spanScores[lastLayer];
    // If two windows give the same span, the earlier is kept: it has more preceding context.
    if (!leader || (score > bestScore && !equal(answer, leader.answer)))
      leader = { ...run, sentences: drawn, candidates, answer };
    bestScore = Math.max(bestScore, score);
    nullScore = Math.min(nullScore, nullScoreOf(run));
  }
  if (!leader) throw new Error("there is always a window");
  const canAbstain = model.settings.abstains;
  const noAnswer = canAbstain ? round(noAnswerProbability(nullScore, bestScore), 6) : null;
  return {
    ...leader,
    window: withinContext(leader, nullScore),
    sample,
    no_answer: noAnswer,
    abstained: abstains(noAnswer),
    windows: everyWindow.length,
  };
}
