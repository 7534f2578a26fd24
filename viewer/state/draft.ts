// The draft: the text, known answer and model that are in the form.
import type { Input, Marks } from "../generated/format.ts";
import { modelInfo } from "./catalogue.ts";
import { against, sameText, withModel } from "./inputs.ts";
import type { Draft, State, ViewerStore } from "./state.ts";

const MOST_ASIDE = 20;
const BLANK = { question: "", context: "", answer: "" };
const TEXT = ["question", "context"] as const;

export type Editing = Pick<State, "draft" | "basis" | "original" | "aside">;

/** Whether the draft's known answer, or its "no answer", was given for a text that was analysed. */
function truthWasUsed({ draft, basis, original, scene }: State): boolean {
  if (draft.unanswerable) {
    const earlier = [basis?.marks, original?.marks, scene?.analysis];
    return earlier.some((known) => known?.unanswerable);
  }
  const earlier = [basis?.answer, original?.answer, scene?.analysis.known_answer];
  return draft.answer !== "" && earlier.includes(draft.answer.trim());
}

/** Whether the model may not abstain only because the draft is a row of a file that forbids it. */
function followsFileRule({ draft, tables, tab }: State): boolean {
  if (draft.abstains !== false) return false;
  return modelInfo(draft.model).abstains === true || tables.get(tab)?.listing.may_abstain === false;
}

/**
 * Changes the draft. Editing the text marks an old answer unconfirmed, and typing one confirms it.
 * A known answer and "the text has no answer" replace each other.
 */
export function edit(store: ViewerStore, changes: Partial<Draft>): void {
  const { state } = store;
  const next = { ...withModel(state.draft, changes.model ?? state.draft.model), ...changes };
  const textChanged = !sameText(next, state.draft, TEXT);
  if (changes.unanswerable) next.answer = "";
  else if (changes.answer?.trim()) next.unanswerable = false;

  if (changes.answer !== undefined || changes.unanswerable !== undefined) delete next.unconfirmed;
  else if (textChanged && truthWasUsed(state)) next.unconfirmed = true;

  const leavesFile = textChanged || changes.unanswerable;
  if (leavesFile && followsFileRule(state)) delete next.abstains;
  store.set({ draft: next });
}

function sameTruthAndText(input: Input, draft: Draft): boolean {
  return (
    sameText(input, draft) && Boolean(input.marks?.unanswerable) === Boolean(draft.unanswerable)
  );
}

/** Whether the known answer was given for another text than the form holds. */
export function awaitsConfirming({ draft, basis, original }: Editing): boolean {
  if (!draft.unconfirmed) return false;
  return ![basis, original].some((input) => input && sameTruthAndText(input, draft));
}

/** A blank question means a text or two to read, unless the model is known to answer questions. */
export function readsOneText({ model, question }: Draft): boolean {
  return modelInfo(model).text !== false && !question.trim();
}

/** A data set's spans need its unchanged text. Its other answers need only the same question. */
function marksFor({ draft, basis, original }: Editing): Marks | undefined {
  const known = [basis, original].filter((input) => input !== null);
  const whole = known.find(
    (input) => sameTruthAndText(input, draft) && input.context === draft.context,
  );
  if (whole) return whole.marks ?? undefined;
  if (draft.unanswerable) return { unanswerable: true };
  const also = known.find((input) => sameText(input, draft, ["question", "answer"]))?.marks?.also;
  return also?.length ? { also } : undefined;
}

/** What the form would send now. */
export function currentInput(state: Editing): Input {
  const { question, context, answer, model, abstains } = state.draft;
  if (readsOneText(state.draft)) {
    const pair = state.draft.pair?.trim() ? state.draft.pair : undefined;
    return { question: null, context, pair, answer: "", model };
  }
  if (awaitsConfirming(state)) return { question, context, answer: "", model, abstains };
  return { question, context, answer, model, abstains, marks: marksFor(state) };
}

/** Whether the form holds typed text that has not been analysed. */
export function isUnsaved({ draft, basis }: Pick<Editing, "draft" | "basis">): boolean {
  const fields = draft.unconfirmed ? TEXT : undefined;
  return !sameText(draft, basis ?? BLANK, fields) && !sameText(draft, BLANK);
}

/** Adds a draft to those that are kept aside, as the newest. */
export function putAside(aside: Draft[], draft: Draft): Draft[] {
  return [...aside.filter((other) => !sameText(other, draft)), draft].slice(-MOST_ASIDE);
}

/** Fills the form with `input`. Any unsaved text is kept in `aside`. */
export function filledWith(state: Editing, input: Input, original?: Input): Editing {
  const { question, context, pair, answer, model, abstains, marks } = input;
  const unanswerable = marks?.unanswerable ?? false;
  const texts = { question: question ?? "", context, pair: pair ?? "" };
  const draft = { ...texts, answer, unanswerable, model, abstains };
  const basis = { question, context, pair, answer, model, abstains, marks };
  const lost = isUnsaved(state) && !sameText(state.draft, draft);
  return {
    draft,
    basis,
    original: original ?? basis,
    aside: lost ? putAside(state.aside, state.draft) : state.aside,
  };
}

/** Brings back the newest text that was put aside. Unsaved text in the form takes its place. */
export function restoreAside(state: Editing): Pick<Editing, "draft" | "aside"> {
  const rest = state.aside.slice(0, -1);
  const draft = state.aside.at(-1) ?? state.draft;
  return { draft, aside: isUnsaved(state) ? [state.draft, ...rest] : rest };
}

/** Compares the draft with the original in text, or else in model. Null if neither differs. */
export function comparisonWithOriginal(state: Editing): Input | null {
  const before = state.original;
  const after = currentInput(state);
  if (!before) return null;
  const { model, abstains } = after;
  if (!sameText(before, after, TEXT)) {
    return against({ ...before, model, abstains }, after);
  }
  return before.model === model
    ? null
    : against({ ...after, model: before.model, abstains: before.abstains }, after);
}
