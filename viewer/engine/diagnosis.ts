// Plain facts about an answer: how it misses, or since when it has led. See pipeline/diagnosis.py.
import type { Diagnosis } from "../generated/format.ts";
import { type Finding, misses } from "./misses.ts";
import type { Answered } from "./reading.ts";
import { fill, RULES } from "./rules.ts";
import { type Sample, verdictOf } from "./sample.ts";

const { SAID } = RULES.diagnosis;

/** `gold` is the analysis's sample, with its answer located. */
export function diagnose(analysis: Answered, gold: Sample): Diagnosis[] {
  const { verdict, settled, abstained } = analysis;
  const depth = analysis.layers.length - 1;
  if (verdict === "wrong" || verdict === "partly")
    return ofMiss(analysis, gold).map((finding) => ({ ...finding, layer: depth }));
  if (settled === null || settled === depth) return [];
  const text = fill(abstained ? SAID.settled_on_none : SAID.settled, { layer: settled });
  return [{ kind: "settled", text, layer: settled }];
}

function ofMiss({ answer, abstained, verdict, window }: Answered, gold: Sample): Finding[] {
  if (abstained) {
    const hadIt = verdictOf(gold, answer, null) === "right";
    return [{ kind: "abstained", text: hadIt ? SAID.abstained_on_the_truth : SAID.abstained }];
  }
  if (gold.unanswerable) return [{ kind: "answered", text: SAID.answered }];
  return misses(gold, answer, verdict, window);
}
