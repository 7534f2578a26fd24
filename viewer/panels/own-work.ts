// Messages about the user's own files: what cannot be kept, removals that can be undone, and a
// picture that differs from its row.
import { button, iconButton } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { moveFocus } from "../kit/viewport.ts";
import type { Session } from "../state/session.ts";
import type { Message, ViewerStore } from "../state/state.ts";
import { disagreement } from "../state/table-actions.ts";
import { dismissUndo } from "../state/undo.ts";
import { status } from "./messages.ts";

function removals(store: ViewerStore): HTMLElement {
  const element = h(".removed", { role: "status", tabindex: -1 });
  const line = (message: Message) => {
    const { text, action } = message;
    // Each button removes its own line, so the focus is moved off it first.
    const leaving = (run: () => unknown) => () => {
      moveFocus(element);
      return run();
    };
    const dismiss = () => dismissUndo(store, message);
    return h(
      ".message",
      {},
      h("p", {}, text),
      action && button(action.label, leaving(action.run)),
      iconButton("close", "Dismiss", leaving(dismiss)),
    );
  };
  store.watch(["removed"], ({ removed }) => fill(element, removed.map(line)));
  return element;
}

/** The messages, for the place under the tabs. */
export function ownWork({ store }: Session): HTMLElement {
  const differs = h("div", { role: "status" });
  store.watch(["scene", "source", "tab", "tables"], (state) => {
    const text = disagreement(state) ?? "";
    if (text !== differs.textContent) fill(differs, text !== "" && h("p.message", {}, text));
  });
  return h("div", {}, status(store, "storage"), removals(store), differs);
}
