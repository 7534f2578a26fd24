// The pinned words, and the similarity of the last two through the layers.
import type { Line } from "../kit/chart.ts";
import { button, icon } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { messageOf } from "../kit/errors.ts";
import { moveFocus } from "../kit/viewport.ts";
import { shorten } from "../kit/wording.ts";
import { similarity } from "../state/cosines.ts";
import { sideNames } from "../state/names.ts";
import { pinnedWords, togglePin } from "../state/pins.ts";
import type { Scene, Word } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";
import { layerChart } from "./charts.ts";

const named = ({ text }: Word) => shorten(text, 24);

/** A line for each side that has both words. */
async function linesOf(scene: Scene, pins: string[]): Promise<Line[]> {
  const names = scene.pair ? sideNames(scene.pair.comparison) : null;
  const sides = scene.pair ? [scene.pair.before, scene] : [scene];
  const lines: Line[] = [];
  for (const [n, side] of sides.entries()) {
    const pair = pinnedWords(side, pins.slice(-2));
    if (pair.length < 2 || pair[0] === pair[1]) continue;
    const label = names?.[n] ?? pair.map((word) => `“${named(word)}”`).join(" and ");
    lines.push({ label, style: n ? "added" : "known", values: await similarity(side, pair) });
  }
  return lines;
}

/** The pinned words as buttons that unpin them, over the chart of their similarity. */
export function pinsPanel(store: ViewerStore): HTMLElement {
  const chips = h(".pins");
  const figure = h("div");
  const about = h("p.small", { role: "status" });
  const element = h(
    "section.detail.pinned",
    { "aria-label": "Pinned words" },
    chips,
    figure,
    about,
  );
  let lines: Line[] = [];

  /** Unpinning removes the pressed button, so the focus is moved to another element. */
  const unpinning = (change: () => void) => () => {
    change();
    const next = chips.querySelector("button") ?? element.closest<HTMLElement>(".vb-root");
    moveFocus(next);
  };
  const chip = (word: Word) =>
    h(
      "button.tie",
      {
        type: "button",
        "aria-label": `Unpin ${named(word)}`,
        onclick: unpinning(() => togglePin(store, word.tokens[0])),
      },
      h("bdi", {}, named(word)),
      icon("close"),
    );
  function draw() {
    const tenths = lines.flatMap(({ values }) => values.map((value) => 10 * (value ?? 0)));
    const least = Math.floor(Math.min(0, ...tenths)) / 10;
    const most = Math.ceil(Math.max(5, ...tenths)) / 10;
    const options = {
      title: "The similarity of the last two pinned words, by layer",
      range: [least, most] as [number, number],
      width: 290,
      format: (value: number) => value.toFixed(2),
    };
    fill(figure, lines.length > 0 && layerChart(store, { ...options, lines }));
  }

  store.watch(["scene", "pins"], async ({ scene, pins }) => {
    const words = scene ? pinnedWords(scene, pins) : [];
    element.hidden = !words.length;
    const clear = unpinning(() => store.set({ pins: [] }));
    fill(chips, words.length > 0 && [words.map(chip), button("Unpin all", clear, "link.quiet")]);
    const found = await (scene ? linesOf(scene, pins) : Promise.resolve([])).catch(messageOf);
    if (store.state.scene !== scene || store.state.pins !== pins) return;
    lines = typeof found === "string" ? [] : found;
    const how = lines.length
      ? "Their cosine in the full space, not in the picture: 1 is the same direction, 0 is unrelated."
      : "Pin a second word to chart their similarity through the layers.";
    fill(about, typeof found === "string" ? found : how);
    draw();
  });
  store.watch(["layer"], () => lines.length && draw());
  return element;
}
