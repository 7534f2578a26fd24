// Places the few words beside arrows, in screen positions. They come before the words' labels.
import { best, clamp } from "../kit/lists.ts";
import type { StyleName } from "../kit/settings.ts";
import { type Box, crosses, gap, type Segment, touch } from "./collisions.ts";
import { type Font, halfSides, type TextWidth } from "./fonts.ts";
import { between, distance, isInSight, type Point, type Size } from "./geometry.ts";
import type { Obstacle } from "./labels.ts";

/** The gaps in pixels between a caption and what it names, in the order in which they are tried. */
const GAPS = [5, 16, 30, 48];
const COMPASS: Point[] = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
];

interface Words {
  text: string;
  font: Font;
  style: StyleName;
}

export interface Caption extends Words, Obstacle {}

/** A caption that is waiting for a place. */
export interface CaptionRequest extends Words {
  /** The points that it may stand beside, with the best first. */
  anchors: Point[];
  /** The radius of what is drawn there. */
  radius: number;
  /** The unit vectors from such a point towards it. */
  sides: Point[];
}

/** What captions should keep clear of. */
export interface Clutter {
  lines: Segment[];
  /** A marker's `cost` says how bad it is to cover it. Crossing a line costs 1. */
  markers: { x: number; y: number; radius: number; cost: number }[];
}

/** A caption on either side of a line, at one of the shares `along` it. */
export function besideLine(words: Words, [from, to]: Segment, along: number[]): CaptionRequest {
  const length = distance(from, to) || 1;
  const normal: Point = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
  const anchors = along.map((share) => between(from, to, share));
  return { ...words, anchors, radius: 0, sides: [normal, [-normal[0], -normal[1]]] };
}

/** A caption on any side of a mark. */
export function besideMark(words: Words, spot: Point, radius: number): CaptionRequest {
  return { ...words, anchors: [spot], radius, sides: COMPASS };
}

/** Every place that a caption may take, with the nearest first. */
function placesFor(request: CaptionRequest, size: Size, widthOf: TextWidth): Caption[] {
  const { text, font, style, radius, sides } = request;
  const anchors = request.anchors.filter((spot) => isInSight(spot, size));
  const { rx, ry } = halfSides(text, font, widthOf);
  const places: Caption[] = [];
  for (const away of GAPS) {
    for (const anchor of anchors) {
      for (const [dx, dy] of sides) {
        const offset = radius + away + Math.abs(dx) * rx + Math.abs(dy) * ry;
        const x = clamp(anchor[0] + dx * offset, rx, size.width - rx);
        const y = clamp(anchor[1] + dy * offset, ry, size.height - ry);
        const edge: Point = [clamp(anchor[0], x - rx, x + rx), clamp(anchor[1], y - ry, y + ry)];
        const isBeside = away === GAPS[0];
        places.push({ text, font, style, x, y, rx, ry, leaders: isBeside ? [] : [[edge, anchor]] });
      }
    }
  }
  return places;
}

/** Gives each request in sight the nearest of the places that clash least. */
export function placeCaptions(
  requests: CaptionRequest[],
  clutter: Clutter,
  size: Size,
  widthOf: TextWidth,
): Caption[] {
  const captions: Caption[] = [];

  function cost(place: Caption): number {
    const crossing = (lines: Segment[], box: Box) => lines.filter((l) => crosses(l, box)).length;
    let total = crossing(clutter.lines, place);
    for (const other of captions) {
      if (touch(place, other)) total += 3;
      total += crossing(place.leaders, other) + crossing(other.leaders, place);
    }
    for (const marker of clutter.markers) if (gap(place, marker) < 2) total += marker.cost;
    return total;
  }

  for (const request of requests) {
    const places = placesFor(request, size, widthOf);
    if (places.length) captions.push(best(places, (place) => -cost(place)));
  }
  return captions;
}
