// Where labels stand. Each word is named once, and no two labels touch. A label stands either
// right beside its marker, and further from any other, or in the clear with a line to its marker.
import { SETTINGS } from "../kit/settings.ts";
import type { Scene, SceneToken } from "../state/scene.ts";
import { isSmall, type Size } from "./geometry.ts";
import { type Marker, type Name, namesOf, standsOut } from "./names.ts";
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
} from "./room.ts";
import type { Ruler } from "./type.ts";

const PIXELS_PER_LABEL = 6500;
/** From a label to its own marker, to another word's, and to another that stands out. */
const [BESIDE, CLEAR, WIDE] = [0.5, 4, 9];
const LARGEST_RADIUS = 12;
/** The lengths of line to try. Only a word that must be labelled has more than a short one. */
const SHORT_LINES = [10, 18];
const LINES = [...SHORT_LINES, 28, 40, 56];
const LONG_LINES = [...LINES, 76, 100, 130, 170, 220];
/** With this much room for each marker, any word may have a line. */
const ROOMY = 6000;
/** Each word that finds no place costs time, and the later ones lie deep in the crowd. */
const MOST_MISSES = 120;
/** In twelfths of a turn from the right, anticlockwise: above, right, left and below come first. */
const DIRECTIONS = [3, 0, 6, 9, 2, 4, 10, 8, 1, 5, 11, 7].map((n) => {
  const [dx, dy] = [Math.cos((n * Math.PI) / 6), -Math.sin((n * Math.PI) / 6)];
  const [sideways, upright] = [dx, dy].map((share) => Math.sign(Math.round(10 * share)));
  return { dx, dy, sideways, upright };
});

export interface Label extends Box, Name {
  token: SceneToken;
  leaders: Segment[];
}

type Minds = (other: Marker) => boolean;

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

/** `markers` are those in sight, in the order of their tokens. */
export function placeLabels(scene: Scene, markers: Marker[], size: Size, widthOf: Ruler): Label[] {
  const area = size.width * size.height;
  const grid = gridOf(markers, size);
  const placed: Label[] = [];
  const named = new Set<string>();

  /** The first free place, which keeps away from the markers that it `minds`. A `tidy` line crosses no label or marker. */
  function find(
    name: Name,
    lengths: number[],
    minds: Minds,
    { tidy } = { tidy: true },
  ): Label | null {
    const [rx, ry] = [widthOf(name.text, name.font) / 2 + 1.5, name.font.size * 0.58 + 0.5];
    const foreign = (other: Marker) => name.markers.every(({ reads }) => reads !== other.reads);
    const berth = (other: Marker) => (!foreign(other) ? 0 : standsOut(other) ? WIDE : CLEAR);
    for (const length of lengths) {
      for (const box of name.markers.flatMap((marker) => around(marker, length, rx, ry))) {
        box.x = Math.min(Math.max(box.x, rx), size.width - rx);
        if (box.y < ry || box.y > size.height - ry) continue;
        const inTheWay = (other: Marker) => {
          const distance = gap(box, other);
          return distance < WIDE && distance < berth(other) && minds(other);
        };
        if (grid.some(box, LARGEST_RADIUS + WIDE, inTheWay)) continue;
        const own = name.markers.reduce((a, b) => (gap(box, b) < gap(box, a) ? b : a));
        const leaders = length > BESIDE ? [leader(box, own)] : [];
        // A line that runs through another coloured marker seems to end there.
        const passed = (other: Marker) =>
          minds(other) &&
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

  /** With no clear place nearby, covering some of the grey crowd is better than a long line. */
  const insist = (name: Name) =>
    find(name, [BESIDE, ...LINES], () => true) ??
    find(name, LONG_LINES, isColoured) ??
    find(name, LONG_LINES, standsOut) ??
    find(name, LONG_LINES, standsOut, { tidy: false }) ??
    find(name, LONG_LINES, () => false, { tidy: false });

  const most = Math.max(14, area / PIXELS_PER_LABEL);
  let misses = 0;
  for (const name of namesOf(scene, markers, isSmall(size))) {
    const [marker] = name.markers;
    const { token, reads } = marker;
    if (!name.needed && (placed.length >= most || misses > MOST_MISSES)) break;
    if (!name.needed && named.has(reads)) continue;
    const covers = (other: Marker) =>
      standsOut(other) && other.reads !== reads && apart(other, marker) < other.radius;
    if (!name.needed && grid.some({ ...marker, rx: 0, ry: 0 }, LARGEST_RADIUS, covers)) continue;
    const telling = token.priority <= SETTINGS.styles.fact.rank || area > ROOMY * markers.length;
    const label = name.needed
      ? insist(name)
      : find(name, [BESIDE, ...(telling ? SHORT_LINES : [])], () => true);
    misses += Number(!label);
    if (!label) continue;
    placed.push(label);
    for (const own of name.markers) named.add(own.reads);
  }
  return placed;
}
