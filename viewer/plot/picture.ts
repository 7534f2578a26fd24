// Computes the positions of one layer's tokens, marks and labels.
import { SETTINGS } from "../kit/settings.ts";
import { type PlotMark, type Marking, marksOf } from "../state/marks.ts";
import type { SceneGroup, SceneToken } from "../state/scene.ts";
import type { State } from "../state/state.ts";
import { measuredWidth } from "./fonts.ts";
import { isSmall, place, type Point, type Size, toScreen } from "./geometry.ts";
import type { Marker } from "./label-requests.ts";
import { type Label, placeLabels } from "./labels.ts";

/** The size in pixels of a highlight, or of the frame around a pinned word. */
export const MARK_SIZE = 20;

export type PlotState = Marking & Pick<State, "hidden" | "dark" | "view" | "clusters">;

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
  markers: Marker[];
  labels: Label[];
}

export function layOut(look: PlotState, size: Size, widthOf = measuredWidth): Picture {
  const { scene, layer, hidden, view } = look;
  const points = place(scene, layer, hidden, size);
  const spots = points.map((point) => toScreen(point, view, size));
  const isShown = (index: number) => !hidden.includes(scene.tokens[index].group);
  const shown = scene.tokens.filter(({ index }) => isShown(index));
  const rank = ({ style }: SceneGroup) => SETTINGS.styles[style].rank;
  const groups = scene.groups
    .map((group) => ({ ...group, members: group.members.filter(isShown) }))
    .filter(({ id, members }) => members.length && !hidden.includes(id))
    .sort((a, b) => rank(b) - rank(a));
  const marks = marksOf(look).map((mark) => ({
    ...mark,
    tokens: mark.tokens.map((index) => scene.tokens[index].word.tokens[0]).filter(isShown),
  }));
  const scale = isSmall(size) ? 0.8 : 1;
  const pointedOut = new Set(marks.flatMap(({ tokens }) => tokens));
  const markers = shown
    .map((token): Marker => {
      const { index, word } = token;
      const marked = pointedOut.has(index);
      const { size: diameter } = SETTINGS.styles[word.known ? "known" : word.style];
      const radius = 0.55 * scale * (marked ? MARK_SIZE : diameter);
      const [x, y] = spots[index];
      return { token, x, y, radius, marked, form: word.text.toLowerCase() };
    })
    .filter(({ x, y }) => x >= 0 && x <= size.width && y >= 0 && y <= size.height);
  let labels: Label[] | undefined;
  return {
    ...look,
    ...{ size, scale, points, spots, shown, groups, marks, markers },
    // Labels are placed lazily, because the animation between layers starts without them.
    get labels() {
      return (labels ??= placeLabels(scene, markers, size, widthOf, []));
    },
  };
}
