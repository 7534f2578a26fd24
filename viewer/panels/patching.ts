// Activation patching: a map of words by layers, tied to the slider. Every cell is measured.
import type { Patching } from "../generated/format.ts";
import { h } from "../kit/dom.ts";
import { SETTINGS } from "../kit/settings.ts";
import { percent, shorten } from "../kit/wording.ts";
import { cut, type Scene, wordAt } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";
import { pointOnHover } from "./highlights.ts";

interface MapRow {
  label: string;
  shares: number[];
  /** The first token of its word. A group has none. */
  token?: number;
}

const ABOUT =
  "To restore a word is to give it, at one layer, the numbers that it had before the edit. This is called activation patching, and each cell is one run of the model. Purple undoes the harm, counted in log probability, and orange adds to it.";

const NOTABLE_SHIFT = 0.02;

const signed = (share: number) => `${Math.round(100 * share)}%`.replace("-", "−");

/** The three groups, then the single words in the order of the text. */
function rowsOf(scene: Scene, { groups, words, recovered }: Patching): MapRow[] {
  const groupRows = (["question", "passage", "answer"] as const).map((name) => ({
    label: SETTINGS.patching.groups[name],
    shares: groups[name],
  }));
  const wordRows = words.map((word, n) => ({
    label: `“${shorten(cut(scene, word.side, word.start, word.end), 16)}”`,
    shares: recovered[n],
    token: wordAt(scene, word)?.tokens[0],
  }));
  return [...groupRows, ...wordRows];
}

/** What the edit cost the answer, and how much of that the shift of positions alone did. */
function harmText(scene: Scene, { answer, before, after, moved }: Patching): string {
  const words = shorten(cut(scene, "context", answer.start, answer.end), 60);
  const harm = `The edit takes “${words}” from ${percent(before)} to ${percent(after)}.`;
  if (moved === null || Math.abs(moved - before) < NOTABLE_SHIFT) return harm;
  return `${harm} The words' new positions alone make it ${percent(moved)}, and the harm is counted from there.`;
}

/** The map, with its sentence above and its key below. */
export function patchingMap(store: ViewerStore, scene: Scene, patching: Patching): HTMLElement[] {
  const now = store.state.layer;
  const cell = ({ label, shares }: MapRow, layer: number) => {
    const share = shares[layer];
    const ink = share < 0 ? "question" : "answer";
    return h(layer === now ? "td.now" : "td", {
      style: `--vb-ink-of:var(--vb-${ink});--vb-share:${Math.min(100, 100 * Math.abs(share))}%`,
      title: `${label}, layer ${layer}: ${signed(share)}`,
      onclick: () => store.set({ layer, playing: false }),
    });
  };
  const line = (row: MapRow) =>
    h(
      row.token === undefined ? "tr.whole" : "tr",
      pointOnHover(store, row.token ?? null),
      h(
        "th",
        { scope: "row", "data-side": scene.tokens[row.token ?? -1]?.side },
        h("bdi", {}, row.label),
      ),
      row.shares.map((_, layer) => cell(row, layer)),
      h("th", {}, signed(row.shares[now])),
    );
  const every = Math.ceil(scene.depth / 6);
  const ticks = scene.numbers.map((n) => h("th.tick", {}, n % every === 0 && String(n)));
  return [
    h("p", {}, `${harmText(scene, patching)} `, h("b", {}, patching.text)),
    h(
      "table",
      { "aria-label": "The share of the harm that is undone, by word and layer" },
      h("tr", {}, h("th", {}, "Layer"), ticks, h("th", {}, `At ${now}`)),
      rowsOf(scene, patching).map(line),
    ),
    h("p.small", {}, ABOUT),
  ];
}
