// The answer candidates that the tuned lens, or the model's own head, reads from each layer.
import type { Answer, Path, Paths } from "../generated/format.ts";
import { asShare, type Chart, type Line } from "../kit/chart.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import { percent, shorten } from "../kit/wording.ts";
import { NO_ANSWER, noAnswerAt, verdictOf } from "../state/answer.ts";
import {
  type CandidateList,
  candidateLists,
  type CandidateRow,
  leaderList,
  sameCandidate,
} from "../state/candidates.ts";
import { leadText } from "../state/captions.ts";
import { TASKS } from "../state/names.ts";
import type { Scene } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";
import { layerChart } from "./charts.ts";

const HEADS = {
  fitted:
    "A small extra model, called a tuned lens, reads an answer from each layer. The last layer gives the model's own.",
  own: "Read by the model's own head, which was trained on the last layer only, so early layers read poorly.",
};
const LEADERS = ["answer", "fact2", "fact3"] as const;
/** A rival gets a line if it reaches this probability. */
const FAINTEST_RIVAL = 0.05;
/** A chart's key prints a probability as the headline does, so “>99%” is never “100%” there. */
const PROBABILITY: Partial<Chart> = { range: [0, 1], format: asShare, keyFormat: percent };
/** The rank chart shows ranks down to this one. */
const LAST_RANK = 20;

function bar({ text, which, share, showsShare, final, missed }: CandidateRow): HTMLElement {
  return h(
    final ? "li.final" : "li",
    { style: `--vb-share:${100 * share}%` },
    h("bdi", {}, shorten(text, 80), which && h("i", {}, ` ${which}`)),
    missed && h("small", {}, "✓ true"),
    showsShare && h("span", {}, percent(share)),
  );
}

function bars({ title, rows, mostRows }: CandidateList): Child {
  // The list is as tall as the longest layer's, so that nothing below it moves with the slider.
  return [h("h3", {}, title), h("ol.bars", { style: `--vb-rows:${mostRows}` }, rows.map(bar))];
}

/** The true answer beside what the model says: its probability, and its rank. */
function pathCharts(store: ViewerStore, paths: Paths, abstained: boolean): HTMLElement {
  const said = abstained ? NO_ANSWER : "Predicted";
  const truth = abstained ? "True, if it had to choose" : "True";
  const lines = (values: (path: Path) => Line["values"]): Line[] => [
    { label: said, style: "answer", values: values(paths.predicted) },
    { label: truth, style: "fact", values: values(paths.known) },
  ];
  const alike = { mark: paths.overtaken, width: 170, height: 84 };
  const drawn = (title: string, options: Omit<Chart, "title">) =>
    h(
      "div",
      {},
      h("h3", {}, title),
      layerChart(store, { title: `${title} by layer`, ...alike, ...options }),
    );
  return h(
    ".curves",
    {},
    drawn("Probability", {
      lines: lines(({ probabilities }) => probabilities),
      ...PROBABILITY,
    }),
    // First place is on top, and the first few places get most of the room.
    drawn("Rank", {
      lines: lines(({ ranks }) => ranks.map((rank) => rank && -Math.log(rank))),
      range: [-Math.log(LAST_RANK), 0],
      format: (height) => `#${Math.round(Math.exp(-height))}`,
    }),
  );
}

/** The last layer's best candidate, then its strongest rivals in the later half of the layers. */
function charted({ analysis: { layers }, depth }: Scene): Answer[] {
  const rivals = layers
    .slice(Math.floor(depth / 2))
    .flatMap(({ candidates }) => candidates)
    .filter(({ probability }) => probability >= FAINTEST_RIVAL)
    .sort((a, b) => b.probability - a.probability);
  const chosen = layers[depth].candidates.slice(0, 1);
  for (const rival of rivals) {
    if (!chosen.some((other) => sameCandidate(other, rival))) chosen.push(rival);
  }
  return chosen.slice(0, LEADERS.length);
}

/** The lines of the answer and its rivals. If the model abstains, that of "no answer" alone. */
function leaderLines(scene: Scene): Line[] {
  const { analysis } = scene;
  if (analysis.abstained) {
    const values = analysis.layers.map((_, layer) => noAnswerAt(analysis, layer));
    return [{ label: NO_ANSWER, style: "answer", values }];
  }
  const probabilities = (candidate: Answer) =>
    analysis.layers.map(
      ({ candidates }) =>
        candidates.find((other) => sameCandidate(other, candidate))?.probability ?? null,
    );
  return charted(scene).map((candidate, n) => ({
    label: shorten(candidate.text, 22),
    style: LEADERS[n],
    values: probabilities(candidate),
  }));
}

function leadersChart(store: ViewerStore, scene: Scene): Child {
  const lines = leaderLines(scene);
  if (!lines.length) return null;
  const title = "Probability by layer";
  const mark = scene.analysis.settled;
  return layerChart(store, { title, lines, mark, ...PROBABILITY });
}

/** The Candidates panel: what leads in the layer in view, and how that came about. */
export function candidatesPanel(store: ViewerStore, scene: Scene): Child {
  const { analysis } = scene;
  const { readout, task, paths, abstained } = analysis;
  const missed = verdictOf(analysis) !== "right" && paths;
  const lead = leadText(analysis);
  return [
    missed && [h("p.story", {}, missed.text), pathCharts(store, missed, abstained)],
    task === "qa" && candidateLists(scene, store.state.layer).map(bars),
    !missed && leadersChart(store, scene),
    h(
      "p.small",
      {},
      lead && `★ ${lead} `,
      missed
        ? `Ranks past ${LAST_RANK} are not drawn. `
        : !abstained && "A line shows while its words are among the leaders. ",
      task === "qa" && readout && HEADS[readout],
    ),
  ];
}

/** Shows each layer's predictions for the tasks that have no question, such as masked words. */
export function guesses(store: ViewerStore): HTMLElement {
  const element = h(".guesses");
  store.watch(["scene", "layer"], ({ scene, layer }) => {
    if (!scene || scene.analysis.task === "qa") return fill(element);
    const { layers, task, readout } = scene.analysis;
    const repeated = scene.tokens.find(({ group }) => group === "repeated");
    const values = layers.map(({ repeat_similarity: value }) => value);
    const title = `How alike the first and the last “${repeated?.label}” are`;
    fill(
      element,
      readout && [
        bars(leaderList(scene, layer, `${TASKS[task].reads} at layer ${layer}`)),
        h("p.small", {}, HEADS.own),
      ],
      repeated && [
        h("h3", {}, title),
        layerChart(store, { title, lines: [{ label: "Similarity", style: "question", values }] }),
      ],
    );
  });
  return element;
}
