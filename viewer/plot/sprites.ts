// Sprites of the markers and labels that Plotly drew, for the animation's canvas.
import { FONT } from "./fonts.ts";
import type { Label } from "./labels.ts";

/** Half of the largest marker, with its rim. */
const REACH = 13;
const HALO = 3;

/** `draw` works in the screen's pixels, from the image's centre. */
function sprite(
  rx: number,
  ry: number,
  draw: (pen: CanvasRenderingContext2D) => void,
): HTMLCanvasElement {
  const image = document.createElement("canvas");
  image.width = 2 * Math.ceil(rx * devicePixelRatio);
  image.height = 2 * Math.ceil(ry * devicePixelRatio);
  const pen = image.getContext("2d");
  pen?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, image.width / 2, image.height / 2);
  if (pen) draw(pen);
  return image;
}

const markers = new Map<string, HTMLCanvasElement>();

/** An image of one of Plotly's markers. Markers that look the same share one. */
export function markerSprite(node: SVGElement): HTMLCanvasElement {
  const shape = node.getAttribute("d") ?? "";
  const { fill, stroke, strokeWidth } = node.style;
  const key = [shape, fill, stroke, strokeWidth, devicePixelRatio].join();
  const image =
    markers.get(key) ??
    sprite(REACH, REACH, (pen) => {
      const path = new Path2D(shape);
      const lineWidth = parseFloat(strokeWidth);
      Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth });
      if (fill !== "none") pen.fill(path);
      if (lineWidth > 0) pen.stroke(path);
    });
  markers.set(key, image);
  return image;
}

/** An image of one of Plotly's labels, with its outline. */
export function labelSprite(node: SVGElement, { text, font, rx, ry }: Label): HTMLCanvasElement {
  const { fill, stroke } = getComputedStyle(node);
  return sprite(rx + HALO, ry + HALO, (pen) => {
    Object.assign(pen, {
      fillStyle: fill,
      strokeStyle: stroke,
      lineWidth: HALO,
      lineJoin: "round",
    });
    Object.assign(pen, { font: `${font.weight} ${font.size}px ${FONT}`, textAlign: "center" });
    pen.strokeText(text, 0, font.size / 4);
    pen.fillText(text, 0, font.size / 4);
  });
}
