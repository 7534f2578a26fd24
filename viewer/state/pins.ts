// The reader's pins. A pin names a word by where it starts: "q4" in the question, "c120" in the
// context. So it outlasts another projection or model, which change the tokens but not the text.
import type { Scene, Word } from "./scene.ts";
import type { ViewerStore } from "./state.ts";
import { explainable } from "./why.ts";

export const MOST_PINS = 12;

/** Null for what is no word of the text, such as a special token. */
export function pinOf({ side, start, end }: Word): string | null {
  return side === "special" || start === end ? null : `${side[0]}${start}`;
}

/** In the order of pinning. A comparison's pins name words of its second side, and their twins. */
export function pinnedWords(scene: Scene, pins: string[]): Word[] {
  const second = scene.sides?.[1] ?? scene;
  const words = pins.flatMap((pin) => second.words.find((word) => pinOf(word) === pin) ?? []);
  const { result, tokens } = scene;
  if (result.task !== "comparison" || tokens === second.tokens) return words;
  return words.flatMap((word) => {
    const twin = result.twins.find(([, later]) => word.tokens.includes(later));
    return twin ? tokens[twin[0]].word : [];
  });
}

/** The pin of a token's word. On a comparison's first side, that of its twin. */
export function pinAt({ sides, tokens, result }: Scene, index: number): string | null {
  const second = sides?.[1].tokens ?? tokens;
  if (result.task !== "comparison" || tokens === second) return pinOf(tokens[index].word);
  const twin = result.twins.find(([earlier]) => earlier === index);
  return twin ? pinOf(second[twin[1]].word) : null;
}

/** One pin too many drops the oldest. */
export function togglePin(store: ViewerStore, token: number | null): void {
  const { scene, pins } = store.state;
  const pin = scene && token !== null && pinAt(scene, token);
  if (!pin) return;
  const others = pins.filter((other) => other !== pin);
  store.set({ pins: pins.includes(pin) ? others : [...others, pin].slice(-MOST_PINS) });
}

/**
 * A click, a tap or Enter selects a token. With Shift it pins, as it does in a comparison. While an
 * explanation is open, it offers the word there instead of opening another panel.
 */
export function choose(
  store: ViewerStore,
  token: number | null,
  { shiftKey }: { shiftKey: boolean },
): void {
  const { scene, panel } = store.state;
  if (shiftKey || scene?.sides) togglePin(store, token);
  else if (panel !== "why" || !explainable(store.state)) store.set({ selected: token });
  else if (scene && token !== null) store.set({ marked: [scene.tokens[token].word] });
}
