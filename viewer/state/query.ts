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
  let text = searched.get(row);
  if (text === undefined) {
    const { question, result } = row;
    const given = [question.id, question.topic, question.question, ...answersOf(question)];
    const said = [result?.prediction, result?.against_prediction];
    searched.set(
      row,
      (text = fold([...given, ...said, ...Object.values(question.extra)].join("\n"))),
    );
  }
  return text;
}

export function filtered(rows: Row[], query: Omit<Query, "sort">, paired: boolean): Row[] {
  const { outcome } = query;
  const [terms, groups] = [fold(query.text).split(/\s+/).filter(Boolean), [...query.groups]];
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

/** Ties keep the file's order, and empty cells come last either way. */
export function sorted(rows: Row[], column: Column, down: boolean): Row[] {
  const withKeys = rows.map((row) => ({ row, key: sortable(column.value(row)) }));
  withKeys.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order =
      typeof a === "string" && typeof b === "string"
        ? letters.compare(a, b)
        : typeof a === "number" && typeof b === "number"
          ? a - b
          : Number(typeof a === "string") - Number(typeof b === "string");
    return down ? -order : order;
  });
  return withKeys.map(({ row }) => row);
}

/** Mean scores from 0 to 100 over the graded rows. `their` scores are the second model's. */
export interface Scores {
  count: number;
  exact: number;
  f1: number;
  theirExact: number;
  theirF1: number;
}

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

/** The largest group comes first, unless the groups have an order of their own. */
export function scoresBy(facet: Facet, rows: Row[], paired: boolean): [string, Scores][] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const name = facet.value(row);
    const members = groups.get(name) ?? [];
    members.push(row);
    groups.set(name, members);
  }
  return [...groups]
    .map(([name, members]): [string, Scores] => [name, scoresOf(members, paired)])
    .filter(([, { count }]) => count)
    .sort(
      ([a, first], [b, second]) =>
        (facet.ordered ? 0 : second.count - first.count) || letters.compare(a, b),
    );
}
