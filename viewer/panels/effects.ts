// Charts of an edit's effect: token drift, closeness to the question, and activation patching.
import type { Comparison } from "../generated/format.ts";
import { asShare, type Line } from "../kit/chart.ts";
import { button } from "../kit/controls.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import type { StyleName } from "../kit/settings.ts";
import { askVariant } from "../state/analyzing.ts";
import { bandsOf, EXTRACTION } from "../state/phases.ts";
import type { Session } from "../state/session.ts";
import type { ViewerStore } from "../state/state.ts";
import { layerChart } from "./charts.ts";
import { status } from "./messages.ts";
import { patchingMap } from "./patching.ts";

const SIZE = { width: 380, height: 120 };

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

/** Draws `cause`, which older saved files have in place of activation patching. */
function causeChart(store: ViewerStore, cause: number[]): HTMLElement {
  const title = "The true answer's probability if the added text is muted after each layer.";
  const lines: Line[] = [{ label: "True answer", style: "answer", values: cause }];
  const drawn = layerChart(store, { title, lines, range: [0, 1], format: asShare, ...SIZE });
  return card("Where the harm enters", title, drawn);
}

/** Patching needs one model, and an edit that harmed the answer but kept its words. */
function patchable({ before, after, twins }: Comparison): boolean {
  if (before.model !== after.model || !before.answer || !after.answer) return false;
  const later = new Map(twins);
  const own = before.tokens.flatMap(({ role }, i) => (role === "answer" ? [later.get(i)] : []));
  const kept = own.every((twin) => twin !== undefined && after.tokens[twin].role === "answer");
  const harmed = !kept || after.answer.probability < 0.9 * before.answer.probability;
  return harmed && !own.includes(undefined);
}

export function effects(session: Session): HTMLElement {
  const { store } = session;
  const element = h(".findings-row");
  const offer = card(
    "Where the harm enters",
    "Which words carry it, layer by layer? This takes about as long as 30 runs of the model.",
    button("Trace it", () => askVariant(session, { cause: true }, "cause")),
    status(store, "cause"),
  );
  store.watch(["scene", "layer"], ({ scene, catalogue }) => {
    if (!scene?.pair) return;
    const { comparison } = scene.pair;
    const { steps, cause, patching } = comparison;
    const extraction = bandsOf(scene).find(({ phase }) => phase === EXTRACTION);
    fill(
      element,
      patching && patchingMap(store, scene, patching),
      steps[0].drift !== null && drift(store, comparison),
      steps[0].fact !== null &&
        steps[0].distractor !== null &&
        closeness(store, comparison, extraction?.start ?? null),
      !patching &&
        (cause ? causeChart(store, cause) : catalogue.live && patchable(comparison) && offer),
    );
  });
  return element;
}
