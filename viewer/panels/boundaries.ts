// The panel "Start and end": each token's probability of being the answer's first piece and its
// last, along the passage.
import { button } from "../kit/controls.ts";
import { aria, type Child, fill, h, withQuotes } from "../kit/dom.ts";
import { best } from "../kit/lists.ts";
import { percent } from "../kit/wording.ts";
import {
  BOUNDARIES,
  type Boundary,
  boundaryProbabilities,
  type BoundaryProbabilities,
  drawnDirections,
  scoreDirections,
} from "../state/boundaries.ts";
import { workingsSupply } from "../state/inspection.ts";
import { BOUNDARY_ARROWS, boundarySentence, pieceText } from "../state/inspection-wording.ts";
import type { Scene } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";
import { pointOnHover } from "./highlights.ts";
import { status } from "./messages.ts";

/** A token with a smaller probability has no bar. */
const FAINTEST = 0.004;
const TITLES: Record<Boundary, string> = { start: "Start", end: "End" };

/** One row of the chart: the bar for "no answer", and then a bar at each token's place. */
function barsOf(store: ViewerStore, scene: Scene, all: BoundaryProbabilities, boundary: Boundary) {
  const values = all[boundary];
  const passage = scene.tokens.filter(({ side }) => side === "context").map(({ index }) => index);
  const alongOf = (token: number) => (token - passage[0] + 0.5) / passage.length;

  function bar(token: number, along: number): HTMLElement {
    const attributes = {
      "data-token": token,
      style: `--vb-along:${along};--vb-size:${values[token]}`,
      title:
        token === all.noAnswer ? null : `${pieceText(scene, token)}: ${percent(values[token])}`,
      ...pointOnHover(store, token),
    };
    return h("span.spike", attributes);
  }
  const leader = best(passage, (token) => values[token]);
  const name = h(
    alongOf(leader) > 0.55 ? "span.leader.before" : "span.leader",
    { style: `--vb-along:${alongOf(leader)}` },
    h("bdi", {}, `“${pieceText(scene, leader)}”`),
    ` ${percent(values[leader])}`,
  );
  const visible = passage.filter((token) => values[token] >= FAINTEST);
  const style = `--vb-group:var(--vb-${BOUNDARY_ARROWS[boundary].style});--vb-count:${passage.length}`;
  return h(
    ".boundary",
    { "data-boundary": boundary, style },
    h("b", {}, TITLES[boundary]),
    all.noAnswer !== null && h(".no-answer", {}, bar(all.noAnswer, 0.5)),
    h(
      ".along",
      {},
      visible.map((token) => bar(token, alongOf(token))),
      values[leader] >= FAINTEST && name,
    ),
  );
}

function chart(store: ViewerStore, scene: Scene, probabilities: BoundaryProbabilities) {
  const { noAnswer } = probabilities;
  const scale = h(
    ".boundary.scale",
    {},
    h("b"),
    noAnswer !== null && h("span", {}, "no answer"),
    h("span", {}, "the passage, from its first word to its last"),
  );
  return h(
    noAnswer === null ? ".boundaries" : ".boundaries.abstains",
    { "aria-hidden": true },
    BOUNDARIES.map((boundary) => barsOf(store, scene, probabilities, boundary)),
    scale,
  );
}

/** Says what the last picture's arrows are, or why it has none. */
function arrowsNote(scene: Scene): string {
  const opening = "A token's score is its dot product with a learned vector.";
  const drawn = drawnDirections(scene);
  const explained = (directions: typeof drawn) =>
    directions.map(({ explained: share }) => percent(share)).join(" and ");
  if (drawn.length === BOUNDARIES.length)
    return `${opening} The arrows are those two vectors. This picture's axes explain ${explained(drawn)} of the scores' variance.`;

  const all = scoreDirections(scene);
  if (!all.length) return opening;
  const left = drawn.length ? "one arrow is" : "the vectors' arrows are";
  return `${opening} This picture's axes explain ${explained(all)} of the scores' variance, so ${left} left out.`;
}

function lensNote({ analysis, depth }: Scene, layer: number): string | null {
  if (layer === depth) return null;
  return analysis.readout === "fitted"
    ? "Before the last layer, a small extra model (a tuned lens) reads them."
    : "The model's own head reads them, and it was trained on the last layer only.";
}

function contentOf(store: ViewerStore, scene: Scene): Child {
  const state = { ...store.state, scene };
  const probabilities = boundaryProbabilities(state);
  if (!probabilities) {
    if (workingsSupply(state)) return null;
    const text = `Without the model, this page has these for the last layer only. Go to layer ${scene.depth}.`;
    return h("p.story", {}, text);
  }
  const note = lensNote(scene, state.layer) ?? arrowsNote(scene);
  return [
    h("p.story.steady", {}, withQuotes(boundarySentence(scene, probabilities), "q")),
    chart(store, scene, probabilities),
    h("p.small", {}, note),
  ];
}

/** The panel, and the link that opens and closes it. They stand right above the passage. */
export function boundariesPanel(store: ViewerStore): { link: HTMLElement; card: HTMLElement } {
  const isOpen = () => store.state.panel === "scores" && store.state.selected === null;
  const toggle = () => store.set({ panel: isOpen() ? null : "scores", selected: null });
  const link = button("Start and end", toggle, "link.quiet");
  link.title = "Each token's probability of starting the answer, and of ending it";
  const body = h(".measured");
  const card = h(".detail.scores", {}, body, status(store, "workings"));
  store.watch(["scene", "layer", "panel", "selected", "workings"], ({ scene }) => {
    if (!scene || scene.sides) return;
    link.hidden = scene.analysis.answer === null;
    card.hidden = link.hidden || !isOpen();
    aria(link, "expanded", !card.hidden);
    fill(body, !card.hidden && contentOf(store, scene));
  });
  return { link, card };
}
