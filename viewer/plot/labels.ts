// Places labels so that none overlap and each word is labelled once. A label is either right beside
// its marker and clear of the others, or joined to its marker by a leader line.
import { SETTINGS } from "../kit/settings.ts";
import type { Scene, SceneToken } from "../state/scene.ts";
import {
  apart,
  type Box,
  crosses,
  type Disc,
  gap,
  gridOf,
  leader,
  type Segment,
  touch,
} from "./collisions.ts";
import type { TextWidth } from "./fonts.ts";
import { isSmall, type Size } from "./geometry.ts";
import { type Marker, type LabelRequest, labelRequests, standsOut } from "./label-requests.ts";

const PIXELS_PER_LABEL = 6500;
/** The gaps in pixels from a label to its own marker, to other markers, and to prominent ones. */
const [BESIDE, CLEAR, WIDE] = [0.5, 4, 9];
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
const DIRECTIONS = [3, 0, 6, 9, 2, 4, 10, 8, 1, 5, 11, 7].map((n) => {
  const [dx, dy] = [Math.cos((n * Math.PI) / 6), -Math.sin((n * Math.PI) / 6)];
  const [sideways, upright] = [dx, dy].map((share) => Math.sign(Math.round(10 * share)));
  return { dx, dy, sideways, upright };
});

export interface Label extends Box, LabelRequest {
  token: SceneToken;
  leaders: Segment[];
}

type MarkerTest = (other: Marker) => boolean;

const isColoured = (marker: Marker) => standsOut(marker) || marker.token.word.style !== "context";

/** Boxes around a disc, each `distance` from its rim. */
function around({ x, y, radius }: Disc, distance: number, rx: number, ry: number): Box[] {
  return DIRECTIONS.map(({ dx, dy, sideways, upright }) => ({
    x: x + dx * (radius + distance) + sideways * rx,
    y: y + dy * (radius + distance) + upright * ry,
    rx,
    ry,
  }));
}

/** `markers` are the visible ones, in token order. */
export function placeLabels(
  scene: Scene,
  markers: Marker[],
  size: Size,
  widthOf: TextWidth,
): Label[] {
  const area = size.width * size.height;
  const grid = gridOf(markers, size);
  const placed: Label[] = [];
  const named = new Set<string>();

  /** Finds a spot clear of the markers that `avoids` picks. A `tidy` line crosses nothing. */
  function find(
    name: LabelRequest,
    lengths: number[],
    avoids: MarkerTest,
    { tidy } = { tidy: true },
  ): Label | null {
    const [rx, ry] = [widthOf(name.text, name.font) / 2 + 1.5, name.font.size * 0.58 + 0.5];
    const foreign = (other: Marker) => name.markers.every(({ form }) => form !== other.form);
    const clearance = (other: Marker) => (!foreign(other) ? 0 : standsOut(other) ? WIDE : CLEAR);
    for (const length of lengths) {
      for (const box of name.markers.flatMap((marker) => around(marker, length, rx, ry))) {
        box.x = Math.min(Math.max(box.x, rx), size.width - rx);
        if (box.y < ry || box.y > size.height - ry) continue;
        const inTheWay = (other: Marker) => {
          const distance = gap(box, other);
          return distance < WIDE && distance < clearance(other) && avoids(other);
        };
        if (grid.some(box, LARGEST_RADIUS + WIDE, inTheWay)) continue;
        const own = name.markers.reduce((a, b) => (gap(box, b) < gap(box, a) ? b : a));
        const leaders = length > BESIDE ? [leader(box, own)] : [];
        // A line that runs through another coloured marker seems to end there.
        const passed = (other: Marker) =>
          avoids(other) &&
          foreign(other) &&
          isColoured(other) &&
          apart(other, own) > other.radius &&
          crosses(leaders[0], { ...other, rx: 0.6 * other.radius, ry: 0.6 * other.radius });
        if (tidy && leaders.length && grid.some(box, length + 2 * LARGEST_RADIUS, passed)) continue;
        const collides = (other: Label) =>
          touch(box, other) ||
          (tidy &&
            (leaders.some((line) => crosses(line, other)) ||
              other.leaders.some((line) => crosses(line, box))));
        if (!placed.some(collides))
          return { ...name, ...box, token: name.markers[0].token, leaders };
      }
    }
    return null;
  }

  /** For a required label, covering grey context markers is better than a long leader line. */
  const placeRequired = (name: LabelRequest) =>
    find(name, [BESIDE, ...LINES], () => true) ??
    find(name, LONG_LINES, isColoured) ??
    find(name, LONG_LINES, standsOut) ??
    find(name, LONG_LINES, standsOut, { tidy: false }) ??
    find(name, LONG_LINES, () => false, { tidy: false });

  const most = Math.max(14, area / PIXELS_PER_LABEL);
  let misses = 0;
  for (const name of labelRequests(scene, markers, isSmall(size))) {
    const [marker] = name.markers;
    const { token, form } = marker;
    if (!name.needed && (placed.length >= most || misses > MOST_MISSES)) break;
    if (!name.needed && named.has(form)) continue;
    const covers = (other: Marker) =>
      standsOut(other) && other.form !== form && apart(other, marker) < other.radius;
    if (!name.needed && grid.some({ ...marker, rx: 0, ry: 0 }, LARGEST_RADIUS, covers)) continue;
    const mayHaveLine =
      token.priority <= SETTINGS.styles.fact.rank || area > ROOMY * markers.length;
    const label = name.needed
      ? placeRequired(name)
      : find(name, [BESIDE, ...(mayHaveLine ? SHORT_LINES : [])], () => true);
    misses += Number(!label);
    if (!label) continue;
    placed.push(label);
    for (const own of name.markers) named.add(own.form);
  }
  return placed;
}
