// The draft: the text, known answer and model that are in the form.
import type { Input, Marks } from "../generated/format.ts";
import { modelInfo } from "./catalogue.ts";
import { against, sameText, withModel } from "./inputs.ts";
import type { Draft, State, ViewerStore } from "./state.ts";

const MOST_ASIDE = 20;
const BLANK = { question: "", context: "", answer: "" };
const TEXT = ["question", "context"] as const;

export type Editing = Pick<State, "draft" | "basis" | "original" | "aside">;

/** Changes the draft. Editing the text marks an old answer unconfirmed; typing one confirms it. */
export function edit(store: ViewerStore, changes: Partial<Draft>): void {
  const { draft, basis, original, scene } = store.state;
  const next = { ...withModel(draft, changes.model ?? draft.model), ...changes };
  const earlier = [basis?.answer, original?.answer, scene?.analysis.known_answer];
  if (changes.answer !== undefined) delete next.unconfirmed;
  else if (!sameText(next, draft, TEXT) && draft.answer && earlier.includes(draft.answer.trim()))
    next.unconfirmed = true;
  store.set({ draft: next });
}

/** Whether the known answer was given for another text than the form holds. */
export function awaitsConfirming({ draft, basis, original }: Editing): boolean {
  return !!draft.unconfirmed && ![basis, original].some((input) => input && sameText(input, draft));
}

/** A blank question means one text, unless the model is known to answer questions. */
export function readsOneText({ model, question }: Draft): boolean {
  return modelInfo(model).text !== false && !question.trim();
}

/** A data set's spans need its unchanged text. Its other answers need only the same question. */
function marksFor({ draft, basis, original }: Editing): Marks | undefined {
  const known = [basis, original].filter((input) => input !== null);
  const whole = known.find((input) => sameText(input, draft) && input.context === draft.context);
  if (whole) return whole.marks ?? undefined;
  const also = known.find((input) => sameText(input, draft, ["question", "answer"]))?.marks?.also;
  return also?.length ? { also } : undefined;
}

export function currentInput(state: Editing): Input {
  const { question, context, answer, model, abstains } = state.draft;
  if (readsOneText(state.draft)) return { question: null, context, answer: "", model };
  if (awaitsConfirming(state)) return { question, context, answer: "", model, abstains };
  return { question, context, answer, model, abstains, marks: marksFor(state) };
}

/** Whether the form holds typed text that has not been analysed. */
export function isUnsaved({ draft, basis }: Pick<Editing, "draft" | "basis">): boolean {
  const fields = draft.unconfirmed ? TEXT : undefined;
  return !sameText(draft, basis ?? BLANK, fields) && !sameText(draft, BLANK);
}

export function putAside(aside: Draft[], draft: Draft): Draft[] {
  return [...aside.filter((other) => !sameText(other, draft)), draft].slice(-MOST_ASIDE);
}

/** Fills the form with `input`. Any unsaved text is kept in `aside`. */
export function filledWith(state: Editing, input: Input, original?: Input): Editing {
  const { question, context, answer, model, abstains, marks } = input;
  const draft = { question: question ?? "", context, answer, model, abstains };
  const basis = { question, context, answer, model, abstains, marks };
  const lost = isUnsaved(state) && !sameText(state.draft, draft);
  return {
    draft,
    basis,
    original: original ?? basis,
    aside: lost ? putAside(state.aside, state.draft) : state.aside,
  };
}

export function restoreAside(state: Editing): Pick<Editing, "draft" | "aside"> {
  const rest = state.aside.slice(0, -1);
  const draft = state.aside.at(-1) ?? state.draft;
  return { draft, aside: isUnsaved(state) ? [state.draft, ...rest] : rest };
}

/** Compares the draft with the original in text, or else in model. Null if neither differs. */
export function comparisonWithOriginal(state: Editing): Input | null {
  const [before, after] = [state.original, currentInput(state)];
  if (!before) return null;
  const { model, abstains } = after;
  if (!sameText(before, after, TEXT)) {
    return against({ ...before, model, abstains }, after);
  }
  return before.model === model
    ? null
    : against({ ...after, model: before.model, abstains: before.abstains }, after);
}
