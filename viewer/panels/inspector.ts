// The card of the selected token, with a tab for each view: its move, its attention, each head, and
// its nearest neighbours in the full space.
import { button, iconButton } from "../kit/controls.ts";
import { aria, type Child, h } from "../kit/dom.ts";
import { bringIntoView, moveFocus } from "../kit/viewport.ts";
import {
  type Inspecting,
  offeredViews,
  shownNeighbours,
  shownView,
  whyNoMoves,
} from "../state/inspection.ts";
import { INSPECTION_KEYS, type TokenView } from "../state/inspection-state.ts";
import { pieceText } from "../state/inspection-wording.ts";
import { pinAt, togglePin } from "../state/pins.ts";
import type { Session } from "../state/session.ts";
import type { State, ViewerStore } from "../state/state.ts";
import { status } from "./messages.ts";
import { muteButton } from "./muting.ts";
import { attentionView } from "./token-attention.ts";
import { headsView } from "./token-heads.ts";
import { moveView } from "./token-move.ts";
import { refill, tokenButton } from "./token-parts.ts";

/** Each tab, with the views that it holds. The first that is offered opens. */
const TABS: { title: string; views: TokenView[] }[] = [
  { title: "Move", views: ["move"] },
  { title: "Attention", views: ["attention", "weights"] },
  { title: "Heads", views: ["heads"] },
  { title: "Neighbours", views: ["neighbours"] },
];

function neighboursView(store: ViewerStore, state: Inspecting): Child {
  const buttons = shownNeighbours(state).map((token, rank) =>
    tokenButton(store, state.scene, token, rank),
  );
  const about =
    "These tokens are most like it, measured before the picture is flattened. Dashed lines lead to them, and the dotted trail shows where it lay in the other layers.";
  return [h(".ties", {}, buttons), h("p.small", {}, about)];
}

function viewOf(session: Session, state: State & Inspecting): Child {
  const view = shownView(state);
  if (view === "move") return moveView(session, state);
  if (view === "heads") return headsView(session.store, state);
  if (view === "neighbours") return neighboursView(session.store, state);
  return attentionView(session.store, state);
}

function tabButtons(store: ViewerStore, state: Inspecting): Child {
  const offered = offeredViews(state);
  if (offered.length === 1) return null;
  return TABS.map(({ title, views }) => {
    const opens = views.find((view) => offered.includes(view));
    if (!opens) return null;
    const attributes = {
      type: "button",
      "data-key": title,
      "aria-pressed": views.some((view) => view === shownView(state)),
      onclick: () => store.set({ tokenView: opens }),
    };
    return h("button", attributes, title);
  });
}

/** The selected word. If it has several pieces, each is a button, since each is its own token. */
function title(store: ViewerStore, { scene, layer }: Inspecting, selected: number): Child {
  const { word, label } = scene.tokens[selected];
  const piece = (token: number) => {
    const attributes = {
      type: "button",
      "data-key": `piece-${token}`,
      "aria-pressed": token === selected,
      title: "A piece of this word",
      onclick: () => store.set({ selected: token }),
    };
    return h("button.piece", attributes, pieceText(scene, token));
  };
  // A very long word shows only the pieces around the selected one.
  const nearby = word.tokens.filter((token) => Math.abs(token - selected) <= 3);
  const name = word.tokens.length > 1 ? nearby.map(piece) : `“${label}”`;
  return [h("bdi", {}, name), ` at layer ${layer}`];
}

/** Why a view is missing, if one is. */
function remark(state: Inspecting): string | null {
  const view = shownView(state);
  const offered = offeredViews(state);
  if (view === "neighbours" && offered.length > 1) return null;
  const lacksHeads = view === "attention" && !offered.includes("heads");
  const headsRemark = "The full app also opens each head, as the lesson “How BERT works” does.";
  return whyNoMoves(state) ?? (lacksHeads ? headsRemark : null);
}

/** Scrolls to the card. On a phone it is below the picture, which must stay in sight with it. */
function reveal(card: HTMLElement): void {
  const root = card.closest(".vb-root");
  const picture = root?.querySelector(".vb-picture");
  const lesson = root?.querySelector(".vb-lesson:not([hidden])");
  const isBeside =
    picture && picture.getBoundingClientRect().right <= card.getBoundingClientRect().left;
  if (isBeside || !picture) bringIntoView(card.firstElementChild ?? card, "nearest");
  else bringIntoView(lesson ?? picture, "start");
}

/** When the card closes under the keyboard's focus, the focus goes back to the passage. */
function returnFocus(card: HTMLElement): void {
  if (!card.querySelector(":focus-visible")) return;
  const passage = card.closest(".vb-viewer")?.querySelector<HTMLElement>(".vb-context");
  moveFocus(passage);
}

/** The card. It is hidden while no token is selected. */
export function inspector(session: Session): HTMLElement {
  const { store } = session;
  const name = h("h3");
  const tabs = h(".views", { role: "group", "aria-label": "What to show of this token" });
  const body = h(".measured.token-view");
  const loadingWorkings = status(store, "workings");
  const loadingHeads = status(store, "heads");
  const missing = h("p.small.remark");
  // A screen reader hears only the sentence, since the tables would be too much on every step.
  const spoken = h("p.visually-hidden", { "aria-live": "polite" });
  const close = iconButton("close", "Close this token", () => store.set({ selected: null }));
  const pin = button("Pin", () => togglePin(store, store.state.selected), "pill");
  pin.title = "Keep this word marked. Shift and a click on a word does the same.";
  const word = () => store.state.scene?.tokens[store.state.selected ?? -1]?.word;
  const element = h(
    "section.detail.inspector",
    { "aria-label": "The selected token" },
    h(".heading", {}, name, muteButton(session, word, "selected"), pin, close),
    tabs,
    body,
    loadingWorkings,
    loadingHeads,
    missing,
  );

  const keys = ["scene", "layer", "catalogue", "hidden", "frame", ...INSPECTION_KEYS] as const;
  store.watch([...keys], ({ scene, selected, playing }) => {
    if (selected === null) returnFocus(element);
    element.hidden = selected === null;
    if (!scene || scene.sides || selected === null) return;
    const state = { ...store.state, scene };
    const view = shownView(state);
    element.dataset.view = view ?? "";
    loadingWorkings.hidden = view === "neighbours";
    loadingHeads.hidden = view !== "heads";
    refill(name, close, title(store, state, selected));
    refill(tabs, close, tabButtons(store, state));
    refill(body, close, viewOf(session, state));
    missing.textContent = remark(state);
    const sentence = body.querySelector(".vb-story, .vb-visually-hidden")?.textContent ?? "";
    if (!playing && spoken.textContent !== sentence) spoken.textContent = sentence;
  });
  store.watch(["scene", "selected", "pins"], ({ scene, selected, pins, pointed }, changed) => {
    if (!scene || scene.sides || selected === null) return;
    const own = pinAt(scene, selected);
    pin.hidden = own === null;
    aria(pin, "pressed", pins.includes(own ?? ""));
    // Only the user's click scrolls: a link's token must not move the page around an embed.
    // Waiting a frame lets any other panel close first.
    if (changed.includes("selected") && pointed !== null)
      requestAnimationFrame(() => reveal(element));
  });
  return h(".inspection", {}, element, spoken);
}
