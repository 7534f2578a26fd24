// A small line chart over the layers.
import { h, svg } from "./dom.ts";
import type { StyleName } from "./settings.ts";

const PAD = { left: 34, right: 8, top: 8, bottom: 18 };

export interface Line {
  label?: string;
  style: StyleName;
  /** A null leaves a gap. */
  values: (number | null)[];
  /** With `high`, a band around the line. */
  low?: number[];
  high?: number[];
  faint?: boolean;
  dashed?: boolean;
}

export interface Chart {
  title: string;
  lines: Line[];
  /** The layer in view. */
  at?: number;
  /** A layer to mark with a dashed line. */
  mark?: number | null;
  /** Ranges of layers to shade. If there are several, the axis has a tick at each one's start. */
  bands?: { start: number; end: number; style?: StyleName }[];
  onpick?: (layer: number) => void;
  range?: [number, number];
  format?: (value: number) => string;
  /** How the key prints the value at the cursor, if not as the axis does. */
  keyFormat?: (value: number) => string;
  width?: number;
  height?: number;
}

/** An axis label for a share: 40%. */
export const asShare = (value: number) => `${Math.round(value * 100)}%`;
/** An axis label with two significant digits. */
export const asNumber = (value: number) => String(Number(value.toPrecision(2)));

/** Draws a chart as SVG, with a key for its labelled lines. */
export function chart(options: Chart): HTMLElement {
  const { title, lines, at, mark = null, bands = [], onpick, range } = options;
  const { format = asNumber, keyFormat = format, width = 330, height = 104 } = options;
  const last = Math.max(1, lines[0].values.length - 1);
  const all = lines
    .flatMap(({ values, low = [], high = [] }) => [...values, ...low, ...high])
    .filter((value) => value !== null);
  const [least, most] = range ?? [Math.min(0, ...all), Math.max(1e-3, ...all)];
  const x = (layer: number) => PAD.left + (layer / last) * (width - PAD.left - PAD.right);
  const y = (value: number) =>
    PAD.top + (1 - (value - least) / (most - least)) * (height - PAD.top - PAD.bottom);
  const place = (value: number, layer: number) => `${x(layer).toFixed(1)} ${y(value).toFixed(1)}`;
  const path = (d: string, name: string, style?: StyleName) =>
    svg("path", { d, class: `vb-${name}`, style: style && `color:var(--vb-${style})` });
  const text = (words: string, left: number, top: number, anchor: string) =>
    svg("text", { x: left, y: top, "text-anchor": anchor }, words);
  const upright = (layer: number, name: string) =>
    path(`M${x(layer)} ${PAD.top - 4}V${y(least)}`, name);
  const now = ({ values }: Line) => (at === undefined ? null : (values[at] ?? null));

  const level = (value: number) => [
    path(`M${PAD.left} ${y(value)}H${x(last)}`, "level"),
    text(format(value), PAD.left - 5, y(value) + 3.5, "end"),
  ];
  const tick = (layer: number) =>
    text(
      layer ? String(layer) : "layer 0",
      x(layer),
      height - 3,
      layer === last ? "end" : "middle",
    );
  const band = ({ style, low, high }: Line) =>
    low &&
    high &&
    path(`M${[...high.map(place), ...low.map(place).reverse()].join("L")}z`, "band", style);
  const curve = (line: Line) => {
    const { style, values, faint, dashed } = line;
    const step = (value: number | null, n: number) =>
      value === null ? "" : `${n && values[n - 1] !== null ? "L" : "M"}${place(value, n)}h0`;
    const value = now(line);
    const dot =
      at !== undefined && value !== null && !faint && path(`M${place(value, at)}h0`, "dot", style);
    if (dashed) return path(values.map(step).join(""), "dashed", style);
    return [path(values.map(step).join(""), faint ? "faint" : "line", style), dot];
  };
  const shade = ({ start, end, style }: (typeof bands)[0]) => {
    const left = x(Math.max(0, start - 0.5));
    const right = x(Math.min(last, end + 0.5));
    return path(`M${left} ${y(most)}H${right}V${y(least)}H${left}z`, "during", style);
  };
  const roomForZero = least < 0 && y(least) - y(0) > 12 && y(0) - y(most) > 12;
  const ticks = bands.length > 1 ? bands.map(({ start }) => start) : [Math.round(last / 2)];
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title },
    bands.map(shade),
    (roomForZero ? [least, 0, most] : [least, most]).map(level),
    [...new Set([0, ...ticks, last])].map(tick),
    mark !== null && upright(mark, "onset"),
    at !== undefined && upright(at, "cursor"),
    lines.map(band),
    lines.map(curve),
  );
  if (onpick) {
    picture.classList.add("vb-pickable");
    picture.addEventListener("click", ({ clientX }) => {
      const box = picture.getBoundingClientRect();
      const share = (((clientX - box.left) / box.width) * width - PAD.left) / (x(last) - PAD.left);
      onpick(Math.max(0, Math.min(last, Math.round(share * last))));
    });
  }
  const key = (line: Line) => {
    const value = now(line);
    const style = `--vb-group:var(--vb-${line.style})`;
    return h(
      "span",
      { style },
      h("bdi", {}, line.label),
      h("b", {}, value !== null && ` ${keyFormat(value)}`),
    );
  };
  const named = lines.filter(({ label }) => label);
  return h(".chart", {}, picture, named.length > 0 && h("p.keys", {}, named.map(key)));
}
