// Assembles the page from its panels.
import { aria, arrowStep, fill, h } from "../kit/dom.ts";
import { respectHost } from "../kit/viewport.ts";
import { plot } from "../plot/plot.ts";
import { loadOnDemand } from "../state/inspection-loading.ts";
import { LINKED_KEYS, linkTo } from "../state/links.ts";
import type { Session } from "../state/session.ts";
import type { ViewerStore } from "../state/state.ts";
import { awaitsRow } from "../state/table-actions.ts";
import { answer, provenance } from "./answer.ts";
import { downloads } from "./downloads.ts";
import { exercise } from "./exercise.ts";
import { findings } from "./findings.ts";
import { matrixBeside } from "./head-matrix.ts";
import { legend } from "./legend.ts";
import { lesson, makeRoomFor } from "./lesson.ts";
import { linkedInput, notice, status } from "./messages.ts";
import { ownWork } from "./own-work.ts";
import { pairView } from "./pair.ts";
import { linkedText } from "./passage.ts";
import { picker, tabs } from "./picker.ts";
import { pinsPanel } from "./pins.ts";
import { linkButtons } from "./share.ts";
import { type Parts, singleView } from "./single.ts";
import { resultsTable } from "./table/index.ts";
import { themed } from "./theme.ts";
import { stepLayer, timeline } from "./timeline.ts";
import { yourModel } from "./your-model.ts";

const PAPER = "https://doi.org/10.1145/3366424.3383542";

export interface PageOptions {
  /** The whole gallery, the viewer alone, or a saved file that works offline. */
  mode: "page" | "embed" | "file";
  /** An embed of the picture and its controls alone. */
  bare?: boolean;
  inGradio: boolean;
  /** The base URL of shared links. */
  page: string;
  ownsPage: boolean;
  /** A place for links to the parts of the app below the viewer. */
  links?: HTMLElement;
}

/** The whole viewer, for one of the modes in `PageOptions`. */
export function layout(
  session: Session,
  { mode, bare, page, ownsPage, links }: PageOptions,
): HTMLElement {
  const { store } = session;
  if (!ownsPage || parent !== window) respectHost();
  loadOnDemand(session);
  const picture = plot(store);
  matrixBeside(store, picture.element);
  const download = downloads(session, picture.frame, mode !== "file");
  const full = h("a.button", { target: "_blank", rel: "noopener" }, "Open in VisBERT");
  if (mode === "embed") store.watch([...LINKED_KEYS], (state) => (full.href = linkTo(page, state)));
  const parts: Parts = {
    links,
    picture: picture.element,
    tools: h(".tools", {}, legend(store), picture.tools),
    timeline: timeline(store),
    question: linkedText(store, "question"),
    answer: answer(store),
    context: linkedText(store, "context"),
    pins: pinsPanel(store),
    provenance: provenance(store),
    actions: mode !== "page" && h(".actions", {}, mode === "embed" ? full : download),
  };

  const viewer = h(".viewer");
  const single = singleView(session);
  let pair: ReturnType<typeof pairView> | undefined;
  store.watch(["scene"], ({ scene }) => {
    const kind = scene?.result.task ?? "qa";
    if (kind === viewer.dataset.kind) return;
    viewer.dataset.kind = kind;
    if (kind !== "comparison") return fill(viewer, single(parts, kind));
    pair ??= pairView(session);
    fill(viewer, pair(parts));
  });

  const table = mode === "page" ? resultsTable(session) : null;
  const lessonParts = lesson(session, mode === "page");
  const exerciseParts = exercise(session, page, mode === "page");
  const element = h(
    `.root.${mode}${bare ? ".bare" : ""}`,
    { tabindex: -1 },
    mode === "page" && [
      h(
        "header.masthead",
        {},
        h(
          "div",
          {},
          h("h1", {}, "Vis", h("span", {}, "BERT")),
          h("p", {}, "Watch a model find its answer, layer by layer."),
          lessonParts.start,
          exerciseParts.start,
        ),
        h(".actions", {}, linkButtons(store, page), download),
      ),
      h("nav.bar", { "aria-label": "Gallery" }, tabs(session), picker(session, table?.jump)),
      yourModel(session),
      ownWork(session),
    ],
    notice(store),
    lessonParts.card,
    exerciseParts.card,
    status(store, "page"),
    linkedInput(session),
    viewer,
    table?.element,
    findings(session),
  );
  store.watch(["scene", "source", "linked", "tab", "catalogue"], (state) => {
    const { scene, linked, tab } = state;
    viewer.hidden = linked !== null || tab === "findings" || awaitsRow(state);
    download.hidden = viewer.hidden;
    aria(viewer, "busy", scene === null);
  });
  makeRoomFor([lessonParts.card, exerciseParts.card], store, element);
  listenForKeys(store, element, ownsPage);
  return themed(store, element);
}

function listenForKeys(store: ViewerStore, element: HTMLElement, ownsPage: boolean): void {
  document.addEventListener("keydown", (event) => {
    const { target, key, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (!(target instanceof Element)) return;
    if (!element.contains(target) && !(ownsPage && target === document.body)) return;
    // In a menu, Escape closes only that: the token must still be there for the next download.
    if (key === "Escape" && !target.closest(".vb-panel")) store.set({ selected: null });
    const step = arrowStep(event);
    if (!step || event.defaultPrevented || altKey || ctrlKey || metaKey || shiftKey) return;
    if (target.matches("input:not([type=checkbox]), textarea, select")) return;
    event.preventDefault();
    stepLayer(store, step);
  });
}

/** The line at the foot of the page, with the paper. */
export function credit(store: ViewerStore): HTMLElement {
  const paper = h(
    "a",
    { href: PAPER, target: "_blank", rel: "noopener" },
    "VisBERT: Hidden-State Visualizations for Transformers",
  );
  const text = [
    "The picture flattens hundreds of dimensions into two, so its distances are only rough. ",
    "An independent implementation of van Aken, Winter, Löser and Gers, ",
    paper,
    " (2020).",
  ];
  return themed(store, h(".root.credit", {}, h("p.small", {}, text)));
}
