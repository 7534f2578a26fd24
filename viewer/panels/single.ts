// One analysis: the picture, with the question, the answer and the passage beside it.
import type { Analysis } from "../generated/format.ts";
import { button } from "../kit/controls.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import { percent } from "../kit/wording.ts";
import { PROJECTIONS, TASKS } from "../state/names.ts";
import type { Session } from "../state/session.ts";
import { guesses } from "./candidates.ts";
import { details } from "./details.ts";
import { mutedLine } from "./muting.ts";
import { whyButton } from "./why.ts";

/** The elements shared by the single and comparison views. They are moved, not rebuilt. */
export type Parts = Record<
  | "links"
  | "picture"
  | "tools"
  | "timeline"
  | "question"
  | "answer"
  | "context"
  | "pins"
  | "provenance"
  | "actions",
  Child
>;

export function singleView(session: Session): (parts: Parts, task: Analysis["task"]) => Child {
  const { store } = session;
  const kept = button("", () => store.set({ panel: "picture", selected: null }), "link.quiet");
  store.watch(["scene", "layer"], ({ scene, layer }) => {
    const share = scene?.analysis.layers[layer].variance_kept ?? null;
    fill(
      kept,
      scene &&
        (share === null
          ? PROJECTIONS[scene.analysis.projection]
          : `Keeps ${percent(share)} of the variance`),
    );
  });
  const guide = h(
    "p.guide",
    {},
    h("span", {}, "Each mark is a word or a piece of one. Close marks are alike to this layer."),
    kept,
  );
  const [closer, read] = [details(session), guesses(store)];
  const [why, muted] = [whyButton(session), mutedLine(session)];
  const label = (text: string) => h("h2.label", {}, text);
  return (parts, task) => [
    h(
      "section.asked",
      {},
      h(".heading", {}, label(task === "qa" ? "Question" : TASKS[task].title), parts.links),
      task === "qa"
        ? [parts.question, h(".heading", {}, label("The model's answer"), why), parts.answer, muted]
        : [parts.context, parts.answer, read],
    ),
    h("section.stage", {}, guide, parts.tools, parts.picture, parts.timeline),
    h(
      "section.reading",
      {},
      closer,
      parts.pins,
      task === "qa" && [label("Context"), parts.context],
      parts.provenance,
      parts.actions,
    ),
  ];
}
