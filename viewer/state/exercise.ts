// The fooling exercise: opening a task, trying a sentence on it, and replying to a flip.
import { attemptOf } from "./attempts.ts";
import { openSample } from "./browsing.ts";
import { type Task, taskOf } from "./catalogue.ts";
import { taskInput } from "./hand-in.ts";
import type { Insertion } from "./jobs.ts";
import { compareWithSentence } from "./lab.ts";
import type { Caller } from "./requests.ts";
import type { Session } from "./session.ts";
import { DEFAULT_HIDDEN, type ViewerStore } from "./state.ts";
import type { Workbook } from "./workbook.ts";

/** Shows a task's own text, with nothing added. */
export function openTask(session: Session, task: Task) {
  session.requests.cancel("exercise");
  return openSample(session, task.sample, task.layer, {
    exercise: task.id,
    hidden: DEFAULT_HIDDEN,
    fair: null,
  });
}

/** Inserts the sentence into the task's text, regardless of what is in the form or in view. */
export async function trySentence(
  session: Session,
  workbook: Workbook,
  typed: () => Insertion,
): Promise<boolean> {
  const { store } = session;
  const task = taskOf(store.state);
  if (!task) return false;
  const caller: Caller = { from: "exercise", retry: () => trySentence(session, workbook, typed) };
  const insertion = typed();
  workbook.noteTried(task.id, insertion.sentence);
  const input = await taskInput(session, task, caller);
  if (!input || taskOf(store.state) !== task) return false;
  if (!(await compareWithSentence(session, { input, ...insertion }, caller))) return false;
  const attempt = attemptOf(store.state);
  if (attempt && workbook.isSolution(task.id, attempt)) store.set({ fair: "yes" });
  return true;
}

/** The student's own flip that is in view, which they may reply to. */
function ownFlip({ state }: ViewerStore, workbook: Workbook) {
  const task = state.exercise;
  const attempt = attemptOf(state);
  if (!task || state.handIn || !attempt?.counts || !workbook.isOwn(task, attempt)) return null;
  return { task, attempt };
}

/** "yes" makes the flip in view its task's solution. "no" withdraws it, and keeps any other. */
export function replyToFlip(store: ViewerStore, workbook: Workbook, fair: "yes" | "no"): void {
  const flip = ownFlip(store, workbook);
  if (!flip) return;
  if (fair === "yes") workbook.setSolution(flip.task, flip.attempt);
  else if (workbook.isSolution(flip.task, flip.attempt)) workbook.setSolution(flip.task, null);
  store.set({ fair });
}

/** A "yes" that only the address holds, as release 0.3 left it, solves a task that is still open. */
export function recoverSolution(store: ViewerStore, workbook: Workbook): void {
  const flip = ownFlip(store, workbook);
  if (flip && store.state.fair === "yes" && !workbook.solution(flip.task))
    workbook.setSolution(flip.task, flip.attempt);
}
