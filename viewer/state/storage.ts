// Keeping typed text over a reload. It stays in this browser tab, and goes when the tab closes.
import { type Editing, isUnsaved, putAside } from "./draft.ts";
import { sameText } from "./inputs.ts";
import type { ViewerStore } from "./state.ts";

const KEY = "visbert-form-1";

/** Restores stored edits if the form has the same sample. Other stored text goes to `aside`. */
export function recalled(now: Editing, stored: Editing): Partial<Editing> {
  const { draft, basis, original } = stored;
  const same = [basis, original].some((input) => input && now.basis && sameText(input, now.basis));
  const aside = [...stored.aside, ...now.aside];
  if (same && !isUnsaved(now))
    return isUnsaved(stored) ? { draft, basis, original, aside } : { original, aside };
  return { aside: isUnsaved(stored) ? putAside(aside, draft) : aside };
}

/** Calls `use` with a storage, which a browser may deny to a frame, or which may be full. */
export function withStorage(
  use: (storage: Storage) => unknown,
  kind: "sessionStorage" | "localStorage" = "sessionStorage",
): void {
  try {
    use(globalThis[kind]);
  } catch (error) {
    console.warn("VisBERT cannot keep anything over a reload.", error);
  }
}

/** Restores the form's text from before a reload, and keeps it from now on. */
export function rememberDraft(store: ViewerStore): void {
  withStorage((storage) => {
    const stored = storage.getItem(KEY);
    if (stored) store.set(recalled(store.state, JSON.parse(stored) as Editing));
  });
  store.watch(["draft", "basis", "original", "aside"], ({ draft, basis, original, aside }) => {
    withStorage((storage) =>
      storage.setItem(KEY, JSON.stringify({ draft, basis, original, aside })),
    );
  });
}
