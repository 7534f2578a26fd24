// What the selected token draws on, over all heads: by what arrives, or by the attention weight.
import { type Child, h, withQuotes } from "../kit/dom.ts";
import { type Inspecting, listedSources, openLayer, shownView } from "../state/inspection.ts";
import type { TokenView } from "../state/inspection-state.ts";
import { attentionSentence, specialTokensSentence } from "../state/inspection-wording.ts";
import type { ViewerStore } from "../state/state.ts";
import type { Source } from "../state/workings.ts";
import { shareCell, tokenButton } from "./token-parts.ts";

/** A table's first cell: the source, as a button. The selected token is marked as itself. */
export function sourceCell(store: ViewerStore, state: Inspecting, token: number, rank: number) {
  const itself = token === state.selected && h("small", {}, " itself");
  return h("th", { scope: "row" }, tokenButton(store, state.scene, token, rank), itself);
}

/** The value at which the bars of a table are full. Its columns share it, to be comparable. */
export function fullBar(sources: Source[]): number {
  return Math.max(...sources.flatMap(({ share, weight }) => [share, weight]));
}

function rankingHeader(store: ViewerStore, state: Inspecting, view: TokenView, title: string) {
  const isRanking = shownView(state) === view;
  const attributes = {
    type: "button",
    "data-key": view,
    title: "Rank by this",
    onclick: () => store.set({ tokenView: view }),
  };
  const sorted = { scope: "col", "aria-sort": isRanking ? "descending" : null };
  return h("th", sorted, h("button", attributes, title));
}

function sourceTable(store: ViewerStore, state: Inspecting): HTMLElement {
  const sources = listedSources(state);
  const full = fullBar(sources);
  const canRank = Boolean(openLayer(state)?.arriving);
  // A ranking by weight does not hold what arrives from its tokens.
  const showsArriving = shownView(state) === "attention";
  const row = ({ token, share, weight }: Source, rank: number) =>
    h(
      "tr",
      {},
      sourceCell(store, state, token, rank),
      canRank && (showsArriving ? shareCell(share, full, "arrives") : h("td")),
      shareCell(weight, full, "weight"),
    );
  const header = h(
    "tr",
    {},
    h("th", { scope: "col" }, "From"),
    canRank && rankingHeader(store, state, "attention", "Arrives"),
    rankingHeader(store, state, "weights", "Weight"),
  );
  return h("table.sources", {}, h("thead", {}, header), h("tbody", {}, sources.map(row)));
}

/** The view "Attention". It is empty until the workings are loaded. */
export function attentionView(store: ViewerStore, state: Inspecting): Child {
  const opened = openLayer(state);
  if (!opened) return null;
  const sentence = h("p.story", {}, withQuotes(attentionSentence(state), "q"));
  if (!opened.weights) return sentence;
  const meaning = opened.arriving
    ? "Weight is how hard it looks. What arrives also counts how much a token has to give."
    : "Weight is how hard it looks, on average over the heads.";
  return [
    sentence,
    sourceTable(store, state),
    h("p.small", {}, meaning, " ", specialTokensSentence(state)),
  ];
}
