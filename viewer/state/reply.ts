// The user says what is true after an edit, and that becomes the second side's known answer.
import type { Analysis, Comparison } from "../generated/format.ts";
import { ask } from "./analyzing.ts";
import { answerSpan } from "./answer.ts";
import { edit } from "./draft.ts";
import { inputOf, sameText } from "./inputs.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";

export interface OpenQuestion {
  /** The true answer before the edit, or else the model's. Null for "no answer". */
  old: string | null;
  /** Whether the edited text still contains `old`. */
  stands: boolean;
  /** The model's new answer, or "" if it has none or it did not change. */
  suggestion: string;
  /** Whether the edited text has its truth, from a reply or from an edit of ours. */
  replied: boolean;
}

function truthOf(analysis: Analysis): string | null {
  if (analysis.unanswerable) return null;
  return analysis.known_answer ?? answerSpan(analysis)?.text ?? null;
}

/** Returns what to ask the user about an edit. Null for two models, or for the same text. */
export function openQuestion({ before, after }: Comparison): OpenQuestion | null {
  const edited = before.question !== after.question || before.context !== after.context;
  const answers = before.task === "qa" && before.answer && after.answer;
  if (!edited || !answers || before.model !== after.model) return null;
  const old = truthOf(before);
  const said = answerSpan(after)?.text ?? "";
  return {
    old,
    stands: old === null || after.context.toLowerCase().includes(old.toLowerCase()),
    suggestion: said === answerSpan(before)?.text ? "" : said,
    replied: after.known_answer !== null || after.unanswerable,
  };
}

/** The verdict to show. After "No" there is none, since it rests on the old truth. */
export function standingVerdict(
  { verdict, condition }: Comparison,
  fair: State["fair"],
): Pick<Comparison, "verdict" | "condition"> {
  const assumesNothing = verdict === "agree" || verdict === "differ";
  if (fair === "no" && !assumesNothing) return { verdict: null, condition: null };
  return { verdict, condition };
}

/** Compare again, with this as the edited text's true answer. Null says that it has none. */
export async function giveTruth(session: Session, truth: string | null): Promise<boolean> {
  const { store } = session;
  const { scene, draft, layer } = store.state;
  if (!scene) return false;
  const answer = truth?.trim() ?? "";
  const unanswerable = truth === null;
  const marks = unanswerable ? { unanswerable } : undefined;
  const input = { ...inputOf(scene.result), answer, marks, trace: false };
  if (sameText(input, draft, ["question", "context"])) edit(store, { answer, unanswerable });
  const retry = () => giveTruth(session, truth);
  const shown = await ask(session, input, { from: "reply", retry }, layer);
  if (shown) store.set({ fair: null });
  return shown;
}
