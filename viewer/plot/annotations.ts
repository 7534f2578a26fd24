// Lays out what is drawn over the points, in screen positions: the selected token's move, its lines
// to other tokens and its trail, and the last layer's two arrows. annotation-shapes.ts draws them.
import { best, clamp } from "../kit/lists.ts";
import type { StyleName } from "../kit/settings.ts";
import { drawnDirections } from "../state/boundaries.ts";
import { type Inspecting, shownNeighbours, shownSources, shownView } from "../state/inspection.ts";
import { BOUNDARY_ARROWS, PARTS } from "../state/inspection-wording.ts";
import type { State } from "../state/state.ts";
import { type Box, crosses, type Disc, gap, type Segment, touch } from "./collisions.ts";
import { type Font, halfSides, type TextWidth } from "./fonts.ts";
import {
  between,
  distance,
  framing,
  isInSight,
  isSmall,
  place,
  type Point,
  type Size,
  toScreen,
} from "./geometry.ts";
import type { Obstacle } from "./labels.ts";
import type { PlacedPart } from "./move.ts";

/** A source with a smaller share gets no line. */
const FAINTEST = 0.02;
/** A direction's arrow reaches this share of the way to the token that lies farthest along it. */
const REACH = 0.82;
/** The gaps in pixels between an arrow and its caption, in the order in which they are tried. */
const CAPTION_GAPS = [5, 16, 30, 48];
/** Where a caption may stand along its arrow. */
const ALONG = [0.5, 0.7, 0.3, 0.85, 0.15];

export interface Arrow {
  /** The part of the move, or the boundary of the answer. */
  name: string;
  label: string;
  style: StyleName;
  from: Point;
  to: Point;
}

/** A few words beside an arrow, or beside the point where a move begins. */
export interface Caption extends Obstacle {
  text: string;
  font: Font;
  style: StyleName;
}

/** A line between the selected token and another. */
export interface Thread {
  token: number;
  /** Its share of the selected token's sources. Null for a neighbour. */
  share: number | null;
}

export interface Annotations {
  arrows: Arrow[];
  /** Where the move begins. */
  origin: Point | null;
  threads: Thread[];
  /** The selected token's place in every layer. */
  trail: Point[];
}

type Look = Inspecting & Pick<State, "hidden" | "view">;

function moveArrows(move: PlacedPart[], { view }: Look, size: Size): Arrow[] {
  return move.map(({ name, from, to }) => ({
    name,
    label: PARTS[name].label,
    style: PARTS[name].style,
    from: toScreen(from, view, size),
    to: toScreen(to, view, size),
  }));
}

/** The head's two vectors, from the centre of the last picture. Only their directions count. */
function boundaryArrows({ scene, layer, hidden, view }: Look, size: Size): Arrow[] {
  if (layer !== scene.depth) return [];
  const inPlot = framing(scene, layer, hidden, size);
  const centre = inPlot([0, 0]);
  const points = scene.analysis.layers[layer].points.filter(
    (_, index) => scene.tokens[index].role !== "special",
  );
  return drawnDirections(scene).map(({ boundary, slope: [dx, dy] }) => {
    const farthest = Math.max(...points.map(([x, y]) => x * dx + y * dy)) / (dx * dx + dy * dy);
    const tip = inPlot([dx * farthest, dy * farthest]);
    return {
      name: boundary,
      ...BOUNDARY_ARROWS[boundary],
      from: toScreen(centre, view, size),
      to: toScreen(between(centre, tip, REACH * shareInFrame(centre, tip, size)), view, size),
    };
  });
}

/** How much of the way from `from` to `to`, in plot units, lies inside the unzoomed frame. */
function shareInFrame(from: Point, to: Point, { width, height }: Size): number {
  const along = (axis: number, half: number) => {
    const way = to[axis] - from[axis];
    return way === 0 ? 1 : (Math.sign(way) * half - from[axis]) / way;
  };
  return Math.min(1, along(0, width / 2), along(1, height / 2));
}

function threadsOf(look: Look): Thread[] {
  const { scene, selected, hidden } = look;
  const neighbours = shownNeighbours(look).map((token) => ({ token, share: null }));
  const sources = shownView(look) === "move" ? [] : shownSources(look);
  return [...neighbours, ...sources.filter(({ share }) => share >= FAINTEST)].filter(
    ({ token }) => token !== selected && !hidden.includes(scene.tokens[token].group),
  );
}

function trailOf(look: Look, size: Size): Point[] {
  const { scene, selected, hidden, view } = look;
  if (selected === null || shownView(look) !== "neighbours") return [];
  const stops = scene.numbers.map((_, layer) => place(scene, layer, hidden, size)[selected]);
  return stops.map((stop) => toScreen(stop, view, size));
}

/** The annotations of one picture. The answer's arrows give way to a selected token's. */
export function annotate(look: Look, move: PlacedPart[], size: Size): Annotations {
  const arrows = look.selected === null ? boundaryArrows(look, size) : moveArrows(move, look, size);
  return {
    arrows,
    origin: move.length ? arrows[0].from : null,
    threads: threadsOf(look),
    trail: trailOf(look, size),
  };
}

/** A caption that is waiting for a place. */
interface CaptionRequest extends Pick<Caption, "text" | "font" | "style"> {
  /** The points that it may stand beside. */
  anchors: Point[];
  /** The unit vectors from such a point towards it. */
  sides: Point[];
}

function arrowCaption({ label, style, from, to }: Arrow, font: Font): CaptionRequest {
  const length = distance(from, to) || 1;
  const normal: Point = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
  const anchors = ALONG.map((share) => between(from, to, share));
  return { text: label, font, style, anchors, sides: [normal, [-normal[0], -normal[1]]] };
}

function originCaption(origin: Point, layer: number): CaptionRequest {
  return {
    text: layer === 0 ? "average token" : `in layer ${layer - 1}`,
    font: { size: 11, weight: 400 },
    style: "context",
    anchors: [origin],
    sides: [
      [0, -1],
      [1, 0],
      [-1, 0],
      [0, 1],
    ],
  };
}

/** Every place that a caption may take, with the nearest first. */
function placesFor(request: CaptionRequest, size: Size, widthOf: TextWidth): Caption[] {
  const { text, font, style, anchors, sides } = request;
  const { rx, ry } = halfSides(text, font, widthOf);
  const places: Caption[] = [];
  for (const away of CAPTION_GAPS) {
    for (const anchor of anchors.filter((spot) => isInSight(spot, size))) {
      for (const [dx, dy] of sides) {
        const offset = away + Math.abs(dx) * rx + Math.abs(dy) * ry;
        const x = clamp(anchor[0] + dx * offset, rx, size.width - rx);
        const y = clamp(anchor[1] + dy * offset, ry, size.height - ry);
        const edge: Point = [clamp(anchor[0], x - rx, x + rx), clamp(anchor[1], y - ry, y + ry)];
        const leaders: Segment[] = away > CAPTION_GAPS[0] ? [[edge, anchor]] : [];
        places.push({ text, font, style, x, y, rx, ry, leaders });
      }
    }
  }
  return places;
}

/** Gives each arrow its caption, clear of the arrows, the other captions and the `markers`. */
export function placeCaptions(
  { arrows, origin }: Annotations,
  layer: number,
  markers: Disc[],
  size: Size,
  widthOf: TextWidth,
): Caption[] {
  const font = { size: isSmall(size) ? 11 : 13, weight: 650 };
  const requests = arrows.map((arrow) => arrowCaption(arrow, font));
  if (origin) requests.push(originCaption(origin, layer));

  const captions: Caption[] = [];
  const clashes = (box: Box) =>
    2 * captions.filter((other) => touch(box, other)).length +
    arrows.filter(({ from, to }) => crosses([from, to], box)).length +
    markers.filter((marker) => gap(box, marker) < 2).length;
  for (const request of requests) {
    const places = placesFor(request, size, widthOf);
    if (places.length) captions.push(best(places, (box) => -clashes(box)));
  }
  return captions;
}

/** What the words' labels must keep clear of: the captions, and the arrows' shafts. */
export function obstaclesOf({ arrows }: Annotations, captions: Caption[]): Obstacle[] {
  const shafts = arrows.map(({ from, to }): Obstacle => {
    return { x: to[0], y: to[1], rx: 0, ry: 0, leaders: [[from, to]] };
  });
  return [...captions, ...shafts];
}
