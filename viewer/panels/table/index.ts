// The results table of an upload or a collection, with its scores and its filters.
import { button, icon } from "../../kit/controls.ts";
import { aria, fill, h, keepOnly } from "../../kit/dom.ts";
import { bringIntoView, moveFocus } from "../../kit/viewport.ts";
import { counted } from "../../kit/wording.ts";
import { openSample } from "../../state/browsing.ts";
import { outcomeOf, type Row } from "../../state/columns.ts";
import { type Query, UNFILTERED } from "../../state/query.ts";
import type { Session } from "../../state/session.ts";
import type { ViewerStore } from "../../state/state.ts";
import { runnableModels, sizeOf, type Table } from "../../state/table.ts";
import { loadTable, query, tableOf } from "../../state/table-actions.ts";
import { grid } from "./grid.ts";
import { groups } from "./groups.ts";
import { header } from "./header.ts";
import { scores } from "./scores.ts";

/** Lists each active filter with the change to the query that removes it. */
function filtersOf({ outcome, groups: chosen }: Query): [string, Partial<Query>][] {
  const filters: [string, Partial<Query>][] = [];
  if (outcome) filters.push([outcome.name, { outcome: null }]);
  for (const [facet, name] of chosen) {
    const others = new Map([...chosen].filter(([other]) => other !== facet));
    filters.push([`${facet.title}: ${name}`, { groups: others }]);
  }
  return filters;
}

function toolbar(store: ViewerStore) {
  const search: HTMLInputElement = h("input.search", {
    type: "search",
    dir: "auto",
    placeholder: "Search questions, answers and your columns",
    "aria-label": "Search the table",
    oninput: () => query(store, { text: search.value }),
  });
  const chips = h(".chips");
  const count = h("span.small.tally", { role: "status" });
  const lift = (changes: Partial<Query>) => {
    query(store, changes);
    moveFocus(count);
  };
  count.tabIndex = -1;
  const clear = button("Show all", () => lift(UNFILTERED), "link");
  let drawn: Query | undefined;
  function draw(table: Table): void {
    const { query: now, shown } = table;
    const size = sizeOf(table);
    const all = counted(size, "question");
    const text = shown.length === size ? all : `${shown.length.toLocaleString("en")} of ${all}`;
    if (count.textContent !== text) fill(count, text);
    if (now === drawn) return;
    drawn = now;
    if (search.value !== now.text) search.value = now.text;
    const filters = filtersOf(now).map(([label, changes]) => {
      const chip = button([h("bdi", {}, label), icon("close")], () => lift(changes), "filter");
      aria(chip, "label", `Remove the filter ${label}`);
      return chip;
    });
    fill(chips, filters);
    clear.hidden = !filters.length && !now.text;
  }
  return { element: h(".toolbar", {}, search, chips, clear, count), draw };
}

function abstainingRule({ may_abstain, samples }: Table["listing"]): string {
  if (!may_abstain)
    return "No question of this file is marked unanswerable, so a model may not say “no answer”, here or in a row’s picture.";
  if (samples.some(({ marks }) => marks.unanswerable))
    return "The file has unanswerable questions, so a model may say “no answer”.";
  return "A model may say “no answer”, as in the run that the file holds.";
}

function footnote(table: Table): string {
  const sideBySide = runnableModels(table).length > 1;
  return [
    `Choose a row for ${sideBySide ? "the two models side by side" : "its picture"}.`,
    "★ is the layer where the answer settles.",
    table.against !== null && "That, the confidence and the diagnosis are the first model's.",
    abstainingRule(table.listing),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Whether two tables have the same scores, as when only their sort order differs. */
function sameScores(a: Table, b: Table): boolean {
  const filters = Object.keys(UNFILTERED) as (keyof Query)[];
  const sameFilters = filters.every((key) => a.query[key] === b.query[key]);
  return sameFilters && a.rows === b.rows && a.summary === b.summary;
}

function build(session: Session, open: (row: Row) => void) {
  const { store } = session;
  const rows = grid(store, open);
  const top = header(session, () => moveFocus(rows.frame));
  const tools = toolbar(store);
  const charts = [scores(store), groups(store)];
  const overview = h(
    ".overview",
    {},
    charts.map(({ element }) => element),
  );
  const note = h("p.small");
  let drawn: Table | undefined;
  store.watch(["tables", "tab"], (state) => {
    const table = tableOf(state);
    if (!table || table === drawn) return;
    const scored = !drawn || !sameScores(drawn, table);
    drawn = table;
    overview.hidden = !table.rows.some((row) => outcomeOf(row, table.against !== null));
    tools.draw(table);
    rows.draw(table);
    if (scored && !overview.hidden) for (const chart of charts) chart.draw(table);
    fill(note, footnote(table));
  });
  return { parts: [...top, overview, tools.element, rows.element, note], frame: rows.frame };
}

/** The table, and `jump`, a button that leads to it. Nothing is built until a tab has a table. */
export function resultsTable(session: Session): { element: HTMLElement; jump: HTMLElement } {
  const { store } = session;
  const element = h("section.card.table", { "aria-label": "Results" });
  let built: ReturnType<typeof build> | undefined;
  const jump = button([icon("table"), "Table"], () => {
    moveFocus(built?.frame);
    bringIntoView(element, "end");
  });
  const open = ({ question }: Row) => {
    void openSample(session, question.sample ?? "");
    moveFocus(jump);
    bringIntoView(element.parentElement ?? element, "start");
  };
  store.watch(["tab"], ({ tab }) => loadTable(session, tab));
  store.watch(["tables", "tab"], (state) => {
    element.hidden = !tableOf(state);
    jump.hidden = element.hidden;
    if (element.hidden || built) return;
    built = build(session, open);
    keepOnly(element, built.parts);
  });
  return { element, jump };
}
