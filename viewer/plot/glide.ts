// Animates a change of layer. Restyling 512 SVG points takes a whole frame, so copies of the points
// move on a canvas, and Plotly redraws once they arrive.
import { h } from "../kit/dom.ts";
import type { Point } from "./geometry.ts";
import type { Picture } from "./picture.ts";
import { labelSprite, markerSprite } from "./sprites.ts";
import { markerOrder } from "./traces.ts";

const GLIDE_MS = 550;
const FRAME_MS = 16;
const IDLE_MS = 100;

interface Mover {
  index: number;
  sprite: HTMLCanvasElement;
  isLabel: boolean;
  /** Each is x, y and opacity. */
  from: number[];
  now: number[];
  to: number[];
}

function moversOf(graph: HTMLElement, picture: Picture): Mover[] {
  const { spots, labels } = picture;
  const order = markerOrder(picture);
  const points = graph.querySelectorAll<SVGElement>(".point");
  const texts = graph.querySelectorAll<SVGElement>(".textpoint text");
  if (points.length !== order.length || texts.length !== labels.length) return [];
  const mover = (index: number, [x, y]: Point, sprite: HTMLCanvasElement, isLabel: boolean) => {
    const now = [x, y, 1];
    return { index, sprite, isLabel, from: now, now, to: now };
  };
  return [
    ...order.map((index, n) => mover(index, spots[index], markerSprite(points[n]), false)),
    ...labels.map((label, n) =>
      mover(label.token.index, [label.x, label.y], labelSprite(texts[n], label), true),
    ),
  ];
}

/** A label that the next layer also has moves to its new place. The others fade out. */
function aimLabels(movers: Mover[], { labels, spots }: Picture): void {
  const places = new Map(labels.map(({ token, x, y }) => [token.index, [x, y, 1]]));
  for (const mover of movers) {
    if (mover.isLabel) mover.to = places.get(mover.index) ?? [...spots[mover.index], -0.5];
  }
}

/** `graph` is Plotly's element. The returned canvas replaces it during the animation. */
export function glider(graph: HTMLElement) {
  const element = h("canvas.glide", { "aria-hidden": true });
  const pen = element.getContext("2d");
  let drawn: Picture | null = null;
  let movers: Mover[] = [];
  let [frame, timer] = [0, 0];

  function prepare() {
    if (movers.length || !drawn) return;
    element.width = Math.round(drawn.size.width * devicePixelRatio);
    element.height = Math.round(drawn.size.height * devicePixelRatio);
    movers = moversOf(graph, drawn);
  }

  function paint(done: number) {
    if (!pen) return;
    const scale = devicePixelRatio;
    pen.clearRect(0, 0, element.width, element.height);
    for (const mover of movers) {
      const { from, to, sprite } = mover;
      const [x, y, opacity] = (mover.now = from.map((value, n) => value + (to[n] - value) * done));
      if (mover.isLabel) pen.globalAlpha = Math.max(0, opacity);
      pen.drawImage(
        sprite,
        Math.round(x * scale - sprite.width / 2),
        Math.round(y * scale - sprite.height / 2),
      );
    }
    pen.globalAlpha = 1;
  }

  return {
    element,
    /** Call this just before Plotly draws `picture`. */
    stop(picture: Picture) {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      [drawn, movers] = [picture, []];
      graph.classList.remove("vb-gliding");
      pen?.clearRect(0, 0, element.width, element.height);
      frame = requestAnimationFrame(() => (timer = window.setTimeout(prepare, IDLE_MS)));
    },
    /** Starts an animation, or redirects the one that is running. */
    start(picture: Picture, arrive: () => void) {
      cancelAnimationFrame(frame);
      prepare();
      if (!movers.length) return arrive();
      graph.classList.add("vb-gliding");
      for (const mover of movers) {
        mover.from = mover.now;
        mover.to = mover.isLabel ? mover.now : [...picture.spots[mover.index], 1];
      }
      const began = performance.now() - FRAME_MS;
      const eased = () => 1 - (1 - Math.min(1, (performance.now() - began) / GLIDE_MS)) ** 3;
      const next = (step: () => void) => void (frame = requestAnimationFrame(step));
      const move = () => {
        const done = eased();
        paint(done);
        next(done < 1 ? move : arrive);
      };
      // The first frame shows the markers on their way. Placing the labels waits for the second.
      paint(eased());
      next(() =>
        next(() => {
          aimLabels(movers, picture);
          move();
        }),
      );
    },
  };
}
