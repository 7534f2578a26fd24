// The offers to undo a removal. They last until the user dismisses them, or leaves the page.
import type { Message, ViewerStore } from "./state.ts";

/** Withdraws an offer. What was removed is then gone. */
export function dismissUndo(store: ViewerStore, message: Message): void {
  store.set({ removed: store.state.removed.filter((other) => other !== message) });
}

/** Says what was removed, with a button that calls `undo`. */
export function offerUndo(
  store: ViewerStore,
  text: string,
  undo: () => unknown,
  label = "Undo",
): void {
  const run = () => {
    dismissUndo(store, message);
    return undo();
  };
  const message: Message = { text, action: { label, run } };
  store.set({ removed: [...store.state.removed, message] });
}
