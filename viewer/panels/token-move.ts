// The selected token's move: a sentence, and the length of each of the picture's arrows.
import { type Child, h, withQuotes } from "../kit/dom.ts";
import { placedMove, type PlacedPart } from "../plot/move.ts";
import { type Inspecting, mainSources } from "../state/inspection.ts";
import { moveSentence, PARTS } from "../state/inspection-wording.ts";
import { canMute, toggleMute } from "../state/muting.ts";
import { pinOf } from "../state/pins.ts";
import type { Session } from "../state/session.ts";
import type { State } from "../state/state.ts";

function partRow({ name, length }: PlacedPart, longest: number): HTMLElement {
  const { label, style, meaning } = PARTS[name];
  const share = Math.round((100 * length) / (longest || 1));
  const bar = { role: "img", "aria-label": `${share}% as long as the longest arrow` };
  return h(
    "li",
    { "data-part": name, style: `--vb-group:var(--vb-${style});--vb-share:${share}%` },
    h("span", {}, h("b", {}, label), " ", h("small", {}, meaning)),
    h("span.length", bar),
  );
}

/** A button that mutes the word that the token draws on most, which tests whether it matters. */
function muteSource(session: Session, state: State & Inspecting): Child {
  const source = mainSources(state).at(0);
  const token = source && state.scene.tokens[source.token];
  const place = token && pinOf(token.word);
  if (!token || !place || !canMute(state)) return null;
  const onclick = () => toggleMute(session, place);
  const attributes = { type: "button", "data-key": "mute", onclick };
  return [" To test a cause, ", h("button.link", attributes, `mute “${token.label}”`), "."];
}

/** The view "Move". It is empty until the workings are loaded. */
export function moveView(session: Session, state: State & Inspecting): Child {
  const move = placedMove(state, state.frame);
  if (!move.length) return null;
  const longest = Math.max(...move.map(({ length }) => length));
  const note =
    state.layer === 0
      ? "The arrows lead from the text's average token to this one."
      : [
          "End to end, the arrows add up to the move. They describe it, but do not prove what caused it.",
          muteSource(session, state),
        ];
  return [
    h("p.story", {}, withQuotes(moveSentence(state, move), "q")),
    h(
      "ul.parts",
      { "aria-label": "The arrows" },
      move.map((part) => partRow(part, longest)),
    ),
    h("p.small", {}, note),
  ];
}
