// The lessons: which steps belong together, what a step opens, and whether its task is done.
import type { Catalogue, LessonStep, StepView } from "./catalogue.ts";
import { focusChanges, focusOf } from "./focus.ts";
import type { Inspecting } from "./inspection.ts";
import type { State, ViewerStore } from "./state.ts";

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

/** Whether the page shows all that a task asks for. Any piece of the right word will do. */
export function isReached(goal: StepView, state: State): boolean {
  const { scene, layer, selected } = state;
  if (!scene) return false;
  const now = focusOf({ ...state, scene });
  const wordOf = (token: number | null) => (token === null ? null : scene.tokens[token]?.word);

  if (typeof goal.layer === "number" && goal.layer !== layer) return false;
  if (typeof goal.token === "number" && wordOf(goal.token) !== wordOf(selected)) return false;
  if (typeof goal.head === "number" && goal.head !== now.head) return false;
  return !goal.view || goal.view === now.view;
}

/** Does a step's task for the student, starting from what the step opens. */
export function showGoal(store: ViewerStore, step: LessonStep): void {
  const { scene } = store.state;
  if (!scene || !step.task) return;
  const { goal } = step.task;
  const opens: StepView = step.opens ?? {};
  const focus = {
    token: goal.token ?? opens.token,
    view: goal.view ?? opens.view,
    head: goal.head ?? opens.head,
  };
  store.set({ ...focusChanges(focus, scene), layer: goal.layer ?? step.layer, playing: false });
}
