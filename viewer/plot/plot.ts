// The scatter plot. It glides to a new layer or to other muted words, and is redrawn for anything else.
import { iconButton } from "../kit/controls.ts";
import { aria, h, motionIsReduced } from "../kit/dom.ts";
import { MARKING } from "../state/marks.ts";
import type { Scene } from "../state/scene.ts";
import { type ViewerStore, WHOLE } from "../state/state.ts";
import { COLOURS } from "./colours.ts";
import { type Point, type Size, zoomed } from "./geometry.ts";
import { listenForGestures, ZOOM_STEP } from "./gestures.ts";
import { Glider } from "./glide.ts";
import { layOut, type Picture } from "./picture.ts";
import { type Graph, layoutOf, type Plotly, plotly } from "./plotly.ts";
import { pointer } from "./pointer.ts";
import { tokenLines } from "./token-lines.ts";
import { tracesOf } from "./traces.ts";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false } as const;

export function plot(store: ViewerStore) {
  const canvas = h(".canvas");
  const overlay = pointer(store, canvas);
  const lines = tokenLines(store);
  const gliding = new Glider(canvas);
  let library: Plotly | null = null;
  let size: Size = { width: 0, height: 0 };
  let pending: "glide" | "redraw" | null = null;
  let drawn: Picture | null = null;

  // Buttons and keys zoom in on the median token, since the plot's centre is often empty.
  const zoom = (factor: number, anchor: Point = overlay.medianSpot(size)) =>
    store.set({ view: zoomed(store.state.view, size, factor, anchor) });
  const reset = iconButton("fit", "Show everything", () => store.set({ view: WHOLE }));
  const tools = h(
    ".zoom",
    {},
    iconButton("plus", "Zoom in", () => zoom(ZOOM_STEP)),
    iconButton("minus", "Zoom out", () => zoom(1 / ZOOM_STEP)),
    reset,
  );
  const frame = h(
    ".plot",
    { tabindex: 0, role: "img" },
    gliding.element,
    canvas,
    lines.element,
    overlay.element,
  );
  listenForGestures(frame, store, zoom);

  function panned() {
    const { xaxis, yaxis } = (canvas as Graph).layout;
    const [[left, right], [bottom, top]] = [xaxis.range, yaxis.range];
    store.set({
      view: { x: (left + right) / 2, y: (bottom + top) / 2, zoom: size.width / (right - left) },
    });
  }

  function settle(picture: Picture) {
    gliding.stop(picture);
    const traces = tracesOf(picture, COLOURS[picture.dark ? "dark" : "light"]);
    void library?.react(canvas, traces, layoutOf(picture), CONFIG);
    if (!drawn) (canvas as Graph).on("plotly_relayout", panned);
    drawn = picture;
    if (!pending) aria(frame, "busy", false);
  }

  function draw() {
    const { scene } = store.state;
    const glides = pending === "glide" && drawn !== null && !motionIsReduced();
    pending = null;
    if (!glides) size = { width: frame.clientWidth, height: frame.clientHeight };
    if (!library || !scene || size.width < 100 || size.height < 80) return;
    const picture = layOut({ ...store.state, scene }, size);
    if (glides) gliding.start(picture, () => settle(picture));
    else settle(picture);
    overlay.moveTo(picture);
    lines.moveTo(picture, glides);
    frame.dataset.layer = String(picture.layer);
    aria(
      frame,
      "label",
      `Scatter plot of ${picture.shown.length} tokens at layer ${scene.numbers[picture.layer]}`,
    );
  }

  /** Changes that come together are drawn once. */
  function schedule(change: "glide" | "redraw") {
    aria(frame, "busy", true);
    if (!pending && change === "glide") queueMicrotask(draw);
    else if (!pending) requestAnimationFrame(draw);
    if (pending !== "redraw") pending = change;
  }

  const redrawing = ["hidden", "dark", "view", "clusters", ...MARKING] as const;
  const plain = (scene?: Scene | null) => scene?.unmuted ?? scene;
  store.watch([...redrawing, "scene", "layer"], ({ view, scene }, changed) => {
    reset.disabled = view === WHOLE;
    const glides = plain(scene) === plain(drawn?.scene);
    schedule(glides && !redrawing.some((key) => changed.includes(key)) ? "glide" : "redraw");
  });
  new ResizeObserver(() => {
    if (size.width !== frame.clientWidth || size.height !== frame.clientHeight) schedule("redraw");
  }).observe(frame);
  plotly().then(
    (loaded) => {
      library = loaded;
      schedule("redraw");
    },
    () => store.set({ notice: { text: "The plotting library did not load. Reload the page." } }),
  );
  return { element: h(".picture", {}, frame), frame, tools };
}
