// Zooming and panning by wheel, pinch, double click and keyboard. Plotly handles dragging.
import { h } from "../kit/dom.ts";
import { moveFocus } from "../kit/viewport.ts";
import { type ViewerStore, WHOLE } from "../state/state.ts";
import { between, distance, type Point } from "./geometry.ts";

export const ZOOM_STEP = 1.7;
const PAN_PIXELS = 60;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Where an event happened, in pixels from the element's top left. */
export function offset(element: Element, { clientX, clientY }: MouseEvent | Touch): Point {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** `zoom` magnifies by a factor, around a screen position if it is given one. */
export function listenForGestures(
  frame: HTMLElement,
  store: ViewerStore,
  zoom: (factor: number, anchor?: Point) => void,
): void {
  const hint = h(".hint", { "aria-hidden": true }, "Hold Ctrl or ⌘ and scroll to zoom");
  frame.append(hint);

  // A plain wheel scrolls the page, unless the user has clicked into the plot.
  const wheel = (event: WheelEvent) => {
    if (event.ctrlKey || event.metaKey || frame.matches(":focus-within")) {
      event.preventDefault();
      const amount = Math.min(0.35, Math.abs(event.deltaY) / 100);
      zoom(Math.exp(-Math.sign(event.deltaY) * amount), offset(frame, event));
    } else if (!hint.getAnimations().length) {
      hint.animate({ opacity: [0, 1, 1, 1, 0] }, 1800);
    }
  };
  frame.addEventListener("wheel", wheel, { passive: false });
  frame.addEventListener("pointerdown", () => moveFocus(frame, { focusVisible: false }));
  frame.addEventListener("pointerleave", ({ buttons, pointerType }) => {
    if (!buttons && pointerType === "mouse" && !frame.matches(":focus-visible")) frame.blur();
  });
  frame.addEventListener("click", ({ detail }) => {
    if (detail === 2) store.set({ view: WHOLE });
  });

  let spread = 0;
  const pinch = (event: TouchEvent) => {
    if (event.touches.length !== 2) return;
    event.preventDefault();
    event.stopPropagation();
    const one = offset(frame, event.touches[0]);
    const other = offset(frame, event.touches[1]);
    const now = distance(one, other);
    if (event.type === "touchmove" && spread) zoom(now / spread, between(one, other, 0.5));
    spread = now;
  };
  for (const type of ["touchstart", "touchmove"] as const) {
    frame.addEventListener(type, pinch, { capture: true, passive: false });
  }

  frame.addEventListener("keydown", (event) => {
    const { view } = store.state;
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey) return;
    if (event.shiftKey && arrow) {
      const step = PAN_PIXELS / view.zoom;
      store.set({ view: { ...view, x: view.x + arrow[0] * step, y: view.y + arrow[1] * step } });
    } else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
    else if (event.key === "-") zoom(1 / ZOOM_STEP);
    else if (event.key === "0") store.set({ view: WHOLE });
    else return;
    event.preventDefault();
  });
}
