// Draws a picture's annotations as SVG. Their look is in attributes, so that the same elements
// serve the page and an exported figure.
import { type Attributes, type Child, svg } from "../kit/dom.ts";
import { PARTS } from "../state/inspection-wording.ts";
import { type Annotations, RINGS, type Thread } from "./annotations.ts";
import type { Arrow } from "./arrows.ts";
import type { Caption } from "./captions.ts";
import type { Box } from "./collisions.ts";
import type { Colours } from "./colours.ts";
import { FONT } from "./fonts.ts";
import { between, distance, type Point } from "./geometry.ts";
import type { Picture } from "./picture.ts";

const SHAFT_WIDTH = 2.6;
const HEAD_LENGTH = 11;
/** Arrows that a close-up repeats are drawn at this share of the usual weight. */
const SLIGHT = 0.6;
/** The width in pixels of the line to the strongest source. */
const WIDEST_THREAD = 7;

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

function arrowShape({ name, style, from, to }: Arrow, colours: Colours, weight = 1): SVGElement {
  const colour = colours.text(style);
  const length = distance(from, to) || 1;
  const headLength = Math.min(weight * HEAD_LENGTH, 0.7 * length);
  const neck = between(to, from, headLength / length);
  const acrossX = 0.45 * (neck[1] - to[1]);
  const acrossY = 0.45 * (to[0] - neck[0]);
  const head: Point[] = [
    [neck[0] + acrossX, neck[1] + acrossY],
    to,
    [neck[0] - acrossX, neck[1] - acrossY],
  ];
  const width = weight * SHAFT_WIDTH;
  // The new axes are dashed, because the token's state does not change along that arrow.
  const dashes = name === "axes" ? `${width} ${2.2 * width}` : null;
  return svg(
    "g",
    { class: "vb-arrow", "data-name": name, "data-from": from.join(), "data-to": to.join() },
    path([from, neck], { stroke: colours.paper, "stroke-width": 1.8 * width }),
    path([from, neck], { stroke: colour, "stroke-width": width, "stroke-dasharray": dashes }),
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

function threadShape({ token, strength }: Thread, from: Point, picture: Picture, colours: Colours) {
  const to = picture.spots[token];
  if (strength === null) {
    const dashed = { stroke: colours.ink, "stroke-dasharray": "5 4", opacity: 0.7 };
    return [
      path([from, to], { class: "vb-near", ...dashed }),
      circle(to, 7, { stroke: colours.ink }),
    ];
  }
  const stroke = colours.text(PARTS.attention.style);
  const width = Math.max(1, WIDEST_THREAD * strength);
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

function rectangle({ x, y, rx, ry }: Box, attributes: Attributes): SVGElement {
  return svg("rect", { x: x - rx, y: y - ry, width: 2 * rx, height: 2 * ry, rx: 8, ...attributes });
}

function chosenRing(spot: Point, colours: Colours): SVGElement {
  return circle(spot, RINGS.chosen, { class: "vb-chosen", stroke: colours.ink, "stroke-width": 2 });
}

function wantedRing(spot: Point, colours: Colours): SVGElement {
  const dashed = { stroke: colours.text("answer"), "stroke-width": 2, "stroke-dasharray": "3 4" };
  return circle(spot, RINGS.chosen, dashed);
}

function originRing(spot: Point, colours: Colours, weight = 1): SVGElement {
  const look = { fill: colours.paper, stroke: colours.ink, "stroke-width": 1.5 * weight };
  return circle(spot, weight * RINGS.origin, look);
}

function closeUpShape(closeUp: NonNullable<Annotations["closeUp"]>, colours: Colours): Child {
  const { box, source, arrows, captions } = closeUp;
  const frame = { stroke: colours.soft, "stroke-width": 0.8 };
  return [
    rectangle(source, frame),
    rectangle(box, { ...frame, fill: colours.paper, "fill-opacity": 0.94 }),
    svg(
      "g",
      { class: "vb-close-up", transform: `translate(${box.x - box.rx} ${box.y - box.ry})` },
      chosenRing(arrows[arrows.length - 1].to, colours),
      arrows.map((arrow) => arrowShape(arrow, colours)),
      originRing(arrows[0].from, colours),
      captions.map((caption) => captionShape(caption, colours)),
    ),
  ];
}

/** All of a picture's annotations, as one group in screen positions. */
export function annotationShapes(picture: Picture, colours: Colours): SVGElement {
  const { annotations, selected, spots, threads, move, wanted } = picture;
  const { arrows, captions, closeUp } = annotations;
  const chosen = selected === null ? undefined : spots[selected];
  const weight = closeUp ? SLIGHT : 1;
  return svg(
    "g",
    { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" },
    trailShape(picture, colours),
    wanted !== null && wantedRing(spots[wanted], colours),
    chosen && threads.map((thread) => threadShape(thread, chosen, picture, colours)),
    chosen && chosenRing(chosen, colours),
    arrows.map((arrow) => arrowShape(arrow, colours, weight)),
    move.length > 0 && originRing(arrows[0].from, colours, weight),
    captions.map((caption) => captionShape(caption, colours)),
    closeUp && closeUpShape(closeUp, colours),
  );
}
