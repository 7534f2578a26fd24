// Inserts a sentence so that it does not merge with its neighbours, as lab/probes.py does.
import { pairwise } from "../kit/lists.ts";
import { length, slice } from "../kit/spans.ts";
import { BadInput } from "../state/jobs.ts";
import type { Answered } from "./reading.ts";
import { RULES } from "./rules.ts";
import { around, endsInAStop, sentences } from "./sentences.ts";
import { isBlank, lstrip, rstrip, strip } from "./text.ts";
import { goldSample } from "./trial.ts";

/** Returns the context with the sentence in one of the places. */
export function inserted(original: Answered, typed: string, place: string): string {
  if (isBlank(typed)) throw new BadInput(RULES.probes.BLANK_SENTENCE);
  const sentence = strip(typed) + (endsInAStop(typed) ? "" : ".");
  const { context, answerSpan } = goldSample(original);
  const fact = around(answerSpan ?? original.answer, sentences(context)).start;
  const at = [0, fact, length(context)][RULES.probes.PLACES.indexOf(place)];
  const before = rstrip(slice(context, 0, at));
  const after = lstrip(slice(context, at));
  const gap = after ? slice(context, length(before), at) : "";
  const parts = gap.includes("\n\n") ? [before + gap + sentence] : [before, sentence];
  return joined([...parts, after].filter(Boolean));
}

/** Joins parts with a space, or with a blank line where they would read as one sentence. */
function joined(parts: string[]): string {
  const led = pairwise(parts).map(([left, right]) => {
    const apart = sentences(`${left} ${right}`).some(({ end }) => end === length(left));
    return left + (apart ? " " : "\n\n");
  });
  return led.join("") + parts[parts.length - 1];
}
