// One layer laid out: where each token, each mark and each label stands.
import { SETTINGS } from "../kit/settings.ts";
import { type Mark, type Marking, marksOf } from "../state/marks.ts";
import type { SceneGroup, SceneToken } from "../state/scene.ts";
import type { State } from "../state/state.ts";
import { isSmall, place, type Point, type Size, toScreen } from "./geometry.ts";
import { type Label, placeLabels } from "./labels.ts";
import type { Marker } from "./names.ts";
import { measuredWidth } from "./type.ts";

/** Of a highlight or a pin's frame, in pixels. */
export const MARK_SIZE = 20;

export type Look = Marking & Pick<State, "hidden" | "dark" | "view" | "clusters">;

export interface Picture extends Look {
  size: Size;
  /** A small frame has smaller markers. */
  grain: number;
  /** Every token, in plot units and on the screen. */
  points: Point[];
  spots: Point[];
  shown: SceneToken[];
  /** Those that are shown, from the bottom to the top. */
  groups: SceneGroup[];
  /** With the first piece of each word that is shown. */
  marks: Mark[];
  markers: Marker[];
  labels: Label[];
}

export function layOut(look: Look, size: Size, widthOf = measuredWidth): Picture {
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
  const grain = isSmall(size) ? 0.8 : 1;
  const pointedOut = new Set(marks.flatMap(({ tokens }) => tokens));
  const markers = shown
    .map((token): Marker => {
      const { index, word } = token;
      const marked = pointedOut.has(index);
      const { size: diameter } = SETTINGS.styles[word.known ? "known" : word.style];
      const radius = 0.55 * grain * (marked ? MARK_SIZE : diameter);
      const [x, y] = spots[index];
      return { token, x, y, radius, marked, reads: word.text.toLowerCase() };
    })
    .filter(({ x, y }) => x >= 0 && x <= size.width && y >= 0 && y <= size.height);
  let labels: Label[] | undefined;
  return {
    ...look,
    ...{ size, grain, points, spots, shown, groups, marks, markers },
    // Placed when first asked for, since a glide begins without them.
    get labels() {
      return (labels ??= placeLabels(scene, markers, size, widthOf));
    },
  };
}
