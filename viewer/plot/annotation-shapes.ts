// Draws a picture's annotations as SVG. Their look is in attributes, so that the same elements
// serve the page and an exported figure.
import { type Attributes, type Child, svg } from "../kit/dom.ts";
import { PARTS } from "../state/inspection-wording.ts";
import type { Arrow, Caption, Thread } from "./annotations.ts";
import type { Colours } from "./colours.ts";
import { FONT } from "./fonts.ts";
import { between, distance, type Point } from "./geometry.ts";
import type { Picture } from "./picture.ts";

const SHAFT_WIDTH = 2.6;
const HEAD_LENGTH = 11;
/** The width in pixels of a line that carries all that arrives. */
const WIDEST_THREAD = 22;

function path(points: Point[], attributes: Attributes): SVGElement {
  const d = `M${points.map((point) => point.map((value) => value.toFixed(1)).join(" ")).join("L")}`;
  return svg("path", { d, ...attributes });
}

function circle([cx, cy]: Point, r: number, attributes: Attributes): SVGElement {
  return svg("circle", { cx, cy, r, ...attributes });
}

/** Text with an outline in the paper's colour, so that it can be read over other marks. */
function outlined(text: string, colours: Colours, attributes: Attributes): SVGElement {
  const outline = { stroke: colours.paper, "stroke-width": 3.5, "paint-order": "stroke" };
  return svg("text", { "font-family": FONT, ...outline, ...attributes }, text);
}

function arrowShape({ name, style, from, to }: Arrow, colours: Colours): SVGElement {
  const colour = colours.text(style);
  const length = distance(from, to) || 1;
  const headLength = Math.min(HEAD_LENGTH, 0.7 * length);
  const neck = between(to, from, headLength / length);
  const acrossX = 0.45 * (neck[1] - to[1]);
  const acrossY = 0.45 * (to[0] - neck[0]);
  const head: Point[] = [
    [neck[0] + acrossX, neck[1] + acrossY],
    to,
    [neck[0] - acrossX, neck[1] - acrossY],
  ];
  // The new axes are dashed, because the token's state does not change along that arrow.
  const dashes = name === "axes" ? "2 6" : null;
  return svg(
    "g",
    { class: "vb-arrow", "data-name": name, "data-from": from.join(), "data-to": to.join() },
    path([from, neck], { stroke: colours.paper, "stroke-width": SHAFT_WIDTH + 2.5 }),
    path([from, neck], { stroke: colour, "stroke-width": SHAFT_WIDTH, "stroke-dasharray": dashes }),
    path(head, { fill: colour }),
  );
}

function captionShape({ text, font, style, x, y, leaders }: Caption, colours: Colours): Child {
  const colour = colours.text(style);
  return [
    leaders.map((line) => path(line, { stroke: colour, "stroke-width": 0.8 })),
    outlined(text, colours, {
      x,
      y: y + 0.35 * font.size,
      fill: colour,
      "text-anchor": "middle",
      "font-size": font.size,
      "font-weight": font.weight,
    }),
  ];
}

function threadShape({ token, share }: Thread, from: Point, picture: Picture, colours: Colours) {
  const to = picture.spots[token];
  if (share === null) {
    const dashed = { stroke: colours.ink, "stroke-dasharray": "5 4", opacity: 0.7 };
    return [
      path([from, to], { class: "vb-near", ...dashed }),
      circle(to, 7, { stroke: colours.ink }),
    ];
  }
  const stroke = colours.text(PARTS.attention.style);
  const width = 1 + WIDEST_THREAD * Math.min(share, 0.5);
  return [
    path([from, to], { class: "vb-attends", stroke, "stroke-width": width, opacity: 0.5 }),
    circle(to, 8, { stroke, "stroke-width": 1.5 }),
  ];
}

function trailShape({ annotations: { trail }, layer }: Picture, colours: Colours): Child {
  if (!trail.length) return null;
  const colour = colours.text("fact2");
  const name = (stop: number) => {
    const [x, y] = trail[stop];
    return outlined(`layer ${stop}`, colours, {
      x: x + 6,
      y: y - 5,
      fill: colour,
      "font-size": 11,
    });
  };
  return [
    path(trail, { stroke: colour, "stroke-width": 2, "stroke-dasharray": "0 5" }),
    trail.map((stop) => circle(stop, 2.5, { class: "vb-stop", fill: colour })),
    [0, trail.length - 1].filter((stop) => stop !== layer).map(name),
  ];
}

/** All of a picture's annotations, as one group in screen positions. */
export function annotationShapes(picture: Picture, colours: Colours): SVGElement {
  const { annotations, selected, spots } = picture;
  const { arrows, origin, threads } = annotations;
  const chosen = selected === null ? undefined : spots[selected];
  return svg(
    "g",
    { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" },
    trailShape(picture, colours),
    chosen && threads.map((thread) => threadShape(thread, chosen, picture, colours)),
    chosen && circle(chosen, 11, { class: "vb-chosen", stroke: colours.ink, "stroke-width": 2 }),
    arrows.map((arrow) => arrowShape(arrow, colours)),
    origin &&
      circle(origin, 4.5, { fill: colours.paper, stroke: colours.ink, "stroke-width": 1.5 }),
    picture.captions.map((caption) => captionShape(caption, colours)),
  );
}
