// A comparison: two pictures on one slider, and a verdict.
import { type Child, fill, h } from "../kit/dom.ts";
import { Store } from "../kit/store.ts";
import { plot } from "../plot/plot.ts";
import { MARKING } from "../state/marks.ts";
import { editsOf, sideNames, verdictText } from "../state/names.ts";
import { phaseLabel } from "../state/phases.ts";
import type { Session } from "../state/session.ts";
import type { State, ViewerStore } from "../state/state.ts";
import { answer, verdictBadge } from "./answer.ts";
import { effects } from "./effects.ts";
import { linkedText } from "./passage.ts";
import { replyPanel } from "./reply.ts";
import type { Parts } from "./single.ts";

/** The verdict "wrong" includes partly right answers, so it gets a softer label. */
const ONE_MODEL = { wrong: "✗ Still not right" };
const TWO_MODELS = { agree: "They agree", differ: "They differ" };

/** A store for the first side. It follows the main one, and points at the matching token. */
function firstSide(store: ViewerStore): ViewerStore {
  const side = new Store<State>({ ...store.state, scene: null, selected: null });
  const shared = ["layer", "hidden", "dark", "view", ...MARKING] as const;
  store.watch(["scene", ...shared], (state) => {
    const same = Object.fromEntries(shared.map((key) => [key, state[key]]));
    side.set({ ...same, scene: state.scene?.pair?.before ?? null });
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
  return side;
}

export function pairView(session: Session): (shared: Parts) => Child {
  const { store } = session;
  const first = firstSide(store);
  const own = {
    picture: plot(first).element,
    question: linkedText(first, "question"),
    answer: answer(first),
    context: linkedText(first, "context"),
  };
  const [verdict, notices] = [h("p.outcome"), h(".notices")];
  const [captions, labels] = ["h3", "h2.label"].map((tag) => [h(tag), h(tag)]);
  const [measured, reply] = [effects(session), replyPanel(session)];
  // An embed has no room for the full texts, so it shows this summary of the edit.
  const edit = h(".edit");
  store.watch(["scene"], ({ scene }) => {
    const edits = scene ? editsOf(scene) : [];
    fill(
      edit,
      edits.map(({ verb, text }) => h("p", {}, h("b", {}, `${verb}: `), h("bdi", {}, text))),
    );
  });
  store.watch(["scene", "layer"], ({ scene, layer }) => {
    if (!scene?.pair) return;
    const { comparison } = scene.pair;
    const names = sideNames(comparison);
    const { before, after, condition } = comparison;
    fill(
      verdict,
      verdictBadge(comparison.verdict, before.model === after.model ? ONE_MODEL : TWO_MODELS),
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
        h(".lead", {}, h(".heading.verdict-line", {}, verdict, shared.links), edit, notices, reply),
        h("section.stage", {}, shared.tools, h(".both", {}, pictures), shared.timeline),
      ),
      shared.pins,
      h(".both.texts", {}, texts),
      measured,
      h(".closing", {}, shared.provenance, shared.actions),
    ];
  };
}
