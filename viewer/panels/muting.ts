// Lists the muted words and their effect on the answer, with buttons to unmute them.
import { button } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { shorten } from "../kit/wording.ts";
import { canMute, mute, mutedPlaces, mutingText, toggleMute } from "../state/muting.ts";
import { pinOf } from "../state/pins.ts";
import { mutedWords, type Word } from "../state/scene.ts";
import type { Session } from "../state/session.ts";
import { status } from "./messages.ts";

/** A button that mutes or unmutes the word from `chosen`, which reads the state's `key`. */
export function muteButton(
  session: Session,
  chosen: () => Word | undefined,
  key: "selected" | "marked",
): HTMLElement {
  const { store } = session;
  const place = () => {
    const word = chosen();
    return word && pinOf(word);
  };
  const element = button("Mute", () => toggleMute(session, place() ?? ""), "pill");
  element.title = "Run the model again, and let no token look at this word";
  store.watch(["scene", "catalogue", key], (state) => {
    element.hidden = !canMute(state) || !place();
    element.textContent = mutedPlaces(state.scene).includes(place() ?? "") ? "Unmute" : "Mute";
  });
  return element;
}

export function mutedLine(session: Session): HTMLElement {
  const { store } = session;
  const line = h(".muted", { "aria-live": "polite" });
  store.watch(["scene", "catalogue"], (state) => {
    const { scene } = state;
    const said = scene && !scene.sides && mutingText(scene);
    line.hidden = !said;
    if (!said) return;
    const undoable = canMute(state);
    const chip = (word: Word) => {
      const text = h("s", { dir: "auto" }, shorten(word.text, 24));
      const onclick = () => toggleMute(session, pinOf(word) ?? "");
      const attributes = { type: "button", onclick, "aria-label": `Unmute “${word.text}”` };
      return undoable ? h("button.pill", attributes, text, " ×") : text;
    };
    fill(
      line,
      h(
        ".pills",
        {},
        h("b", {}, "Muted"),
        mutedWords(scene).map(chip),
        undoable && button("Undo all", () => mute(session, []), "link"),
      ),
      h("p", {}, said),
    );
  });
  store.watch(["source"], () => session.requests.cancel("mute"));
  return h("div", {}, line, status(store, "mute"));
}
