// Running every window of a sample, and keeping the one with the best answer. As in answering.py.
import type { Answer, Span } from "../generated/format.ts";
import { trueIndices, round } from "../kit/lists.ts";
import { equal, overlaps, slice } from "../kit/spans.ts";
import type { Report } from "../state/jobs.ts";
import type { Encoder, Window } from "./encoder.ts";
import type { Settings } from "./manifest.ts";
import type { Network, Pass } from "./network.ts";
import { RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { sentences } from "./sentences.ts";

export interface Model {
  settings: Settings;
  encoder: Encoder;
  network: Network;
}

export interface BestWindow {
  sample: Sample;
  window: Window;
  /** The sentences that overlap the window. */
  sentences: Span[];
  pass: Pass;
  /** (layer, rank). */
  candidates: Answer[][];
  answer: Answer;
  /** The probability of "no answer", or null if the model was not trained to abstain. */
  no_answer: number | null;
  windows: number;
}

function candidatesOf({ spans, logChances }: Pass, context: string): Answer[][] {
  return logChances.map((chances, layer) =>
    [...chances].flatMap((chance, rank) => {
      const [start, end] = spans[layer].slice(2 * rank);
      const probability = round(Math.min(1, Math.exp(chance)), 6);
      const possible = !rank || chance > RULES.answering.IMPOSSIBLE;
      return possible ? [{ text: slice(context, start, end), start, end, probability }] : [];
    }),
  );
}

type Passed = Pick<BestWindow, "window" | "pass">;

/** A forward pass blocks the worker, so this yields first to let a cancellation arrive. */
export async function pass(
  model: Model,
  window: Window,
  drawn: Span[],
  report: () => void,
): Promise<Passed> {
  await new Promise((resume) => setTimeout(resume));
  report();
  return { window, pass: await model.network.read(window, drawn) };
}

/** The log of P(start) x P(end) of a span. */
export function logProbability({ window: { body }, pass: { edges } }: Passed, span: Span): number {
  const inside = trueIndices(body.map((piece) => overlaps(piece.span, span)));
  return inside.length
    ? edges[2 * inside[0]] + edges[2 * inside[inside.length - 1] + 1]
    : -Infinity;
}

/** Runs every window, or `only` one. */
export async function read(
  model: Model,
  sample: Sample,
  report: Report,
  only?: Window,
): Promise<BestWindow> {
  const [every, all] = [model.encoder.windows(sample), sentences(sample.context)];
  const windows = only ? [only] : every;
  let best: Omit<BestWindow, "no_answer" | "windows"> | undefined;
  let [top, none] = [-Infinity, Infinity];
  for (const [number, window] of windows.entries()) {
    const part = windows.length > 1 ? `: part ${number + 1} of ${windows.length}` : "";
    const drawn = all.filter((sentence) => overlaps(sentence, window.span));
    const tell = () => report(`Running the model${part}`, part ? number / windows.length : null);
    const found = await pass(model, window, drawn, tell);
    const candidates = candidatesOf(found.pass, sample.context);
    const last = candidates.length - 1;
    const [[answer], [score]] = [candidates[last], found.pass.scores[last]];
    // If two windows give the same answer, the earlier is kept: it has more preceding context.
    if (!best || (score > top && !equal(answer, best.answer)))
      best = { ...found, sample, sentences: drawn, candidates, answer };
    [top, none] = [Math.max(top, score), Math.min(none, found.pass.null)];
  }
  if (!best) throw new Error("there is always a window");
  const doubt = round(1 / (1 + Math.exp(top - none)), 6);
  return { ...best, no_answer: model.settings.abstains ? doubt : null, windows: every.length };
}
