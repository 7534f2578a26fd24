// Charts of an edit's effect: token drift, closeness to the question, and activation patching.
import type { Comparison } from "../generated/format.ts";
import type { Line } from "../kit/chart.ts";
import { button } from "../kit/controls.ts";
import { aria, type Child, fill, h } from "../kit/dom.ts";
import type { StyleName } from "../kit/settings.ts";
import { bandsOf, EXTRACTION, isUnseen } from "../state/phases.ts";
import type { Session } from "../state/session.ts";
import type { ViewerStore } from "../state/state.ts";
import { hasHarm, trace } from "../state/trace.ts";
import { layerChart } from "./charts.ts";
import { status } from "./messages.ts";
import { patchingMap } from "./patching.ts";

const SIZE = { width: 380, height: 120 };
const ABOUT_TRACING =
  "Which words carry it, layer by layer? This takes about as long as 40 runs of the model.";

function card(title: string, about: string, ...body: Child[]): HTMLElement {
  return h("div", {}, h("h3", {}, title), body, h("p.small", {}, about));
}

function line(
  { steps }: Comparison,
  label: string,
  style: StyleName,
  key: "drift" | "fact" | "distractor",
): Line {
  return { label, style, values: steps.map((step) => step[key]) };
}

function drift(store: ViewerStore, comparison: Comparison): HTMLElement {
  const about =
    comparison.before.model === comparison.after.model
      ? "The mean cosine distance between each shared token and its twin."
      : "One minus the correlation of the two models' token similarities. Each has a space of its own, so the pictures are only turned alike.";
  const lines = [line(comparison, "Drift", "fact2", "drift")];
  return card(
    "How far the tokens drifted",
    about,
    layerChart(store, { title: "Drift by layer", lines, ...SIZE }),
  );
}

function closeness(store: ViewerStore, comparison: Comparison, mark: number | null): HTMLElement {
  const caution =
    " Read it before the dashed line, where phase 4 begins: from there the answer leaves the crowd, which bends this measure.";
  const lines = [
    line(comparison, "True fact", "fact", "fact"),
    line(comparison, "Added text", "added", "distractor"),
  ];
  return card(
    "Which sentence the question leans to",
    `Closeness to the question after the edit.${mark === null ? "" : caution}`,
    layerChart(store, { title: "Closeness by layer", lines, mark, ...SIZE }),
  );
}

/** The patching map, or the offer of one. Its button stays in place while rows arrive. */
function traceCard(session: Session): HTMLElement {
  const { store } = session;
  const map = h(".map");
  const start = button("", () => trace(session));
  const element = h(
    "div",
    {},
    h("h3", {}, "Where the harm enters"),
    map,
    start,
    status(store, "trace"),
  );
  store.watch(["scene", "layer"], ({ scene, catalogue }) => {
    if (!scene?.pair) return;
    const { comparison } = scene.pair;
    const { patching } = comparison;
    const hasMore = patching ? patching.unmeasured > 0 : hasHarm(comparison);
    start.hidden = !catalogue.live || !hasMore;
    element.hidden = !patching && start.hidden;
    element.classList.toggle("vb-patching", patching !== null);
    fill(start, patching ? "Measure more words" : "Trace it");
    fill(map, patching ? patchingMap(store, scene, patching) : h("p.small", {}, ABOUT_TRACING));
  });
  store.watch(["status"], ({ status: all }) => aria(start, "disabled", all.trace?.busy ?? false));
  return element;
}

/** The cards under a comparison. */
export function effects(session: Session): HTMLElement {
  const { store } = session;
  const charts = h(".effect-charts");
  store.watch(["scene", "layer"], ({ scene }) => {
    if (!scene?.pair) return;
    const { comparison } = scene.pair;
    const [first] = comparison.steps;
    const seen = bandsOf(scene).filter(({ phase }) => !isUnseen(scene.analysis, phase));
    const extraction = seen.find(({ phase }) => phase === EXTRACTION);
    const hasAddedText = first.fact !== null && first.distractor !== null;
    fill(
      charts,
      first.drift !== null && drift(store, comparison),
      hasAddedText && closeness(store, comparison, extraction?.start ?? null),
    );
  });
  return h(".findings-row", {}, traceCard(session), charts);
}
