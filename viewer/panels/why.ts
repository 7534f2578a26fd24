// The "Why this answer?" button, and the panel that shows the attribution.
import type { Why } from "../generated/format.ts";
import { button, iconButton } from "../kit/controls.ts";
import { aria, type Child, fill, h } from "../kit/dom.ts";
import { bringIntoView, moveFocus } from "../kit/viewport.ts";
import { percent, shorten } from "../kit/wording.ts";
import { canMute, mute, mutedPlaces } from "../state/muting.ts";
import { whichWord } from "../state/occurrences.ts";
import { pinOf } from "../state/pins.ts";
import { cut, type Scene } from "../state/scene.ts";
import type { Session } from "../state/session.ts";
import {
  type Choice,
  choices,
  explain,
  explainable,
  layersFound,
  introText,
  explainedSpan,
  whyTitle,
  withoutMuting,
  sameSpan,
  shownWhy,
  type WhyStep,
  stepsOf,
  WHY_KEYS,
} from "../state/why.ts";
import { pointOnHover } from "./highlights.ts";
import { status } from "./messages.ts";
import { muteButton } from "./muting.ts";

function close({ store, requests }: Session): void {
  requests.cancel("why");
  store.set({ panel: null });
}

/** The button beside the headline that opens and closes the explanation. */
export function whyButton(session: Session): HTMLElement {
  const { store } = session;
  const isOpen = () => store.state.panel === "why" && store.state.selected === null;
  const element = button("", () => (isOpen() ? close(session) : explain(session)), "pill.ask");
  store.watch(["scene", "catalogue", "panel", "selected"], (state) => {
    const abstained = state.scene && withoutMuting(state.scene).abstained;
    fill(element, abstained ? "Why no answer?" : "Why this answer?");
    element.hidden = !explainable(state);
    aria(element, "expanded", isOpen());
  });
  return element;
}

function attribution(session: Session, scene: Scene, why: Why): Child {
  const { store } = session;
  const steps = stepsOf(scene, why);
  const live = canMute(store.state);
  const places = steps.map(({ word }) => pinOf(word) ?? "");
  const item = ({ word, probability }: WhyStep, n: number) => {
    // The probability was measured with the earlier words muted too, so a click mutes them all.
    const own = places.slice(0, n + 1);
    const pressed = own.join() === mutedPlaces(scene).join();
    const which = whichWord(scene, word);
    const label = [
      n > 0 && "+ ",
      h("bdi", {}, shorten(word.text, 24)),
      which && h("small", {}, ` ${which}`),
      h("b", {}, ` → ${percent(probability)}`),
    ];
    const onclick = () => mute(session, pressed ? [] : own);
    const action = { type: "button", "aria-pressed": pressed, onclick };
    const content = live ? h("button", action, label) : h("span", {}, label);
    return h("li", pointOnHover(store, word.tokens[0]), content);
  };
  const layers = layersFound(why);
  return [
    h("p", {}, introText(why, steps)),
    h("ol.effects", {}, steps.map(item)),
    steps.length > 0 &&
      h("p.small", {}, "This is called attribution.", live && " Click a step to mute its words."),
    layers && h(why.matching ? "p.needs" : "p", {}, layers),
  ];
}

/** A line that offers the words which the user has clicked or selected in the text. */
function selection(session: Session): HTMLElement {
  const { store } = session;
  const offer = h("span");
  const single = () => (store.state.marked.length === 1 ? store.state.marked[0] : undefined);
  store.watch(["scene", "marked", "catalogue"], ({ scene, marked }) => {
    const first = marked.at(0);
    const last = marked.at(-1);
    if (!canMute(store.state))
      return fill(offer, first && "Other words can be tried in the full app.");
    if (!scene || !first || !last || first.side === "special")
      return fill(offer, "Or click any word, to mute or explain it.");
    const span = { start: first.start, end: last.end };
    const text = [
      "“",
      h("bdi", {}, shorten(cut(scene, first.side, span.start, span.end), 24)),
      "”",
    ];
    const asks = () => explain(session, span);
    fill(offer, first.side === "context" ? button(["Explain ", text], asks, "link") : text);
  });
  return h("p.small.selection", {}, offer, muteButton(session, single, "marked"));
}

function heading(scene: Scene, why: Why | null): Child {
  const { text, which, probability } = whyTitle(scene, why);
  const subject = text === null ? "no answer" : ["“", h("bdi", {}, shorten(text, 60)), "”"];
  return [
    "Why ",
    subject,
    "? ",
    which && [h("small", {}, `${which},`), " "],
    h("small", {}, probability),
  ];
}

function choiceButton(
  session: Session,
  { kind, span, text }: Choice,
  why: Why | null,
): HTMLElement {
  const attributes = {
    type: "button",
    title: text,
    "aria-pressed": why !== null && sameSpan(explainedSpan(why), span),
    onclick: () => explain(session, span),
  };
  const label = kind === "Rival" ? ["Rival: ", h("bdi", {}, shorten(text, 14))] : kind;
  return h("button.pill", attributes, label);
}

/** The panel with the explanation, and the choice of what it explains. */
export function whyPanel(session: Session): HTMLElement {
  const { store } = session;
  const title = h("h3");
  const spans = h(".pills", { role: "group", "aria-label": "Span to explain" });
  const body = h(".measured", { "aria-live": "polite" });
  const start = button("Work it out", () => explain(session), "button.primary");
  const element = h(
    ".detail.why",
    {},
    h(
      ".heading",
      {},
      title,
      iconButton("close", "Close the explanation", () => close(session)),
    ),
    spans,
    status(store, "why"),
    start,
    body,
    selection(session),
  );

  store.watch(["source"], () => session.requests.cancel("why"));
  let working = false;
  store.watch([...WHY_KEYS, "status"], (state) => {
    if (!working && state.status.why?.busy) bringIntoView(element, "nearest");
    working = Boolean(state.status.why?.busy);
    // A refusal says why, and asking again would not change it.
    const { action, failed = false } = state.status.why ?? {};
    start.hidden = shownWhy(state) !== null || action !== undefined || failed;
  });
  store.watch([...WHY_KEYS, "selected", "catalogue"], (state, changed) => {
    const { scene, panel, selected } = state;
    element.hidden = panel !== "why" || selected !== null || !explainable(state);
    if (!scene || element.hidden) return;
    const why = shownWhy(state);
    const all = choices(state);
    const buttons = () => [...element.querySelectorAll("button")];
    const focused = buttons().findIndex((each) => each === document.activeElement);
    fill(title, heading(scene, why));
    fill(spans, all.length > 1 && all.map((choice) => choiceButton(session, choice, why)));
    fill(body, why && attribution(session, scene, why));
    moveFocus(buttons()[focused]);
    if (changed.includes("panel") || changed.includes("otherWhy"))
      bringIntoView(element, "nearest");
  });
  return element;
}
