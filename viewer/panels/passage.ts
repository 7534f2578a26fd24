// The question and the context, coloured like the plot and linked to it both ways.
import { aria, arrowStep, type Child, fill, h, tabbedInto } from "../kit/dom.ts";
import { overlaps } from "../kit/spans.ts";
import { activateToken, pinnedWords } from "../state/pins.ts";
import { cut, type Scene, sentenceRanks, type Side, type Word } from "../state/scene.ts";
import type { State, ViewerStore } from "../state/state.ts";
import { extendSelection, followSelection, markEvidence, markInterventions } from "./highlights.ts";
import { tintWords } from "./tints.ts";

function tokenAt({ target }: Event): number | null {
  const token = target instanceof HTMLElement ? target.dataset.token : undefined;
  return token === undefined ? null : Number(token);
}

function pointedWord({ scene, pointed }: State): Word | undefined {
  return pointed === null ? undefined : scene?.tokens[pointed]?.word;
}

const KEYS =
  "Left and right arrows move between its words, Enter selects one, and Shift with Enter pins it.";

/** What a side is called. Of two texts without a question, the first has the question's side. */
function sideName({ analysis: { task, question } }: Scene, side: Side): string {
  if (task === "qa") return side;
  if (!question) return "text";
  return side === "question" ? "first text" : "second text";
}

/** One side's text, whose words can be pointed at, selected and pinned. */
export function linkedText(store: ViewerStore, side: Side): HTMLElement {
  const element = h(`.text.${side}`, { tabindex: 0, dir: "auto", role: "group" });
  const elements = new Map<Word | undefined, HTMLElement>();
  let hovering = false;

  function select(token: number | null, event: MouseEvent | KeyboardEvent) {
    if (token !== null) activateToken(store, token, event);
  }
  element.addEventListener("mousedown", (event) => {
    if (event.shiftKey) event.preventDefault(); // it would extend a selection
  });
  element.addEventListener("pointerover", (event) => {
    hovering = true;
    store.set({ pointed: tokenAt(event) });
    hovering = false;
  });
  element.addEventListener("pointerleave", () => store.set({ pointed: null }));
  element.addEventListener("blur", () => store.set({ pointed: null }));
  element.addEventListener("click", (event) => {
    if (getSelection()?.isCollapsed) select(tokenAt(event), event);
  });
  const byKeyboard = tabbedInto(element);
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter") select(store.state.pointed, event);
    const step = arrowStep(event);
    if (!step || !(byKeyboard() || event.shiftKey)) return;
    event.preventDefault();
    const words = [...elements.keys()];
    const at = words.indexOf(pointedWord(store.state));
    const next = words[at + step];
    const items = [...elements.values()];
    if (!event.shiftKey) getSelection()?.removeAllRanges();
    else if (next) extendSelection(items[Math.max(0, at)], items[at + step], items);
    if (next) store.set({ pointed: next.tokens[0] });
  });

  function reveal({ offsetTop: top, offsetHeight: height }: HTMLElement) {
    if (top < element.scrollTop || top + height > element.scrollTop + element.clientHeight) {
      element.scrollTop = top - element.clientHeight / 2;
    }
  }

  store.watch(["scene"], ({ scene }) => {
    if (!scene) return;
    element.hidden = !scene.letters[side].length;
    aria(element, "label", `The ${sideName(scene, side)}. ${KEYS}`);
    elements.clear();
    fill(element, runs(scene, side, elements));
    const answer = element.querySelector<HTMLElement>('[data-style="answer"]');
    requestAnimationFrame(() => {
      element.scrollTop = 0;
      if (answer) reveal(answer);
    });
  });
  // A card that opens above the text takes room from it, so the word in question is scrolled to.
  store.watch(["selected", "panel"], ({ scene, selected, panel }) => {
    const answer = panel === "scores" ? scene?.tokens.find(({ role }) => role === "answer") : null;
    const token = selected === null ? answer : scene?.tokens[selected];
    const item = token && elements.get(token.word);
    if (item) requestAnimationFrame(() => reveal(item));
  });
  markInterventions(store, element, elements);
  if (side === "context") followSelection(store, elements);
  if (side === "context") markRanks(store, elements);
  store.watch(["scene", "pins"], ({ scene, pins }) => {
    const pinned = new Set<Word | undefined>(scene && pinnedWords(scene, pins));
    for (const [word, item] of elements) item.toggleAttribute("data-pinned", pinned.has(word));
  });
  markEvidence(store, elements);
  tintWords(store, element, elements);
  let lit: HTMLElement | undefined;
  store.watch(["pointed"], (state) => {
    lit?.classList.remove("vb-pointed");
    lit = elements.get(pointedWord(state));
    lit?.classList.add("vb-pointed");
    if (lit && !hovering) reveal(lit);
  });
  return element;
}

/** Puts each sentence's rank before its first word, while the Sentences panel is open. */
function markRanks(store: ViewerStore, elements: Map<Word | undefined, HTMLElement>): void {
  let ranked: (HTMLElement | undefined)[] = [];
  store.watch(["scene", "layer", "panel"], ({ scene, layer, panel }) => {
    for (const item of ranked) item?.removeAttribute("data-rank");
    ranked = [];
    if (panel !== "sentences" || !scene || scene.sides) return;
    const { sentences, layers } = scene.analysis;
    const shown = scene.words.filter((word) => elements.has(word));
    ranked = sentences.map((sentence) =>
      elements.get(shown.find((word) => overlaps(word, sentence))),
    );
    for (const [n, rank] of sentenceRanks(layers[layer]).entries()) {
      ranked[n]?.setAttribute("data-rank", String(rank));
    }
  });
}

/** The text as runs of words of one group. Each word's element is added to `elements`. */
function runs(scene: Scene, side: Side, elements: Map<Word | undefined, HTMLElement>): Child {
  const { facts, window: drawn, task } = scene.analysis;
  const between = (start: number, end: number) => {
    const text = cut(scene, side, start, end);
    const outside = side === "context" && (end <= drawn.start || start >= drawn.end);
    return text && outside && task === "qa"
      ? h("span.outside", { title: "This part is not drawn" }, text)
      : text;
  };
  const nodes: Child[] = [];
  const numbered = new Set<number>();
  let position = 0;
  let run: { group: string; element: HTMLElement } | undefined;
  for (const word of scene.words) {
    if (word.side !== side || word.start < position || word.start === word.end) continue;
    const hop = side === "context" ? facts.findIndex((fact) => overlaps(fact, word)) + 1 : 0;
    const opensHop = hop > 0 && facts.length > 1 && !numbered.has(hop);
    numbered.add(hop);
    if (run?.group === word.group && !opensHop) {
      run.element.append(between(position, word.start));
    } else {
      const attributes = {
        style: `--vb-group: var(--vb-${word.style})`,
        "data-style": word.style,
        "data-hop": opensHop ? hop : null,
      };
      run = { group: word.group, element: h("span.run", attributes) };
      nodes.push(between(position, word.start), run.element);
    }
    const item = h(
      word.known ? "span.word.known" : "span.word",
      { "data-token": word.tokens[0], "data-changed": word.changed },
      word.text,
    );
    run.element.append(item);
    elements.set(word, item);
    position = word.end;
  }
  return [nodes, between(position, scene.letters[side].length)];
}
