// Notices, the progress of a live request, and the text of a link that has no picture yet.
import { button, iconButton } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { bringIntoView, moveFocus } from "../kit/viewport.ts";
import { openTab } from "../state/browsing.ts";
import { canRun, type Catalogue, offered } from "../state/catalogue.ts";
import { modelName } from "../state/names.ts";
import type { Session } from "../state/session.ts";
import type { Message, Origin, Status, ViewerStore } from "../state/state.ts";

/** Scrolls to the viewer if `shown` resolves to true, which means that a result was drawn. */
export type Reveal = (shown: unknown) => Promise<void>;

/** The `Reveal` for a viewer. It also moves the focus there if that would be lost. */
export function revealing(viewer: HTMLElement): Reveal {
  return async (shown) => {
    if ((await shown) !== true) return;
    const focused = document.activeElement;
    if (focused === document.body || focused?.matches(".vb-status")) moveFocus(viewer);
    bringIntoView(viewer, "start");
  };
}

function actionButton({ action }: Message, reveal?: Reveal) {
  const look = action?.primary ? "button.primary" : "button";
  return action && button(action.label, () => (reveal ? reveal(action.run()) : action.run()), look);
}

/** The message at the top of the page. */
export function notice(store: ViewerStore): HTMLElement {
  const element = h(".notice", { role: "alert" });
  const dismiss = iconButton("close", "Dismiss", () => store.set({ notice: null }));
  store.watch(["notice"], ({ notice: now }) => {
    fill(element, now && h(".message", {}, h("p", {}, now.text), actionButton(now), dismiss));
  });
  return element;
}

/** Shows the status of the requests made `from` one part of the page. */
export function status(store: ViewerStore, from: Origin, reveal?: Reveal): HTMLElement {
  const element = h(".status", { role: "status", tabindex: -1 });
  const text = h("p");
  const bar = h("progress", { "aria-label": "Progress" });
  let shown: Status | undefined;
  store.watch(["status"], ({ status: all }) => {
    const before = shown;
    const now = all[from];
    shown = now;
    if (now === before) return;
    fill(text, now?.text);
    if (typeof now?.done === "number") bar.value = now.done;
    else bar.removeAttribute("value");
    // The Cancel button is not rebuilt on each progress report, or a click on it could be lost.
    if (before?.busy && now?.busy && before.action === now.action) return;
    const focused = element.contains(document.activeElement);
    const action = now && actionButton(now, reveal);
    fill(
      element,
      now && h(now.failed ? ".message.failed" : ".message", {}, now.busy && bar, text, action),
    );
    // A prompt is scrolled into view, unless a link raised it: then it is at the top already.
    const asks = now?.action?.primary && from !== "page";
    if (focused || asks) moveFocus(action ?? element);
    if (asks) bringIntoView(element, "nearest");
  });
  return element;
}

/** Shows a link's text while it has no picture, and why if this host cannot draw one. */
export function linkedInput(session: Session): HTMLElement {
  const element = h(".linked");
  const why = (catalogue: Catalogue) =>
    catalogue.browser
      ? `Drawing this link needs the full app. This site runs one model at a time, and has only ${offered(catalogue).map(modelName).join(" and ")}.`
      : "This link holds typed text. Drawing it needs the live app, and this site has only the gallery.";
  const field = (name: string, text?: string | null) =>
    text && [h("h2.label", {}, name), h("p.text", { dir: "auto" }, text)];
  session.store.watch(["linked"], ({ linked, tab, catalogue }) => {
    fill(
      element,
      linked && [
        !canRun(catalogue, linked) &&
          h(
            ".message",
            {},
            h("p", {}, why(catalogue)),
            button("Browse the gallery", () => openTab(session, tab)),
          ),
        field("Question", linked.question),
        field(linked.question === null ? "Text" : "Context", linked.context),
        field("Second text", linked.pair),
        field("Before the edit", linked.before?.context),
        field("Known answer", linked.marks?.unanswerable ? "The text has none." : linked.answer),
      ],
    );
  });
  return element;
}
