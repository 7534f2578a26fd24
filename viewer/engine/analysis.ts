// Builds the Analysis of a question on a context, as pipeline/questions.py does. Only Python
// computes `chance`, `paths` and the signs of the `diagnosis`.
import type { Analysis, Answer, Group, Signals, Span, Token } from "../generated/format.ts";
import { trueIndices, round } from "../kit/lists.ts";
import { equal, length, overlaps, slice, spanOf } from "../kit/spans.ts";
import { BadInput, type Report } from "../state/jobs.ts";
import { abstains } from "./answers.ts";
import { packed } from "./cosines.ts";
import type { Piece } from "./encoder.ts";
import { clusters, distances, neighbours } from "./fidelity.ts";
import { evidence } from "./find-evidence.ts";
import { isForeign } from "./language.ts";
import { misses } from "./misses.ts";
import { phaseOf, withWeak } from "./phases.ts";
import { pictures } from "./pictures.ts";
import { logProbability, type Model, read, type BestWindow } from "./reading.ts";
import { fill, Pattern, RULES } from "./rules.ts";
import { located, type Sample, verdictOf } from "./sample.ts";
import { strip } from "./text.ts";
import { placeOf, wholeWords } from "./words.ts";

export type Answered = Analysis & { answer: Answer };

export interface Analysed {
  analysis: Answered;
  reading: BestWindow;
}

const BROKEN = new Pattern(RULES.notices.BROKEN);
const rounded = (values: Float32Array) => Array.from(values, (value) => round(value || 0, 4));

export async function analyse(model: Model, whole: Sample, report: Report): Promise<Analysed> {
  const reading = await read(model, model.encoder.fit(whole), report);
  return { analysis: buildAnalysis(model, whole, reading), reading };
}

/** Reruns the window with the words at `names`, such as "c27", muted. See pipeline/muting.py. */
export async function muted(
  model: Model,
  whole: Sample,
  plain: Analysed,
  names: string[],
  report: Report,
): Promise<Analysis> {
  const { window, answer } = plain.reading;
  const words = [...new Set(names)].map((name) => {
    const at = Number(name.slice(1));
    const word = wholeWords(window.pieces).find(
      (w) => w.side[0] === name[0] && w.start <= at && at < w.end,
    );
    if (word) return word;
    throw new BadInput(`Cannot mute “${name}”: no word that is drawn stands at that place.`);
  });
  const only = { ...window, muted: words.flatMap(({ tokens }) => tokens) };
  const reading = await read(model, plain.reading.sample, report, only);
  const after = round(Math.exp(logProbability(reading, answer)), 6);
  const muting = {
    words: words.map(placeOf),
    answer: spanOf(answer),
    before: answer.probability,
    after,
  };
  return { ...buildAnalysis(model, whole, reading, plain.analysis), muting, diagnosis: [] };
}

function buildAnalysis(
  { settings }: Model,
  whole: Sample,
  reading: BestWindow,
  facing?: Analysis,
): Answered {
  const { window, pass, answer, candidates, no_answer: noAnswer } = reading;
  const sample = located(reading.sample, answer);
  const foreign =
    settings.english && isForeign(sample)
      ? [fill(RULES.language.FOREIGN, { language: "English" })]
      : [];
  const facts = (sample.facts ?? []).map(spanOf);
  const hops = facts.length > 1 ? RULES.groups.facts : [RULES.groups.fact];
  const [asking, ...others] = RULES.groups.plain;
  const groups = [asking, ...hops.slice(0, facts.length), ...others] as Group[];

  const fitted = trueIndices(window.pieces.map(({ side }) => side !== "special"));
  const signals = pass.signals.map(rounded) as Signals[];
  const apart = pass.gram.map((gram) => distances(gram, fitted));
  const grouped = clusters(apart, fitted);
  const analysis: Answered = {
    format: 1,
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
    no_answer: noAnswer,
    verdict: verdictOf(sample, answer, noAnswer),
    chance: null,
    readout: settings.readout,
    settled: candidates.findLastIndex(([leader]) => !equal(leader, answer)) + 1,
    paths: null,
    diagnosis: [],
    phases: withWeak(settings.phases, signals),
    why: null,
    why_known: null,
    muting: null,
    notices: [...foreign, ...notices(whole, sample, reading, noAnswer)],
    groups,
    tokens: window.pieces.map((piece) => tokenOf(piece, answer, facts)),
    layers: pictures(
      pass.gram,
      fitted,
      facing?.layers.map(({ points }) => points),
    ).map(({ points, kept }, layer) => ({
      points,
      variance_kept: kept,
      ...neighbours(apart[layer], points, fitted),
      clusters: grouped[layer],
      phase: phaseOf(settings.phases, layer),
      signals: signals[layer],
      candidates: candidates[layer],
      closeness: rounded(pass.closeness[layer]),
      repeat_similarity: null,
      evidence: [],
    })),
    cosines: packed(pass.cosines, wholeWords(window.pieces)),
  };
  evidence(analysis, reading).forEach((found, layer) => (analysis.layers[layer].evidence = found));
  return { ...analysis, diagnosis: foreign.length ? [] : misses(analysis) };
}

function tokenOf({ side, text, span, word }: Piece, answer: Span, facts: Span[]): Token {
  const token = { text, ...span, role: side, group: side, word };
  if (side !== "context") return token;
  if (overlaps(answer, span)) return { ...token, role: "answer", group: "answer" };
  const hop = facts.findIndex((fact) => overlaps(fact, span));
  return hop < 0 ? token : { ...token, role: "fact", group: RULES.groups.facts[hop].id };
}

/** Mirrors pipeline/notices.py. `sample` is `whole` after truncation to the model's window. */
function notices(whole: Sample, sample: Sample, reading: BestWindow, noAnswer: number | null) {
  const kinds: (keyof typeof RULES.notices.SAID)[] = [];
  if (sample.unanswerable && noAnswer === null) kinds.push("cannot_abstain");
  else if (sample.unanswerable) kinds.push(abstains(noAnswer) ? "abstains" : "should_abstain");
  else if (abstains(noAnswer)) kinds.push("doubts");
  if (sample.answers.length && !sample.answerSpan)
    kinds.push(sample.facts?.length ? "absent" : "unmarked");
  if (BROKEN.test(sample.context)) kinds.push("broken");
  if (sample.parts.length < whole.parts.length)
    kinds.push(sample.drop === "oldest" ? "oldest" : "distractors");
  const [{ context }, { start, end }] = [sample, reading.window.span];
  if (reading.windows > 1 && strip(slice(context, 0, start) + slice(context, end)))
    kinds.push("best_part");
  const values = { parts: reading.windows, first: start + 1, last: end, length: length(context) };
  return kinds.map((kind) => fill(RULES.notices.SAID[kind], values));
}
