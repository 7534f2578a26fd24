// The user's files: a saved result, and questions of their own.
import type { Listing, Question } from "../generated/format.ts";
import { messageOf, need } from "../kit/errors.ts";
import { SETTINGS } from "../kit/settings.ts";
import { openTab } from "./browsing.ts";
import { modelInfo, type SampleInfo } from "./catalogue.ts";
import { checkResult } from "./checks.ts";
import { readsOneText } from "./draft.ts";
import { type Entry, newFileId } from "./library.ts";
import { savedView } from "./links.ts";
import { isPastRun, type Replies, SAVED, SAVED_SECOND, savedRuns } from "./runs.ts";
import type { ResultFile } from "./scene.ts";
import { HttpError } from "./server.ts";
import type { Session } from "./session.ts";
import { changed, createTable, isUpload, type Table } from "./table.ts";
import { stopRun, withTable } from "./table-actions.ts";
import { offerUndo } from "./undo.ts";
import { explainNamed } from "./why.ts";

/** Lists a saved result among the samples. One that was listed before keeps its `id`. */
export function listSaved(
  { library }: Session,
  result: ResultFile,
  file: string,
  id?: string,
): Promise<Entry> {
  const about = { topic: "Your file", credit: `Opened from ${file}, as it was saved.`, file };
  return library.keep(result, id ? { ...about, id } : about);
}

/** Shows a saved analysis or comparison, from a .json file or an offline page. */
export async function openSaved(session: Session, file: File): Promise<void> {
  try {
    need(file.size <= SETTINGS.limits.file, `it is larger than ${SETTINGS.limits.file / 1e6} MB`);
    const text = await file.text();
    const json = text.startsWith("<")
      ? text.split(SETTINGS.dataTag, 2).at(1)?.split("<", 1)[0]
      : text;
    const data: unknown = await new Response(json).json().catch(() => null);
    const entry = await listSaved(session, checkResult(data), file.name);
    const { layer, why, changes } = savedView(entry.result);
    session.open(entry, layer);
    session.store.set(changes);
    if (why) void explainNamed(session, why);
  } catch (error) {
    const text = `${file.name} cannot be opened: ${messageOf(error)}. Choose a file that VisBERT saved.`;
    session.store.set({ notice: { text } });
  }
}

async function upload({ server, store }: Session, file: File): Promise<Listing> {
  const limit = store.state.catalogue.live?.upload_bytes ?? 0;
  need(file.size <= limit, `${file.name} is larger than ${limit / 1e6} MB. Split it.`);
  try {
    const response = await server.send(
      `${SETTINGS.assets}/questions`,
      { method: "POST", body: file },
      { name: file.name },
    );
    return (await response.json()) as Listing;
  } catch (error) {
    const detail = error instanceof HttpError ? error.detail : null;
    throw new Error(detail ?? `The upload failed: ${messageOf(error)}.`, { cause: error });
  }
}

/** The built-in model for a file: bAbI's for stories, HotpotQA's for several paragraphs. */
function suitedModel({ marks }: Question): string {
  if (marks.drop === "oldest") return "babi";
  return marks.parts?.length ? "hotpot" : "squad";
}

/** Whether the app has this model, and the model has a head for questions. */
async function answersQuestions({ requests }: Session, model: string): Promise<boolean> {
  const caller = { from: "form" as const, retry: () => null };
  const described = await requests.run("describe", { model }, caller);
  return described?.answers ?? false;
}

/** The model that the user chose or brought, if it can answer; else the one that suits the file. */
async function modelFor(session: Session, { samples }: Listing): Promise<Table["chosen"]> {
  const { draft, basis } = session.store.state;
  const { model, abstains } = draft;
  const { text } = modelInfo(model);
  if (text === false && model !== basis?.model) return { model };
  const isBrought = text === null && !readsOneText(draft);
  if (isBrought && (await answersQuestions(session, model))) return { model, abstains };
  return { model: suitedModel(samples[0]) };
}

/** Reuses the earlier replies for the questions that a re-uploaded file still contains. */
function carriedOver(earlier: Table, listing: Listing): Map<string, Replies> {
  const carried = new Map<string, Replies>();
  if (earlier.listing.may_abstain !== listing.may_abstain) return carried;
  const key = (q: Question) => JSON.stringify([q.question, q.context, q.answer, q.marks]);
  const places = new Map(earlier.listing.samples.map((question, n) => [key(question), n]));
  const before = listing.samples.map((question) => places.get(key(question)) ?? -1);
  for (const [name, replies] of earlier.replies) {
    if (name === SAVED || name === SAVED_SECOND) continue;
    const moved = before.map((n) => replies[n]);
    if (moved.some(Boolean)) carried.set(name, moved);
  }
  return carried;
}

/** The table of a file that replaces an earlier one, with its models and answers. */
function renewed(earlier: Table, listing: Listing): Table {
  const { chosen, drawnBy, versions } = earlier;
  const table = createTable(listing, chosen, carriedOver(earlier, listing));
  const isModel = (name: string | null) => name !== null && !isPastRun(name);
  const against = isModel(earlier.model) && isModel(earlier.against) ? earlier.against : null;
  return changed(table, { model: drawnBy, against, drawnBy, versions });
}

/** Shows the scores that a results table holds. Any other file's table stays as it is. */
function withSavedRuns(table: Table): Table {
  const saved = savedRuns(table.listing);
  if (!saved.size) return table;
  return changed(table, {
    replies: new Map([...saved, ...table.replies]),
    model: SAVED,
    against: saved.has(SAVED_SECOND) ? SAVED_SECOND : null,
  });
}

/** Gives an upload's table its tab, and lists its rows as samples. */
export function addUpload({ store }: Session, tab: string, table: Table): void {
  const { catalogue } = store.state;
  const { name, samples: questions } = table.listing;
  const samples = questions.map(({ sample, topic, question }): SampleInfo => ({
    id: sample ?? "",
    tab,
    kind: "own",
    topic,
    question,
    verdict: "",
    listed: true,
  }));
  store.set({
    catalogue: {
      ...catalogue,
      tabs: [...catalogue.tabs, { id: tab, title: name, upload: true }],
      samples: [...catalogue.samples, ...samples],
    },
    tables: withTable(store.state, tab, table),
  });
}

/** Takes an upload's tab, its table and its pictures off the page. Returns what brings it back. */
export function dropUpload(session: Session, tab: string, table: Table): () => Promise<unknown> {
  const { store, library } = session;
  stopRun(session, tab);
  const { catalogue } = store.state;
  for (const sample of catalogue.samples) if (sample.tab === tab) library.forget(sample.id);
  store.set({
    catalogue: {
      ...catalogue,
      tabs: catalogue.tabs.filter(({ id }) => id !== tab),
      samples: catalogue.samples.filter((sample) => sample.tab !== tab),
    },
    tables: withTable(store.state, tab, null),
  });
  return () => {
    addUpload(session, tab, table);
    return openTab(session, tab);
  };
}

/** Drops the earlier file of the same name. It can be brought back, beside the new one. */
function replace(session: Session, tab: string, earlier: Table): void {
  const text = `${earlier.listing.name} replaced the earlier file of that name. Unchanged questions keep their answers.`;
  const bringBack = dropUpload(session, tab, earlier);
  offerUndo(session.store, text, bringBack, "Bring the earlier one back");
}

/** Uploads a file, which the server does not store. It replaces a file of the same name. */
export async function openQuestions(session: Session, file: File): Promise<boolean> {
  const { store, requests } = session;
  requests.cancel("form");
  requests.setStatus("form", { text: `Reading ${file.name}`, busy: true });
  let listing: Listing;
  try {
    listing = await upload(session, file);
  } catch (error) {
    requests.setStatus("form", { text: messageOf(error), failed: true });
    return false;
  }
  const tab = newFileId();
  for (const [n, question] of listing.samples.entries()) question.sample = `${tab}-${n}`;

  const [earlierTab, earlier] =
    [...store.state.tables].findLast(
      ([, other]) => isUpload(other) && other.listing.name === listing.name,
    ) ?? [];
  const table = earlier
    ? renewed(earlier, listing)
    : createTable(listing, await modelFor(session, listing), new Map());
  requests.setStatus("form");
  addUpload(session, tab, withSavedRuns(table));
  if (earlierTab && earlier) replace(session, earlierTab, earlier);
  await openTab(session, tab);
  return true;
}
