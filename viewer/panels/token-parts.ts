// Small parts that the views of a selected token share.
import { type Child, fill, h } from "../kit/dom.ts";
import { moveFocus } from "../kit/viewport.ts";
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
  moveFocus(same ?? fallback);
}

/** A token's text, and that it is the selected one, or else the word that it is a piece of. */
function tokenName(scene: Scene, index: number, selected: number | null): Child {
  const { word, label } = scene.tokens[index];
  const whole = word.tokens.length > 1 ? ` in ${label}` : "";
  const remark = index === selected ? " itself" : whole;
  return [h("bdi", {}, pieceText(scene, index)), remark && h("small", {}, remark)];
}

/** A button that selects a token. `rank` is its place in its list, where the focus stays. */
export function tokenButton(store: ViewerStore, scene: Scene, index: number, rank: number) {
  const attributes = {
    type: "button",
    "data-key": `token-${rank}`,
    onclick: () => store.set({ selected: index, pointed: null }),
    ...pointOnHover(store, index),
  };
  return h("button.tie", attributes, tokenName(scene, index, store.state.selected));
}

/** A table's cell with some text, on a bar that fills `share` of it. */
export function meterCell(text: string, share: number, look: "arrives" | "weight"): HTMLElement {
  return h("td", {}, h(`span.meter.${look}`, { style: `--vb-share:${100 * share}%` }, text));
}
