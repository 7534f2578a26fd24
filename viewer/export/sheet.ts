// A white sheet that is filled from the top down, and saved as SVG or PNG. Its text wraps, so it
// grows instead of cutting a title or a legend.
import { gzipSync, strToU8 } from "fflate";
import { svg } from "../kit/dom.ts";
import { type Font, FONT, measuredWidth } from "../plot/fonts.ts";

const MOST_LINES = 6;
const LINE_HEIGHT = 1.35;
const PNG_SCALE = 3;
const PNG_HEADER = 33;
const SCREEN_MILLIMETRES = 25.4 / 96;
/** Safari refuses a canvas of more pixels. */
const MOST_PIXELS = 16_000_000;

export type ImageFormat = "svg" | "png";
type TextStyle = Font & { colour: string };

interface Slot {
  width: number;
  gap: number;
}

export interface Key {
  label: string;
  shape: SVGElement;
}

/** Lines of at most `width` pixels. A word that is longer, as in Chinese, breaks anywhere. */
function wrap(text: string, width: number, font: Font): string[] {
  const fits = (line: string) => measuredWidth(line.trimEnd(), font) <= width;
  const words = text.replace(/\s+/g, " ").match(/\S+ ?/g) ?? [];
  const lines = [""];
  for (const piece of words.flatMap((word) => (fits(word) ? word : Array.from(word)))) {
    const last = lines.length - 1;
    if (fits(lines[last] + piece)) lines[last] += piece;
    else if (lines.length < MOST_LINES) lines.push(piece);
    else {
      lines[last] = `${Array.from(lines[last]).slice(0, -3).join("")}…`;
      break;
    }
  }
  return lines.map((line) => line.trim());
}

/** A figure under construction. Each method adds to it below what is there. */
export class Sheet {
  private readonly parts: Element[] = [];
  private top = 0;

  /** With `millimetres` for each pixel, the SVG has a size on paper. */
  constructor(
    private readonly width: number,
    private readonly margin = 14,
    private readonly millimetres?: number,
  ) {}

  get height(): number {
    return Math.ceil(this.top) + 2 * this.margin;
  }

  skip(pixels: number): void {
    this.top += pixels;
  }

  private text(words: string, x: number, line: number, { size, weight, colour }: TextStyle): void {
    const y = this.top + size * (1 + line * LINE_HEIGHT);
    // XML has no way to write a control character.
    const safe = words.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "");
    this.parts.push(
      svg("text", { x, y, "font-size": size, "font-weight": weight, fill: colour }, safe),
    );
  }

  /** Writes the texts side by side, one per column. */
  write(
    texts: string[],
    type: TextStyle,
    { width, gap }: Slot = { width: this.width, gap: 0 },
  ): void {
    const cells = texts.map((text) => wrap(text, width, type));
    for (const [column, lines] of cells.entries())
      lines.forEach((line, n) => this.text(line, column * (width + gap), n, type));
    this.skip(type.size * LINE_HEIGHT * Math.max(...cells.map(({ length }) => length)) + 2);
  }

  frame(drawings: Element[], height: number, { width, gap }: Slot): void {
    const border = { width, height, fill: "none", stroke: "#b9bec8", "stroke-width": 0.8 };
    for (const [column, drawing] of drawings.entries()) {
      const transform = `translate(${column * (width + gap)} ${this.top})`;
      this.parts.push(svg("g", { transform }, drawing, svg("rect", border)));
    }
    this.skip(height);
  }

  legend(keys: Key[], type: TextStyle): void {
    const row = type.size * 1.6;
    let left = 0;
    for (const { label, shape } of keys) {
      const width = 18 + measuredWidth(label, type);
      if (left && left + width > this.width) {
        left = 0;
        this.skip(row);
      }
      const transform = `translate(${left + 7} ${this.top + 0.65 * type.size})`;
      this.parts.push(svg("g", { transform }, shape));
      this.text(label, left + 18, 0, type);
      left += width + type.size;
    }
    this.skip(type.size * LINE_HEIGHT);
  }

  async image(format: ImageFormat): Promise<Blob> {
    const { margin, millimetres, height } = this;
    const width = this.width + 2 * margin;
    const length = (side: number) =>
      millimetres && format === "svg" ? `${Number((side * millimetres).toFixed(1))}mm` : side;
    const root = svg(
      "svg",
      {
        width: length(width),
        height: length(height),
        viewBox: `0 0 ${width} ${height}`,
        "font-family": FONT,
      },
      svg("rect", { width, height, fill: "#ffffff" }),
      svg("g", { transform: `translate(${margin} ${margin})` }, this.parts),
    );
    const drawn = new Blob([new XMLSerializer().serializeToString(root)], {
      type: "image/svg+xml",
    });
    if (format === "svg") return drawn;
    // A print figure is rendered at 600 dpi.
    const wanted = millimetres ? (600 * millimetres) / 25.4 : PNG_SCALE;
    const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / (width * height)));
    const pixel = millimetres ?? SCREEN_MILLIMETRES;
    return withResolution(await rasterised(drawn, scale), Math.round((1000 * scale) / pixel));
  }
}

/** A canvas records no resolution. PNG keeps it in a pHYs chunk, right after its header. */
async function withResolution(png: Blob, dotsPerMetre: number): Promise<Blob> {
  const chunk = new Uint8Array(21);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, 9); // the length of its data
  chunk.set(strToU8("pHYs"), 4);
  view.setUint32(8, dotsPerMetre);
  view.setUint32(12, dotsPerMetre);
  view.setUint8(16, 1); // the unit is the metre
  // A gzip stream ends with the checksum that PNG wants, in the other byte order.
  chunk.set(gzipSync(chunk.subarray(4, 17)).slice(-8, -4).reverse(), 17);
  const bytes = await png.arrayBuffer();
  return new Blob([bytes.slice(0, PNG_HEADER), chunk, bytes.slice(PNG_HEADER)], { type: png.type });
}

async function rasterised(drawn: Blob, scale: number): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(drawn);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(
    Math.round(image.width * scale),
    Math.round(image.height * scale),
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
