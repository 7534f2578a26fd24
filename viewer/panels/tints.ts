// Tints a text's words: by what the selected token takes from them, or by their probability of
// starting and ending the answer.
import { sum } from "../kit/lists.ts";
import { BOUNDARIES, boundaryProbabilities } from "../state/boundaries.ts";
import { focusOf } from "../state/focus.ts";
import { type Inspecting, tiesOf, workingsOf } from "../state/inspection.ts";
import { INSPECTION_KEYS } from "../state/inspection-state.ts";
import { pieceText } from "../state/inspection-wording.ts";
import { wantedToken } from "../state/lessons.ts";
import type { Word } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";

type Elements = Map<Word | undefined, HTMLElement>;
/** The values of CSS variables, without their prefix. The style sheet turns them into tints. */
type Tint = Record<string, number>;

/** A word with a smaller probability gets no bar. */
const FAINTEST = 0.01;

/** A word is tinted as its strongest piece, which comes first. */
function sourceTints(state: Inspecting): Map<Word, Tint> {
  const { scene, selected } = state;
  const tints = new Map<Word, Tint>();
  for (const { token, strength } of tiesOf(state)) {
    const { word } = scene.tokens[token];
    const isOwn = selected !== null && word === scene.tokens[selected].word;
    if (!isOwn && !tints.has(word)) tints.set(word, { source: strength });
  }
  return tints;
}

/** A word's probabilities are those of its pieces together. */
function boundaryTints(state: Inspecting): Map<Word, Tint> {
  const probabilities = boundaryProbabilities(state);
  const tints = new Map<Word, Tint>();
  if (!probabilities) return tints;
  for (const word of state.scene.words) {
    const [start, end] = BOUNDARIES.map((boundary) =>
      sum(word.tokens.map((token) => probabilities[boundary][token])),
    );
    if (Math.max(start, end) >= FAINTEST) tints.set(word, { starts: start, ends: end });
  }
  return tints;
}

/** The words that the selected token may not draw on, in a model that reads left to right. */
function unseenWords(state: Inspecting): Word[] {
  const { scene, selected } = state;
  if (selected === null || !workingsOf(state)?.causal) return [];
  return scene.words.filter(({ tokens }) => tokens[0] > selected);
}

/** Call this after adding the watcher that rebuilds `elements`, so that it runs later. */
export function tintWords(store: ViewerStore, text: HTMLElement, elements: Elements): void {
  let undo: (() => void)[] = [];

  function flag(element: HTMLElement | undefined, name: string, value = "") {
    element?.setAttribute(`data-${name}`, value);
    undo.push(() => element?.removeAttribute(`data-${name}`));
  }
  function tint(element: HTMLElement | undefined, values: Tint) {
    for (const [name, value] of Object.entries(values)) {
      flag(element, name);
      element?.style.setProperty(`--vb-${name}`, value.toFixed(3));
    }
  }

  /** The token for "no answer" is not in the text, so the style sheet puts it in front. */
  function tintNoAnswer(state: Inspecting) {
    const probabilities = boundaryProbabilities(state);
    const token = probabilities?.noAnswer ?? null;
    if (!probabilities || token === null || !text.matches(".vb-context")) return;
    flag(text, "no-answer", `${pieceText(state.scene, token)} no answer`);
    text.style.setProperty("--vb-starts", probabilities.start[token].toFixed(3));
    text.style.setProperty("--vb-ends", probabilities.end[token].toFixed(3));
  }

  store.watch(["scene", "layer", "panel", "lesson", ...INSPECTION_KEYS], ({ scene, selected }) => {
    for (const step of undo) step();
    undo = [];
    if (!scene) return;
    const state = { ...store.state, scene };
    const { view } = focusOf(state);
    if (selected !== null) flag(elements.get(scene.tokens[selected]?.word), "selected");
    const wanted = wantedToken(state);
    if (wanted !== null) flag(elements.get(scene.tokens[wanted].word), "wanted");
    if (!view || view === "neighbours") return;

    flag(text, "tinted", view);
    const tints = view === "scores" ? boundaryTints(state) : sourceTints(state);
    for (const [word, values] of tints) tint(elements.get(word), values);
    for (const word of unseenWords(state)) flag(elements.get(word), "unseen");
    if (view === "scores") tintNoAnswer(state);
  });
}
