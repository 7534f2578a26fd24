// The user's pins. A pin names a word by where it starts: "q4" in the question, "c120" in the
// context. So it outlasts another projection or model, which change the tokens but not the text.
import { canSelect } from "./inspection.ts";
import type { Scene, Word } from "./scene.ts";
import type { ViewerStore } from "./state.ts";
import { explainable } from "./why.ts";

export const MOST_PINS = 12;

/** Returns a word's id, or null if it is not in the text, as with a special token. */
export function pinOf({ side, start, end }: Word): string | null {
  return side === "special" || start === end ? null : `${side[0]}${start}`;
}

/** Returns the words in pin order. A comparison's pins refer to its second side's text. */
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

/** Pins or unpins a token's word. Past `MOST_PINS`, the oldest pin goes. */
export function togglePin(store: ViewerStore, token: number | null): void {
  const { scene, pins } = store.state;
  const pin = scene && token !== null && pinAt(scene, token);
  if (!pin) return;
  const others = pins.filter((other) => other !== pin);
  store.set({ pins: pins.includes(pin) ? others : [...others, pin].slice(-MOST_PINS) });
}

/**
 * Handles a click or Enter on a token. It pins with Shift or in a comparison of answers, marks the
 * word while the attribution panel is open, and otherwise selects the token.
 */
export function activateToken(
  store: ViewerStore,
  token: number | null,
  { shiftKey }: { shiftKey: boolean },
): void {
  const { scene, panel } = store.state;
  if (shiftKey || (scene && !canSelect(scene))) togglePin(store, token);
  else if (panel !== "why" || !explainable(store.state)) store.set({ selected: token });
  else if (scene && token !== null) store.set({ marked: [scene.tokens[token].word] });
}
