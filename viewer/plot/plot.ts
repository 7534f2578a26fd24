// The scatter plot. Its points glide when they move within one text, and anything else redraws it.
import { iconButton } from "../kit/controls.ts";
import { aria, fill, h, motionIsReduced, svg } from "../kit/dom.ts";
import { INSPECTION_KEYS } from "../state/inspection-state.ts";
import { MARKING } from "../state/marks.ts";
import type { Scene } from "../state/scene.ts";
import { type State, type ViewerStore, WHOLE } from "../state/state.ts";
import { annotationShapes } from "./annotation-shapes.ts";
import { COLOURS } from "./colours.ts";
import { type Point, type Size, zoomed } from "./geometry.ts";
import { listenForGestures, ZOOM_STEP } from "./gestures.ts";
import { GLIDE_MS, Glider } from "./glide.ts";
import { layOut, type Picture } from "./picture.ts";
import { type Graph, layoutOf, type Plotly, plotly } from "./plotly.ts";
import { pointer } from "./pointer.ts";
import { tracesOf } from "./traces.ts";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false } as const;
/** A frame that is smaller than this is hidden, or not yet laid out. */
const SMALLEST: Size = { width: 100, height: 80 };
/** A change of these keys may move the points. */
const MOVING: (keyof State)[] = ["scene", "layer", "lesson", ...INSPECTION_KEYS];
/** A change of these is drawn at once. */
const RESTYLING = (["hidden", "dark", "view", "clusters", ...MARKING] as (keyof State)[]).filter(
  (key) => !MOVING.includes(key),
);

function withoutMuting(scene?: Scene | null) {
  return scene?.unmuted ?? scene;
}

function pointsDiffer(a: Picture, b: Picture): boolean {
  return a.spots.some(([x, y], index) => x !== b.spots[index][0] || y !== b.spots[index][1]);
}

/** The picture in words, for a screen reader. */
function describe({ scene, layer, shown, annotations }: Picture): string {
  const plot = `Scatter plot of ${shown.length} tokens at layer ${scene.numbers[layer]}`;
  const arrows = annotations.arrows.map(({ label }) => label);
  return arrows.length ? `${plot}, with arrows: ${arrows.join(", ")}` : plot;
}

/** The plot of a store's scene: its element, the frame inside that, and the zoom buttons. */
export function plot(store: ViewerStore) {
  const canvas = h(".canvas");
  const overlay = pointer(store, canvas);
  const annotations = svg("svg", { class: "vb-annotations", "aria-hidden": true });
  const glider = new Glider(canvas);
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
    glider.element,
    canvas,
    annotations,
    overlay.element,
  );
  listenForGestures(frame, store, zoom);

  function panned() {
    const { xaxis, yaxis } = (canvas as Graph).layout;
    const [left, right] = xaxis.range;
    const [bottom, top] = yaxis.range;
    store.set({
      view: { x: (left + right) / 2, y: (bottom + top) / 2, zoom: size.width / (right - left) },
    });
  }

  function settle(picture: Picture) {
    glider.stop(picture);
    const traces = tracesOf(picture, COLOURS[picture.dark ? "dark" : "light"]);
    void library?.react(canvas, traces, layoutOf(picture), CONFIG);
    if (!drawn) (canvas as Graph).on("plotly_relayout", panned);
    drawn = picture;
    if (!pending) aria(frame, "busy", false);
  }

  /** While the points glide, the annotations wait, and appear as they arrive. */
  function annotate(picture: Picture, glides: boolean) {
    fill(annotations, annotationShapes(picture, COLOURS[picture.dark ? "dark" : "light"]));
    if (glides && annotations.firstElementChild?.firstChild)
      annotations.animate({ opacity: [0, 0, 1] }, GLIDE_MS);
  }

  function draw() {
    const { scene } = store.state;
    const mayGlide = pending === "glide" && !motionIsReduced();
    pending = null;
    if (!mayGlide) size = { width: frame.clientWidth, height: frame.clientHeight };
    if (!library || !scene || size.width < SMALLEST.width || size.height < SMALLEST.height) return;

    const picture = layOut({ ...store.state, scene }, size);
    const glides = mayGlide && drawn !== null && (glider.isMoving || pointsDiffer(drawn, picture));
    if (glides) glider.start(picture, () => settle(picture));
    else settle(picture);
    overlay.moveTo(picture);
    annotate(picture, glides);
    frame.dataset.layer = String(picture.layer);
    aria(frame, "label", describe(picture));
    const known = store.state.frame;
    if (known.width !== size.width || known.height !== size.height) store.set({ frame: size });
  }

  /** Changes that come together are drawn once. */
  function schedule(change: "glide" | "redraw") {
    aria(frame, "busy", true);
    if (!pending && change === "glide") queueMicrotask(draw);
    else if (!pending) requestAnimationFrame(draw);
    if (pending !== "redraw") pending = change;
  }

  store.watch([...MOVING, ...RESTYLING], ({ view, scene }, changed) => {
    reset.disabled = view === WHOLE;
    const isSameText = withoutMuting(scene) === withoutMuting(drawn?.scene);
    const restyles = RESTYLING.some((key) => changed.includes(key));
    schedule(isSameText && !restyles ? "glide" : "redraw");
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
