// Above the table: its models, "Run all" with its progress, the download, and what was skipped.
import { resultsCsv } from "../../export/results.ts";
import { button, saveFile } from "../../kit/controls.ts";
import { fill, h } from "../../kit/dom.ts";
import { counted, shorten } from "../../kit/wording.ts";
import { changeModels } from "../../state/browsing.ts";
import { modelInfo, offered } from "../../state/catalogue.ts";
import { modelName } from "../../state/names.ts";
import { earlierRunsOf, isPastRun, runName, SAVED, SAVED_SECOND } from "../../state/runs.ts";
import type { Session } from "../../state/session.ts";
import type { State, ViewerStore } from "../../state/state.ts";
import {
  doneOf,
  isUpload,
  modelsOf,
  runnableModels,
  sizeOf,
  type Table,
} from "../../state/table.ts";
import { type ModelChoice, runAll, stopRun, tableOf } from "../../state/table-actions.ts";
import { status } from "../messages.ts";

/** After this long, a request's own status is shown, such as a download or a queue position. */
const SLOW_MS = 3000;
const FEW_SKIPPED = 5;
const MOST_REFUSALS = 1000;

/** What a menu offers. Only a model can draw a picture, and none is set against itself. */
function namesFor(key: keyof ModelChoice, { catalogue, draft }: State, table: Table): string[] {
  const answered = [...table.replies.keys()];
  const known = [
    ...offered(catalogue),
    draft.model,
    ...answered,
    ...modelsOf(table),
    table.drawnBy,
  ];
  const names = [...new Set(known)].filter((name) => !modelInfo(name).text);
  if (key === "drawnBy") return names.filter((name) => !isPastRun(name));
  return key === "against" ? names.filter((name) => name !== table.model) : names;
}

function modelMenu(session: Session, label: string, key: keyof ModelChoice) {
  const select = h("select.select", { "aria-label": `${label} for the file` });
  const choose = () => void changeModels(session, { [key]: select.value || null });
  select.addEventListener("change", choose);

  let drawn = "";
  function draw(state: State, table: Table): void {
    const names = namesFor(key, state, table);
    const wanted = JSON.stringify([state.tab, names, table[key]]);
    if (wanted === drawn) return;
    drawn = wanted;
    fill(
      select,
      key === "against" && h("option", { value: "" }, "No other model"),
      names.map((value) => h("option", { value }, runName(value))),
    );
    select.value = table[key] ?? "";
  }
  return { element: h("label.pick", {}, h("span", {}, label), select), draw };
}

/** Says where the answers are from, or where they have gone, if the menus do not make it plain. */
function originNote(table: Table): string | null {
  const { model, rows } = table;
  if (model === SAVED || model === SAVED_SECOND) {
    const lacking = rows.filter(({ result }) => !result).length;
    const gaps = lacking ? ` It has none for ${counted(lacking, "question")}.` : "";
    return `These are the answers that the file holds.${gaps} It does not name their model: choose that under “Pictures by”. To run the questions again, choose a Model.`;
  }
  if (doneOf(table) === rows.length) return null;
  for (const name of runnableModels(table)) {
    const earlier = earlierRunsOf(table, name).at(-1);
    if (earlier)
      return `${modelName(name)} has changed since it answered this file. The menus have those answers as “${runName(earlier)}”.`;
  }
  return null;
}

function timeLeft(seconds: number): string {
  if (seconds < 50) return "under a minute left";
  if (seconds < 5400) return `about ${counted(Math.round(seconds / 60), "minute")} left`;
  return `about ${counted(Math.round(seconds / 3600), "hour")} left`;
}

function progress(store: ViewerStore): HTMLElement {
  const bar = h("progress", { "aria-label": "Questions done" });
  const text = h("span");
  const news = h("span");
  const element = h(".running.small", {}, bar, text, news);
  /** The pace is timed from the first reply, which may have waited for the model to load. */
  let first: { at: number; done: number } | undefined;
  let last = { at: 0, done: 0, run: store.state.run };
  store.watch(["tables", "tab", "run", "status"], (state, changed) => {
    const { run } = state;
    const table = tableOf(state);
    const at = Date.now();
    element.hidden = !table || !run?.busy || run.tab !== state.tab;
    if (!table || element.hidden) return;
    if (changed.join() !== "status") {
      const done = doneOf(table);
      const all = table.rows.length;
      if (run !== last.run) first = undefined;
      else if (done !== last.done) first ??= { at, done };
      if (run !== last.run || done !== last.done) last = { at, done, run };
      const pace = first && done > first.done && (last.at - first.at) / (done - first.done);
      const left = pace && done < all ? `, ${timeLeft((pace * (all - done)) / 1000)}` : "";
      bar.max = all;
      bar.value = done;
      fill(text, `${done.toLocaleString("en")} of ${all.toLocaleString("en")} done${left}`);
    }
    fill(news, (!first || at - last.at > SLOW_MS) && state.status.table?.text);
  });
  return element;
}

function skippedRecords() {
  const title = h("summary");
  const list = h("ul");
  const notes = h("div");
  const details = h("details", {}, title, list);
  let drawn: { listing: Table["listing"]; refused: number } | undefined;
  function draw({ listing, rows }: Table): void {
    const refused = rows.filter((row) => row.refused !== null);
    if (drawn?.listing === listing && drawn.refused === refused.length) return;
    const lines = [
      ...listing.skipped.map(({ where, reason }) => [where, reason]),
      ...refused
        .slice(0, MOST_REFUSALS)
        .map((row) => [
          `id ${row.question.id} (“${shorten(row.question.question, 40)}”)`,
          row.refused,
        ]),
    ];
    const count = listing.skipped.length + listing.more_skipped + refused.length;
    if (drawn?.listing !== listing || details.hidden) details.open = count <= FEW_SKIPPED;
    drawn = { listing, refused: refused.length };
    details.hidden = !count;
    element.hidden = !count && !listing.report.length;
    const all = listing.samples.length + count - refused.length;
    fill(title, `Skipped ${count.toLocaleString("en")} of ${counted(all, "record")}`);
    fill(
      list,
      lines.map(([where, reason]) => h("li", {}, h("b", {}, where), `: ${reason}`)),
      count > lines.length &&
        h("li", {}, `and ${(count - lines.length).toLocaleString("en")} more`),
    );
    fill(
      notes,
      listing.report.map((line) => h("p", {}, line)),
    );
  }
  const element = h(".skipped", {}, details, notes);
  return { element, draw };
}

/** The parts above the table. `leave` moves the focus away from a button that is to be hidden. */
export function header(session: Session, leave: () => void): HTMLElement[] {
  const { store } = session;
  const name = h("h2", { dir: "auto" });
  const about = h("p.small");
  const origin = h("p.small");
  const first = modelMenu(session, "Model", "model");
  const second = modelMenu(session, "Against", "against");
  const drawer = modelMenu(session, "Pictures by", "drawnBy");
  const menus = [first, second, drawer];
  const isBusy = ({ run, tab }: State) => run?.tab === tab && run.busy;
  const onclick = ({ detail: clicks }: MouseEvent) => {
    const { tab } = store.state;
    if (clicks > 1) return; // the second click of a double one would land on "Cancel"
    if (isBusy(store.state)) stopRun(session, tab, "Cancelled. The rows so far are kept.");
    else void runAll(session, tab);
  };
  const start = h("button.button", { type: "button", onclick }, "Run all");
  const download = button("Save as CSV", () => {
    const table = tableOf(store.state);
    const stem = table?.listing.name.replace(/(-results)?(\.\w+)?(\.gz)?$/, "");
    if (table) saveFile(`${stem}-results.csv`, resultsCsv(table));
  });
  download.title = "The rows that are shown, with all of their columns";
  const skipped = skippedRecords();
  const messages = h("div", {}, status(store, "table"));

  store.watch(["tables", "tab", "run", "catalogue", "keeping"], (state) => {
    const table = tableOf(state);
    if (!table) return;
    const done = doneOf(table);
    const all = table.rows.length;
    const busy = isBusy(state);
    const runs =
      state.catalogue.live !== null &&
      (isUpload(table) || offered(state.catalogue).includes(table.model));
    const facts = [
      counted(sizeOf(table), "question"),
      !isUpload(table) && `answered by ${modelName(table.model)}`,
      done > 0 && done < all && !busy && `${done.toLocaleString("en")} run so far`,
      table.listing.samples.every(({ article }) => article === null) && "no known answers to score",
      isUpload(table) && state.keeping && "kept in this browser",
    ];
    fill(name, table.listing.name);
    fill(about, facts.filter(Boolean).join(" · "));
    for (const menu of menus) menu.draw(state, table);
    first.element.hidden = !isUpload(table);
    second.element.hidden = !runs;
    drawer.element.hidden = !isPastRun(table.model);
    const note = originNote(table);
    origin.hidden = !note;
    fill(origin, note);
    const toRun = done ? "Run the rest" : "Run all";
    const label = busy ? "Cancel" : toRun;
    if (start.textContent !== label) fill(start, label);
    start.classList.toggle("vb-primary", !busy);
    const finished = !runs || (done === all && !busy);
    if (finished && start === document.activeElement) leave();
    start.hidden = finished;
    download.disabled = !table.shown.some(({ result }) => result);
    skipped.draw(table);
  });
  store.watch(["tab", "run", "status"], ({ tab, run, status: { table: said } }) => {
    messages.hidden = run?.tab !== tab || run.busy || !said;
  });
  const controls = h(
    ".commands",
    {},
    menus.map(({ element }) => element),
    start,
    download,
  );
  return [
    h(".top", {}, h(".titled", {}, name, about), controls),
    origin,
    progress(store),
    messages,
    skipped.element,
  ];
}
