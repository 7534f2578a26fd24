// An Input is what the live app needs to make a result again. core/inputs.py reads it.
import type { Analysis, Input, Span } from "../generated/format.ts";
import { modelInfo } from "./catalogue.ts";
import type { ResultFile } from "./scene.ts";

type Text = Pick<Input, "question" | "context" | "answer">;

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

export function isUnanswerable({ unanswerable, known_answer: known, verdict }: Analysis): boolean {
  return unanswerable || (known === null && verdict !== null); // as the first release said it
}

export function abstainedRightly(analysis: Analysis): boolean {
  return isUnanswerable(analysis) && analysis.verdict === "right";
}

function otherAnswers({
  also_accepted: also,
  known_answer: known,
  answer,
  verdict,
}: Analysis): string[] {
  // The first release stored one known answer. A right prediction must be another accepted one.
  const implied = verdict === "right" && known && answer && answer.text !== known;
  return !also.length && implied ? [answer.text] : also;
}

export function inputOf(result: ResultFile): Input {
  if (result.task === "comparison") {
    return {
      ...against(inputOf(result.before), inputOf(result.after)),
      cause: Boolean(result.cause ?? result.patching),
    };
  }
  const { task, question, context, model, projection, facts, known_span: known } = result;
  const input: Input = {
    question: task === "qa" ? question : null,
    context,
    answer: result.known_answer ?? "",
    model,
  };
  if (projection !== "pca") input.projection = projection;
  if (result.answer && modelInfo(model).text === null) input.abstains = result.no_answer !== null;
  const pairs = (spans: Span[]) => spans.map(({ start, end }): [number, number] => [start, end]);
  const [also, unanswerable] = [otherAnswers(result), isUnanswerable(result)];
  if (known || facts.length || also.length || unanswerable) {
    input.marks = { answer: pairs(known ? [known] : []), facts: pairs(facts), also, unanswerable };
  }
  return input;
}

/** Returns the analysis to put in the form: the result, or a comparison's original side. */
export function subjectOf(result: ResultFile): Analysis {
  if (result.task !== "comparison") return result;
  return result.before.answer ? result.before : result.after;
}

export function sameText(
  a: Text,
  b: Text,
  fields: readonly (keyof Text)[] = ["question", "context", "answer"],
): boolean {
  return fields.every((name) => (a[name] ?? "").trim() === (b[name] ?? "").trim());
}

/** Whether the contexts share at least half of the shorter one's word bigrams. */
export function isEdit(a: Pick<Input, "context">, b: Pick<Input, "context">): boolean {
  const [first, second] = [a, b].map(({ context }) => {
    const words = context.toLowerCase().match(/[\p{L}\p{N}]{1,20}/gu) ?? [];
    return new Set(words.map((word, n) => `${words[n - 1] ?? ""} ${word}`));
  });
  const shared = [...first].filter((pair) => second.has(pair)).length;
  return shared > 0 && 2 * shared >= Math.min(first.size, second.size);
}
