// Keeps the URL in step with the view, including that of the huggingface.co page around a Space. A
// new sample, tab or lesson step adds a history entry; a new layer does not.
import { openLink } from "./browsing.ts";
import { LINKED_KEYS, VIEW_KEYS, viewFragment, viewQuery } from "./links.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";

const HUB = "https://huggingface.co";
const QUIET_MS = 120; // browsers limit how often a page may replace its address
const LINKED = "linked";

/** What one history entry stands for. All of a hand-in's pictures share one. */
function placeOf({ tab, source, linked, lesson, exercise, handIn }: State): string {
  if (linked) return LINKED;
  return handIn?.fragment ?? [tab, source.id, lesson, exercise].join();
}

/** Writes the view into the address from now on. Call it once the first one has been opened. */
export function followAddress(session: Session, { tellParent }: { tellParent: boolean }): void {
  const { store } = session;
  let timer = 0;
  let written: string | null = null;
  let returning = 0;

  function write() {
    const { state } = store;
    if (returning || !(state.scene ?? state.linked)) return;
    const arrived = written === null || (written === LINKED && state.source.fragment !== undefined);
    const moved = !arrived && written !== placeOf(state);
    written = placeOf(state);
    if (state.linked) return;
    const view = viewQuery(state);
    const url = new URL(location.href);
    for (const key of VIEW_KEYS) url.searchParams.delete(key);
    for (const [key, value] of view) url.searchParams.set(key, value);
    url.hash = viewFragment(state);
    if (moved) history.pushState(null, "", url);
    else history.replaceState(history.state, "", url);
    const framedByHub = parent !== window && (location.ancestorOrigins?.[0] ?? HUB) === HUB;
    if (tellParent && framedByHub)
      parent.postMessage({ queryString: String(view), hash: url.hash }, HUB);
  }

  store.watch([...LINKED_KEYS, "linked"], (state) => {
    clearTimeout(timer);
    if (written === placeOf(state)) timer = window.setTimeout(write, QUIET_MS);
    else queueMicrotask(write);
  });
  addEventListener("popstate", () => {
    returning++;
    void openLink(session, new URL(location.href)).finally(() => {
      returning--;
      written = null;
      write();
    });
  });
}
