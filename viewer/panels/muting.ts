// Lists the muted words and their effect on the answer, with buttons to unmute them.
import { button } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { bringIntoView } from "../kit/viewport.ts";
import { shorten } from "../kit/wording.ts";
import { canMute, mute, mutingText, toggleMute, wantedPlaces } from "../state/muting.ts";
import { quotedWord, whichWord } from "../state/occurrences.ts";
import { pinOf } from "../state/pins.ts";
import { mutedWords, type Scene, type Word } from "../state/scene.ts";
import type { Session } from "../state/session.ts";
import { shownWhy, WHY_KEYS } from "../state/why.ts";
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
  store.watch(["scene", "catalogue", "status", key], (state) => {
    element.hidden = !canMute(state) || !place();
    const label = wantedPlaces(state).includes(place() ?? "") ? "Unmute" : "Mute";
    if (element.textContent !== label) element.textContent = label;
  });
  return element;
}

/** A muted word, which a click unmutes if this host can run the model. */
function chip(session: Session, scene: Scene, word: Word): HTMLElement {
  const which = whichWord(scene, word);
  const text = [
    h("s", { dir: "auto" }, shorten(word.text, 24)),
    which && h("small", {}, ` ${which}`),
  ];
  if (!canMute(session.store.state)) return h("span", {}, text);
  const attributes = {
    type: "button",
    "aria-label": `Unmute ${quotedWord(scene, word)}`,
    onclick: () => toggleMute(session, pinOf(word) ?? ""),
  };
  return h("button.pill", attributes, text, " ×");
}

/** Keeps `line` filled with the muted words and what muting them did. */
function describeMuting(session: Session, line: HTMLElement): void {
  const { store } = session;
  store.watch([...WHY_KEYS, "catalogue"], (state) => {
    const { scene } = state;
    const said = scene && !scene.sides && mutingText(scene, shownWhy(state));
    line.hidden = !said;
    if (!said) return;
    fill(
      line,
      h(
        ".pills",
        {},
        h("b", {}, "Muted"),
        mutedWords(scene).map((word) => chip(session, scene, word)),
        canMute(state) && button("Undo all", () => mute(session, []), "link"),
      ),
      h("p", {}, said),
    );
  });
}

/** The muted words and what muting them did, with the progress or the refusal of a request. */
export function mutedLine(session: Session): HTMLElement {
  const line = h(".muted", { "aria-live": "polite" });
  describeMuting(session, line);
  session.store.watch(["source"], () => session.requests.cancel("mute"));
  return h("div", {}, line, status(session.store, "mute"));
}

/** The same again for a phone, where the cards that mute are a screen below the answer. */
export function mutedEcho(session: Session): HTMLElement {
  const { store } = session;
  const line = h(".muted-echo");
  const element = h(".near-cards", {}, line, status(store, "mute"));
  describeMuting(session, line);
  store.watch(["panel", "selected"], ({ panel, selected }) => {
    element.hidden = panel !== "why" && selected === null;
  });
  store.watch(["scene"], ({ scene }) => {
    const isDisplayed = line.offsetParent !== null;
    if (scene?.analysis.muting && isDisplayed) bringIntoView(line, "nearest");
  });
  return element;
}
