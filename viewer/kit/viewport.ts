// The one place that moves the focus or scrolls to an element; eslint forbids both elsewhere.
//
// Inside another page, as a frame or a <gradio-app>, the viewer takes no focus and scrolls only its
// own boxes, unless the reader is working in it. Even then, an embed never scrolls its host. The
// whole app may, because its form and its picture can be a screen apart.
import { compute } from "compute-scroll-into-view";
import { boundary } from "compute-scroll-into-view/middleware";
import { motionIsReduced } from "./dom.ts";

/** The events by which a reader begins to work in some part of a page. */
const READERS_EVENTS = ["pointerdown", "keydown", "click", "focusin"];

let isGuest = false;
/** The viewer that the reader last acted on, or null if they have turned to something else. */
let inUse: Element | null = null;

/** What holds one whole viewer. A host page may have several <gradio-app> elements. */
function containerOf(target: EventTarget | null): Element | null {
  if (!(target instanceof Element)) return null;
  if (!target.closest(".vb-root")) return null;
  return target.closest("gradio-app") ?? document.body;
}

/** Tells this module that the viewer is inside another page. */
export function respectHost(): void {
  if (isGuest) return;
  isGuest = true;
  const options = { capture: true, passive: true };
  for (const type of READERS_EVENTS)
    addEventListener(type, ({ target }) => (inUse = containerOf(target)), options);
  // Scrolling past a viewer is no use of it, but scrolling the host ends one.
  addEventListener(
    "wheel",
    ({ target }) => {
      if (containerOf(target) !== inUse) inUse = null;
    },
    options,
  );
  addEventListener("blur", () => (inUse = null));
}

function hasReader(element: Element): boolean {
  return !isGuest || (inUse?.contains(element) ?? false);
}

/** Gives an element the focus, and scrolls nothing. */
export function moveFocus(element: HTMLElement | null | undefined, options: object = {}): void {
  if (element && hasReader(element)) element.focus({ ...options, preventScroll: true });
}

/** Gives a field the focus, and selects its text. */
export function selectField(field: HTMLInputElement | HTMLTextAreaElement): void {
  moveFocus(field);
  if (hasReader(field)) field.select();
}

/** Scrolls to an element, smoothly unless motion is reduced. */
export function bringIntoView(element: Element, block: ScrollLogicalPosition): void {
  const behavior = motionIsReduced() ? "auto" : "smooth";
  const root = element.closest(".vb-root");
  const isEmbed = root?.matches(".vb-embed, .vb-file") ?? false;
  if (!isGuest || (hasReader(element) && !isEmbed))
    return element.scrollIntoView({ behavior, block });
  // The browser's own method would go on to scroll every page around this one.
  const middleware = hasReader(element) ? [] : [boundary(root ?? element)];
  for (const { el: box, top } of compute(element, { block, middleware }))
    box.scrollTo({ top, behavior });
}

/** Moves an element, and restores the focus and scroll positions that moving it resets. */
export function moveInto(parent: Element, element: Element): void {
  const focused = document.hasFocus() ? document.activeElement : null;
  const scrolled = [...element.querySelectorAll(".vb-text, .vb-rows")].map((part) => ({
    part,
    top: part.scrollTop,
  }));
  parent.append(element);
  for (const { part, top } of scrolled) part.scrollTop = top;
  if (focused instanceof HTMLElement && element.contains(focused))
    focused.focus({ preventScroll: true });
}
