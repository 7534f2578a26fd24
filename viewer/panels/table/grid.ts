// The table's rows. Only the visible ones are in the DOM, so large tables stay fast.
import { aria, arrowStep, type Child, fill, h, keepOnly } from "../../kit/dom.ts";
import { percent, shorten } from "../../kit/wording.ts";
import { type Column, outcomeOfVerdict, type Row } from "../../state/columns.ts";
import type { ViewerStore } from "../../state/state.ts";
import type { Table } from "../../state/table.ts";
import { query, tableOf } from "../../state/table-actions.ts";

const SPARE_ROWS = 6;
const MOST_LETTERS = 600;
/** The least width in pixels, and the share of what is left over. */
const WIDTHS: Record<Column["look"], [number, number]> = {
  id: [56, 0],
  question: [220, 2.6],
  words: [120, 1.1],
  answer: [132, 1.3],
  score: [50, 0],
  share: [100, 0],
  change: [84, 0],
  note: [116, 0.6],
  layer: [34, 0],
};
const MARKS: Partial<Record<string, string>> = { good: "✓", warn: "≈", bad: "✗" };
let grids = 0;

function answerCell({ result }: Row, key: string, text: Child): Child {
  const verdict = key === "prediction" ? result?.verdict : result?.against_verdict;
  const outcome = outcomeOfVerdict(verdict ?? null);
  const attributes = { role: "img", "aria-label": outcome?.name, "data-tone": outcome?.tone };
  return [outcome && h("span.mark", attributes, MARKS[outcome.tone]), text];
}

function content(row: Row, { key, look, value }: Column): Child {
  const cell = value(row);
  if (cell === null) return null;
  if (look === "score") return (100 * Number(cell)).toFixed(0);
  if (look === "share")
    return [
      h("span.gauge", {}, h("i", { style: `width:${100 * Number(cell)}%` })),
      percent(Number(cell)),
    ];
  if (look === "change")
    return h(
      "span.verdict",
      { "data-verdict": cell === "fixed" ? "right" : "wrong" },
      cell === "fixed" ? "Fixed" : "Broken",
    );
  const silent = cell === "" && (look === "answer" || key === "answers");
  const text = silent
    ? h("em", {}, "no answer")
    : h("bdi", {}, shorten(String(cell).slice(0, 2 * MOST_LETTERS), MOST_LETTERS));
  return look === "answer" ? answerCell(row, key, text) : text;
}

function cellOf(row: Row, column: Column): HTMLElement {
  const { key, look } = column;
  const cell = h("div", { role: "gridcell", "data-look": look }, content(row, column));
  const whole =
    key === "diagnosis" ? row.result?.diagnosis_text : cell.querySelector("bdi")?.textContent;
  if (whole && look !== "layer") cell.title = whole;
  return cell;
}

/** A heading sorts up, then down, then not at all. */
function sorting(store: ViewerStore) {
  const head = h(".record.titles", { role: "row", "aria-rowindex": 1 });
  let columns: Column[] = [];

  const heading = ({ key, title, about, look }: Column) => {
    const onclick = () => {
      const sort = tableOf(store.state)?.query.sort;
      const again = sort?.key === key;
      query(store, { sort: again && sort.down ? null : { key, down: again } });
    };
    const label = about && !about.startsWith(title) ? `${title}: ${about}` : about;
    const control = h(
      "button",
      { type: "button", title: about ?? title, "aria-label": label, onclick },
      h("bdi", {}, title),
    );
    return h("div", { role: "columnheader", "data-look": look }, control);
  };
  function draw(table: Table): void {
    if (columns !== table.columns) fill(head, table.columns.map(heading));
    columns = table.columns;
    const { sort } = table.query;
    const direction = sort?.down ? "descending" : "ascending";
    for (const [n, { key }] of columns.entries()) {
      aria(head.children[n], "sort", key === sort?.key ? direction : "none");
    }
  }
  return { head, draw };
}

/** The grid of rows, with its headings. `open` is called with the row that the user chooses. */
export function grid(store: ViewerStore, open: (row: Row) => void) {
  const id = `vb-grid-${grids++}`;
  const order = sorting(store);
  const body = h(".body", { role: "rowgroup" });
  const frame = h(
    ".grid",
    { role: "grid", tabindex: 0, "aria-label": "Questions" },
    order.head,
    body,
  );
  const empty = h("p.nothing", {}, "No question matches.");
  let table: Table | undefined;
  let lines = new Map<Row, HTMLElement>();
  /** The index of the row that has the keyboard cursor. */
  let active = 0;

  const rowHeight = () => body.offsetHeight / (table?.shown.length ?? 0);

  function lineOf(row: Row, columns: Column[]): HTMLElement {
    const onclick = () => {
      if (!getSelection()?.isCollapsed && frame.contains(getSelection()?.anchorNode ?? null))
        return;
      active = table?.shown.indexOf(row) ?? 0;
      open(row);
    };
    return h(
      ".record",
      { role: "row", onclick },
      columns.map((column) => cellOf(row, column)),
    );
  }

  function place(): void {
    if (!table) return;
    const { shown, columns } = table;
    const height = rowHeight() || Infinity;
    const first = Math.max(0, Math.floor(frame.scrollTop / height) - SPARE_ROWS);
    const rows = shown.slice(
      first,
      first + Math.ceil(frame.clientHeight / height) + 2 * SPARE_ROWS,
    );
    lines = new Map(rows.map((row) => [row, lines.get(row) ?? lineOf(row, columns)]));
    [...lines].forEach(([row, line], n) => {
      const at = first + n;
      line.id = `${id}-${at}`;
      line.style.setProperty("--vb-at", String(at));
      line.classList.toggle("vb-active", at === active);
      aria(line, "rowindex", String(at + 2));
      aria(line, "selected", row.question.sample === store.state.source.id);
    });
    keepOnly(body, [...lines.values()]);
    aria(frame, "activedescendant", lines.has(shown[active]) ? `${id}-${active}` : "");
  }

  function moveTo(at: number): void {
    active = Math.max(0, Math.min(at, (table?.shown.length ?? 0) - 1));
    const height = rowHeight();
    const room = frame.clientHeight - order.head.offsetHeight;
    const top = active * height;
    frame.scrollTop = Math.min(top, Math.max(frame.scrollTop, top + height - room));
    place();
  }

  frame.addEventListener("scroll", place, { passive: true });
  frame.addEventListener("keydown", (event) => {
    if (arrowStep(event)) event.stopPropagation(); // here they scroll, and change no layer
    if (event.target !== frame || !table?.shown.length) return;
    const page = Math.max(1, Math.floor(frame.clientHeight / rowHeight()) - 1);
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -Infinity,
      End: Infinity,
    };
    const step = new Map(Object.entries(steps)).get(event.key);
    if (step) moveTo(active + step);
    else if (event.key === "Enter" || event.key === " ") open(table.shown[active]);
    else return;
    event.preventDefault();
  });
  new ResizeObserver(place).observe(frame);
  store.watch(["source"], ({ source }) => {
    const at = table?.shown.findIndex(({ question }) => question.sample === source.id) ?? -1;
    if (at < 0) place();
    else moveTo(at);
  });

  function draw(now: Table): void {
    if (now.columns !== table?.columns) {
      const longestId = now.rows.reduce((most, row) => Math.max(most, row.question.id.length), 0);
      const widths = now.columns.map(({ look }) =>
        look === "id" && longestId > 4 ? [Math.min(100, 24 + 8 * longestId), 0] : WIDTHS[look],
      );
      const tracks = widths.map(([least, share]) =>
        share ? `minmax(${least}px,${share}fr)` : `${least}px`,
      );
      frame.style.setProperty("--vb-tracks", tracks.join(" "));
      frame.style.setProperty("--vb-least", `${widths.reduce((sum, [least]) => sum + least, 8)}px`);
      lines.clear();
    }
    if (now.query !== table?.query) {
      frame.scrollTop = 0;
      active = 0;
    }
    table = now;
    active = Math.max(0, Math.min(active, now.shown.length - 1));
    frame.style.setProperty("--vb-count", String(now.shown.length));
    frame.style.setProperty("--vb-all", String(now.rows.length));
    aria(frame, "rowcount", String(now.shown.length + 1));
    empty.hidden = now.shown.length > 0;
    order.draw(now);
    place();
  }
  return { element: h(".sheet", {}, frame, empty), draw, frame };
}
