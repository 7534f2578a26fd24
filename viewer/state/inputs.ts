// An Input is what the live app needs to make a result again. core/inputs.py reads it.
import type { Analysis, Input, Marks, Span } from "../generated/format.ts";
import { shared } from "../kit/lists.ts";
import { modelInfo } from "./catalogue.ts";
import type { ResultFile } from "./scene.ts";

type Text = Pick<Input, "question" | "context" | "pair" | "answer">;

/** Builds a comparison's input. An edited side drops its spans, which the server remaps. */
export function against(before: Input, after: Input): Input {
  const { also, unanswerable } = after.marks ?? {};
  const truth = also?.length || unanswerable ? { also, unanswerable } : undefined;
  return { ...after, marks: sameText(before, after) ? before.marks : truth, before };
}

/** Changes the model and clears `abstains`, which applied only to the old one. */
export function withModel<Given extends Pick<Input, "model" | "abstains">>(
  given: Given,
  model: string,
): Given {
  return model === given.model ? given : { ...given, model, abstains: undefined };
}

/** The `abstains` that makes this analysis again, or undefined if the model's own rule does. */
function abstainsOf({ answer, no_answer, model }: Analysis): boolean | undefined {
  if (!answer) return undefined;
  const abstains = no_answer !== null;
  return abstains === modelInfo(model).abstains ? undefined : abstains;
}

/** What is known about an analysis's answer beside its words. Undefined if nothing is. */
function marksOf(analysis: Analysis): Marks | undefined {
  const { known_span: known, facts, also_accepted: also, unanswerable } = analysis;
  if (!known && !facts.length && !also.length && !unanswerable) return undefined;
  const pair = ({ start, end }: Span): [number, number] => [start, end];
  return { answer: known ? [pair(known)] : [], facts: facts.map(pair), also, unanswerable };
}

/** An analysis of two texts keeps the first in the question's place, and an input does not. */
function textsOf({ task, question, context }: Analysis): Omit<Text, "answer"> {
  if (task === "qa") return { question, context };
  return question
    ? { question: null, context: question, pair: context }
    : { question: null, context };
}

/** The input that makes this result again. It leaves out what is default, to keep links short. */
export function inputOf(result: ResultFile): Input {
  if (result.task === "comparison") {
    const input = against(inputOf(result.before), inputOf(result.after));
    return { ...input, trace: result.patching !== null };
  }
  const { model, projection } = result;
  const input: Input = { ...textsOf(result), answer: result.known_answer ?? "", model };
  if (projection !== "pca") input.projection = projection;
  const abstains = abstainsOf(result);
  if (abstains !== undefined) input.abstains = abstains;
  const marks = marksOf(result);
  if (marks) input.marks = marks;
  return input;
}

/** Returns the analysis to put in the form: the result, or a comparison's original side. */
export function subjectOf(result: ResultFile): Analysis {
  if (result.task !== "comparison") return result;
  return result.before.answer ? result.before : result.after;
}

/** Whether these fields read the same, apart from space around them. */
export function sameText(
  a: Text,
  b: Text,
  fields: readonly (keyof Text)[] = ["question", "context", "pair", "answer"],
): boolean {
  return fields.every((name) => (a[name] ?? "").trim() === (b[name] ?? "").trim());
}

function wordPairs(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{1,20}/gu) ?? [];
  return new Set(words.map((word, n) => `${words[n - 1] ?? ""} ${word}`));
}

/** Whether the contexts share at least half of the shorter one's word bigrams. */
export function isEdit(a: Pick<Input, "context">, b: Pick<Input, "context">): boolean {
  const first = wordPairs(a.context);
  const second = wordPairs(b.context);
  const common = shared(first, second).size;
  return common > 0 && 2 * common >= Math.min(first.size, second.size);
}
