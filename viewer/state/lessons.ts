// The lessons: which steps belong together, what a step opens, and whether its task is done.
import type { Catalogue, LessonStep, StepView } from "./catalogue.ts";
import { focusChanges, focusOf } from "./focus.ts";
import type { Inspecting } from "./inspection.ts";
import { INSPECTION_KEYS } from "./inspection-state.ts";
import { DEFAULT_HIDDEN, type State, type ViewerStore, WHOLE } from "./state.ts";

type Course = LessonStep["course"];

/** The steps of one lesson, in order. */
export function stepsOf({ lesson }: Catalogue, course: Course): LessonStep[] {
  return lesson.filter((step) => step.course === course);
}

/** The step that is being taught, if any. */
export function currentStep({
  catalogue,
  lesson,
}: Pick<State, "catalogue" | "lesson">): LessonStep | undefined {
  return catalogue.lesson.find(({ id }) => id === lesson);
}

/** The token that the student is asked to click, while none is selected. */
export function wantedToken(state: Inspecting & Pick<State, "lesson">): number | null {
  const { scene, selected } = state;
  const token = currentStep(state)?.task?.goal.token ?? null;
  const isFirstSide = scene.sides !== undefined && !scene.pair;
  if (token === null || selected !== null || isFirstSide) return null;
  return token < scene.tokens.length ? token : null;
}

/** All that a task's result speaks of: its goal, and what the step opens where that is silent. */
function goalOf({ task, opens, layer }: LessonStep): StepView & { layer: number } {
  return {
    layer: task?.goal.layer ?? layer,
    token: task?.goal.token ?? opens?.token,
    view: task?.goal.view ?? opens?.view,
    head: task?.goal.head ?? opens?.head,
  };
}

/** Whether the page shows what a task's result describes. Any piece of the right word will do. */
export function isReached(step: LessonStep, state: State): boolean {
  const { scene, layer, selected } = state;
  if (!step.task || !scene || scene.analysis.muting) return false;
  const goal = goalOf(step);
  const now = focusOf({ ...state, scene });
  const wordOf = (token: number | null) => (token === null ? null : scene.tokens[token]?.word);

  if (goal.layer !== layer) return false;
  if (typeof goal.token === "number" && wordOf(goal.token) !== wordOf(selected)) return false;
  if (typeof goal.head === "number" && goal.head !== now.head) return false;
  return !goal.view || goal.view === now.view;
}

/** Does a step's task for the student, starting from what the step opens. */
export function showGoal(store: ViewerStore, step: LessonStep): void {
  const { scene } = store.state;
  if (!scene || !step.task) return;
  const goal = goalOf(step);
  store.set({ ...focusChanges(goal, scene), layer: goal.layer, playing: false });
}

/** The keys that `departure` reads. */
export const DEPARTURE_KEYS = [
  "lesson",
  "scene",
  "layer",
  "hidden",
  "clusters",
  "view",
  "panel",
  ...INSPECTION_KEYS,
] as const;

/** Whether the reader has hidden, recoloured or zoomed away from marks that a step may name. */
function hidesMarks({ hidden, clusters, view }: State): boolean {
  const hidesMore = hidden.some((group) => !DEFAULT_HIDDEN.includes(group));
  const hasMoved = view.zoom !== WHOLE.zoom || view.x !== WHOLE.x || view.y !== WHOLE.y;
  return hidesMore || clusters || hasMoved;
}

/**
 * How the page differs from what a step's words describe, or null if it does not.
 *
 * "muted" is another run of the model, so the words are false. With another "layer" or "view",
 * they are true of something that is out of sight.
 */
export function departure(
  step: LessonStep,
  state: State,
  isDone: boolean,
): { kind: "muted" | "layer" | "view"; layer: number } | null {
  const { scene, selected, panel } = state;
  const layer = isDone ? goalOf(step).layer : step.layer;
  const isAskedToSlide = !isDone && goalOf(step).layer !== step.layer;
  if (scene?.analysis.muting) return { kind: "muted", layer };
  if (state.layer !== layer && !isAskedToSlide) return { kind: "layer", layer };
  // A selected token or one of these panels takes the blue marks off the picture.
  const coversEvidence = selected !== null || panel === "why" || panel === "scores";
  const expectsClicks = Boolean(step.task ?? step.opens);
  const leftResult = isDone && !isReached(step, state);
  if (hidesMarks(state) || leftResult || (coversEvidence && !expectsClicks))
    return { kind: "view", layer };
  return null;
}
