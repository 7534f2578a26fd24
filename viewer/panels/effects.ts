// Charts of what an edit did: the drift, the question's leaning, and the cause.
import type { Comparison } from "../generated/format.ts";
import { asShare, type Line } from "../kit/chart.ts";
import { button } from "../kit/controls.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import type { StyleName } from "../kit/settings.ts";
import { percent } from "../kit/wording.ts";
import { askVariant } from "../state/asking.ts";
import { bandsOf, EXTRACTION } from "../state/phases.ts";
import type { Session } from "../state/session.ts";
import type { ViewerStore } from "../state/state.ts";
import { layerChart } from "./charts.ts";
import { status } from "./messages.ts";

const SIZE = { width: 380, height: 120 };
const HIDING =
  "The true answer's probability if the added text is hidden from attention after each layer.";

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

function leaning(store: ViewerStore, comparison: Comparison, mark: number | null): HTMLElement {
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

function causeChart(store: ViewerStore, cause: number[]): HTMLElement {
  const hold = cause.findIndex((left) => left < cause[0] / 2);
  const story =
    hold < 0
      ? "It keeps at least half of that throughout."
      : `The attack takes hold at layer ${hold}: there it is halved.`;
  const lines: Line[] = [{ label: "True answer", style: "answer", values: cause }];
  return card(
    "The cause",
    `${HIDING} Never seen, it is ${percent(cause[0])}. ${story}`,
    layerChart(store, {
      title: HIDING,
      lines,
      range: [0, 1],
      format: asShare,
      mark: hold < 0 ? null : hold,
      ...SIZE,
    }),
  );
}

export function effects(session: Session): HTMLElement {
  const { store } = session;
  const element = h(".findings-row");
  const find = button("Find the cause", () => askVariant(session, { cause: true }, "cause"));
  const offer = card(
    "The cause",
    `${HIDING} It takes one run of the model for each layer.`,
    find,
    status(store, "cause"),
  );
  store.watch(["scene", "layer"], ({ scene, catalogue }) => {
    if (!scene?.pair) return;
    const { comparison } = scene.pair;
    const { steps, cause, added, after } = comparison;
    const findable = catalogue.live && added.length > 0 && steps[0].fact !== null && after.answer;
    fill(
      element,
      steps[0].drift !== null && drift(store, comparison),
      steps[0].fact !== null &&
        steps[0].distractor !== null &&
        leaning(store, comparison, bandsOf(scene).find(({ phase }) => phase === EXTRACTION)?.start ?? null),
      cause ? causeChart(store, cause) : findable && offer,
    );
  });
  return element;
}
