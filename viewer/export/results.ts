// A table's rows as CSV, with the columns that `visbert evaluate --out` writes.
import type { Result } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";
import { extraCell, extraHeadings, type Row } from "../state/columns.ts";
import type { Table } from "../state/table.ts";
import { csvFile } from "./csv.ts";

/** Exports the rows that pass the filters and have a result. */
export function resultsCsv({ listing, shown, against }: Table): string {
  const { alone, paired } = SETTINGS.resultColumns;
  const fields = (against === null ? alone : paired) as (keyof Result)[];
  const extras = extraHeadings(listing);
  const taken = new Set([...fields, "context"]);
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
    return [[...fields.map((key) => named[key]), ...own, question.context]];
  };
  return csvFile([[...fields, ...headings, "context"], ...shown.flatMap(line)]);
}
