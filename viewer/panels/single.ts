// One analysis: the picture, with the question, the answer and the passage beside it.
import type { Analysis } from "../generated/format.ts";
import { type Child, h } from "../kit/dom.ts";
import { TASKS } from "../state/names.ts";
import type { Session } from "../state/session.ts";
import { axesLine } from "./axes.ts";
import { boundariesPanel } from "./boundaries.ts";
import { guesses } from "./candidates.ts";
import { details } from "./details.ts";
import { mutedEcho, mutedLine } from "./muting.ts";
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

/** Returns the function that lays the shared parts out for an analysis of some task. */
export function singleView(session: Session): (parts: Parts, task: Analysis["task"]) => Child {
  const { store } = session;
  const guide = h(
    "p.guide",
    {},
    "Each mark is a word or a piece of one. Words that this layer treats alike lie close together. Click one for more.",
  );
  const axes = axesLine(store);
  const closer = details(session);
  const scores = boundariesPanel(store);
  const read = guesses(store);
  const why = whyButton(session);
  const muted = mutedLine(session);
  const echo = mutedEcho(session);
  const label = (text: string) => h("h2.label", {}, text);
  return (parts, task) => [
    h(
      "section.asked",
      {},
      h(".heading", {}, label(task === "qa" ? "Question" : TASKS[task].title), parts.links),
      task === "qa"
        ? [parts.question, h(".heading", {}, label("The model's answer"), why), parts.answer, muted]
        : [parts.question, parts.context, parts.answer, read],
    ),
    h("section.stage", {}, guide, parts.tools, parts.picture, axes, parts.timeline),
    h(
      "section.reading",
      {},
      echo,
      closer,
      parts.pins,
      task === "qa" && [
        h(".heading", {}, label("Context"), scores.link),
        scores.card,
        parts.context,
      ],
      parts.provenance,
      parts.actions,
    ),
  ];
}
