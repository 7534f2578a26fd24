// A file's table: its questions, what each model made of them, and the user's view of that.
import type { Input, Listing, Question, Result, Summary } from "../generated/format.ts";
import { type Column, columnsOf, type Facet, facetsOf, type Row } from "./columns.ts";
import { against, withModel } from "./inputs.ts";
import { type RowReply } from "./jobs.ts";
import { filtered, type Query, sorted, UNFILTERED } from "./query.ts";
import { isPastRun, runName, type Runs } from "./runs.ts";

export interface Choices extends Runs {
  /** Whose answers are shown: a model's, or a past run's. */
  model: string;
  /** The second model, if two are compared. */
  against: string | null;
  /** The model that draws a row's picture. It is `model`, unless that is a past run. */
  drawnBy: string;
  /** The whole file's scores with their intervals, once every question has run. */
  summary: Summary | null;
  query: Query;
}

export interface Table extends Choices {
  listing: Listing;
  /** The model that the user chose for this file, and whether it can abstain. */
  chosen: Pick<Input, "model" | "abstains">;
  facets: Facet[];
  columns: Column[];
  rows: Row[];
  /** The rows that pass the filters, in sorted order. */
  shown: Row[];
}

/** Whether the table is of the user's own file, and not of a collection in the gallery. */
export const isUpload = (table?: Table) => table?.listing.model === null;

/** The table's model, or its two. */
export function modelsOf({ model, against: other }: Pick<Choices, "model" | "against">): string[] {
  return other === null ? [model] : [model, other];
}

/** Those of the table's models that can be asked for more answers. */
export function runnableModels(table: Table): string[] {
  return modelsOf(table).filter((name) => !isPastRun(name));
}

function changeOf(own: Result, other: Result): Result["change"] {
  if ((own.verdict === "right") === (other.verdict === "right")) return null;
  return own.verdict === "right" ? "fixed" : "broken";
}

/** Adds a second model's columns to a row's result, as core/results.py does. */
function withAgainst(own: Result, other: Result): Result {
  return {
    ...own,
    against_prediction: other.prediction,
    against_verdict: other.verdict,
    against_exact_match: other.exact_match,
    against_f1: other.f1,
    against_confidence: other.confidence,
    change: changeOf(own, other),
  };
}

function rowOf(question: Question, [own, other]: (RowReply | undefined)[]): Row {
  if (own && "refused" in own) return { question, result: null, refused: own.refused };
  if (other && "refused" in other) return { question, result: null, refused: other.refused };
  return {
    question,
    result: own && other ? withAgainst(own, other) : (own ?? null),
    refused: null,
  };
}

/** Applies the changes. An unchanged row keeps its identity, so that it is not redrawn. */
export function changed(before: Table, changes: Partial<Choices>): Table {
  const table = { ...before, ...changes };
  const { listing, model, against: other, query } = table;
  const newModels = !before.columns.length || model !== before.model || other !== before.against;
  if (newModels)
    table.columns = columnsOf(listing, other ? [runName(model), runName(other)] : null);
  if (newModels || table.replies !== before.replies) {
    const now = modelsOf(table).map((name) => table.replies.get(name) ?? []);
    const then = modelsOf(table).map((name) => before.replies.get(name) ?? []);
    table.rows = listing.samples.map((question, n) => {
      const replies = now.map((all) => all[n]);
      const same = !newModels && then.every((all, side) => all[n] === replies[side]);
      return same ? before.rows[n] : rowOf(question, replies);
    });
  }
  if (table.rows !== before.rows || query !== before.query) {
    const left = filtered(table.rows, query, other !== null);
    const column = table.columns.find(({ key }) => key === query.sort?.key);
    table.shown = column && query.sort ? sorted(left, column, query.sort.down) : left;
  }
  return table;
}

/** A table of these questions, with no filter and the replies that there are so far. */
export function createTable(
  listing: Listing,
  chosen: Table["chosen"],
  replies: Choices["replies"],
): Table {
  const empty: Table = {
    listing,
    chosen,
    replies,
    model: chosen.model,
    against: null,
    drawnBy: chosen.model,
    versions: new Map(),
    summary: listing.summary,
    query: { ...UNFILTERED, sort: null },
    facets: facetsOf(listing),
    columns: [],
    rows: [],
    shown: [],
  };
  return changed(empty, {});
}

/** A row's input. As in SQuAD 1.1, a file without unanswerable questions forbids abstaining. */
export function inputFor({ chosen, listing }: Table, row: Question, model: string): Input {
  const { question, context, answer, marks } = row;
  const abstains = listing.may_abstain ? withModel(chosen, model).abstains : false;
  return { question, context, answer, marks, model, abstains };
}

/** What the live app must make for a row's picture. Null if the gallery has it. */
export function pictureInput(table: Table | undefined, sample: string): Input | null {
  const question = table?.listing.samples.find((other) => other.sample === sample);
  if (!table || !question) return null;
  const own = inputFor(table, question, table.drawnBy);
  const [, second] = runnableModels(table);
  if (second) return against(own, inputFor(table, question, second));
  return isUpload(table) ? own : null;
}

/** How many questions it has, without those that a model refused. */
export function sizeOf({ rows }: Table): number {
  return rows.filter(({ refused }) => refused === null).length;
}

/** How many questions need no more work. */
export function doneOf(table: Table): number {
  const answers = runnableModels(table).map((name) => table.replies.get(name) ?? []);
  const isDone = ({ refused }: Row, n: number) =>
    refused !== null || answers.every((replies) => replies[n]);
  return table.rows.filter(isDone).length;
}
