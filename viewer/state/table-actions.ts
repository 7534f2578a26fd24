// Working on a tab's table: fetching it, choosing its models, and running all of its questions.
import type { Input, Listing } from "../generated/format.ts";
import { messageOf } from "../kit/errors.ts";
import { best, range } from "../kit/lists.ts";
import { shorten } from "../kit/wording.ts";
import { answerWords, modelAnswer } from "./answer.ts";
import { listed, type SampleInfo } from "./catalogue.ts";
import { outcomeOf } from "./columns.ts";
import { edit } from "./draft.ts";
import type { Jobs } from "./jobs.ts";
import { modelName } from "./names.ts";
import type { Query } from "./query.ts";
import { type Author, isPastRun, withVersion } from "./runs.ts";
import type { Session } from "./session.ts";
import type { State, ViewerStore } from "./state.ts";
import {
  changed,
  type Choices,
  createTable,
  doneOf,
  inputFor,
  isUpload,
  runnableModels,
  type Table,
} from "./table.ts";

const MOST_SENT = 32;
/** This keeps a request well under the size limit, even at three bytes per character. */
const MOST_CHARACTERS = 100_000;

/** The table of the tab that is open. */
export const tableOf = ({ tables, tab }: State) => tables.get(tab);

/** The state's tables, with this tab's replaced, or removed if `table` is null. */
export function withTable({ tables }: State, tab: string, table: Table | null): State["tables"] {
  const all = new Map(tables);
  if (table) all.set(tab, table);
  else all.delete(tab);
  return all;
}

function change(store: ViewerStore, tab: string, changes: Partial<Choices>): void {
  const table = store.state.tables.get(tab);
  if (table) store.set({ tables: withTable(store.state, tab, changed(table, changes)) });
}

/** Changes how the open table is searched, filtered or sorted. */
export function query(store: ViewerStore, changes: Partial<Query>): void {
  const table = tableOf(store.state);
  if (table) change(store, store.state.tab, { query: { ...table.query, ...changes } });
}

/** The tab's samples. Those of a table come as it is filtered and sorted. */
export function browsable(state: State): SampleInfo[] {
  const all = listed(state.catalogue, state.tab);
  const table = tableOf(state);
  if (!table) return all;
  const byId = new Map(all.map((sample) => [sample.id, sample]));
  const shown = table.shown.flatMap(({ question }) => byId.get(question.sample ?? "") ?? []);
  for (const { sample } of table.listing.samples) byId.delete(sample ?? "");
  return [...byId.values(), ...shown];
}

/** Whether an upload's tab is open, and the picture is of none of its rows. */
export function awaitsRow(state: State): boolean {
  const table = tableOf(state);
  const rows = table && isUpload(table) ? table.listing.samples : null;
  return rows !== null && !rows.some(({ sample }) => sample === state.source.id);
}

/** Says so if the picture, which is made now, has another answer than its row from a past run. */
export function disagreement(state: State): string | null {
  const { scene, source } = state;
  const table = tableOf(state);
  if (!table || !isPastRun(table.model) || !scene || scene.analysis.muting) return null;
  const result = table.rows.find(({ question }) => question.sample === source.id)?.result;
  const said = modelAnswer(scene.analysis);
  if (!result || !said || result.prediction === (said.span?.text ?? "")) return null;
  const then = result.prediction ? `“${shorten(result.prediction, 60)}”` : "no answer";
  const model = modelName(scene.analysis.model);
  return `The run in the table gave ${then}. This picture is made now by ${model}, which gives ${answerWords(said)}.`;
}

/** Fetches a collection's table, when its tab is first opened. */
export async function loadTable(session: Session, tab: string): Promise<void> {
  const { store, server } = session;
  if (store.state.tables.has(tab) || !store.state.catalogue.tables.includes(tab)) return;
  try {
    const listing = (await server.json(`tables/${tab}.json`)) as Listing;
    const model = listing.model ?? "";
    const replies = listing.samples.map(({ result }) => result ?? undefined);
    const table = createTable(listing, { model }, new Map([[model, replies]]));
    if (!store.state.tables.has(tab)) store.set({ tables: withTable(store.state, tab, table) });
  } catch (error) {
    const action = { label: "Try again", run: () => loadTable(session, tab) };
    store.set({ notice: { text: `The table cannot be loaded: ${messageOf(error)}.`, action } });
  }
}

/** Stops "Run all" on this tab's table, and replaces its status message. */
export function stopRun({ store, requests }: Session, tab: string, text?: string): void {
  if (store.state.run?.tab !== tab) return;
  requests.cancel("table", store.state.run.busy ? text : undefined);
  store.set({ run: { tab, busy: false } });
}

export type ModelChoice = Partial<Pick<Choices, "model" | "against" | "drawnBy">>;

/** Takes away the picture of one of the table's rows, be it shown or on its way. */
function withdrawPicture(session: Session, { listing }: Table): void {
  const { store, requests, library } = session;
  const { source } = store.state;
  const isRow = (id: string) => listing.samples.some(({ sample }) => sample === id);
  if (isRow(session.wanted)) requests.cancel("page");
  if (isRow(source.id)) store.set({ source: { ...source, id: library.newId() } });
  session.navigate();
}

/** Changes the table's models. Their answers are kept, so going back to one costs nothing. */
export function chooseModels(session: Session, choice: ModelChoice): void {
  const { store } = session;
  const { tab } = store.state;
  const table = tableOf(store.state);
  if (!table) return;
  const { model, against: wanted, drawnBy: drawer } = { ...table, ...choice };
  // Choosing the second model as the first swaps the two.
  const other = wanted === model ? table.against && table.model : wanted;
  const against = other === model ? null : other;
  const drawnBy = isPastRun(model) ? drawer : model;
  const sameRows = model === table.model && against === table.against;
  if (sameRows && drawnBy === table.drawnBy) return;

  if (isUpload(table)) withdrawPicture(session, table);
  if (drawnBy !== table.drawnBy) edit(store, { model: drawnBy });
  if (sameRows) return change(store, tab, { drawnBy });
  stopRun(session, tab, "Stopped, because the model changed. Its answers so far are kept.");
  change(store, tab, {
    model,
    against,
    drawnBy,
    summary: against === null ? table.listing.summary : null,
    query: { ...table.query, outcome: null },
  });
  void refresh(session, tab);
}

/** Requests the confidence intervals of a table whose rows are all answered. */
function loadSummary(session: Session, tab: string): void {
  const { tables, run } = session.store.state;
  const table = tables.get(tab);
  if (table && !table.summary && !run?.busy && doneOf(table) === table.rows.length)
    void runAll(session, tab);
}

/** Records a model's present version. The scores of an earlier one are no longer its own. */
function noteVersion(store: ViewerStore, tab: string, author: Author): void {
  const table = store.state.tables.get(tab);
  if (!table || table.versions.get(author.model) === author.version) return;
  change(store, tab, { ...withVersion(table, author), summary: null });
}

/** Asks whether the models are still those that gave the table's answers, and for its intervals. */
export async function refresh(session: Session, tab: string): Promise<void> {
  const { store, requests } = session;
  const table = store.state.tables.get(tab);
  if (!table || !store.state.catalogue.live) return;
  const answered = runnableModels(table).filter((model) => table.versions.has(model));
  for (const model of answered) {
    // If the app has the model no more, its answers stay as they are.
    const described = await requests.run(
      "describe",
      { model },
      { from: "version", retry: () => null },
    );
    if (described) noteVersion(store, tab, { model, version: described.version });
  }
  loadSummary(session, tab);
}

/** Handles the form's Model menu. On an upload's tab it changes the table's model too. */
export function chooseModel(session: Session, model: string): void {
  const table = tableOf(session.store.state);
  edit(session.store, { model });
  if (!table || !isUpload(table)) return;
  chooseModels(session, isPastRun(table.model) ? { drawnBy: model } : { model });
}

interface Batch {
  model: string;
  /** The row of each input. */
  places: number[];
  inputs: Input[];
}

/** The rows that a model has yet to answer. */
function openRows({ rows, replies }: Table, model: string): number[] {
  const answered = replies.get(model) ?? [];
  return range(rows.length).filter((n) => !answered[n] && !rows[n].refused);
}

/** The next questions of the model that is furthest behind, so that pairs fill up together. */
function nextBatch(table: Table): Batch | null {
  const models = runnableModels(table);
  if (!models.length) return null;
  const model = best(models, (name) => openRows(table, name).length);
  const batch: Batch = { model, places: [], inputs: [] };
  let size = 0;
  for (const place of openRows(table, model).slice(0, MOST_SENT)) {
    const input = inputFor(table, table.listing.samples[place], model);
    size += JSON.stringify(input).length;
    if (size > MOST_CHARACTERS && batch.inputs.length) break;
    batch.places.push(place);
    batch.inputs.push(input);
  }
  return batch.inputs.length ? batch : null;
}

/** What the intervals need of each question: its article, and each model's scores and verdict. */
function scoresToSend({ rows, against }: Table): unknown[] {
  const short = (f1: number | null) => Number(f1?.toFixed(6));
  const scores = [];
  for (const row of rows) {
    const { question, result } = row;
    if (!result || !outcomeOf(row, against !== null)) continue;
    const own = [result.exact_match, short(result.f1), result.verdict];
    const other = [result.against_exact_match, short(result.against_f1), result.against_verdict];
    scores.push([question.article, against === null ? [own] : [own, other]]);
  }
  return scores;
}

function addReplies(
  store: ViewerStore,
  tab: string,
  { model, places }: Batch,
  { rows, version }: Jobs["rows"]["reply"],
): void {
  noteVersion(store, tab, { model, version });
  const replies = store.state.tables.get(tab)?.replies;
  const all = [...(replies?.get(model) ?? [])];
  for (const [n, row] of rows.entries()) all[places[n]] = row;
  change(store, tab, { replies: new Map(replies).set(model, all) });
}

/** Sends the rows in small batches, so that other users' requests can run in between. */
export async function runAll(session: Session, tab: string): Promise<void> {
  const { store, requests } = session;
  const run = { tab, busy: true };
  const caller = { from: "table" as const, retry: () => runAll(session, tab) };
  const current = () => (store.state.run === run ? store.state.tables.get(tab) : undefined);
  store.set({ run });
  for (let table = current(); table; table = current()) {
    const { listing } = table;
    const batch = nextBatch(table);
    if (!batch) {
      const asks = { scores: scoresToSend(table), resampled: listing.resampled };
      const summary = asks.scores.length ? await requests.run("totals", asks, caller) : null;
      if (summary && current()?.rows === table.rows) change(store, tab, { summary });
      break;
    }
    const asks = { inputs: batch.inputs, may_abstain: listing.may_abstain };
    const reply = await requests.run("rows", asks, caller);
    if (!reply) break;
    addReplies(store, tab, batch, reply);
  }
  if (store.state.run === run) store.set({ run: { tab, busy: false } });
}
