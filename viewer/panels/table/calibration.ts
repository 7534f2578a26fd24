// Each question's confidence against its F1. A drag selects rows, and a click opens one.
import { button } from "../../kit/controls.ts";
import { fill, h } from "../../kit/dom.ts";
import { outcomeOf, outcomesOf, type Row, type Tone } from "../../state/columns.ts";
import { type Box, filtered, inBox, type Range } from "../../state/query.ts";
import type { ViewerStore } from "../../state/state.ts";
import type { Table } from "../../state/table.ts";
import { query } from "../../state/table-actions.ts";

/** Most answers have an F1 of 0 or 100. Each of the two is spread over this share of the height. */
const BAND = 0.27;
const REACH = 9;
const ALL: Box = { confidence: [0, 100], f1: [0, 100] };
const SURE_BUT_WRONG: Box = { confidence: [50, 100], f1: [0, 0] };

/** Places are shares of the plot, from its lower left corner. */
interface Dot {
  row: Row;
  tone: Tone;
  x: number;
  y: number;
}

/** `spread`, from 0 to 1, is the place inside a band. */
function heightOf(f1: number, spread: number): number {
  if (f1 <= 0) return BAND * spread;
  return f1 >= 1 ? 1 - BAND * (1 - spread) : BAND + f1 * (1 - 2 * BAND);
}

function f1At(y: number): number {
  if (y < BAND || y > 1 - BAND) return y < BAND ? 0 : 100;
  return Math.min(99, Math.max(1, Math.round((100 * (y - BAND)) / (1 - 2 * BAND))));
}

const ordered = (a: number, b: number): Range => [Math.min(a, b), Math.max(a, b)];
const percentOf = (value: number) => Math.min(100, Math.max(0, Math.round(value)));

/** The selection as numbers, for a keyboard. */
function bounds(store: ViewerStore) {
  const onchange = () => {
    const [a, b, c, d] = fields.map(({ valueAsNumber: value }, n) =>
      Number.isNaN(value) ? 100 * (n % 2) : percentOf(value),
    );
    const box = { confidence: ordered(a, b), f1: ordered(c, d) };
    query(store, { box: JSON.stringify(box) === JSON.stringify(ALL) ? null : box });
  };
  const fields = ["Lowest confidence", "Highest confidence", "Lowest F1", "Highest F1"].map(
    (label) => h("input", { type: "number", min: 0, max: 100, "aria-label": label, onchange }),
  );
  const element = h(
    ".bounds.small",
    {},
    h("span", {}, "Confidence", fields[0], "–", fields[1]),
    h("span", {}, "F1", fields[2], "–", fields[3]),
  );
  let drawn: Box | undefined;
  const draw = (box: Box) => {
    if (drawn !== (drawn = box))
      [...box.confidence, ...box.f1].forEach((value, n) => (fields[n].value = String(value)));
  };
  return { element, draw };
}

export function calibration(store: ViewerStore, open: (row: Row) => void) {
  const canvas = h("canvas", {
    role: "img",
    "aria-label": "Each question's confidence against its F1",
  });
  const [brush, hint] = [h(".brush"), h("p.small.nearest")];
  const area = h(".dots", { style: `--vb-band:${100 * BAND}%` }, canvas, brush);
  const numbers = bounds(store);
  let dots: Dot[] = [];
  let [box, tones]: [Box | null, Tone[]] = [null, []];
  let frame = 0;

  function paint(): void {
    const [{ clientWidth: width, clientHeight: height }, pen] = [area, canvas.getContext("2d")];
    if (!pen || !width) return;
    // The canvas reaches past the plot, so that a dot on the edge is whole.
    const edge = (canvas.clientWidth - width) / 2;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const [style, crowd] = [getComputedStyle(canvas), Math.log10(Math.max(30, dots.length))];
    const [radius, alpha] = [Math.max(1.1, 5.4 - 1.1 * crowd), Math.max(0.35, 1.1 - 0.19 * crowd)];
    for (const tone of tones) {
      pen.fillStyle = style.getPropertyValue(`--vb-dot-${tone}`);
      for (const dot of dots) {
        if (dot.tone !== tone) continue;
        const [x, y] = [edge + dot.x * width, edge + (1 - dot.y) * height];
        pen.globalAlpha = !box || inBox(dot.row, box) ? alpha : alpha / 4;
        // Dots this small look alike in any shape, and squares are drawn far faster.
        if (radius < 1.8) pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        else {
          pen.beginPath();
          pen.arc(x, y, radius, 0, 2 * Math.PI);
          pen.fill();
        }
      }
    }
  }
  const repaint = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(paint);
  };
  new ResizeObserver(repaint).observe(area);
  store.watch(["dark"], repaint);

  function outline(shown: Box | null): void {
    brush.hidden = !shown;
    numbers.draw(shown ?? ALL);
    if (!shown) return;
    const { confidence, f1 } = shown;
    const [bottom, top] = [heightOf(f1[0] / 100, 0), heightOf(f1[1] / 100, 1)];
    brush.style.inset = `${100 - 100 * top}% ${100 - confidence[1]}% ${100 * bottom}% ${confidence[0]}%`;
  }

  function placeOf({ clientX, clientY }: PointerEvent): [number, number] {
    const { left, bottom, width, height } = area.getBoundingClientRect();
    return [(clientX - left) / width, (bottom - clientY) / height];
  }
  function nearest(event: PointerEvent): Row | undefined {
    const [[x, y], { clientWidth: width, clientHeight: height }] = [placeOf(event), area];
    let [best, least]: [Row | undefined, number] = [undefined, REACH];
    for (const dot of dots) {
      const distance = Math.hypot((dot.x - x) * width, (dot.y - y) * height);
      if (distance < least) [best, least] = [dot.row, distance];
    }
    return best;
  }
  function point(row?: Row): void {
    area.style.cursor = row ? "pointer" : "";
    fill(hint, row?.question.question ?? "Drag over the dots to select their rows.");
  }

  let pressed: PointerEvent | null = null;
  let dragged: Box | null = null;
  area.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    [pressed, dragged] = [event, null];
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    if (!pressed) return point(nearest(event));
    if (
      !dragged &&
      Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < 5
    )
      return;
    const [[x0, y0], [x1, y1]] = [placeOf(pressed), placeOf(event)];
    const confidence = ordered(percentOf(100 * x0), percentOf(100 * x1));
    outline((dragged = { confidence, f1: ordered(f1At(y0), f1At(y1)) }));
  });
  area.addEventListener("pointerup", (event) => {
    if (!pressed) return;
    const [row, chosen] = [!dragged && nearest(event), dragged];
    pressed = dragged = null;
    if (row) open(row);
    else query(store, { box: chosen });
  });
  area.addEventListener("pointercancel", () => {
    pressed = dragged = null;
    outline(box);
  });
  area.addEventListener("pointerleave", () => point());
  point();

  function draw(table: Table): void {
    const paired = table.against !== null;
    const left = new Set(filtered(table.rows, { ...table.query, box: null }, paired));
    dots = [];
    table.rows.forEach((row, n) => {
      const outcome = left.has(row) && outcomeOf(row, paired);
      if (!outcome || !row.result) return;
      const spread = 0.14 + 0.72 * ((n * 0.618034) % 1);
      const [x, y] = [row.result.confidence, heightOf(row.result.f1 ?? 0, spread)];
      dots.push({ row, tone: outcome.tone, x, y });
    });
    [box, tones] = [
      table.query.box,
      outcomesOf(paired)
        .map(({ tone }) => tone)
        .reverse(),
    ];
    outline(dragged ?? box);
    repaint();
  }

  const ticks = (look: string, ...texts: string[]) =>
    h(
      look,
      { "aria-hidden": true },
      texts.map((text) => h("span", {}, text)),
    );
  const element = h(
    ".pane",
    {},
    h(
      ".between",
      {},
      h("h3.label", {}, "Confidence against F1"),
      button("Sure, but wrong", () => query(store, { box: SURE_BUT_WRONG }), "link"),
    ),
    h(
      ".calibration",
      {},
      ticks(".up", "F1 100", "50", "0"),
      area,
      ticks(".across", "0%", "confidence", "100%"),
    ),
    numbers.element,
    hint,
  );
  return { element, draw };
}
