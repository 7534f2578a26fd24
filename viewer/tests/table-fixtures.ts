// A small file of questions, made-up results, and a session that uploads the file.
import assert from "node:assert/strict";
import type { Input, Listing, Question, Result } from "../generated/format.ts";
import { openQuestions } from "../state/files.ts";
import { tableOf } from "../state/table-actions.ts";
import { type Asked, CONTEXT, opened } from "./fixtures.ts";

export const QUESTIONS = ["Who won?", "Who is Zoë?", "When?", "=Why?"].map(
  (question, n): Question => ({
    id: `q${11 - n}`,
    topic: "",
    question,
    question_word: n < 2 ? "who" : "other",
    context: CONTEXT,
    answer: "Mira",
    marks: {},
    extra: n ? { f1: ["-1.5", "10", "9"][n - 1] } : { constructor: "x" },
    article: n,
    sample: null,
    result: null,
  }),
);

export function listing(samples = QUESTIONS): Listing {
  const about = { name: "mine.csv", may_abstain: false, resampled: "questions", more_skipped: 0 };
  return { ...about, samples, skipped: [], report: [], model: null, summary: null };
}

const NOT_PAIRED = {
  against_prediction: null,
  against_f1: null,
  against_verdict: null,
  change: null,
};
const VERDICTS = new Map([
  [0, "wrong"],
  [1, "right"],
]);

export function result(f1: number, confidence = 0.5): Result {
  const scores = { exact_match: f1 === 1 ? 1 : 0, f1, verdict: VERDICTS.get(f1) ?? "partly" };
  return { ...NOT_PAIRED, ...scores, prediction: "x", confidence } as Result;
}

/** A session whose `upload` opens these questions as mine.csv. */
export async function uploaded() {
  const page = await opened();
  const upload = (samples = QUESTIONS) => {
    page.host.send = () => Promise.resolve(Response.json(listing(samples)));
    return openQuestions(page.session, new File([""], "mine.csv"));
  };
  const table = () => tableOf(page.store.state) ?? assert.fail("no table");
  return { ...page, upload, table };
}

export const inputsOf = ({ request }: Asked) => (request as unknown as { inputs: Input[] }).inputs;
