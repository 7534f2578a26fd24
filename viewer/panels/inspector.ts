// The panel for the selected token: its nearest neighbours in the full space, or its attention.
import { button, iconButton } from "../kit/controls.ts";
import { aria, bringIntoView, fill, h } from "../kit/dom.ts";
import { percent } from "../kit/wording.ts";
import { loadAttention, type RelatedToken, relatedTokens } from "../state/attention.ts";
import { pinAt, togglePin } from "../state/pins.ts";
import type { Scene } from "../state/scene.ts";
import type { Session } from "../state/session.ts";
import type { ViewerStore } from "../state/state.ts";
import { pointOnHover } from "./highlights.ts";
import { status } from "./messages.ts";
import { muteButton } from "./muting.ts";

const LISTED = 6;

function tokenButton(store: ViewerStore, scene: Scene, [index, weight]: RelatedToken): HTMLElement {
  const { text, word, label } = scene.tokens[index];
  const onclick = () => store.set({ selected: index, pointed: null });
  return h(
    "button.tie",
    { type: "button", onclick, ...pointOnHover(store, index) },
    h("bdi", {}, text),
    text !== word.text && h("small", {}, ` in ${label}`),
    weight !== null && h("small", {}, ` ${percent(weight)}`),
  );
}

export function inspector(session: Session): HTMLElement {
  const { store } = session;
  const name = h("h3");
  const modes = [false, true].map((attending) =>
    button(attending ? "Attention" : "Neighbours", () => store.set({ attending }), "pill"),
  );
  const choice = h(".pills", {}, modes);
  const heads = h(".heads", { role: "group", "aria-label": "Attention head" });
  const list = h(".ties");
  const about = h("p.small");
  const close = iconButton("close", "Close this token", () => store.set({ selected: null }));
  const pin = button("Pin", () => togglePin(store, store.state.selected), "pill");
  pin.title = "Keep this word marked. Shift and a click on a word does the same.";
  const word = () => store.state.scene?.tokens[store.state.selected ?? -1]?.word;
  const element = h(
    ".detail.inspector",
    {},
    h(".heading", {}, name, muteButton(session, word, "selected"), pin, close),
    choice,
    status(store, "attention"),
    heads,
    list,
    about,
  );

  let cells: HTMLElement[] = [];
  store.watch(["scene", "selected", "attending"], () => loadAttention(session));
  store.watch(["attention"], ({ attention }) => {
    cells =
      attention?.[0].map((_, head) =>
        button(head ? String(head) : "Mean", () => store.set({ head }), "head"),
      ) ?? [];
    fill(heads, cells);
  });

  store.watch(
    ["scene", "selected", "layer", "attending", "attention", "head", "catalogue"],
    (state) => {
      const { scene, selected, layer, attending, attention, head, catalogue } = state;
      element.toggleAttribute("hidden", selected === null);
      if (!scene || selected === null) return;
      choice.hidden = !catalogue.live;
      modes.forEach((mode, n) => aria(mode, "pressed", attending === Boolean(n)));
      fill(name, h("bdi", {}, `“${scene.tokens[selected].label}”`), ` at layer ${layer}`);
      cells.forEach((cell, n) => {
        // The darker a head, the more of its attention goes to one word.
        const [, weight = 0] =
          attention?.[layer - 1]?.[n]?.find(([index]) => scene.tokens[index]?.side !== "special") ??
          [];
        cell.style.setProperty("--vb-share", `${Math.round(55 * weight)}%`);
        aria(cell, "pressed", n === head);
      });
      const focused = [...list.children].findIndex((tie) => tie === document.activeElement);
      fill(
        list,
        relatedTokens(state)
          .slice(0, LISTED)
          .map((tie) => tokenButton(store, scene, tie)),
      );
      if (focused >= 0) ((list.children.item(focused) ?? close) as HTMLElement).focus();
      const attends = layer
        ? "The lines show where it looks most. A darker head looks at one word."
        : "Attention begins at layer 1.";
      fill(
        about,
        attending
          ? attends
          : "Dashed lines lead to its nearest tokens in the full space. The dotted trail is its way through the layers.",
      );
    },
  );
  store.watch(["scene", "selected", "pins"], ({ scene, selected, pins }, changed) => {
    if (!scene || selected === null) return;
    const own = pinAt(scene, selected);
    pin.hidden = own === null;
    aria(pin, "pressed", pins.includes(own ?? ""));
    // On a phone this panel is below the plot. Waiting a frame lets any other panel close first.
    if (changed.includes("selected"))
      requestAnimationFrame(() => bringIntoView(element, "nearest"));
  });
  return element;
}
