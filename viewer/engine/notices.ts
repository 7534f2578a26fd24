// The notices that are shown beside an answer. As in pipeline/notices.py.
import { length, slice } from "../kit/spans.ts";
import { type BestWindow, overlongWords } from "./reading.ts";
import { fill, Pattern, RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { strip } from "./text.ts";

const { SAID } = RULES.notices;
const BROKEN = new Pattern(RULES.notices.BROKEN);

/** `whole` is the original sample, and `sample` is that sample cut to fit the model. */
export function notices(whole: Sample, sample: Sample, reading: BestWindow): string[] {
  return [...ofAnswer(sample, reading), ...ofContext(whole, sample, reading)];
}

function ofAnswer(sample: Sample, reading: BestWindow): string[] {
  const found = [];
  const words = reading.abstained ? null : overlongWords(reading);
  if (sample.unanswerable && reading.no_answer === null) found.push(SAID.cannot_abstain);
  else if (words) found.push(fill(SAID.long_span, { words, most: RULES.answers.MAX_ANSWER_WORDS }));
  if (sample.answers.length > 0 && !sample.answerSpan)
    found.push(sample.facts?.length ? SAID.absent : SAID.unmarked);
  return found;
}

function ofContext(whole: Sample, sample: Sample, reading: BestWindow): string[] {
  const found = [];
  const { context } = sample;
  if (BROKEN.test(context)) found.push(SAID.broken);
  if (sample.parts.length < whole.parts.length)
    found.push(sample.drop === "oldest" ? SAID.oldest : SAID.distractors);
  const { start, end } = reading.window.span;
  const undrawn = slice(context, 0, start) + slice(context, end);
  if (reading.windows > 1 && strip(undrawn)) {
    const values = { parts: reading.windows, first: start + 1, last: end, length: length(context) };
    found.push(fill(reading.abstained ? SAID.one_part : SAID.best_part, values));
  }
  return found;
}
