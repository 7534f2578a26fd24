// Searching, filtering and sorting a table's rows, and the scores of those that are left.
import { fold } from "../kit/wording.ts";
import {
  answersOf,
  type Cell,
  type Column,
  type Facet,
  type Outcome,
  outcomeOf,
  type Row,
} from "./columns.ts";

export interface Query {
  text: string;
  outcome: Outcome | null;
  groups: ReadonlyMap<Facet, string>;
  sort: { key: string; down: boolean } | null;
}

export const UNFILTERED: Omit<Query, "sort"> = {
  text: "",
  outcome: null,
  groups: new Map(),
};

const searched = new WeakMap<Row, string>();

function textOf(row: Row): string {
  const held = searched.get(row);
  if (held !== undefined) return held;
  const { question, result } = row;
  const given = [question.id, question.topic, question.question, ...answersOf(question)];
  const said = [result?.prediction, result?.against_prediction];
  const text = fold([...given, ...said, ...Object.values(question.extra)].join("\n"));
  searched.set(row, text);
  return text;
}

/** The rows that pass the search and every filter. */
export function filtered(rows: Row[], query: Omit<Query, "sort">, paired: boolean): Row[] {
  const { outcome } = query;
  const terms = fold(query.text).split(/\s+/).filter(Boolean);
  const groups = [...query.groups];
  return rows.filter(
    (row) =>
      row.refused === null &&
      (!outcome || outcomeOf(row, paired) === outcome) &&
      groups.every(([facet, name]) => facet.value(row) === name) &&
      terms.every((term) => textOf(row).includes(term)),
  );
}

const letters = new Intl.Collator("en", { numeric: true });

/** A CSV file's numbers arrive as text. */
function sortable(cell: Cell): string | number | null {
  if (typeof cell !== "string") return cell === null ? null : Number(cell);
  return /^-?\d{1,15}(\.\d+)?(e[-+]?\d+)?$/i.test(cell) ? Number(cell) : cell;
}

/** Numbers come before text. */
function ascending(a: string | number, b: string | number): number {
  if (typeof a === "string" && typeof b === "string") return letters.compare(a, b);
  if (typeof a === "number" && typeof b === "number") return a - b;
  return typeof a === "string" ? 1 : -1;
}

/** Sorts by a column. Ties keep the file's order, and empty cells come last either way. */
export function sorted(rows: Row[], column: Column, down: boolean): Row[] {
  const filled = [];
  const empty = [];
  for (const row of rows) {
    const key = sortable(column.value(row));
    if (key === null) empty.push(row);
    else filled.push({ row, key });
  }
  filled.sort((a, b) => (down ? ascending(b.key, a.key) : ascending(a.key, b.key)));
  return [...filled.map(({ row }) => row), ...empty];
}

/** Mean scores from 0 to 100 over the graded rows. `their` scores are the second model's. */
export interface Scores {
  count: number;
  exact: number;
  f1: number;
  theirExact: number;
  theirF1: number;
}

/** The official scores of those rows that have a known answer. */
export function scoresOf(rows: Row[], paired: boolean): Scores {
  const scored = rows.filter((row) => outcomeOf(row, paired));
  const mean = (key: "exact_match" | "f1" | "against_exact_match" | "against_f1") =>
    (100 * scored.reduce((sum, { result }) => sum + (result?.[key] ?? 0), 0)) / scored.length;
  return {
    count: scored.length,
    exact: mean("exact_match"),
    f1: mean("f1"),
    theirExact: mean("against_exact_match"),
    theirF1: mean("against_f1"),
  };
}

/** Each group's scores. The largest comes first, unless the groups have an order of their own. */
export function scoresBy(facet: Facet, rows: Row[], paired: boolean): [string, Scores][] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const name = facet.value(row);
    const members = groups.get(name) ?? [];
    members.push(row);
    groups.set(name, members);
  }
  const scored: [string, Scores][] = [];
  for (const [name, members] of groups) {
    const scores = scoresOf(members, paired);
    if (scores.count) scored.push([name, scores]);
  }
  scored.sort(([a], [b]) => letters.compare(a, b));
  return facet.ordered ? scored : scored.sort(([, a], [, b]) => b.count - a.count);
}
