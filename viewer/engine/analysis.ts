// Builds the Analysis of a question on a context, as pipeline/questions.py does. Only Python
// computes `paths`.
import type { Analysis, Layer, Scores, Signals } from "../generated/format.ts";
import { round, trueIndices } from "../kit/lists.ts";
import { SETTINGS } from "../kit/settings.ts";
import { equal, spanOf } from "../kit/spans.ts";
import type { Report } from "../state/jobs.ts";
import { abstains } from "./answers.ts";
import { clusters } from "./clusters.ts";
import { packed } from "./cosines.ts";
import { diagnose } from "./diagnosis.ts";
import { distances, neighbours } from "./fidelity.ts";
import { evidence } from "./find-evidence.ts";
import { labelledTokens, legend } from "./labels.ts";
import { languageNotices } from "./language.ts";
import type { Settings } from "./manifest.ts";
import { notices } from "./notices.ts";
import { phaseOf, withWeak } from "./phases.ts";
import { pictures } from "./pictures.ts";
import {
  type Analysed,
  type Answered,
  type BestWindow,
  type Model,
  noAnswerByLayer,
  read,
} from "./reading.ts";
import { located, type Sample, verdictOf } from "./sample.ts";
import { wholeWords } from "./words.ts";

const rounded = (values: Float32Array) => Array.from(values, (value) => round(value || 0, 4));

export async function analyse(model: Model, whole: Sample, report: Report): Promise<Analysed> {
  const reading = await read(model, model.encoder.fit(whole), report);
  return { analysis: analysisOf(model, whole, reading), reading };
}

/** `whole` is the sample before it was cut to fit. The pictures are turned to face `facing`. */
export function analysisOf(
  { settings, identifier }: Model,
  whole: Sample,
  reading: BestWindow,
  facing?: Analysis,
): Answered {
  const { window, pass, answer, abstained } = reading;
  const sample = located(reading.sample, answer);
  const facts = (sample.facts ?? []).map(spanOf);
  const layers = layersOf(settings, reading, facing);
  const foreign = languageNotices(identifier, sample, settings.languages);
  const analysis: Answered = {
    format: SETTINGS.format as Analysis["format"],
    task: "qa",
    model: settings.model,
    revision: settings.revision,
    weight_bits: 8,
    projection: "pca",
    question: sample.question,
    context: sample.context,
    known_answer: sample.answers.at(0) ?? null,
    also_accepted: sample.answers.slice(1),
    unanswerable: sample.unanswerable,
    known_span: sample.answerSpan && spanOf(sample.answerSpan),
    window: window.span,
    facts,
    sentences: reading.sentences,
    answer,
    no_answer: reading.no_answer,
    abstained,
    scores: scoresOf(pass.lastLogits),
    verdict: verdictOf(sample, answer, reading.no_answer),
    readout: settings.readout,
    settled: settled(layers),
    paths: null,
    diagnosis: [],
    phases: withWeak(settings.phases, layers.map(({ signals }) => signals) as Signals[]),
    why: null,
    why_known: null,
    why_other: null,
    muting: null,
    notices: [...foreign, ...notices(whole, sample, reading)],
    groups: legend(facts.length, abstained),
    tokens: labelledTokens(window, abstained ? null : answer, facts),
    layers,
    cosines: packed(pass.cosines, wholeWords(window.pieces)),
    retired: {},
  };
  const shown = evidence(analysis, reading);
  return {
    ...analysis,
    layers: layers.map((layer, number) => ({ ...layer, evidence: shown[number] })),
    diagnosis: foreign.length > 0 ? [] : diagnose(analysis, sample),
  };
}

/** Each layer's picture and measurements, without its evidence. */
function layersOf(settings: Settings, reading: BestWindow, facing?: Analysis): Layer[] {
  const { window, pass, candidates } = reading;
  const fitted = trueIndices(window.pieces.map(({ side }) => side !== "special"));
  const apart = pass.gram.map((gram) => distances(gram, fitted));
  const grouped = clusters(apart, fitted);
  const targets = facing?.layers.map(({ points }) => points);
  const noAnswer = noAnswerOfLayers(reading);
  return pictures(pass.gram, fitted, targets).map(({ points, kept }, layer) => ({
    points,
    variance_kept: kept,
    ...neighbours(apart[layer], points, fitted),
    clusters: grouped[layer],
    phase: phaseOf(settings.phases, layer),
    signals: rounded(pass.signals[layer]) as Signals,
    candidates: candidates[layer],
    no_answer: noAnswer[layer],
    closeness: rounded(pass.closeness[layer]),
    repeat_similarity: null,
    evidence: [],
  }));
}

function noAnswerOfLayers({ pass, no_answer: overall }: BestWindow): (number | null)[] {
  const byLayer = noAnswerByLayer(pass);
  if (overall === null) return byLayer.map(() => null);
  // The last layer's weighs all windows of a long context.
  return [...byLayer.slice(0, -1).map((probability) => round(probability, 6)), overall];
}

function scoresOf(logits: Float32Array): Scores {
  const startsAndEnds = rounded(logits);
  return {
    start: startsAndEnds.filter((_, at) => at % 2 === 0),
    end: startsAndEnds.filter((_, at) => at % 2 === 1),
  };
}

/** The first layer from which what the model says in the end leads without a break. */
function settled(layers: Layer[]): number {
  const leaders = layers.map((layer) => (abstains(layer.no_answer) ? null : layer.candidates[0]));
  const last = leaders[leaders.length - 1];
  const agrees = leaders.map((leader) => (leader && last ? equal(leader, last) : leader === last));
  return agrees.lastIndexOf(false) + 1;
}
