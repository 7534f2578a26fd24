// Animates a change of layer. Restyling 512 SVG points takes a whole frame, so copies of the points
// move on a canvas, and Plotly redraws once they arrive.
import { h } from "../kit/dom.ts";
import type { Point } from "./geometry.ts";
import type { Picture } from "./picture.ts";
import { labelSprite, markerSprite } from "./sprites.ts";
import { markerOrder } from "./traces.ts";

export const GLIDE_MS = 550;
const FRAME_MS = 16;
const IDLE_MS = 100;
/** A label that is dropped aims below zero, so that it is gone before the points arrive. */
const FADED_OUT = -0.5;

interface Pose {
  x: number;
  y: number;
  opacity: number;
}

/** The copy of one marker or label. */
interface Mover {
  token: number;
  sprite: HTMLCanvasElement;
  isLabel: boolean;
  from: Pose;
  now: Pose;
  to: Pose;
}

function poseAt([x, y]: Point, opacity = 1): Pose {
  return { x, y, opacity };
}

function blend(from: Pose, to: Pose, done: number): Pose {
  return {
    x: from.x + (to.x - from.x) * done,
    y: from.y + (to.y - from.y) * done,
    opacity: from.opacity + (to.opacity - from.opacity) * done,
  };
}

function resting(token: number, spot: Point, sprite: HTMLCanvasElement, isLabel: boolean): Mover {
  const pose = poseAt(spot);
  return { token, sprite, isLabel, from: pose, now: pose, to: pose };
}

/** Copies what Plotly has drawn. There are no movers if that is not yet `picture`. */
function moversOf(graph: HTMLElement, picture: Picture): Mover[] {
  const { spots, labels } = picture;
  const order = markerOrder(picture);
  const points = graph.querySelectorAll<SVGElement>(".point");
  const texts = graph.querySelectorAll<SVGElement>(".textpoint text");
  if (points.length !== order.length || texts.length !== labels.length) return [];
  return [
    ...order.map((token, n) => resting(token, spots[token], markerSprite(points[n]), false)),
    ...labels.map((label, n) =>
      resting(label.token.index, [label.x, label.y], labelSprite(texts[n], label), true),
    ),
  ];
}

/** A label that the next layer also has moves to its new place. The others fade out. */
function aimLabels(movers: Mover[], { labels, spots }: Picture): void {
  const poses = new Map(labels.map(({ token, x, y }) => [token.index, poseAt([x, y])]));
  for (const mover of movers) {
    if (mover.isLabel) mover.to = poses.get(mover.token) ?? poseAt(spots[mover.token], FADED_OUT);
  }
}

/** A canvas that stands in for Plotly's element, `graph`, while the points move. */
export class Glider {
  readonly element = h("canvas.glide", { "aria-hidden": true });
  private readonly pen = this.element.getContext("2d");
  private drawn: Picture | null = null;
  private movers: Mover[] = [];
  private frame = 0;
  private timer = 0;

  constructor(private readonly graph: HTMLElement) {}

  get isMoving(): boolean {
    return this.graph.classList.contains("vb-gliding");
  }

  /** Call this just before Plotly draws `picture`. */
  stop(picture: Picture): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
    this.drawn = picture;
    this.movers = [];
    this.graph.classList.remove("vb-gliding");
    this.pen?.clearRect(0, 0, this.element.width, this.element.height);
    // The copies are made while the page is idle, so that the next animation starts at once.
    this.nextFrame(() => {
      this.timer = window.setTimeout(() => this.prepare(), IDLE_MS);
    });
  }

  /** Starts an animation, or redirects the one that is running. */
  start(picture: Picture, arrive: () => void): void {
    cancelAnimationFrame(this.frame);
    this.prepare();
    if (!this.movers.length) return arrive();
    this.graph.classList.add("vb-gliding");
    for (const mover of this.movers) {
      mover.from = mover.now;
      mover.to = mover.isLabel ? mover.now : poseAt(picture.spots[mover.token]);
    }

    const began = performance.now() - FRAME_MS;
    const progress = () => {
      const elapsed = Math.min(1, (performance.now() - began) / GLIDE_MS);
      return 1 - (1 - elapsed) ** 3;
    };
    const move = () => {
      const done = progress();
      this.paint(done);
      this.nextFrame(done < 1 ? move : arrive);
    };
    const moveWithLabels = () => {
      aimLabels(this.movers, picture);
      move();
    };
    // The first frame shows the markers on their way. Placing the labels waits for the second.
    this.paint(progress());
    this.nextFrame(() => this.nextFrame(moveWithLabels));
  }

  private nextFrame(step: () => void): void {
    this.frame = requestAnimationFrame(step);
  }

  private prepare(): void {
    if (this.movers.length || !this.drawn) return;
    this.element.width = Math.round(this.drawn.size.width * devicePixelRatio);
    this.element.height = Math.round(this.drawn.size.height * devicePixelRatio);
    this.movers = moversOf(this.graph, this.drawn);
  }

  private paint(done: number): void {
    const { pen, element } = this;
    if (!pen) return;
    pen.clearRect(0, 0, element.width, element.height);
    for (const mover of this.movers) {
      mover.now = blend(mover.from, mover.to, done);
      const { sprite, now } = mover;
      if (mover.isLabel) pen.globalAlpha = Math.max(0, now.opacity);
      const left = Math.round(now.x * devicePixelRatio - sprite.width / 2);
      const top = Math.round(now.y * devicePixelRatio - sprite.height / 2);
      pen.drawImage(sprite, left, top);
    }
    pen.globalAlpha = 1;
  }
}
