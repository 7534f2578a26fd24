// Small parts that the views of a selected token share.
import { type Child, fill, h } from "../kit/dom.ts";
import { percent } from "../kit/wording.ts";
import { pieceText } from "../state/inspection-wording.ts";
import type { Scene } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";
import { pointOnHover } from "./highlights.ts";

/**
 * As `fill`, for content that is rebuilt while it is in use. The focus returns to the control with
 * the same `data-key`, or else goes to `fallback`.
 */
export function refill(element: HTMLElement, fallback: HTMLElement, ...children: Child[]): void {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  fill(element, children);
  if (!focused) return;
  const same = key ? element.querySelector<HTMLElement>(`[data-key="${key}"]`) : null;
  (same ?? fallback).focus({ preventScroll: true });
}

/** A token's text, with its word if it is only a piece of one. */
export function tokenName(scene: Scene, index: number): Child {
  const { word, label } = scene.tokens[index];
  return [
    h("bdi", {}, pieceText(scene, index)),
    word.tokens.length > 1 && h("small", {}, ` in ${label}`),
  ];
}

/** A button that selects a token. `rank` is its place in its list, where the focus stays. */
export function tokenButton(store: ViewerStore, scene: Scene, index: number, rank: number) {
  const attributes = {
    type: "button",
    "data-key": `token-${rank}`,
    onclick: () => store.set({ selected: index, pointed: null }),
    ...pointOnHover(store, index),
  };
  return h("button.tie", attributes, tokenName(scene, index));
}

/** A table's cell with a share, on a bar that fills the cell at `full`. */
export function shareCell(share: number, full: number, look: "arrives" | "weight"): HTMLElement {
  const style = `--vb-share:${(100 * share) / (full || 1)}%`;
  return h("td", {}, h(`span.meter.${look}`, { style }, percent(share)));
}
