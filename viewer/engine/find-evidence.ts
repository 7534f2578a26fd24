// Each layer's evidence: its marks, and one sentence. As in pipeline/find_evidence.py.
import type { Answer, Evidence, Mark } from "../generated/format.ts";
import { cut, overlaps } from "../kit/spans.ts";
import { isUnseen } from "../state/phases.ts";
import { same } from "./answers.ts";
import { outlierMark } from "./outliers.ts";
import { type PairPhase, Pairs } from "./pairs.ts";
import type { Answered, BestWindow } from "./reading.ts";
import { fill, RULES } from "./rules.ts";
import { keywords, quoted, split, STOP_WORDS } from "./text.ts";

const { PAIRS, ANSWER, ABSTAINED, RIVAL, RIVAL_WORDS } = RULES.find_evidence;

/** For each layer, the evidence for its phase, if that is seen and the picture shows some. */
export function evidence(analysis: Answered, reading: BestWindow): Evidence[][] {
  const pairs = new Pairs(analysis, reading);
  let marks: Mark[] = [];
  return analysis.layers.map(({ phase }, layer) => {
    if (isUnseen(analysis, phase)) {
      marks = [];
      return [];
    }
    if (phase === null || phase === 4) return ofBestSpan(analysis, reading, layer);
    marks = pairs.marks(phase, layer, marks);
    return marks.length > 0 ? [ofPairs(analysis, phase, marks)] : [];
  });
}

function quotedWords({ tokens, question, context }: Answered, mark: Mark): string[] {
  return mark.tokens.map((at) => {
    const { role, word } = tokens[at];
    return quoted(cut(role === "question" ? question : context, word));
  });
}

function ofPairs(analysis: Answered, phase: PairPhase, marks: Mark[]): Evidence {
  let more = "";
  for (const mark of marks.slice(1)) {
    const joint = mark === marks.at(-1) ? ", and" : ",";
    more += `${joint} ${quotedWords(analysis, mark).join(" to ")}`;
  }
  const [one, other] = quotedWords(analysis, marks[0]);
  return { phase, text: fill(PAIRS[phase], { 0: one, 1: other, more }), marks };
}

function ofBestSpan(analysis: Answered, reading: BestWindow, layer: number): Evidence[] {
  const { answer } = analysis;
  const { points, candidates } = analysis.layers[layer];
  const about = ({ text }: Answer, { value }: Mark) => ({
    answer: quoted(text),
    times: value.toFixed(1),
  });
  const mark = outlierMark(reading, answer, layer, points);
  if (!mark) return [];
  const marks = [mark];
  let rival = "";
  for (const candidate of candidates.filter((other) => isARival(other, answer))) {
    const second = outlierMark(reading, candidate, layer, points);
    if (!second) continue;
    marks.push(second);
    rival = fill(RIVAL, about(candidate, second));
    break;
  }
  const text = fill(analysis.abstained ? ABSTAINED : ANSWER, { ...about(answer, mark), rival });
  return [{ phase: 4, text, marks }];
}

/** Whether it is another answer than the best, short enough to name, and more than filler. */
function isARival(candidate: Answer, best: Answer): boolean {
  if (overlaps(candidate, best) || same(candidate.text, best.text)) return false;
  const isShort = split(candidate.text).length <= RIVAL_WORDS;
  return isShort && [...keywords(candidate.text)].some((word) => !STOP_WORDS.has(word));
}
