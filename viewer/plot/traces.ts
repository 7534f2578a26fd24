// Plotly traces for one layer: on the screen and in exported figures alike.
import type { Dash } from "plotly.js";
import { mean } from "../kit/lists.ts";
import { SETTINGS, type StyleName } from "../kit/settings.ts";
import type { PlotMark } from "../state/marks.ts";
import type { Scene, SceneGroup } from "../state/scene.ts";
import { type Colours, faded } from "./colours.ts";
import { FONT } from "./fonts.ts";
import { type Point, toPlot } from "./geometry.ts";
import { inAnswer } from "./label-requests.ts";
import type { Label } from "./labels.ts";
import { MARK_SIZE, type Picture } from "./picture.ts";
import type { Trace } from "./plotly.ts";

/** How much of their colour the markers and labels keep while another token is selected. */
const FADED = { marker: 0.4, label: 0.6 };

/** Escapes tags and $…$, which Plotly interprets. It would show escaped quotes as their codes. */
export function escapeText(text: string): string {
  return text.replace(/[&<>$]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** One style for each k-means cluster. A comparison is always coloured by its groups. */
export function clusterStyles({ analysis, sides }: Scene): StyleName[] {
  if (sides) return [];
  const last = Math.max(...analysis.layers.map(({ clusters }) => Math.max(...clusters)));
  const names = Object.keys(SETTINGS.styles) as StyleName[];
  return names.filter((name) => name.startsWith("fact")).slice(0, last + 1);
}

/** The answers' markers stay a star and a ring among the clusters. */
export function keepsShape(style: StyleName): boolean {
  return style === "answer" || style === "known";
}

function markedAs({ marks }: Picture, style: PlotMark["style"]): number[] {
  const own = marks.filter((mark) => mark.style === style);
  return [...new Set(own.flatMap(({ tokens }) => tokens))];
}

/** The token of each marker that `tracesOf` draws, in its order. */
export function markerOrder(picture: Picture): number[] {
  return [
    ...markedAs(picture, "evidence"),
    ...markedAs(picture, "why"),
    ...picture.groups.flatMap(({ members }) => members),
    ...markedAs(picture, "muted"),
    ...markedAs(picture, "pin"),
  ];
}

function lines(segments: Point[][], line: Trace["line"]): Trace {
  const along = (axis: number) =>
    segments.flatMap((ends) => [...ends.map((end) => end[axis]), null]);
  return { type: "scatter", mode: "lines", x: along(0), y: along(1), line };
}

function markers({ points }: Picture, members: number[], marker: object): Trace {
  return {
    type: "scatter",
    mode: "markers",
    x: members.map((index) => points[index][0]),
    y: members.map((index) => points[index][1]),
    marker: { opacity: 1, ...marker },
  };
}

/** A pair is joined by a line, and a group by lines to its middle. */
function links({ marks, points }: Picture, style: PlotMark["style"]): Point[][] {
  const joined = marks.filter((mark) => mark.style === style && mark.tokens.length > 1);
  return joined.flatMap(({ tokens, kind }) => {
    const ends = tokens.map((index) => points[index]);
    if (kind === "pair") return [ends];
    const middle: Point = [mean(ends.map(([x]) => x)), mean(ends.map(([, y]) => y))];
    return ends.map((end) => [end, middle]);
  });
}

/** A word has one label, so a dotted line leads on to the other pieces of an answer's word. */
function pieces({ shown, points }: Picture): Point[][] {
  return shown
    .filter((token) => inAnswer(token) && token.index !== token.word.tokens[0])
    .map(({ word, index }) => [points[word.tokens[0]], points[index]]);
}

/** Each token's cluster style. The list is empty unless the picture is coloured by clusters. */
function tokenClusters({ scene, layer, clusters }: Picture): (StyleName | undefined)[] {
  const styles = clusters ? clusterStyles(scene) : [];
  return styles.length ? scene.analysis.layers[layer].clusters.map((n) => styles[n]) : [];
}

function groupTrace(picture: Picture, colours: Colours, group: SceneGroup): Trace {
  const { style, members, label } = group;
  const { inFocus, scale } = picture;
  const { symbol, size } = SETTINGS.styles[style];
  const clusters = tokenClusters(picture);
  const isRing = symbol.endsWith("-open");
  const byCluster = clusters.length > 0 && !isRing;
  const styleOf = (index: number) => (byCluster ? (clusters[index] ?? style) : style);

  const symbolOf = (index: number) => SETTINGS.styles[styleOf(index)].symbol;
  const colourOf = (index: number) => {
    const colour = colours.fill(styleOf(index));
    return inFocus.size && !inFocus.has(index) ? faded(colour, colours, FADED.marker) : colour;
  };
  const rim = colours.rim(byCluster ? "context" : style);
  const rimWidth = rim === colours.paper ? 0.7 : 1.1;
  // One value for a whole group is quicker to draw than a list.
  const marker = {
    symbol: byCluster && !keepsShape(style) ? members.map(symbolOf) : symbol,
    size: scale * (byCluster ? Math.max(9, size) : size),
    color: byCluster || inFocus.size ? members.map(colourOf) : colours.fill(style),
    line: { width: isRing ? 1.5 : rimWidth, color: rim },
  };
  return { ...markers(picture, members, marker), name: escapeText(label) };
}

function labelTraces(picture: Picture, colours: Colours): Trace[] {
  const { labels, view, size, inFocus } = picture;
  const clusters = tokenClusters(picture);

  function colourOf({ token, markers: own }: Label): string {
    const style = clusters[token.index] ?? token.word.style;
    const isMarked = own.some(({ marked }) => marked);
    if (style === "context" && (token.word.known || isMarked)) return colours.ink;
    const colour = colours.text(style);
    return inFocus.size && !isMarked ? faded(colour, colours, FADED.label) : colour;
  }

  const inPlot = (spot: Point) => toPlot(spot, view, size);
  const centres = labels.map(({ x, y }) => inPlot([x, y]));
  const leaders = labels.flatMap((label) => label.leaders.map((ends) => ends.map(inPlot)));
  return [
    lines(leaders, { color: colours.soft, width: 0.8 }),
    {
      type: "scatter",
      mode: "text",
      name: "Labels",
      x: centres.map(([x]) => x),
      y: centres.map(([, y]) => y),
      text: labels.map(({ text }) => escapeText(text)),
      textfont: {
        family: FONT,
        color: labels.map(colourOf),
        size: labels.map(({ font }) => font.size),
        weight: labels.map(({ font }) => font.weight),
      },
    },
  ];
}

/** From the bottom to the top: the highlights, each group, muted and pinned words, and the labels. */
export function tracesOf(picture: Picture, colours: Colours): Trace[] {
  const { ink } = colours;
  const highlight = (style: PlotMark["style"], color: string) =>
    markers(picture, markedAs(picture, style), { size: picture.scale * (MARK_SIZE + 2), color });
  const outline = (style: PlotMark["style"], symbol: string, width: number) => {
    const size = picture.scale * (MARK_SIZE - 2);
    return markers(picture, markedAs(picture, style), {
      symbol,
      size,
      color: ink,
      line: { width },
    });
  };
  const dotted = { color: ink, width: 0.8, dash: "2px,3px" as Dash };
  return [
    lines(links(picture, "evidence"), { color: colours.highlight, width: 5 }),
    highlight("evidence", colours.highlight),
    highlight("why", colours.explaining),
    lines(links(picture, "pin"), { color: ink, width: 1.4 }),
    { ...lines(pieces(picture), dotted), opacity: 0.5 },
    ...picture.groups.map((group) => groupTrace(picture, colours, group)),
    outline("muted", "circle-x-open", 1.2),
    outline("pin", "square-open", 1.6),
    ...labelTraces(picture, colours),
  ];
}
