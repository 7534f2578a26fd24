// Generated from format.schema.json by `make viewer`. Do not edit.

export type Checked = Analysis | Comparison | Input | Listing | Workings | Heads | Picture;
/**
 * @minItems 4
 * @maxItems 4
 */
export type Signals = [number, number, number, number];

/**
 * How one model read one input.
 *
 * For a task other than "qa", one text is the `context`. Of two, the first is the `question`.
 */
export interface Analysis {
  format: 2;
  task: "qa" | "masked_word" | "tagging" | "classification" | "next_word" | "next_sentence";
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
  abstained: boolean;
  scores: Scores | null;
  verdict: ("right" | "partly" | "wrong") | null;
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
  why_other: Why | null;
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
  retired: {
    [k: string]: unknown;
  };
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
export interface Scores {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  start: number[];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  end: number[];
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
  per_text: boolean;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  unseen: (1 | 2 | 3 | 4)[];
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
  no_answer: number | null;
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
  no_answer: number | null;
  abstained: boolean;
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
/**
 * One layer's picture, and what was measured in its full space.
 */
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
  no_answer: number | null;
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
  format: 2;
  task: "comparison";
  before: Analysis;
  after: Analysis;
  verdict: ("held" | "fooled" | "silenced" | "wrong" | "mended" | "agree" | "differ") | null;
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
  patching: Patching | null;
  retired: {
    [k: string]: unknown;
  };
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
  text: string;
  unmeasured: number;
  moved: number | null;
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
/**
 * Everything that an analysis or a comparison is made from.
 */
export interface Input {
  question: string | null;
  context: string;
  pair?: string | null;
  answer: string;
  model: string;
  abstains?: boolean | null;
  projection?: "pca" | "ica" | "tsne" | "umap";
  marks?: Marks | null;
  before?: Input | null;
  trace?: boolean;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  mute?: string[];
}
/**
 * What is known about a sample beyond its answer's text. A span is [start, end].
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
  verdict: ("right" | "partly" | "wrong") | null;
  exact_match: (0 | 1) | null;
  f1: number | null;
  confidence: number;
  diagnosis: string | null;
  diagnosis_text: string | null;
  settled: number | null;
  against_prediction: string | null;
  against_verdict: ("right" | "partly" | "wrong") | null;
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
  exact_match: Percent;
  f1: Percent;
  resampled: string;
  against: Against | null;
}
export interface Percent {
  mean: number;
  low: number;
  high: number;
}
export interface Against {
  exact_match: Percent;
  f1: Percent;
  exact_match_difference: Percent;
  f1_difference: Percent;
  fixed: number;
  broken: number;
}
/**
 * Every layer of one analysis, opened for all its tokens.
 */
export interface Workings {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  layers: LayerWorkings[];
  heads: number;
  causal: boolean;
  no_answer_token: number | null;
  notice: string | null;
}
/**
 * One layer, opened.
 */
export interface LayerWorkings {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  parts: Part[];
  arriving: Ranking | null;
  weights: Ranking | null;
  start: Boundary | null;
  end: Boundary | null;
}
/**
 * One part of every token's move, in the picture's units.
 */
export interface Part {
  name: "word" | "position" | "segment" | "axes" | "attention" | "feed_forward" | "rescaling";
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  arrows: [number, number][];
}
/**
 * The tokens that each token draws on most, largest first. Shapes: (token, rank).
 *
 * A token is among its own sources. A share is of the total over all tokens, and may be 0.
 */
export interface Ranking {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  tokens: number[][];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  shares: number[][];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  weights: number[][];
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  special: number[];
}
/**
 * The start or the end of the answer, as one layer has it.
 */
export interface Boundary {
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  probabilities: number[];
}
/**
 * Every attention head of one block, for all tokens. viewer/state/workings.ts unpacks it.
 */
export interface Heads {
  layer: number;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  best: number[][];
  step: number;
  packed: string;
  sizes: number[][] | null;
}
/**
 * What the page shows of an analysis. The workings are computed to fit it.
 */
export interface Picture {
  start: number;
  /**
   * @minItems undefined
   * @maxItems undefined
   */
  fitted: boolean[];
  points: [number, number][][] | null;
}
