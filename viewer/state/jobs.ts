// What the page may ask of the live app, and its replies. ui/jobs.py answers.
import type {
  Heads,
  Input,
  Patching,
  Picture,
  Result,
  Summary,
  Workings,
} from "../generated/format.ts";

/** A distractor is about something else. A denial says that its answer is false. */
export type Kind = "distractor" | "denial";

export interface Try {
  kind: Kind;
  sentence: string;
  place: string;
  context: string;
  answer: string;
  probability: number;
  no_answer: number | null;
  /** Whether the model said "no answer". `answer` is then only its best span. */
  abstained: boolean;
  /** The verdict of this try's comparison. If it is null, `notice` says why. */
  verdict: "held" | "fooled" | "silenced" | null;
  notice: string | null;
}

/** Why an attack makes no try: no answer, not the known one, or no sensible sentence to add. */
export type Obstacle = "abstains" | "wrong" | "unwritten";

export interface Insertion {
  sentence: string;
  place: string;
}

type Edited = Pick<Input, "question" | "context" | "answer" | "marks">;

export type RowReply = Result | { refused: string };

export interface Jobs {
  /** The reply is an analysis or a comparison, which is validated like an opened file. */
  analyze: { asks: { input: Input }; reply: unknown };
  /** Its reply is the analysis with `why`. */
  explain: { asks: { input: Input; span?: number[] }; reply: unknown };
  workings: { asks: { input: Input; picture: Picture }; reply: Workings };
  /** Only the app computes heads. */
  heads: { asks: { input: Input; picture: Picture; layer: number }; reply: Heads };
  probe: { asks: { input: Input; probe: string }; reply: Edited };
  insert: { asks: { input: Input } & Insertion; reply: Edited };
  /** The server answers as many of the first inputs as fit in one turn at the model. */
  rows: {
    asks: { inputs: Input[]; may_abstain: boolean };
    reply: { rows: RowReply[]; version: string };
  };
  /** `version` changes with the model's weights. `answers` is whether it has a head for questions. */
  describe: { asks: { model: string }; reply: { version: string; answers: boolean } };
  totals: { asks: { scores: unknown[]; resampled: string }; reply: Summary };
  /** Activation patching of a comparison, with so many single words. */
  trace: { asks: { input: Input; words: number }; reply: Patching };
  try: {
    asks: { input: Input; number: number; kind: Kind | null };
    reply: { attempt: Try | null; clean: string; obstacle: Obstacle | null };
  };
}

export type Report = (text: string, done?: number | null) => void;

/** Runs a job until `signal` aborts, and reports its progress. */
export type Runner = (request: object, report: Report, signal: AbortSignal) => Promise<unknown>;

/** A refusal of the input itself, which trying again would not change. */
export class BadInput extends Error {}

/** The job needs the user's consent, as for a download. Call `grant`, then request it again. */
export class NeedsConsent extends Error {
  constructor(
    message: string,
    readonly label: string,
    readonly grant: () => unknown,
  ) {
    super(message);
  }
}
