// Generated from format.schema.json by `make viewer`. Do not edit.

export type Checked = Analysis | Comparison | Input | Listing;
/**
 * @minItems 4
 * @maxItems 4
 */
export type Signals = [number, number, number, number];

/**
 * How one model read one input. For a task other than "qa", the text is the `context`.
 */
export interface Analysis {
  format: 1;
  task: "qa" | "masked_word" | "tagging" | "classification" | "next_word";
  model: string;
  revision: string;
  weight_bits: 8 | null;
  projection: "pca" | "ica" | "tsne" | "umap";
  question: string;
  context: string;
  known_answer: string | null;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  also_accepted: string[];
  unanswerable: boolean;
  known_span: Span | null;
  window: Span;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  facts: Span[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  sentences: Span[];
  answer: Answer | null;
  no_answer: number | null;
  verdict: ("right" | "partly" | "wrong") | null;
  chance: number | null;
  readout: ("fitted" | "own") | null;
  settled: number | null;
  paths: Paths | null;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  diagnosis: Diagnosis[];
  phases: Phases | null;
  why: Why | null;
  why_known: Why | null;
  muting: Muting | null;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  notices: string[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  groups: Group[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  tokens: Token[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  layers: Layer[];
  cosines: Cosines | null;
}
export interface Span {
  start: number;
  end: number;
}
export interface Answer {
  text: string;
  start: number;
  end: number;
  probability: number;
}
export interface Paths {
  known: Path;
  predicted: Path;
  overtaken: number | null;
  text: string;
}
export interface Path {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  probabilities: number[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  ranks: (number | null)[];
}
export interface Diagnosis {
  kind: string;
  text: string;
  layer: number;
}
export interface Phases {
  /**
   * @minItems 4
   * @maxItems 4
   */
  runs: [Run | null, Run | null, Run | null, Run | null];
  fitted: boolean;
  cut: boolean;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  measured: boolean[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  usual: Usual[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  weak: (1 | 2 | 3 | 4)[];
}
export interface Run {
  start: number;
  end: number;
}
export interface Usual {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  low: number[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  high: number[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  shuffled: number[];
}
/**
 * The attribution of an answer to words, and the layers in which it needs the question.
 */
export interface Why {
  answer: Answer;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  words: WordWeight[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  effects: Effect[];
  left: number;
  matching: Run | null;
  kept: number | null;
}
export interface WordWeight {
  side: "question" | "context";
  start: number;
  end: number;
  weight: number;
}
export interface Effect {
  side: "question" | "context";
  start: number;
  end: number;
  probability: number;
}
export interface Muting {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  words: Place[];
  answer: Span;
  before: number;
  after: number;
}
export interface Place {
  side: "question" | "context";
  start: number;
  end: number;
}
export interface Group {
  id: string;
  label: string;
  style:
    | "answer"
    | "known"
    | "question"
    | "fact"
    | "fact2"
    | "fact3"
    | "fact4"
    | "fact5"
    | "fact6"
    | "added"
    | "context"
    | "special";
}
export interface Token {
  text: string;
  start: number;
  end: number;
  role: "question" | "fact" | "context" | "answer" | "special";
  group: string;
  word: Span;
}
export interface Layer {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  points: [number, number][];
  variance_kept: number | null;
  neighbours_kept: number;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  neighbours: number[][];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  clusters: number[];
  phase: (1 | 2 | 3 | 4) | null;
  signals: Signals | [];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  candidates: Answer[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  closeness: number[];
  repeat_similarity: number | null;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  evidence: Evidence[];
}
export interface Evidence {
  phase: 1 | 2 | 3 | 4;
  text: string;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  marks: Mark[];
}
export interface Mark {
  kind: "pair" | "group";
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  tokens: number[];
  value: number;
  at_first: number;
  visible: boolean;
}
export interface Cosines {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  words: number[];
  packed: string;
}
/**
 * Two analyses, and the map between their tokens.
 */
export interface Comparison {
  format: 1;
  task: "comparison";
  before: Analysis;
  after: Analysis;
  verdict: ("held" | "fooled" | "wrong" | "mended" | "gone" | "agree" | "differ") | null;
  condition: string | null;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  notices: string[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  twins: [number, number][];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  removed: Place[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  added: Place[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  steps: Step[];
  cause: number[] | null;
  patching: Patching | null;
}
/**
 * One stop of a comparison's slider. Each pair is (before, after).
 */
export interface Step {
  /**
   * @minItems 2
   * @maxItems 2
   */
  layers: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  points: [[number, number][], [number, number][]];
  drift: number | null;
  fact: number | null;
  distractor: number | null;
}
export interface Patching {
  answer: Span;
  before: number;
  after: number;
  groups: Recovered;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  words: Place[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  recovered: number[][];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  exact: [number, number][];
  text: string;
}
export interface Recovered {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  question: number[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  passage: number[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  answer: number[];
}
export interface Input {
  question: string | null;
  context: string;
  answer: string;
  model: string;
  abstains?: boolean | null;
  projection?: "pca" | "ica" | "tsne" | "umap";
  marks?: Marks | null;
  before?: Input | null;
  cause?: boolean;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  mute?: string[];
}
/**
 * What a data set knows about its sample. A span is [start, end].
 */
export interface Marks {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  answer?: [number, number][];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  also?: string[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  facts?: [number, number][];
  unanswerable?: boolean;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  parts?: [number, number][];
  drop?: "nothing" | "oldest" | "distractors";
}
export interface Listing {
  name: string;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  samples: Question[];
  may_abstain: boolean;
  resampled: string;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  skipped: Omission[];
  more_skipped: number;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  report: string[];
  model: string | null;
  summary: Summary | null;
}
export interface Question {
  id: string;
  topic: string;
  question: string;
  question_word: string;
  context: string;
  answer: string;
  marks: Marks;
  extra: {
    [k: string]: boolean | number | string | null;
  };
  article: number | null;
  sample: string | null;
  result: Result | null;
}
/**
 * What a model made of one question. Without a known answer, its scores are null.
 */
export interface Result {
  id: string;
  question: string;
  question_word: string;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  answers: string[];
  unanswerable: boolean;
  prediction: string;
  exact_match: (0 | 1) | null;
  f1: number | null;
  confidence: number;
  diagnosis: string | null;
  diagnosis_text: string | null;
  phase_1_begins: number | null;
  phase_2_begins: number | null;
  phase_3_begins: number | null;
  phase_4_begins: number | null;
  settled: number | null;
  against_prediction: string | null;
  against_exact_match: (0 | 1) | null;
  against_f1: number | null;
  against_confidence: number | null;
  change: ("fixed" | "broken") | null;
  extra: {
    [k: string]: boolean | number | string | null;
  };
}
export interface Omission {
  where: string;
  reason: string;
}
export interface Summary {
  questions: number;
  exact_match: Estimate;
  f1: Estimate;
  resampled: string;
  against: Against | null;
}
export interface Estimate {
  mean: number;
  low: number;
  high: number;
}
export interface Against {
  exact_match: Estimate;
  f1: Estimate;
  exact_match_difference: Estimate;
  f1_difference: Estimate;
  fixed: number;
  broken: number;
}
