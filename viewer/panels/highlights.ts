// What is highlighted in the text: evidence, an explanation, muted words, the user's selection.
import { overlaps } from "../kit/spans.ts";
import { EVIDENCE_KEYS, shownEvidence } from "../state/marks.ts";
import { mutedWords, type Word } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";
import { explainedSpan, shownWhy, stepsOf, WHY_KEYS } from "../state/why.ts";

type Elements = Map<Word | undefined, HTMLElement>;

/**
 * Marks the muted words and those of an explanation. Call this after adding the watcher that
 * rebuilds `elements`, so that it runs later.
 */
export function markInterventions(store: ViewerStore, text: HTMLElement, elements: Elements): void {
  store.watch([...WHY_KEYS], (state) => {
    const { scene } = state;
    const why = shownWhy(state);
    if (!scene) return;
    for (const word of mutedWords(scene)) elements.get(word)?.setAttribute("data-muted", "");
    if (!why && !text.classList.contains("vb-explaining")) return;
    text.classList.toggle("vb-explaining", why !== null);
    const named = new Set<Word | undefined>(why && stepsOf(scene, why).map(({ word }) => word));
    const span = why && explainedSpan(why);
    for (const [word, item] of elements) {
      const explained = span && word?.side === "context" && overlaps(word, span);
      item.classList.toggle("vb-explained", Boolean(explained));
      item.toggleAttribute("data-why", named.has(word));
    }
  });
}

/** Marks the words of the layer's evidence. */
export function markEvidence(store: ViewerStore, elements: Elements): void {
  let marked: (HTMLElement | undefined)[] = [];
  store.watch(["scene", "layer", ...EVIDENCE_KEYS], (state) => {
    const { scene } = state;
    for (const item of marked) item?.removeAttribute("data-evidence");
    const marks = (scene && shownEvidence({ ...state, scene })?.marks) ?? [];
    marked = marks.flatMap(({ tokens }) =>
      tokens.map((at) => elements.get(scene?.tokens[at].word)),
    );
    for (const item of marked) item?.setAttribute("data-evidence", "");
  });
}

/** Keeps the last selection as `marked`, since a tap on its button may clear the browser's. */
export function followSelection(store: ViewerStore, elements: Elements): void {
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    if (store.state.panel !== "why" || !selection || selection.isCollapsed) return;
    const range = selection.getRangeAt(0);
    // A range that only touches a word's edge holds none of its letters.
    const holdsLetters = ({ firstChild: letters }: HTMLElement) =>
      letters instanceof Text &&
      range.intersectsNode(letters) &&
      !(range.endContainer === letters && range.endOffset === 0) &&
      !(range.startContainer === letters && range.startOffset === letters.length);
    const words = [...elements].flatMap(([word, item]) => (word && holdsLetters(item) ? word : []));
    if (words.length) store.set({ marked: words });
  });
}

/** Shift and an arrow select from word to word, as the mouse does. */
export function extendSelection(from: HTMLElement, to: HTMLElement, all: HTMLElement[]): void {
  const selection = getSelection();
  if (!selection) return;
  const anchor =
    all.find((item) => !selection.isCollapsed && item.contains(selection.anchorNode)) ?? from;
  if (all.indexOf(anchor) <= all.indexOf(to)) selection.setBaseAndExtent(anchor, 0, to, 1);
  else selection.setBaseAndExtent(anchor, 1, to, 0);
}

/** Listeners that highlight a token in the plot and the text while their element is hovered. */
export const pointOnHover = (store: ViewerStore, token: number | null) => ({
  onpointerenter: () => store.set({ pointed: token }),
  onpointerleave: () => store.set({ pointed: null }),
});
