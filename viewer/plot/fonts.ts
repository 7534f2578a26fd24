// The plot's font, and measuring text in it.

export const FONT = 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, Arial, sans-serif';

export interface Font {
  size: number;
  weight: number;
}

export type TextWidth = (text: string, font: Font) => number;

const widths = new Map<string, number>();
let canvas: CanvasRenderingContext2D | null = null;

/** A text's width in pixels, as the browser would draw it. */
export const measuredWidth: TextWidth = (text, { size, weight }) => {
  const key = `${size} ${weight} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    canvas ??= document.createElement("canvas").getContext("2d");
    if (canvas) canvas.font = `${weight} ${size}px ${FONT}`;
    width = canvas?.measureText(text).width ?? 0;
    widths.set(key, width);
  }
  return width;
};

/** Half the width and half the height of the box that a label needs. */
export function halfSides(text: string, font: Font, widthOf: TextWidth) {
  return { rx: widthOf(text, font) / 2 + 1.5, ry: font.size * 0.58 + 0.5 };
}
