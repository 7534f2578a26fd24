// An upload's table as the database's records, and back.
import type { Answers, FileChoices, StoredFile } from "./database.ts";
import type { RowReply } from "./jobs.ts";
import { authorOf, nameOf, type Replies, savedRuns } from "./runs.ts";
import { changed, createTable, type Table } from "./table.ts";

/** The record of what the user has chosen for this table. */
export function choicesOf(id: string, table: Table): FileChoices {
  const { chosen, model, against, drawnBy } = table;
  return { id, chosen, model, against, drawnBy, versions: Object.fromEntries(table.versions) };
}

/** The records of the replies that `stored` lacks. A results table's own are in its listing. */
export function answersSince(file: string, table: Table, stored?: Table): Answers[] {
  const answers = [];
  for (const [name, replies] of table.replies) {
    const author = authorOf(table, name);
    if (!author) continue;
    const before = stored?.replies.get(nameOf(stored, author)) ?? [];
    if (replies === before) continue;
    const rows = replies.flatMap((reply, place) =>
      reply && reply !== before[place] ? { place, reply } : [],
    );
    if (rows.length) answers.push({ file, ...author, rows });
  }
  return answers;
}

/** The table of a stored file, as the user left it. */
export function tableOfStored({ listing, choices, answers }: StoredFile): Table {
  // Another browser tab may have run a model that the last one to write the choices did not know.
  const versions = new Map(answers.map(({ model, version }) => [model, version]));
  for (const [model, version] of Object.entries(choices.versions)) versions.set(model, version);

  const answered = new Map<string, (RowReply | undefined)[]>();
  for (const some of answers) {
    const name = nameOf({ versions }, some);
    const replies = answered.get(name) ?? [];
    for (const { place, reply } of some.rows) replies[place] = reply;
    answered.set(name, replies);
  }
  const replies = new Map<string, Replies>([...savedRuns(listing), ...answered]);
  const { chosen, model, against, drawnBy } = choices;
  return changed(createTable(listing, chosen, replies), { model, against, drawnBy, versions });
}
