// Computes the positions of one layer's tokens, marks, annotations and labels.
import { SETTINGS } from "../kit/settings.ts";
import type { Inspecting } from "../state/inspection.ts";
import { wantedToken } from "../state/lessons.ts";
import { type Marking, marksOf, type PlotMark } from "../state/marks.ts";
import type { SceneGroup, SceneToken } from "../state/scene.ts";
import { type State, WHOLE } from "../state/state.ts";
import { annotate, type Annotations, obstaclesOf, type Thread, threadsOf } from "./annotations.ts";
import type { Segment } from "./collisions.ts";
import { measuredWidth } from "./fonts.ts";
import {
  isInSight,
  isSmall,
  place,
  type Point,
  type Size,
  toScreen,
  viewIncluding,
} from "./geometry.ts";
import type { Marker } from "./label-requests.ts";
import { type Label, placeLabels } from "./labels.ts";
import { type PlacedPart, placedMove } from "./move.ts";

/** The size in pixels of a highlight, or of the frame around a pinned word. */
export const MARK_SIZE = 20;

export type PlotState = Marking &
  Inspecting &
  Pick<State, "hidden" | "dark" | "view" | "clusters" | "lesson">;

export interface Picture extends PlotState {
  size: Size;
  /** The factor on marker sizes, which is below 1 in a small plot. */
  scale: number;
  /** Every token, in plot units and on the screen. */
  points: Point[];
  spots: Point[];
  shown: SceneToken[];
  /** The visible groups, in drawing order. */
  groups: SceneGroup[];
  /** Each mark lists the first token of each of its visible words. */
  marks: PlotMark[];
  move: PlacedPart[];
  threads: Thread[];
  annotations: Annotations;
  /** The selected token and those tied to it. If there are any, all others are faded. */
  inFocus: Set<number>;
  /** The token that a lesson asks the student to click. */
  wanted: number | null;
  markers: Marker[];
  labels: Label[];
}

function visibleGroups({ scene, hidden }: PlotState, isShown: (index: number) => boolean) {
  const rank = ({ style }: SceneGroup) => SETTINGS.styles[style].rank;
  return scene.groups
    .map((group) => ({ ...group, members: group.members.filter(isShown) }))
    .filter(({ id, members }) => members.length && !hidden.includes(id))
    .sort((a, b) => rank(b) - rank(a));
}

function markerOf(token: SceneToken, [x, y]: Point, marked: boolean, scale: number): Marker {
  const { word } = token;
  const diameter = marked ? MARK_SIZE : SETTINGS.styles[word.known ? "known" : word.style].size;
  return { token, x, y, radius: 0.55 * scale * diameter, marked, form: word.text.toLowerCase() };
}

/** Lays out one layer in a frame of `size`. `widthOf` measures the labels. */
export function layOut(asked: PlotState, size: Size, widthOf = measuredWidth): Picture {
  const { scene, layer, hidden, selected } = asked;

  // A selected token keeps its ring and its label even if its group is hidden.
  const isShown = (index: number) =>
    index === selected || !hidden.includes(scene.tokens[index].group);
  const shown = scene.tokens.filter(({ index }) => isShown(index));
  const points = place(scene, layer, hidden, size);

  // Unless the user has zoomed, the picture steps back far enough to hold the whole move.
  const move = placedMove(asked, size);
  const joints = move.flatMap(({ from, to }) => [from, to]);
  if (selected !== null) joints.push(points[selected]);
  const shownPoints = shown.map(({ index }) => points[index]);
  const view = asked.view === WHOLE ? viewIncluding(shownPoints, joints, size) : asked.view;
  const look = { ...asked, view };
  const spots = points.map((point) => toScreen(point, view, size));

  const threads = threadsOf(look);
  const tied = threads.map(({ token }) => token);
  const inFocus = new Set(selected === null ? [] : [selected, ...tied]);
  const marks = marksOf(look).map((mark) => ({
    ...mark,
    tokens: mark.tokens.map((index) => scene.tokens[index].word.tokens[0]).filter(isShown),
  }));
  const marked = new Set([...marks.flatMap(({ tokens }) => tokens), ...inFocus]);
  const wanted = wantedToken(look);
  if (wanted !== null) marked.add(wanted);
  const scale = isSmall(size) ? 0.8 : 1;
  const markers = shown
    .filter(({ index }) => isInSight(spots[index], size))
    .map((token) => markerOf(token, spots[token.index], marked.has(token.index), scale));
  const annotations = annotate(look, move, { size, markers, widthOf });
  const threadLines = tied.map((token): Segment => [spots[selected ?? token], spots[token]]);
  const obstacles = obstaclesOf(annotations, threadLines);

  let labels: Label[] | undefined;
  return {
    ...look,
    size,
    scale,
    points,
    spots,
    shown,
    groups: visibleGroups(look, isShown),
    marks,
    move,
    threads,
    annotations,
    inFocus,
    wanted,
    markers,
    // Labels are placed lazily, because the animation between layers starts without them.
    get labels() {
      labels ??= placeLabels(scene, markers, size, widthOf, obstacles);
      return labels;
    },
  };
}
