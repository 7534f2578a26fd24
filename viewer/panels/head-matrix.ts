// One head's attention weights, token by token. Each row is a token that looks.
import { type Child, fill, h } from "../kit/dom.ts";
import { clamp, range } from "../kit/lists.ts";
import { percent } from "../kit/wording.ts";
import { offset } from "../plot/gestures.ts";
import { headsOf, type Inspecting, shownHead } from "../state/inspection.ts";
import { type BlockHeads, INSPECTION_KEYS } from "../state/inspection-state.ts";
import { pieceText } from "../state/inspection-wording.ts";
import type { Scene } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";

/** A text with more tokens has no room for their names beside the matrix. */
const MOST_NAMED = 28;
/** Red, green and blue. Both are legible on a light page and on a dark one. */
const WEIGHT_COLOUR = [31, 140, 220];
const MASKED_COLOUR = [128, 128, 128];
const MASKED_OPACITY = 0.35;

interface Painted {
  block: BlockHeads;
  head: number;
  image: ImageData;
  hasMasked: boolean;
}

/** Selecting another token redraws the matrix, and only its frame changes then. */
let lastPainted: Painted | undefined;

/** One pixel for each pair of tokens. The square root keeps small weights visible. */
function paint(block: BlockHeads, head: number, count: number): Painted {
  if (lastPainted?.block === block && lastPainted.head === head) return lastPainted;
  const image = new ImageData(count, count);
  let hasMasked = false;
  for (let row = 0; row < count; row++) {
    const { scores, weights } = block.row(head - 1, row);
    for (let column = 0; column < count; column++) {
      const isMasked = scores[column] === -Infinity;
      const pixel = 4 * (row * count + column);
      image.data.set(isMasked ? MASKED_COLOUR : WEIGHT_COLOUR, pixel);
      image.data[pixel + 3] = 255 * (isMasked ? MASKED_OPACITY : Math.sqrt(weights[column]));
      hasMasked ||= isMasked;
    }
  }
  lastPainted = { block, head, image, hasMasked };
  return lastPainted;
}

function cellText(scene: Scene, { block, head }: Painted, row: number, column: number): string {
  const { scores, weights } = block.row(head - 1, row);
  const value = scores[column] === -Infinity ? "may not look there" : percent(weights[column]);
  return `“${pieceText(scene, row)}” → “${pieceText(scene, column)}”: ${value}`;
}

function tokenNames({ scene, selected }: Inspecting, look: string): Child {
  const count = scene.tokens.length;
  const name = (token: number) => h(token === selected ? "b" : "span", {}, pieceText(scene, token));
  return count <= MOST_NAMED && h(look, {}, range(count).map(name));
}

/** The matrix of the head in view, with the selected token's row framed. Empty until it loads. */
export function headMatrix(store: ViewerStore, state: Inspecting): Child {
  const { scene, selected } = state;
  const block = headsOf(state);
  const head = shownHead(state);
  if (!block || head === null) return null;

  const count = scene.tokens.length;
  const painted = paint(block, head, count);
  const canvas = h("canvas", { width: count, height: count });
  canvas.getContext("2d")?.putImageData(painted.image, 0, 0);
  const hint = painted.hasMasked
    ? "A token may not look at a grey cell."
    : "Point at a cell to read it. A click selects its row.";
  const reading = h("p.small", { "aria-hidden": true }, hint);

  function cellAt(event: MouseEvent) {
    const [left, top] = offset(canvas, event);
    const indexAt = (share: number) => clamp(Math.floor(share * count), 0, count - 1);
    return { row: indexAt(top / canvas.clientHeight), column: indexAt(left / canvas.clientWidth) };
  }
  canvas.addEventListener("pointermove", (event) => {
    const { row, column } = cellAt(event);
    fill(reading, cellText(scene, painted, row, column));
  });
  canvas.addEventListener("pointerleave", () => fill(reading, hint));
  canvas.addEventListener("click", (event) => store.set({ selected: cellAt(event).row }));

  const attributes = {
    role: "img",
    "aria-label": `The weights of head ${head} among all ${count} tokens. Its table has the selected token's largest.`,
    style: `--vb-count:${count};--vb-at:${selected ?? 0}`,
  };
  return [
    h("h3", {}, `Head ${head}'s matrix `, h("small", {}, "each row looks at the columns")),
    h(
      ".matrix",
      attributes,
      tokenNames(state, ".column-names"),
      tokenNames(state, ".row-names"),
      h(".cells", {}, canvas),
    ),
    reading,
  ];
}

/** Puts the matrix beside the plot in `picture`. A narrow page has it in the token's card instead. */
export function matrixBeside(store: ViewerStore, picture: HTMLElement): void {
  const element = picture.appendChild(h(".matrix-beside"));
  store.watch(["scene", "layer", ...INSPECTION_KEYS], ({ scene, layer }) => {
    const state = scene && { ...store.state, scene };
    // The room stays while another layer's heads load, so that the plot keeps its size.
    const isOpen = state !== null && layer > 0 && shownHead(state) !== null;
    picture.classList.toggle("vb-with-matrix", isOpen);
    fill(element, isOpen && headMatrix(store, state));
  });
}
