// Plotly traces for one layer: on the screen and in exported figures alike.
import type { Dash } from "plotly.js";
import { SETTINGS, type StyleName } from "../kit/settings.ts";
import type { PlotMark } from "../state/marks.ts";
import type { Scene, SceneGroup } from "../state/scene.ts";
import type { Colours } from "./colours.ts";
import { FONT } from "./fonts.ts";
import { type Point, toPlot } from "./geometry.ts";
import { inAnswer } from "./label-requests.ts";
import type { Label } from "./labels.ts";
import { MARK_SIZE, type Picture } from "./picture.ts";
import type { Trace } from "./plotly.ts";

/** Escapes tags and $…$, which Plotly interprets. It would show escaped quotes as their codes. */
export function escapeText(text: string): string {
  return text.replace(/[&<>$]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** One style for each k-means cluster. A comparison is always coloured by its groups. */
export function clusterStyles({ analysis, sides }: Scene): StyleName[] {
  const count = sides
    ? 0
    : 1 + Math.max(...analysis.layers.map(({ clusters }) => Math.max(...clusters)));
  const names = Object.keys(SETTINGS.styles) as StyleName[];
  return names.filter((name) => name.startsWith("fact")).slice(0, count);
}

/** The answers' markers stay a star and a ring among the clusters. */
export const keepsShape = (style: StyleName) => style === "answer" || style === "known";

const markedAs = ({ marks }: Picture, style: PlotMark["style"]) => [
  ...new Set(marks.flatMap((mark) => (mark.style === style ? mark.tokens : []))),
];

/** The token of each marker that `tracesOf` draws, in its order. */
export function markerOrder(picture: Picture): number[] {
  const members = picture.groups.flatMap((group) => group.members);
  const marked = (...styles: PlotMark["style"][]) =>
    styles.flatMap((style) => markedAs(picture, style));
  return [...marked("evidence", "why"), ...members, ...marked("muted", "pin")];
}

function lines(segments: Point[][], line: Trace["line"]): Trace {
  const along = (axis: number) =>
    segments.flatMap((ends) => [...ends.map((end) => end[axis]), null]);
  return { type: "scatter", mode: "lines", x: along(0), y: along(1), line };
}

function links({ marks, points }: Picture, style: PlotMark["style"]): Point[][] {
  return marks.flatMap((mark) => {
    const ends = mark.style === style ? mark.tokens.map((index) => points[index]) : [];
    if (ends.length < 2) return [];
    if (mark.kind === "pair") return [ends];
    const mean = (axis: number) => ends.reduce((sum, end) => sum + end[axis], 0) / ends.length;
    return ends.map((end): Point[] => [end, [mean(0), mean(1)]]);
  });
}

/** A word has one label, so a dotted line leads on to the other pieces of an answer's word. */
function pieces({ shown, points }: Picture): Point[][] {
  return shown
    .filter((token) => inAnswer(token) && token.index !== token.word.tokens[0])
    .map(({ word, index }) => [points[word.tokens[0]], points[index]]);
}

/** From the bottom to the top: the highlights, each group, muted and pinned words, and the labels. */
export function tracesOf(picture: Picture, colours: Colours): Trace[] {
  const { scene, layer, view, size, points, labels, scale } = picture;
  const styles = picture.clusters ? clusterStyles(scene) : [];
  const clusterOf = (index: number): StyleName | undefined =>
    styles[scene.analysis.layers[layer].clusters[index]];
  const markers = (members: number[], marker: object): Trace => ({
    type: "scatter",
    mode: "markers",
    x: members.map((i) => points[i][0]),
    y: members.map((i) => points[i][1]),
    marker: { opacity: 1, ...marker },
  });

  function ofGroup({ style, members, label }: SceneGroup): Trace {
    const { symbol, size: diameter } = SETTINGS.styles[style];
    const open = symbol.endsWith("-open");
    const own = styles.length && !open ? members.map((i) => clusterOf(i) ?? style) : null;
    const rim = colours.rim(own ? "context" : style);
    const marker = {
      symbol: own && !keepsShape(style) ? own.map((name) => SETTINGS.styles[name].symbol) : symbol,
      size: scale * (own ? Math.max(9, diameter) : diameter),
      color: own?.map(colours.fill) ?? colours.fill(style),
      line: { width: open ? 1.5 : rim === colours.paper ? 0.7 : 1.1, color: rim },
    };
    return { ...markers(members, marker), name: escapeText(label) };
  }

  function labelColour({ token: { word, index }, markers: [{ marked }] }: Label): string {
    const style = clusterOf(index) ?? word.style;
    return style === "context" && (word.known || marked) ? colours.ink : colours.text(style);
  }

  const dotted = { color: colours.ink, width: 0.8, dash: "2px,3px" as Dash };
  const inPlot = (spot: Point) => toPlot(spot, view, size);
  const centres = labels.map(({ x, y }) => inPlot([x, y]));
  const leaders = labels.flatMap((label) => label.leaders.map((ends) => ends.map(inPlot)));
  return [
    lines(links(picture, "evidence"), { color: colours.highlight, width: 5 }),
    markers(markedAs(picture, "evidence"), {
      size: scale * (MARK_SIZE + 2),
      color: colours.highlight,
    }),
    markers(markedAs(picture, "why"), { size: scale * (MARK_SIZE + 2), color: colours.explaining }),
    lines(links(picture, "pin"), { color: colours.ink, width: 1.4 }),
    { ...lines(pieces(picture), dotted), opacity: 0.5 },
    ...picture.groups.map(ofGroup),
    markers(markedAs(picture, "muted"), {
      symbol: "circle-x-open",
      size: scale * (MARK_SIZE - 2),
      color: colours.ink,
      line: { width: 1.2 },
    }),
    markers(markedAs(picture, "pin"), {
      symbol: "square-open",
      size: scale * (MARK_SIZE - 2),
      color: colours.ink,
      line: { width: 1.6 },
    }),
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
        color: labels.map(labelColour),
        size: labels.map(({ font }) => font.size),
        weight: labels.map(({ font }) => font.weight),
      },
    },
  ];
}
