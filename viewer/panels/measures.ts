// The panels for a sample's measurements: its phases, its sentences, and what the picture keeps.
import { asShare, type Line } from "../kit/chart.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import { SETTINGS, type StyleName } from "../kit/settings.ts";
import { overlaps } from "../kit/spans.ts";
import { percent, shorten } from "../kit/wording.ts";
import { askVariant } from "../state/analyzing.ts";
import { answerSpan } from "../state/answer.ts";
import { sentencesText } from "../state/captions.ts";
import { PROJECTIONS } from "../state/names.ts";
import { bandsOf, isUnseen, isWeak, layersText, paperRun, phasesBasis } from "../state/phases.ts";
import { cut, type Scene, sentenceRanks } from "../state/scene.ts";
import type { Session } from "../state/session.ts";
import type { ViewerStore } from "../state/state.ts";
import { layerChart } from "./charts.ts";
import { status } from "./messages.ts";

const SIGNAL_STYLES: StyleName[] = ["fact", "fact2", "question", "answer"];

/** The Phases panel: each phase's signal on this text, against its usual range. */
export function phasesPanel(store: ViewerStore, scene: Scene): Child {
  const { analysis, depth } = scene;
  const usual = analysis.phases?.usual ?? [];
  const curves = SETTINGS.phases.map(({ short, signal }, n) => {
    const unseen = isUnseen(analysis, n + 1);
    const bands = unseen ? [] : bandsOf(scene).filter(({ phase }) => phase === n + 1);
    const where = unseen ? "not seen" : bands.map(layersText).join(", ");
    const values = analysis.layers.map(({ signals }) => signals.at(n) ?? null);
    const range = usual.at(n);
    const lines: Line[] = [{ style: SIGNAL_STYLES[n], values, low: range?.low, high: range?.high }];
    if (range) lines.unshift({ style: "special", values: range.shuffled, dashed: true });
    return h(
      "div",
      {},
      h("h3", {}, `${n + 1} ${short} `, h("small", {}, where)),
      h("p.tiny", {}, `The paper: ${layersText(paperRun(depth, n + 1))}`),
      layerChart(store, { title: signal, lines, bands, width: 170, height: 70 }),
      h(
        "p.tiny",
        {},
        `${signal}. `,
        isWeak(analysis, n + 1) && h("em", {}, SETTINGS.weak),
        unseen && h("em", {}, "Over many questions, this model failed the test for it."),
      ),
    );
  });
  const key = usual.length
    ? "Each chart measures one phase. The solid line is this text; four in five questions lie in the coloured range. The dashed line is for shuffled words."
    : "Each chart measures one phase on this text.";
  const unstudied = analysis.phases?.fitted === false;
  return [
    h("p.small", {}, key),
    h(".curves", {}, curves),
    h(
      "p.small",
      {},
      `${phasesBasis(analysis)} `,
      usual.length > 0 &&
        "A phase begins where its line, averaged over many questions, has climbed a quarter of the way to its peak. Phases overlap: each names only what the picture mostly shows there.",
      unstudied && "The command “visbert study” measures where they lie in this model.",
    ),
  ];
}

/** A sentence's line in the chart. Those of the facts and of the answer are named. */
function sentenceLine({ analysis }: Scene, index: number, rank: number): Line & { hop: number } {
  const sentence = analysis.sentences[index];
  const values = analysis.layers.map(({ closeness }) => closeness[index]);
  const hop = analysis.facts.findIndex((fact) => overlaps(fact, sentence));
  const named = (label: string, style: StyleName) => ({
    label: `${label}: rank ${rank},`,
    style,
    values,
    hop,
  });
  const fact = analysis.groups.find(({ id }) => id === (hop ? `fact${hop + 1}` : "fact"));
  if (fact) return named(fact.label, fact.style);
  const answer = answerSpan(analysis);
  if (answer && overlaps(answer, sentence)) return named("The answer's sentence", "answer");
  return { style: "context", faint: true, values, hop };
}

/** The Sentences panel: each sentence's closeness to the question, by layer. */
export function sentencesPanel(store: ViewerStore, scene: Scene): Child {
  const { layer } = store.state;
  const { layers, sentences } = scene.analysis;
  const ranks = sentenceRanks(layers[layer]);
  const all = ranks.map((rank, index) => sentenceLine(scene, index, rank));
  // The faint lines come first, so that the named ones are drawn over them.
  const faint = all.filter((line) => line.faint);
  const named = all.filter((line) => !line.faint).sort((a, b) => a.hop - b.hop);
  const lines = [...faint, ...named];
  const closest = sentences[ranks.indexOf(1)];
  return [
    h("h3", {}, `Closest to the question at layer ${layer}`),
    h("p.quote", { dir: "auto" }, shorten(cut(scene, "context", closest.start, closest.end), 200)),
    layerChart(store, { title: "Each sentence's closeness to the question", lines }),
    h(
      "p.small",
      {},
      `Each line is one sentence's closeness to the question. The numbers in the passage rank them, and 1 is closest. ${sentencesText(scene.analysis, layer)}`,
    ),
  ];
}

/** The Picture panel: how much of the full space the two dimensions keep. */
export function picturePanel(store: ViewerStore, { analysis: { layers } }: Scene): Child {
  const now = layers[store.state.layer];
  const line = (
    label: string,
    style: StyleName,
    key: "variance_kept" | "neighbours_kept",
  ): Line[] =>
    now[key] === null ? [] : [{ label, style, values: layers.map((layer) => layer[key]) }];
  const lines = [
    ...line("Variance", "fact2", "variance_kept"),
    ...line("Neighbours", "question", "neighbours_kept"),
  ];
  const variance =
    now.variance_kept !== null &&
    `It shows ${percent(now.variance_kept)} of the variance, which is how much the tokens differ. `;
  return [
    h(
      "p.story",
      {},
      "The picture flattens hundreds of dimensions into two. ",
      variance,
      `On average, ${percent(now.neighbours_kept)} of a token's true nearest neighbours are also its nearest here. Click a token to see them.`,
    ),
    layerChart(store, {
      title: "What the picture keeps, by layer",
      lines,
      range: [0, 1],
      format: asShare,
    }),
  ];
}

/** These controls are built once, so that they keep the focus when the panel is redrawn. */
export function pictureControls(session: Session): HTMLElement {
  const { store } = session;
  const box: HTMLInputElement = h("input", {
    type: "checkbox",
    onchange: () => store.set({ clusters: box.checked }),
  });
  const onchange = () =>
    askVariant(
      session,
      { projection: store.state.catalogue.live?.projections[select.selectedIndex] },
      "picture",
    );
  const select: HTMLSelectElement = h("select.select", { onchange });
  const choice = h("label", {}, "Projection ", select);
  store.watch(["scene", "catalogue", "status"], ({ scene, catalogue, status: now }) => {
    choice.hidden = !catalogue.live;
    if (!scene || now.picture?.busy) return;
    fill(
      select,
      catalogue.live?.projections.map((value) => h("option", { value }, PROJECTIONS[value])),
    );
    select.value = scene.analysis.projection;
  });
  return h(
    ".options",
    {},
    h("label", {}, box, " Colour by clusters, found before flattening"),
    choice,
    status(store, "picture"),
  );
}
