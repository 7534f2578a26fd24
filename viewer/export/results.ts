// A table's rows as CSV, with the columns that `visbert evaluate --out` writes.
import type { Question, Result } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";
import { extraCell, extraHeadings, type Row } from "../state/columns.ts";
import type { Table } from "../state/table.ts";
import { csvFile } from "./csv.ts";

/** A question's facts and parts, as datasets/marks.py writes them. Null if it has neither. */
function contextMarks({ marks }: Question): string | null {
  const { facts = [], parts = [], drop = "nothing" } = marks;
  return facts.length || parts.length ? JSON.stringify({ facts, parts, drop }) : null;
}

/** The columns that say where the answer and the facts stand, so that the file reads back. */
function placeColumns(rows: Row[]): Map<string, (question: Question) => unknown> {
  const columns = new Map<string, (question: Question) => unknown>();
  columns.set("answer_start", ({ marks }) => marks.answer?.at(0)?.[0]);
  if (rows.some(({ question }) => contextMarks(question)))
    columns.set("context_marks", contextMarks);
  return columns;
}

/** Exports the rows that pass the filters and have a result. */
export function resultsCsv({ listing, shown, against }: Table): string {
  const { alone, paired } = SETTINGS.resultColumns;
  const fields = (against === null ? alone : paired) as (keyof Result)[];
  const extras = extraHeadings(listing);
  const places = placeColumns(shown);
  const taken = new Set([...fields, ...places.keys(), "context"]);
  const headings = extras.map((heading) => {
    let name = heading;
    while (taken.has(name)) name = `input_${name}`;
    taken.add(name);
    return name;
  });
  const line = ({ question, result }: Row) => {
    if (!result) return [];
    const named = { ...result, id: question.id };
    const own = extras.map((heading) => extraCell(question, heading));
    const placed = [...places.values()].map((cell) => cell(question));
    return [[...fields.map((key) => named[key]), ...placed, ...own, question.context]];
  };
  return csvFile([[...fields, ...places.keys(), ...headings, "context"], ...shown.flatMap(line)]);
}
