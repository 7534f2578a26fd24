// The user says what is true after an edit, and that becomes the second side's known answer.
import type { Comparison } from "../generated/format.ts";
import { ask } from "./analyzing.ts";
import { edit } from "./draft.ts";
import { inputOf, isUnanswerable, sameText } from "./inputs.ts";
import type { Session } from "./session.ts";

export interface OpenQuestion {
  /** The true answer before the edit, or else the model's. Null if the question had none. */
  old: string | null;
  /** Whether the edited text still contains `old`. */
  stands: boolean;
  /** The model's new answer, or "" if it did not change. */
  suggestion: string;
  replied: boolean;
}

/** Returns what to ask the user. Null for two models, or if the verdict needs no reply. */
export function openQuestion(comparison: Comparison): OpenQuestion | null {
  const { before, after, verdict, condition, added, removed } = comparison;
  const edited = before.question !== after.question || before.context !== after.context;
  if (!edited || before.model !== after.model || !before.answer || !after.answer) return null;
  const replied = after.known_answer !== null || isUnanswerable(after);
  const undecided = replied ? verdict === null : verdict === "agree" || verdict === "differ";
  if (condition || (!undecided && (!replied || (added.length && !removed.length)))) return null;
  const old = isUnanswerable(before) ? null : (before.known_answer ?? before.answer.text);
  return {
    old,
    stands: old === null || after.context.toLowerCase().includes(old.toLowerCase()),
    suggestion: after.answer.text === before.answer.text ? "" : after.answer.text,
    replied,
  };
}

/** Compare again, with this as the edited text's true answer. Null says that it has none. */
export function giveTruth(session: Session, truth: string | null): Promise<boolean> {
  const { store } = session;
  const { scene, draft, layer } = store.state;
  if (!scene) return Promise.resolve(false);
  const answer = truth?.trim() ?? "";
  const marks = truth === null ? { unanswerable: true } : undefined;
  const input = { ...inputOf(scene.result), answer, marks, cause: false };
  if (sameText(input, draft, ["question", "context"])) edit(store, { answer });
  return ask(session, input, { from: "reply", retry: () => giveTruth(session, truth) }, layer);
}
