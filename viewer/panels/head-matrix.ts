// One head's attention weights, token by token. Each row is a token that looks.
import { fill, h } from "../kit/dom.ts";
import { clamp, range } from "../kit/lists.ts";
import { percent } from "../kit/wording.ts";
import { offset } from "../plot/gestures.ts";
import type { Inspecting } from "../state/inspection.ts";
import type { BlockHeads } from "../state/inspection-state.ts";
import { pieceText } from "../state/inspection-wording.ts";
import type { ViewerStore } from "../state/state.ts";

/** A text with more tokens has no room for their names beside the matrix. */
const MOST_NAMED = 28;
/** Both are legible on a light page and on a dark one. */
const WEIGHT_COLOUR = [31, 140, 220];
const MASKED_COLOUR = [128, 128, 128, 90];
const HINT = "Point at a cell to read it. A click selects its row.";

/** One pixel for each pair of tokens. The square root keeps small weights visible. */
function paint(weights: number[][], isMasked: (row: number, column: number) => boolean) {
  const count = weights.length;
  const canvas = h("canvas", { width: count, height: count });
  const image = new ImageData(count, count);
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < count; column++) {
      const opacity = 255 * Math.sqrt(weights[row][column]);
      const pixel = isMasked(row, column) ? MASKED_COLOUR : [...WEIGHT_COLOUR, opacity];
      image.data.set(pixel, 4 * (row * count + column));
    }
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** The matrix of `head`, counted from 1, with the selected token's row framed. */
export function headMatrix(store: ViewerStore, state: Inspecting, block: BlockHeads, head: number) {
  const { scene, selected } = state;
  const count = scene.tokens.length;
  const rows = range(count).map((token) => block.row(head - 1, token));
  const weights = rows.map((row) => row.weights);
  const isMasked = (row: number, column: number) => rows[row].scores[column] === -Infinity;
  const canvas = paint(weights, isMasked);
  const reading = h("p.small.cell", { "aria-hidden": true }, HINT);

  function cellAt(event: MouseEvent) {
    const [left, top] = offset(canvas, event);
    const indexAt = (share: number) => clamp(Math.floor(share * count), 0, count - 1);
    return { row: indexAt(top / canvas.clientHeight), column: indexAt(left / canvas.clientWidth) };
  }
  canvas.addEventListener("pointermove", (event) => {
    const { row, column } = cellAt(event);
    const value = isMasked(row, column) ? "may not look there" : percent(weights[row][column]);
    fill(reading, `“${pieceText(scene, row)}” → “${pieceText(scene, column)}”: ${value}`);
  });
  canvas.addEventListener("pointerleave", () => fill(reading, HINT));
  canvas.addEventListener("click", (event) => store.set({ selected: cellAt(event).row }));

  const names = (look: string) => {
    const name = (token: number) =>
      h(token === selected ? "b" : "span", {}, pieceText(scene, token));
    return count <= MOST_NAMED && h(look, { "aria-hidden": true }, range(count).map(name));
  };
  const masks = rows.some(({ scores }) => scores.includes(-Infinity));
  const caption = `Head ${head}'s weights for all ${count} tokens. A row looks at the columns.`;
  const attributes = {
    role: "img",
    "aria-label": `${caption} The table above has the selected token's row.`,
    style: `--vb-count:${count};--vb-at:${selected ?? 0}`,
  };
  return [
    h("h3", {}, "Token by token ", h("small", {}, "a row looks at the columns")),
    h(".matrix", attributes, names(".column-names"), names(".row-names"), h(".cells", {}, canvas)),
    reading,
    masks && h("p.small", {}, "A token may not look at a grey cell."),
  ];
}
