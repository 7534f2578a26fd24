// Lays out what is drawn over the points, in screen positions: the selected token's move, its lines
// to other tokens and its trail, and the last layer's two arrows. annotation-shapes.ts draws them.
import { overlaps } from "../kit/spans.ts";
import { type Inspecting, shownNeighbours, shownView, tiesOf } from "../state/inspection.ts";
import { PARTS, pieceText } from "../state/inspection-wording.ts";
import type { State } from "../state/state.ts";
import { type Arrow, type CloseUp, closeUpOf, shaftOf } from "./arrows.ts";
import { boundaryArrows } from "./boundary-arrows.ts";
import {
  besideLine,
  besideMark,
  type Caption,
  type CaptionRequest,
  type Clutter,
  placeCaptions,
} from "./captions.ts";
import { apart, type Segment } from "./collisions.ts";
import type { Font, TextWidth } from "./fonts.ts";
import { isSmall, place, type Point, type Size, toScreen } from "./geometry.ts";
import { type Marker, standsOut } from "./label-requests.ts";
import type { Obstacle } from "./labels.ts";
import type { PlacedPart } from "./move.ts";

/** Where a caption may stand along a part of a move, and along a boundary's arrow. */
const MIDDLE_FIRST = [0.5, 0.7, 0.3, 0.85, 0.15];
const TIP_FIRST = [0.85, 0.7, 0.55, 0.4];
/** The answer's last piece gets its own name if its word's first is this many pixels away. */
const FAR_PIECE = 60;
const NOTE_FONT: Font = { size: 11, weight: 400 };
/** The radii of the rings at a move's beginning and at the selected token. */
export const RINGS = { origin: 4.5, chosen: 11 };

/** A line between the selected token and another. */
export interface Thread {
  token: number;
  /** From 0 to 1; see `Tie`. Null for a neighbour. */
  strength: number | null;
}

export interface Annotations {
  arrows: Arrow[];
  captions: Caption[];
  /** If there is one, the arrows' captions are in it. */
  closeUp: (CloseUp & { captions: Caption[] }) | null;
  /** The selected token's place in every layer. */
  trail: Point[];
}

type Look = Inspecting & Pick<State, "hidden" | "view">;

/** What the annotations are laid out among. */
interface Stage {
  size: Size;
  markers: Marker[];
  widthOf: TextWidth;
}

/** The lines from the selected token to the visible tokens that are tied to it. */
export function threadsOf(look: Look): Thread[] {
  const { scene, selected, hidden } = look;
  const neighbours = shownNeighbours(look).map((token) => ({ token, strength: null }));
  const ties = shownView(look) === "move" ? [] : tiesOf(look);
  return [...neighbours, ...ties].filter(
    ({ token }) => token !== selected && !hidden.includes(scene.tokens[token].group),
  );
}

function trailOf(look: Look, size: Size): Point[] {
  const { scene, selected, hidden, view } = look;
  if (selected === null || shownView(look) !== "neighbours") return [];
  const stops = scene.numbers.map((_, layer) => place(scene, layer, hidden, size)[selected]);
  return stops.map((stop) => toScreen(stop, view, size));
}

function arrowFont(size: Size): Font {
  return { size: isSmall(size) ? 11 : 13, weight: 650 };
}

function arrowCaptions(arrows: Arrow[], font: Font, along: number[]): CaptionRequest[] {
  return arrows.map((arrow) =>
    besideLine({ text: arrow.label, font, style: arrow.style }, shaftOf(arrow), along),
  );
}

function clutterOf(arrows: Arrow[], markers: Marker[]): Clutter {
  const costed = markers.map((marker) => ({ ...marker, cost: standsOut(marker) ? 2 : 0.1 }));
  return { lines: arrows.map(shaftOf), markers: costed };
}

/** A word has one label, at its first piece, but the end arrow is about the answer's last. */
function lastPieceCaption({ scene }: Look, { markers, size }: Stage): CaptionRequest[] {
  const last = markers.findLast(({ token }) => token.role === "answer");
  const first = markers.find(({ token }) => token.word === last?.token.word);
  if (!last || !first || apart(first, last) < FAR_PIECE) return [];
  const text = `…${pieceText(scene, last.token.index)}`;
  return [besideMark({ text, font: arrowFont(size), style: "answer" }, [last.x, last.y], 6)];
}

/** The arrows point at the best span even if the model abstains, so the picture says that it lost. */
function abstentionCaption({ scene }: Look, { markers }: Stage): CaptionRequest[] {
  const { abstained, answer } = scene.analysis;
  if (!abstained || !answer) return [];
  const best = markers.find(({ token }) => token.side === "context" && overlaps(token, answer));
  const text = "“no answer” scores higher still";
  const words = { text, font: { size: 12, weight: 600 }, style: "known" } as const;
  return best ? [besideMark(words, [best.x, best.y], 16)] : [];
}

function boundaryAnnotations(look: Look, stage: Stage): Annotations {
  const { size, markers, widthOf } = stage;
  const arrows = boundaryArrows(look, size);
  if (!arrows.length) return { arrows, captions: [], closeUp: null, trail: [] };
  const requests = [
    ...lastPieceCaption(look, stage),
    ...abstentionCaption(look, stage),
    ...arrowCaptions(arrows, arrowFont(size), TIP_FIRST),
  ];
  const captions = placeCaptions(requests, clutterOf(arrows, markers), size, widthOf);
  return { arrows, captions, closeUp: null, trail: [] };
}

function originCaption({ layer }: Look, arrows: Arrow[]): CaptionRequest {
  const text = layer === 0 ? "average" : `layer ${layer - 1}`;
  const words = { text, font: NOTE_FONT, style: "context" } as const;
  return besideMark(words, arrows[0].from, RINGS.origin - 2);
}

/** A close-up's title, in whichever of its left corners is free. */
function titleCaption({ box, magnification }: CloseUp): CaptionRequest {
  const text = `Close-up, ${Number(magnification.toPrecision(2))}×`;
  const anchors = [12, 2 * box.ry - 12].map((top): Point => [2, top]);
  return { text, font: NOTE_FONT, style: "context", anchors, radius: 0, sides: [[1, 0]] };
}

/** A close-up has no markers or labels, so it also names the token at the move's end. */
function closeUpCaptions(look: Look, closeUp: CloseUp, { size, widthOf }: Stage) {
  const { box, arrows } = closeUp;
  const [originX, originY] = arrows[0].from;
  const [endX, endY] = arrows[arrows.length - 1].to;
  const font = arrowFont(size);
  const name = { text: pieceText(look.scene, look.selected ?? 0), font, style: "known" } as const;
  const requests = [
    besideMark(name, [endX, endY], RINGS.chosen - 3),
    ...arrowCaptions(arrows, font, MIDDLE_FIRST),
    originCaption(look, arrows),
    titleCaption(closeUp),
  ];
  const markers = [
    { x: originX, y: originY, radius: RINGS.origin, cost: 2 },
    { x: endX, y: endY, radius: RINGS.chosen - 2, cost: 2 },
  ];
  const own = { width: 2 * box.rx, height: 2 * box.ry };
  return placeCaptions(requests, { lines: arrows.map(shaftOf), markers }, own, widthOf);
}

function moveAnnotations(look: Look, move: PlacedPart[], stage: Stage): Annotations {
  const { size, markers, widthOf } = stage;
  const arrows = move.map(({ name, from, to }) => ({
    name,
    label: PARTS[name].label,
    style: PARTS[name].style,
    from: toScreen(from, look.view, size),
    to: toScreen(to, look.view, size),
  }));
  const closeUp = closeUpOf(arrows, size, markers);
  if (closeUp) {
    const captions = closeUpCaptions(look, closeUp, stage);
    return { arrows, captions: [], closeUp: { ...closeUp, captions }, trail: [] };
  }
  const requests = [
    ...arrowCaptions(arrows, arrowFont(size), MIDDLE_FIRST),
    originCaption(look, arrows),
  ];
  const captions = placeCaptions(requests, clutterOf(arrows, markers), size, widthOf);
  return { arrows, captions, closeUp: null, trail: [] };
}

/** The annotations of one picture. The answer's arrows give way to a selected token. */
export function annotate(look: Look, move: PlacedPart[], stage: Stage): Annotations {
  if (look.selected === null) return boundaryAnnotations(look, stage);
  if (move.length) return moveAnnotations(look, move, stage);
  return { arrows: [], captions: [], closeUp: null, trail: trailOf(look, stage.size) };
}

/** What the words' labels must keep clear of: the captions, the close-up, and all lines. */
export function obstaclesOf({ arrows, captions, closeUp }: Annotations, threads: Segment[]) {
  const lines = [...arrows.map(shaftOf), ...threads].map((line): Obstacle => {
    const [x, y] = line[0];
    return { x, y, rx: 0, ry: 0, leaders: [line] };
  });
  const covered = closeUp ? [{ ...closeUp.box, leaders: [] }] : [];
  return [...captions, ...lines, ...covered];
}
