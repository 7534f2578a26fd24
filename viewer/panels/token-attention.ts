// What the selected token draws on, over all heads: by what arrives, or by the attention weight.
import { type Child, h, withQuotes } from "../kit/dom.ts";
import { percent } from "../kit/wording.ts";
import { type Inspecting, listedSources, openLayer, shownView } from "../state/inspection.ts";
import type { TokenView } from "../state/inspection-state.ts";
import { attentionSentence, specialTokensSentence } from "../state/inspection-wording.ts";
import type { ViewerStore } from "../state/state.ts";
import type { Source } from "../state/workings.ts";
import { meterCell, tokenButton } from "./token-parts.ts";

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
  // Both columns have one scale, so that they can be compared.
  const full = Math.max(...sources.flatMap(({ share, weight }) => [share, weight]));
  const canRank = Boolean(openLayer(state)?.arriving);
  // A ranking by weight does not hold what arrives from its tokens.
  const showsArriving = shownView(state) === "attention";
  const row = ({ token, share, weight }: Source, rank: number) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, tokenButton(store, state.scene, token, rank)),
      canRank && (showsArriving ? meterCell(percent(share), share / full, "arrives") : h("td")),
      meterCell(percent(weight), weight / full, "weight"),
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
    ? "“Weight” is how much it looks at a token. “Arrives” is how much it gets from there, since some tokens pass on little."
    : "“Weight” is how much it looks at a token, on average over the heads.";
  return [
    sentence,
    sourceTable(store, state),
    h("p.small", {}, meaning, " ", specialTokensSentence(state)),
  ];
}
