// What is open of a layer, in the form that links, saved files and the lesson's steps give it.
import { canSelect, type Inspecting, shownHead, shownView } from "./inspection.ts";
import { type Focus, FOCUS_VIEWS, NO_INSPECTION } from "./inspection-state.ts";
import type { Scene } from "./scene.ts";
import type { State } from "./state.ts";

/** The link's parameters that this file reads and writes. */
export const FOCUS_PARAMETERS = ["token", "view", "head"] as const;

function wholeNumber(value: unknown): number | undefined {
  const isText = typeof value === "string" || typeof value === "number";
  return isText && /^\d{1,4}$/.test(String(value)) ? Number(value) : undefined;
}

/** Reads a link's parameters or a saved view. Whatever is malformed is left out. */
export function readFocus(values: Record<string, unknown>): Focus {
  return {
    token: wholeNumber(values.token),
    view: FOCUS_VIEWS.find((view) => view === values.view),
    head: wholeNumber(values.head) || undefined,
  };
}

/** Whether a focus names nothing. */
export function isBlank({ token, view, head }: Focus): boolean {
  return (token ?? view ?? head ?? null) === null;
}

/** What is open now, with only the keys that matter. */
export function focusOf(state: Inspecting & Pick<State, "panel">): Focus {
  const { scene, selected, panel } = state;
  const hasScores = !scene.sides && scene.analysis.answer !== null;
  if (selected === null) return panel === "scores" && hasScores ? { view: "scores" } : {};
  const head = shownHead(state);
  return { token: selected, view: shownView(state), ...(head !== null && { head }) };
}

/** The changes of state that open a focus. A token that the scene lacks is not selected. */
export function focusChanges({ token, view, head }: Focus, scene: Scene): Partial<State> {
  if (view === "scores") return { selected: null, panel: "scores" };
  const exists = typeof token === "number" && token < scene.tokens.length;
  return {
    selected: exists && canSelect(scene) ? token : null,
    tokenView: view ?? (head ? "heads" : NO_INSPECTION.tokenView),
    head: head ?? null,
  };
}
