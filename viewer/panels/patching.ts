// Activation patching: a map of words by layers, tied to the slider.
import type { Patching } from "../generated/format.ts";
import { h } from "../kit/dom.ts";
import { SETTINGS } from "../kit/settings.ts";
import { percent, shorten } from "../kit/wording.ts";
import { cut, type Scene, wordAt } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";
import { pointOnHover } from "./highlights.ts";

interface MapLine {
  label: string;
  shares: number[];
  isExact: (layer: number) => boolean;
  /** The first token of its word. A group has none. */
  token?: number;
}

const signed = (share: number) => `${Math.round(100 * share)}%`.replace("-", "−");

/** The three groups, then the strongest words in the order of the text. */
function rowsOf(scene: Scene, { groups, words, recovered, exact }: Patching): MapLine[] {
  const strength = recovered.map((shares) => Math.max(...shares.map(Math.abs)));
  const strongest = [...words.keys()]
    .sort((a, b) => strength[b] - strength[a])
    .slice(0, SETTINGS.patching.words)
    .sort((a, b) => a - b);
  const group = (name: keyof typeof groups): MapLine => ({
    label: SETTINGS.patching.groups[name],
    shares: groups[name],
    isExact: () => true,
  });
  const word = (n: number): MapLine => ({
    label: shorten(cut(scene, words[n].side, words[n].start, words[n].end), 16),
    shares: recovered[n],
    isExact: (layer) => exact.some(([word, at]) => word === n && at === layer),
    token: wordAt(scene, words[n])?.tokens[0],
  });
  return [group("question"), group("passage"), group("answer"), ...strongest.map(word)];
}

export function patchingMap(store: ViewerStore, scene: Scene, patching: Patching): HTMLElement {
  const now = store.state.layer;
  const cell = ({ label, shares, isExact }: MapLine, layer: number) => {
    const share = shares[layer];
    const ink = share < 0 ? "question" : "answer";
    return h(layer === now ? "td.now" : "td", {
      style: `--vb-ink-of:var(--vb-${ink});--vb-share:${Math.min(100, 100 * Math.abs(share))}%`,
      title: `${label}, layer ${layer}: ${isExact(layer) ? "" : "about "}${signed(share)}`,
      onclick: () => store.set({ layer, playing: false }),
    });
  };
  const line = (row: MapLine) =>
    h(
      row.token === undefined ? "tr.whole" : "tr",
      pointOnHover(store, row.token ?? null),
      h(
        "th",
        { scope: "row", "data-side": scene.tokens[row.token ?? -1]?.side },
        h("bdi", {}, row.label),
      ),
      row.shares.map((_, layer) => cell(row, layer)),
      h("th", {}, `${row.isExact(now) ? "" : "≈ "}${signed(row.shares[now])}`),
    );
  const every = Math.ceil(scene.depth / 6);
  const { start, end } = patching.answer;
  return h(
    ".patching",
    {},
    h("h3", {}, "Where the harm enters"),
    h(
      "p",
      {},
      `The edit takes “${shorten(cut(scene, "context", start, end), 60)}” from ${percent(patching.before)} to ${percent(patching.after)}. `,
      h("b", {}, patching.text),
    ),
    h(
      "table",
      { "aria-label": "The share of the harm that is undone, by word and layer" },
      h(
        "tr",
        {},
        h("th", {}, "Layer"),
        scene.numbers.map((layer) => h("th.tick", {}, layer % every === 0 && String(layer))),
        h("th", {}, `At ${now}`),
      ),
      rowsOf(scene, patching).map(line),
    ),
    h(
      "p.small",
      {},
      "To restore a word is to give it, at one layer, the numbers that it had before the edit. This is called activation patching. Purple undoes the harm, counted in log probability, and orange adds to it. Figures with ≈ are estimated from a gradient.",
    ),
  );
}
