// The answer candidates that the tuned lens, or the model's own head, reads from each layer.
import type { Analysis, Answer, Path, Paths } from "../generated/format.ts";
import { asShare, type Chart, type Line } from "../kit/chart.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import { percent, shorten } from "../kit/wording.ts";
import { chanceText, leadText } from "../state/captions.ts";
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
/** The rank chart shows ranks down to this one. */
const LAST_RANK = 20;

const same = (a: Answer, b: Answer) => a.text === b.text && a.start === b.start;

function bars({ layers, task, paths, verdict }: Analysis, layer: number): HTMLElement {
  const final = layers[layers.length - 1].candidates;
  const winners = task === "tagging" ? final : final.slice(0, 1);
  const isTrue = ({ probability }: Answer, n: number) =>
    verdict !== "right" &&
    paths?.known.ranks[layer] === n + 1 &&
    paths.known.probabilities[layer] === probability;
  const bar = (candidate: Answer, n: number) =>
    h(
      winners.some((other) => same(other, candidate)) ? "li.final" : "li",
      { style: `--vb-share:${100 * candidate.probability}%` },
      h("bdi", {}, shorten(candidate.text, 80)),
      isTrue(candidate, n) && h("small", {}, "✓ true"),
      h("span", {}, percent(candidate.probability)),
    );
  // The list is as tall as the longest layer's, so that nothing below it moves with the slider.
  const rows = Math.max(...layers.map(({ candidates }) => candidates.length));
  return h("ol.bars", { style: `--vb-rows:${rows}` }, layers[layer].candidates.map(bar));
}

/** The true answer beside the prediction: its probability, and its rank. */
function pathCharts(store: ViewerStore, { known, predicted, overtaken }: Paths): HTMLElement {
  const lines = (values: (path: Path) => Line["values"]): Line[] => [
    { label: "Predicted", style: "answer", values: values(predicted) },
    { label: "True", style: "fact", values: values(known) },
  ];
  const alike = { mark: overtaken, width: 170, height: 84 };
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
      range: [0, 1],
      format: asShare,
    }),
    // First place is on top, and the first few places get most of the room.
    drawn("Rank", {
      lines: lines(({ ranks }) => ranks.map((rank) => rank && -Math.log(rank))),
      range: [-Math.log(LAST_RANK), 0],
      format: (height) => `#${Math.round(Math.exp(-height))}`,
    }),
  );
}

function leaders(store: ViewerStore, { analysis, depth }: Scene): Child {
  const { layers, settled } = analysis;
  // The chart shows the final answer and its two strongest rivals in the later layers.
  const rivals = layers
    .slice(depth >> 1)
    .flatMap(({ candidates }) => candidates)
    .filter(({ probability }) => probability >= 0.05)
    .sort((a, b) => b.probability - a.probability);
  const lines = [...layers[depth].candidates.slice(0, 1), ...rivals]
    .filter((candidate, n, all) => all.findIndex((other) => same(other, candidate)) === n)
    .slice(0, LEADERS.length)
    .map((candidate, n): Line => ({
      label: shorten(candidate.text, 22),
      style: LEADERS[n],
      values: layers.map(
        ({ candidates }) => candidates.find((other) => same(other, candidate))?.probability ?? null,
      ),
    }));
  const title = "Probability by layer";
  return (
    lines.length > 0 &&
    layerChart(store, { title, lines, range: [0, 1], format: asShare, mark: settled })
  );
}

export function candidatesPanel(store: ViewerStore, scene: Scene): Child {
  const { layer } = store.state;
  const { analysis } = scene;
  const { readout, task, paths, verdict } = analysis;
  const missed = verdict !== "right" && paths;
  const [lead, chance] = [leadText(analysis), chanceText(analysis)];
  return [
    missed && [h("p.story", {}, missed.text), pathCharts(store, missed)],
    task === "qa" && [h("h3", {}, `Leading at layer ${layer}`), bars(analysis, layer)],
    !missed && leaders(store, scene),
    chance && h("p.story", {}, chance),
    h(
      "p.small",
      {},
      lead && `★ ${lead} `,
      missed
        ? `Ranks past ${LAST_RANK} are not drawn. `
        : "A line shows while its words are among the leaders. ",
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
        h("h3", {}, `${TASKS[task].reads} at layer ${layer}`),
        bars(scene.analysis, layer),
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
