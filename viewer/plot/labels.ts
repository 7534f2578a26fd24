// Places labels so that none overlap and each word is labelled once. A label is either right beside
// its marker and clear of the others, or joined to its marker by a leader line.
import { best, clamp } from "../kit/lists.ts";
import { SETTINGS } from "../kit/settings.ts";
import type { Scene, SceneToken } from "../state/scene.ts";
import {
  apart,
  type Box,
  crosses,
  type Disc,
  gap,
  Grid,
  leader,
  type Segment,
  touch,
} from "./collisions.ts";
import { halfSides, type TextWidth } from "./fonts.ts";
import { isSmall, type Size } from "./geometry.ts";
import { type LabelRequest, labelRequests, type Marker, standsOut } from "./label-requests.ts";

const PIXELS_PER_LABEL = 6500;
/** However small the plot, it may have this many labels. */
const FEWEST_LABELS = 14;
/** The gap in pixels from a label to its own marker. */
const BESIDE = 0.5;
/** The gap to any other marker. */
const CLEAR = 4;
/** The gap to a prominent marker. */
const WIDE = 9;
const LARGEST_RADIUS = 12;
/** The leader line lengths to try. Only a required label may use more than the short ones. */
const SHORT_LINES = [10, 18];
const LINES = [...SHORT_LINES, 28, 40, 56];
const LONG_LINES = [...LINES, 76, 100, 130, 170, 220];
/** With this many square pixels per marker, even a low-priority word may have a leader line. */
const ROOMY = 6000;
/** The search stops after this many words find no place, since later ones rarely do. */
const MOST_MISSES = 120;
/** In twelfths of a turn from the right, anticlockwise: above, right, left and below come first. */
const DIRECTIONS = [3, 0, 6, 9, 2, 4, 10, 8, 1, 5, 11, 7].map(directionOf);

/** Something that is already drawn: a box of text, and the lines that belong to it. */
export interface Obstacle extends Box {
  leaders: Segment[];
}

export interface Label extends Obstacle, LabelRequest {
  token: SceneToken;
}

/** How a label's place is searched for. */
interface Search {
  /** The distances from the marker to try, in order. */
  lengths: number[];
  /** The markers that the label must keep clear of. */
  avoids: (marker: Marker) => boolean;
  /** Whether lines and labels may cross each other. */
  mayCross?: boolean;
}

const everyMarker = () => true;
const noMarker = () => false;
const isColoured = (marker: Marker) => standsOut(marker) || marker.token.word.style !== "context";

/** From the strictest to one that rarely fails. Covering grey markers beats a long leader line. */
const REQUIRED_SEARCHES: Search[] = [
  { lengths: [BESIDE, ...LINES], avoids: everyMarker },
  { lengths: LONG_LINES, avoids: isColoured },
  { lengths: LONG_LINES, avoids: standsOut },
  { lengths: LONG_LINES, avoids: standsOut, mayCross: true },
  { lengths: LONG_LINES, avoids: noMarker, mayCross: true },
];

function directionOf(twelfths: number) {
  const dx = Math.cos((twelfths * Math.PI) / 6);
  const dy = -Math.sin((twelfths * Math.PI) / 6);
  const sign = (share: number) => Math.sign(Math.round(10 * share));
  return { dx, dy, sideways: sign(dx), upright: sign(dy) };
}

/** Boxes around a disc, each `distance` from its rim. */
function around({ x, y, radius }: Disc, distance: number, rx: number, ry: number): Box[] {
  return DIRECTIONS.map(({ dx, dy, sideways, upright }) => ({
    x: x + dx * (radius + distance) + sideways * rx,
    y: y + dy * (radius + distance) + upright * ry,
    rx,
    ry,
  }));
}

/** Whether the label would be untrue of this marker. */
function isForeign(marker: Marker, request: LabelRequest): boolean {
  return request.markers.every(({ form }) => form !== marker.form);
}

function clearance(marker: Marker, request: LabelRequest): number {
  if (!isForeign(marker, request)) return 0;
  return standsOut(marker) ? WIDE : CLEAR;
}

/** A frame, with its markers and what has been placed in it so far. */
class Board {
  private readonly grid: Grid<Marker>;

  constructor(
    markers: Marker[],
    private readonly size: Size,
    private readonly widthOf: TextWidth,
    private readonly taken: Obstacle[],
  ) {
    this.grid = new Grid(markers, size);
  }

  /** Takes the first free place that one of the searches finds. */
  place(request: LabelRequest, searches: Search[]): Label | null {
    for (const search of searches) {
      const label = this.find(request, search);
      if (!label) continue;
      this.taken.push(label);
      return label;
    }
    return null;
  }

  /** Whether a prominent marker of another word lies over this one. */
  isCovered(marker: Marker): boolean {
    const covers = (other: Marker) =>
      standsOut(other) && other.form !== marker.form && apart(other, marker) < other.radius;
    return this.grid.some({ ...marker, rx: 0, ry: 0 }, LARGEST_RADIUS, covers);
  }

  private find(request: LabelRequest, search: Search): Label | null {
    const { width, height } = this.size;
    const { rx, ry } = halfSides(request.text, request.font, this.widthOf);
    for (const length of search.lengths) {
      for (const box of request.markers.flatMap((marker) => around(marker, length, rx, ry))) {
        box.x = clamp(box.x, rx, width - rx);
        if (box.y < ry || box.y > height - ry) continue;
        if (this.crowdsMarker(box, request, search)) continue;
        if (this.taken.some((other) => touch(box, other))) continue;

        const own = best(request.markers, (marker) => -gap(box, marker));
        const leaders = length > BESIDE ? [leader(box, own)] : [];
        const label = { ...request, ...box, token: request.markers[0].token, leaders };
        if (search.mayCross) return label;
        if (this.crossesTaken(label) || this.leadsAstray(label, own, length, search)) continue;
        return label;
      }
    }
    return null;
  }

  private crowdsMarker(box: Box, request: LabelRequest, { avoids }: Search): boolean {
    return this.grid.some(box, LARGEST_RADIUS + WIDE, (marker) => {
      const distance = gap(box, marker);
      return distance < WIDE && distance < clearance(marker, request) && avoids(marker);
    });
  }

  private crossesTaken(label: Label): boolean {
    return this.taken.some(
      (other) =>
        label.leaders.some((line) => crosses(line, other)) ||
        other.leaders.some((line) => crosses(line, label)),
    );
  }

  /** A line that runs through another coloured marker seems to end there. */
  private leadsAstray(label: Label, own: Marker, length: number, { avoids }: Search): boolean {
    const line = label.leaders.at(0);
    if (!line) return false;
    return this.grid.some(label, length + 2 * LARGEST_RADIUS, (marker) => {
      if (!avoids(marker) || !isForeign(marker, label) || !isColoured(marker)) return false;
      const core = { ...marker, rx: 0.6 * marker.radius, ry: 0.6 * marker.radius };
      return apart(marker, own) > marker.radius && crosses(line, core);
    });
  }
}

/** Labels for the visible `markers`, which are in token order, clear of the `obstacles`. */
export function placeLabels(
  scene: Scene,
  markers: Marker[],
  size: Size,
  widthOf: TextWidth,
  obstacles: Obstacle[],
): Label[] {
  const board = new Board(markers, size, widthOf, [...obstacles]);
  const area = size.width * size.height;
  const most = Math.max(FEWEST_LABELS, area / PIXELS_PER_LABEL);
  const isRoomy = area > ROOMY * markers.length;

  function optionalSearch({ token }: Marker): Search {
    const mayHaveLine = isRoomy || token.priority <= SETTINGS.styles.fact.rank;
    return { lengths: mayHaveLine ? [BESIDE, ...SHORT_LINES] : [BESIDE], avoids: everyMarker };
  }

  const labels: Label[] = [];
  const named = new Set<string>();
  let misses = 0;
  for (const request of labelRequests(scene, markers, isSmall(size))) {
    const [marker] = request.markers;
    if (!request.needed) {
      if (labels.length >= most || misses > MOST_MISSES) break;
      if (named.has(marker.form) || board.isCovered(marker)) continue;
    }
    const searches = request.needed ? REQUIRED_SEARCHES : [optionalSearch(marker)];
    const label = board.place(request, searches);
    if (!label) {
      misses++;
      continue;
    }
    labels.push(label);
    for (const { form } of request.markers) named.add(form);
  }
  return labels;
}
