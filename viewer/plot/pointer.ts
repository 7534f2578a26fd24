// Hovering over a token draws rings on the plot, and a tooltip with the words around it.
import { type Child, fill, h } from "../kit/dom.ts";
import { clamp } from "../kit/lists.ts";
import { activateToken } from "../state/pins.ts";
import { cut, type Scene, type SceneToken } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";
import { gap } from "./collisions.ts";
import { distance, isInSight, type Point, type Size } from "./geometry.ts";
import { offset } from "./gestures.ts";
import type { Picture } from "./picture.ts";

const REACH = 16;
const CLICK_MS = 800;
const WORDS_AROUND = 4;
/** The tooltip's gaps in pixels, to its token and to the frame's edge. */
const TIP_GAP = 18;
const TIP_MARGIN = 4;

/** The layer over the plot that follows the pointer. A click on `canvas` activates a token. */
export function pointer(store: ViewerStore, canvas: HTMLElement) {
  const element = h(".overlay");
  let picture: Picture | null = null;

  /** A close-up hides the tokens under it, so the pointer does nothing there. */
  function isOverCloseUp(event: PointerEvent): boolean {
    const box = picture?.annotations.closeUp?.box;
    const [x, y] = offset(canvas, event);
    return box !== undefined && gap(box, { x, y, radius: 0 }) === 0;
  }

  function nearest(event: PointerEvent): number | null {
    if (!picture || isOverCloseUp(event)) return null;
    const spot = offset(canvas, event);
    let best: number | null = null;
    let least = event.pointerType === "touch" ? 2 * REACH : REACH;
    for (const { index } of picture.shown) {
      const away = distance(picture.spots[index], spot);
      if (away >= least) continue;
      best = index;
      least = away;
    }
    return best;
  }
  canvas.addEventListener("pointermove", (event) => {
    if (!event.buttons) store.set({ pointed: nearest(event) });
  });
  canvas.addEventListener("pointerdown", (down) => {
    store.set({ pointed: nearest(down) });
    // Plotly covers the page while a button is held, so the plot never hears the release.
    const release = (up: PointerEvent) => {
      const moved = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
      const clicked = up.timeStamp - down.timeStamp < CLICK_MS && moved < 5;
      if (clicked && !isOverCloseUp(down)) activateToken(store, nearest(down), up);
    };
    document.addEventListener("pointerup", release, { once: true });
  });
  canvas.addEventListener("pointerleave", () => store.set({ pointed: null }));

  function draw() {
    const { scene, pointed } = store.state;
    const token = pointed === null ? undefined : scene?.tokens[pointed];
    if (!token || !picture?.shown.includes(token)) return fill(element);
    const { spots, size } = picture;
    const ring = (index: number) =>
      h(".ring", { style: `left:${spots[index][0]}px;top:${spots[index][1]}px` });
    const tip = h(".tip", { role: "tooltip" }, amongWords(picture.scene, token));
    fill(element, token.word.tokens.map(ring), tip);
    placeTip(tip, spots[token.index], size);
  }
  store.watch(["pointed"], draw);

  return {
    element,
    moveTo(next: Picture) {
      picture = next;
      draw();
    },
    /** The median position of the tokens in sight. */
    medianSpot(size: Size): Point {
      const { shown = [], spots = [] } = picture ?? {};
      const seen = shown.map(({ index }) => spots[index]).filter((spot) => isInSight(spot, size));
      const median = (axis: number) =>
        seen.map((spot) => spot[axis]).sort((a, b) => a - b)[Math.floor(seen.length / 2)];
      return seen.length ? [median(0), median(1)] : [size.width / 2, size.height / 2];
    },
  };
}

/** Puts the tooltip above a token, or below it where there is no room. */
function placeTip(tip: HTMLElement, [x, y]: Point, size: Size): void {
  const { offsetWidth: width, offsetHeight: height } = tip;
  const above = y - height - TIP_GAP;
  const top = above < TIP_MARGIN ? y + TIP_GAP : above;
  tip.style.left = `${clamp(x - width / 2, TIP_MARGIN, size.width - width - TIP_MARGIN)}px`;
  tip.style.top = `${clamp(top, TIP_MARGIN, size.height - height - TIP_MARGIN)}px`;
}

/** The tooltip's text: the token among its neighbours in the text, and its group. */
function amongWords(scene: Scene, token: SceneToken): Child {
  const label = scene.groups.find(({ id }) => id === token.group)?.label;
  const caption = h("small", {}, label, token.word.known && " · True answer");
  if (token.side === "special") return [h("b", {}, token.text), caption];
  const words = scene.words.filter(({ side }) => side === token.side);
  const place = words.indexOf(token.word);
  const first = Math.max(0, place - WORDS_AROUND);
  const last = Math.min(words.length - 1, place + WORDS_AROUND);
  const line = h(
    "span",
    { dir: "auto" },
    first > 0 && "… ",
    cut(scene, token.side, words[first].start, token.start),
    h("b", {}, token.text),
    cut(scene, token.side, token.end, words[last].end),
    last < words.length - 1 && " …",
  );
  return [line, caption];
}
