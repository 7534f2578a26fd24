// A table's answers are kept by name. Most names are a model's. Others stand for a run that is over
// and cannot go on: the one that a results table holds, or one by an earlier version of a model.
import type { Listing, Result } from "../generated/format.ts";
import type { RowReply } from "./jobs.ts";
import { modelName } from "./names.ts";

export type Replies = readonly (RowReply | undefined)[];

export interface Runs {
  /** The replies by name, each list in the order of the questions. */
  replies: ReadonlyMap<string, Replies>;
  /** For each model, the version that gave the replies under its own name. */
  versions: ReadonlyMap<string, string>;
}

/** Who gave some replies. */
export interface Author {
  model: string;
  version: string;
}

export const SAVED = "run:saved";
export const SAVED_SECOND = "run:saved-second";
const EARLIER = /^run:earlier:(\w*):(.*)$/s;

const NOT_PAIRED = {
  against_prediction: null,
  against_verdict: null,
  against_exact_match: null,
  against_f1: null,
  against_confidence: null,
  change: null,
};

/** Whether the name is of a run that is over, and not of a model that can be asked. */
export const isPastRun = (name: string) => name.startsWith("run:");

const earlierRun = ({ model, version }: Author) => `run:earlier:${version}:${model}`;

/** Who gave the replies under this name. Null for a results table's, which names no model. */
export function authorOf({ versions }: Runs, name: string): Author | null {
  const earlier = EARLIER.exec(name);
  if (earlier) return { version: earlier[1], model: earlier[2] };
  return isPastRun(name) ? null : { model: name, version: versions.get(name) ?? "" };
}

/** The name under which this author's replies belong. */
export function nameOf({ versions }: Pick<Runs, "versions">, author: Author): string {
  return (versions.get(author.model) ?? "") === author.version ? author.model : earlierRun(author);
}

/** What the page calls a model or a past run. */
export function runName(name: string): string {
  if (name === SAVED) return "Saved run";
  if (name === SAVED_SECOND) return "Second saved run";
  const earlier = EARLIER.exec(name);
  return earlier
    ? `${modelName(earlier[2])}, earlier (${earlier[1].slice(0, 4)})`
    : modelName(name);
}

/** The names of the runs by this model's earlier versions. */
export function earlierRunsOf({ replies }: Runs, model: string): string[] {
  return [...replies.keys()].filter((name) => EARLIER.exec(name)?.[2] === model);
}

/** Records a model's present version. If that is new, its replies so far become an earlier run. */
export function withVersion(runs: Runs, author: Author): Runs {
  const { model, version } = author;
  const before = runs.versions.get(model);
  const versions = new Map(runs.versions).set(model, version);
  if (before === undefined || before === version) return { replies: runs.replies, versions };

  const replies = new Map(runs.replies);
  const outdated = replies.get(model);
  if (outdated?.some(Boolean)) replies.set(earlierRun({ model, version: before }), outdated);
  // The model may have gone back to a version that has answered before.
  replies.set(model, replies.get(earlierRun(author)) ?? []);
  replies.delete(earlierRun(author));
  return { replies, versions };
}

function secondOf(result: Result | null): Result | undefined {
  if (!result || result.against_prediction === null) return undefined;
  return {
    ...result,
    ...NOT_PAIRED,
    prediction: result.against_prediction,
    verdict: result.against_verdict,
    exact_match: result.against_exact_match,
    f1: result.against_f1,
    confidence: result.against_confidence ?? 0,
    diagnosis: null,
    diagnosis_text: null,
    settled: null,
  };
}

/** The runs that an uploaded results table holds: none, one, or two. */
export function savedRuns({ samples }: Listing): Map<string, Replies> {
  const first = samples.map(({ result }) => (result ? { ...result, ...NOT_PAIRED } : undefined));
  const second = samples.map(({ result }) => secondOf(result));
  const runs = new Map<string, Replies>();
  if (first.some(Boolean)) runs.set(SAVED, first);
  if (second.some(Boolean)) runs.set(SAVED_SECOND, second);
  return runs;
}
