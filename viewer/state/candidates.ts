// The rows of the Candidates panel: the spans that lead in a layer, and "No answer".
import type { Answer } from "../generated/format.ts";
import { touches } from "../kit/spans.ts";
import { answerSpan, leaderAt, NO_ANSWER, noAnswerAt, verdictOf } from "./answer.ts";
import { whichSpan } from "./occurrences.ts";
import type { Scene } from "./scene.ts";

export interface CandidateRow {
  text: string;
  /** Which place it is, if another row has the same words. */
  which: string | null;
  /** The length of its bar, from 0 to 1. */
  share: number;
  /** False for a span beside "no answer" that leads: its share would read as a rival's. */
  showsShare: boolean;
  /** Whether this is what the model says in the end. */
  final: boolean;
  /** Whether this is the true answer, which the model missed. */
  missed: boolean;
}

export interface CandidateList {
  title: string;
  rows: CandidateRow[];
  /** The most rows that it has in any layer. */
  mostRows: number;
}

/** Whether two layers' candidates are the same words at the same place. */
export function sameCandidate(a: Answer, b: Answer): boolean {
  return a.text === b.text && a.start === b.start;
}

/** What the model says in the end: its answer, its best guess, or all the names that it tags. */
function finalCandidates({ analysis, depth }: Scene): Answer[] {
  const last = analysis.layers[depth].candidates;
  if (analysis.task === "tagging") return last;
  if (analysis.task !== "qa") return last.slice(0, 1);
  const answer = answerSpan(analysis);
  return answer ? [answer] : [];
}

/** The candidates that lead in a layer: spans, or for another task its words or labels. */
export function leaderList(scene: Scene, layer: number, title: string): CandidateList {
  const { analysis } = scene;
  const final = finalCandidates(scene);
  const known = verdictOf(analysis) === "right" ? undefined : analysis.paths?.known;
  const truth = analysis.known_span && [analysis.known_span];
  const showsShare = !analysis.abstained && leaderAt(analysis, layer)?.span !== null;
  const isTrue = (candidate: Answer) =>
    known?.probabilities[layer] === candidate.probability && touches(candidate, truth);
  const { candidates } = analysis.layers[layer];
  const hasNamesake = (candidate: Answer) =>
    candidates.some((other) => other !== candidate && other.text === candidate.text);
  const row = (candidate: Answer): CandidateRow => ({
    text: candidate.text,
    which: analysis.task === "qa" && hasNamesake(candidate) ? whichSpan(scene, candidate) : null,
    share: candidate.probability,
    showsShare,
    final: final.some((other) => sameCandidate(other, candidate)),
    missed: isTrue(candidate),
  });
  return {
    title,
    rows: candidates.map(row),
    mostRows: Math.max(...analysis.layers.map((each) => each.candidates.length)),
  };
}

/**
 * The lists of a question, with what leads first. There are two if the model can abstain, since the
 * spans share 100% among themselves, and "no answer" is weighed against the best of them.
 */
export function candidateLists(scene: Scene, layer: number): CandidateList[] {
  const { no_answer: inTheEnd, abstained, unanswerable } = scene.analysis;
  const leading = `Leading at layer ${layer}`;
  if (inTheEnd === null) return [leaderList(scene, layer, leading)];
  const here = noAnswerAt(scene.analysis, layer);
  const share = here ?? inTheEnd;
  const noAnswer = (title: string): CandidateList => {
    const missed = unanswerable && !abstained;
    const row = { text: NO_ANSWER, which: null, share, showsShare: true, final: abstained, missed };
    return { title: here === null ? "In the last layer" : title, rows: [row], mostRows: 1 };
  };
  if (share > 0.5) return [noAnswer(leading), leaderList(scene, layer, "If it had to choose")];
  return [
    leaderList(scene, layer, `${leading}, if there is an answer`),
    noAnswer("Or none at all"),
  ];
}
