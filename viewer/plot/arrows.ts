// Arrows in screen positions, and the close-up that shows a small move at a readable size.
import { best } from "../kit/lists.ts";
import type { StyleName } from "../kit/settings.ts";
import { type Box, type Disc, gap, type Segment, touch } from "./collisions.ts";
import { boundsOf, isSmall, type Point, type Size } from "./geometry.ts";

/** A move gets a close-up if that makes it at least this many times as large. */
const LEAST_MAGNIFICATION = 1.25;
/** A close-up's largest size, and the share of the frame's sides that it may take. */
const CLOSE_UP = { width: 290, height: 240, share: 0.46, smallShare: 0.56 };
/** The room around the arrows in a close-up, for their captions, as a share of its sides. */
const PADDING = { across: 0.2, down: 0.16 };
/** The gap in pixels between a move and the box that marks it in the picture. */
const AROUND = 14;

export interface Arrow {
  /** The part of the move, or the boundary of the answer. */
  name: string;
  label: string;
  style: StyleName;
  from: Point;
  to: Point;
}

export interface CloseUp {
  /** Its place in the picture, and the part of the picture that it shows. */
  box: Box;
  source: Box;
  magnification: number;
  /** In pixels from its own top left. */
  arrows: Arrow[];
}

/** An arrow's line. */
export function shaftOf({ from, to }: Arrow): Segment {
  return [from, to];
}

/** The corner that hides least. It must not hide the `source`. */
function freeCorner(own: Size, size: Size, source: Box, markers: Disc[]): Box | undefined {
  const rx = own.width / 2;
  const ry = own.height / 2;
  const corners = [size.height - ry - 1, ry + 1].flatMap((y) =>
    [size.width - rx - 1, rx + 1].map((x) => ({ x, y, rx, ry })),
  );
  const free = corners.filter((corner) => !touch(corner, source));
  const hidden = (corner: Box) => markers.filter((marker) => gap(corner, marker) < 0).length;
  return free.length ? best(free, (corner) => -hidden(corner)) : undefined;
}

/** A close-up of a move's arrows. Null if they are large enough, or if no corner is free. */
export function closeUpOf(arrows: Arrow[], size: Size, markers: Disc[]): CloseUp | null {
  if (!arrows.length) return null;
  const share = isSmall(size) ? CLOSE_UP.smallShare : CLOSE_UP.share;
  const own = {
    width: Math.min(CLOSE_UP.width, share * size.width),
    height: Math.min(CLOSE_UP.height, share * size.height),
  };
  const { middle, width, height } = boundsOf(arrows.flatMap(shaftOf));
  const magnification = Math.min(
    (own.width * (1 - 2 * PADDING.across)) / width,
    (own.height * (1 - 2 * PADDING.down)) / height,
  );
  if (magnification < LEAST_MAGNIFICATION) return null;

  const source = { x: middle[0], y: middle[1], rx: width / 2 + AROUND, ry: height / 2 + AROUND };
  const box = freeCorner(own, size, source, markers);
  if (!box) return null;
  const magnify = ([x, y]: Point): Point => [
    own.width / 2 + (x - middle[0]) * magnification,
    own.height / 2 + (y - middle[1]) * magnification,
  ];
  const magnified = arrows.map((arrow) => ({
    ...arrow,
    from: magnify(arrow.from),
    to: magnify(arrow.to),
  }));
  return { box, source, magnification, arrows: magnified };
}
