// In a comparison of two models on one text: what the selected word draws on in each.
import { iconButton } from "../kit/controls.ts";
import { type Child, h, withQuotes } from "../kit/dom.ts";
import { canSelect, type Inspecting, workingsSupply } from "../state/inspection.ts";
import { INSPECTION_KEYS } from "../state/inspection-state.ts";
import { attentionSentence, reachSentence, tokenTitle } from "../state/inspection-wording.ts";
import { sideNames } from "../state/names.ts";
import { onFirstSide, onSecondSide } from "../state/pair-selection.ts";
import type { ViewerStore } from "../state/state.ts";
import { status } from "./messages.ts";
import { refill } from "./token-parts.ts";

/** Lets a click on the `first` side select the matching token in the main `store`. */
export function relaySelection(first: ViewerStore, store: ViewerStore): void {
  first.watch(["selected"], ({ selected }) => {
    const { scene } = store.state;
    const isEcho = selected === onFirstSide(scene, store.state.selected);
    if (!scene?.pair || isEcho) return;
    store.set({ selected: onSecondSide(scene, selected) });
    first.set({ selected: onFirstSide(scene, store.state.selected) });
  });
}

function sideSummary(name: string, side: Inspecting): Child {
  const { scene, selected } = side;
  if (selected === null) return h("p", {}, h("b", {}, `${name}: `), "It has no such token.");
  const sentences = [reachSentence(side), attentionSentence(side)].filter(Boolean).join(" ");
  const title = h("b", {}, h("bdi", {}, tokenTitle(scene, selected)), ` in ${name}. `);
  return h("p", {}, title, withQuotes(sentences, "q"));
}

/** A sentence for each side, or the invitation to click a word. */
export function pairInspector(store: ViewerStore): HTMLElement {
  const close = iconButton("close", "Close this token", () => store.set({ selected: null }));
  const sides = h(".both", { "aria-live": "polite" });
  const element = h(".pair-inspector", {}, status(store, "workings"), sides, close);
  store.watch(["scene", "layer", ...INSPECTION_KEYS], ({ scene, selected }) => {
    if (!scene?.pair) return;
    const second = { ...store.state, scene };
    element.hidden = !canSelect(scene) || !workingsSupply(second);
    close.hidden = selected === null;
    if (selected === null) {
      const invitation = "Click a word to see which words it draws on in each picture.";
      return refill(sides, close, h("p.small", {}, invitation));
    }
    const first = { ...second, scene: scene.pair.before, selected: onFirstSide(scene, selected) };
    const names = sideNames(scene.pair.comparison);
    refill(sides, close, sideSummary(names[0], first), sideSummary(names[1], second));
  });
  return element;
}
