// The selected token in each attention head: a button for each, and the chosen one in detail.
import { type Child, h, withQuotes } from "../kit/dom.ts";
import { range, sum } from "../kit/lists.ts";
import { percent, signed } from "../kit/wording.ts";
import {
  type HeadSource,
  headsOf,
  headSources,
  type Inspecting,
  largestArrival,
  rankRow,
  shownHead,
  workingsOf,
} from "../state/inspection.ts";
import type { BlockHeads } from "../state/inspection-state.ts";
import { attentionSentence, pieceText } from "../state/inspection-wording.ts";
import type { ViewerStore } from "../state/state.ts";
import { headMatrix } from "./head-matrix.ts";
import { meterCell, tokenButton } from "./token-parts.ts";

/** The tint, in percent, of the head through which most arrives. */
const DARKEST = 42;

/** What a head's button says: its main source, and how much arrives through it. */
interface HeadSummary {
  source: number;
  size: number;
}

function summarise(block: BlockHeads, selected: number): HeadSummary[] {
  return range(block.count).map((head) => {
    const row = block.row(head, selected);
    return { source: rankRow(row)[0].token, size: sum(row.arriving ?? []) };
  });
}

/** The buttons stay while another layer's heads load, so that nothing jumps and the focus stays. */
function headButtons(store: ViewerStore, state: Inspecting, count: number): HTMLElement {
  const { scene, selected } = state;
  const block = headsOf(state);
  const summaries = block && selected !== null ? summarise(block, selected) : [];
  const largest = Math.max(...summaries.map(({ size }) => size), 1e-9);

  function headButton(index: number): HTMLElement {
    const head = index + 1;
    const summary = summaries.at(index);
    const source = summary ? pieceText(scene, summary.source) : "";
    const isChosen = head === shownHead(state);
    const attributes = {
      type: "button",
      "data-key": `head-${head}`,
      "aria-pressed": isChosen,
      "aria-label": source ? `Head ${head}, mostly from “${source}”` : `Head ${head}`,
      style: `--vb-share:${Math.round((DARKEST * (summary?.size ?? 0)) / largest)}%`,
      onclick: () => store.set({ head: isChosen ? null : head }),
    };
    return h("button.head", attributes, h("b", {}, String(head)), h("bdi", {}, source));
  }
  const group = { role: "group", "aria-label": "Attention heads" };
  return h(".heads", group, range(count).map(headButton));
}

/** `largest` fills the bar of what arrives. It is null for a model with plain weights only. */
function headTable(store: ViewerStore, state: Inspecting, largest: number | null): HTMLElement {
  const sources = headSources(state);
  const row = ({ token, score, weight, size }: HeadSource, rank: number) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, tokenButton(store, state.scene, token, rank)),
      h("td.number", {}, signed(score)),
      meterCell(percent(weight), weight, "weight"),
      largest !== null && meterCell(size.toFixed(2), size / largest, "arrives"),
    );
  const titles = ["From", "Score", "Weight", ...(largest === null ? [] : ["Arrives"])];
  const header = titles.map((title) => h("th", { scope: "col" }, title));
  return h(
    "table.sources.of-head",
    {},
    h("thead", {}, h("tr", {}, header)),
    h("tbody", {}, sources.map(row)),
  );
}

/** The view "Heads". It is empty until the workings are loaded. */
export function headsView(store: ViewerStore, state: Inspecting): Child {
  const { layer, selected } = state;
  const workings = workingsOf(state);
  if (!workings || selected === null) return null;
  if (layer === 0) return h("p.story", {}, attentionSentence(state));

  const buttons = headButtons(store, state, workings.heads);
  const head = shownHead(state);
  const block = headsOf(state);
  const hasArriving = workings.layers[layer].arriving !== null;
  if (head === null || !block) {
    const intro = `This layer has ${workings.heads} attention heads, and each looks at the text in its own way. A button names the token that its head takes most from.`;
    const tints = hasArriving && " A stronger colour means that this head brings in more.";
    return [buttons, h("p.small", {}, intro, tints, " Click one.")];
  }
  const steps =
    "The score says how well this token's query matches the other's key. Softmax turns the scores into weights that add up to 100%.";
  const last =
    hasArriving &&
    " What arrives is the weight times the size of the other's value, which is what it passes on.";
  return [
    buttons,
    headTable(store, state, hasArriving ? largestArrival(block, selected) : null),
    h("p.visually-hidden", {}, withQuotes(attentionSentence(state), "q")),
    h("p.small", {}, steps, last),
    h(".matrix-inside", {}, headMatrix(store, state)),
  ];
}
