// A comparison: two pictures on one slider, and a verdict.
import type { Comparison } from "../generated/format.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import { Store } from "../kit/store.ts";
import { plot } from "../plot/plot.ts";
import { INSPECTION_KEYS } from "../state/inspection-state.ts";
import { MARKING } from "../state/marks.ts";
import { editsOf, sideNames, verdictText } from "../state/names.ts";
import { phaseLabel } from "../state/phases.ts";
import { onFirstSide } from "../state/pair-selection.ts";
import { standingVerdict } from "../state/reply.ts";
import type { Session } from "../state/session.ts";
import type { State, ViewerStore } from "../state/state.ts";
import { answer, verdictBadge } from "./answer.ts";
import { effects } from "./effects.ts";
import { pairInspector, relaySelection } from "./pair-inspector.ts";
import { linkedText } from "./passage.ts";
import { replyPanel } from "./reply.ts";
import type { Parts } from "./single.ts";

/** The verdict "wrong" includes partly right answers, so it gets a softer label. */
const ONE_MODEL = { wrong: "✗ Still not right" };
const TWO_MODELS = { agree: "They agree", differ: "They differ" };

/** The question, or both if it was edited. Models that answer none show the text that they read. */
function questionLines({ before, after }: Comparison): Child {
  const line = (label: string, text: string) =>
    h("p", {}, h("span.label", {}, label), " ", h("bdi", {}, text));
  if (after.task !== "qa") return line("Text", `${after.question} ${after.context}`.trim());
  if (before.question === after.question) return line("Question", after.question);
  return [line("Question", before.question), line("Changed to", after.question)];
}

/** A store for the first side. It follows the main one, and points at the matching token. */
function firstSide(store: ViewerStore): ViewerStore {
  const side = new Store<State>({ ...store.state, scene: null, selected: null });
  const shared = [
    "layer",
    "hidden",
    "dark",
    "view",
    "catalogue",
    "source",
    ...MARKING,
    ...INSPECTION_KEYS,
  ] as const;
  store.watch(["scene", ...shared], (state) => {
    const same = Object.fromEntries(shared.map((key) => [key, state[key]]));
    const selected = onFirstSide(state.scene, state.selected);
    side.set({ ...same, selected, scene: state.scene?.pair?.before ?? null });
  });
  side.watch(["layer", "view", "pins"], ({ layer, view, pins }) =>
    store.set({ layer, view, pins }),
  );
  let relaying = false;
  const relay = (from: ViewerStore, to: ViewerStore, twins: "earlier" | "later") =>
    from.watch(["pointed"], ({ pointed }) => {
      if (relaying) return;
      relaying = true;
      to.set({ pointed: store.state.scene?.pair?.[twins].get(pointed ?? -1) ?? null });
      relaying = false;
    });
  relay(store, side, "earlier");
  relay(side, store, "later");
  relaySelection(side, store);
  return side;
}

/** Returns the layout of a comparison, given the parts that it shares with a single analysis. */
export function pairView(session: Session): (shared: Parts) => Child {
  const { store } = session;
  const first = firstSide(store);
  const own = {
    picture: plot(first).element,
    question: linkedText(first, "question"),
    answer: answer(first),
    context: linkedText(first, "context"),
  };
  const verdict = h("p.outcome");
  const notices = h(".notices");
  const captions = [h("h3"), h("h3")];
  const labels = [h("h2.label"), h("h2.label")];
  const measured = effects(session);
  const reply = replyPanel(session);
  const inspector = pairInspector(store);
  // An embed has no room for the full texts, so it shows the question and a summary of the edit.
  const asked = h(".pair-question");
  const edit = h(".edit");
  store.watch(["scene"], ({ scene }) => {
    const edits = scene ? editsOf(scene) : [];
    fill(asked, scene?.pair && questionLines(scene.pair.comparison));
    fill(
      edit,
      edits.map(({ verb, text }) => h("p", {}, h("b", {}, `${verb}: `), h("bdi", {}, text))),
    );
  });
  store.watch(["scene", "layer", "fair"], ({ scene, layer, fair }) => {
    if (!scene?.pair) return;
    const { comparison } = scene.pair;
    const names = sideNames(comparison);
    const { before, after } = comparison;
    const { verdict: outcome, condition } = standingVerdict(comparison, fair);
    fill(
      verdict,
      verdictBadge(outcome, before.model === after.model ? ONE_MODEL : TWO_MODELS),
      condition && h("span.condition", {}, `${condition}. `),
      h("span", {}, verdictText(comparison)),
    );
    fill(
      notices,
      comparison.notices.map((text) => h("p", {}, text)),
    );
    scene.sides?.forEach((drawn, side) => {
      const phase = phaseLabel(drawn, layer);
      fill(
        captions[side],
        names[side],
        h("small", {}, ` layer ${drawn.numbers[layer]}`, phase && ` · ${phase}`),
      );
      fill(labels[side], names[side]);
    });
  });
  return (shared) => {
    const sides = [own, shared];
    const pictures = sides.map(({ picture }, side) => h(".half", {}, captions[side], picture));
    const texts = sides.map((parts, side) =>
      h("section.side", {}, labels[side], parts.question, parts.answer, parts.context),
    );
    return [
      h(
        ".pictures",
        {},
        h(
          ".lead",
          {},
          asked,
          h(".heading.verdict-line", {}, verdict, shared.links),
          edit,
          notices,
          reply,
          inspector,
        ),
        h("section.stage", {}, shared.tools, h(".both", {}, pictures), shared.timeline),
      ),
      shared.pins,
      h(".both.texts", {}, texts),
      measured,
      h(".closing", {}, shared.provenance, shared.actions),
    ];
  };
}
