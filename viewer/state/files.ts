// The user's files: a saved result, and questions of their own.
import type { Listing, Question } from "../generated/format.ts";
import { messageOf, need } from "../kit/errors.ts";
import { SETTINGS } from "../kit/settings.ts";
import { openTab } from "./browsing.ts";
import { modelInfo, type SampleInfo, type Tab } from "./catalogue.ts";
import { checkResult } from "./checks.ts";
import { readsOneText } from "./draft.ts";
import { withModel } from "./inputs.ts";
import { savedView } from "./links.ts";
import { HttpError } from "./server.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";
import { changed, createTable, type Table } from "./table.ts";
import { stopRun, loadSummary, withTable } from "./table-actions.ts";
import { explainNamed } from "./why.ts";

let uploads = 0;

/** Shows a saved analysis or comparison, from a .json file or an offline page. */
export async function openSaved(session: Session, file: File): Promise<void> {
  try {
    need(file.size <= SETTINGS.limits.file, `it is larger than ${SETTINGS.limits.file / 1e6} MB`);
    const text = await file.text();
    const json = text.startsWith("<")
      ? text.split(SETTINGS.dataTag, 2).at(1)?.split("<", 1)[0]
      : text;
    const data: unknown = await new Response(json).json().catch(() => null);
    const about = { topic: "Your file", credit: `Opened from ${file.name}, as it was saved.` };
    const entry = await session.library.keep(checkResult(data), about);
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

/** The model that the user chose or brought, else the built-in one that suits the file. */
function modelFor({ samples }: Listing, { draft, basis }: State): Table["chosen"] {
  const { model, abstains } = draft;
  const { text } = modelInfo(model);
  const answersQuestions = !text && !readsOneText(draft);
  if (answersQuestions && text === null) return { model, abstains };
  if (answersQuestions && model !== basis?.model) return { model };
  return { model: suitedModel(samples[0]) };
}

/** Reuses the earlier replies for the questions that a re-uploaded file still contains. */
function carriedOver(earlier: Table | undefined, listing: Listing): Table["replies"] {
  if (earlier?.listing.may_abstain !== listing.may_abstain) return new Map();
  const key = (q: Question) => JSON.stringify([q.question, q.context, q.answer, q.marks]);
  const places = new Map(earlier.listing.samples.map((question, n) => [key(question), n]));
  const before = listing.samples.map((question) => places.get(key(question)) ?? -1);
  return new Map(
    [...earlier.replies].map(([model, replies]) => [model, before.map((n) => replies[n])]),
  );
}

/** Replaces an upload's samples and table, or removes its tab if `table` is null. */
function replaceUpload(
  session: Session,
  tab: Tab,
  samples: SampleInfo[],
  table: Table | null,
): void {
  const { store, library } = session;
  stopRun(session, tab.id);
  library.forget(tab.id);
  const { catalogue } = store.state;
  const others = catalogue.tabs.filter(({ id }) => id !== tab.id);
  const withTab = catalogue.tabs.includes(tab) ? catalogue.tabs : [...others, tab];
  const tabs = table ? withTab : others;
  const rest = catalogue.samples.filter((sample) => sample.tab !== tab.id);
  store.set({
    catalogue: { ...catalogue, tabs, samples: [...rest, ...samples] },
    tables: withTable(store.state, tab.id, table),
  });
}

/** Removes an upload's tab, with its table and its pictures. */
export async function closeUpload(session: Session, tab: Tab): Promise<void> {
  const { store } = session;
  replaceUpload(session, tab, [], null);
  if (store.state.tab === tab.id) await openTab(session, store.state.catalogue.tabs[0].id);
}

/** Uploads a file, which the server does not store. A file of the same name reuses its tab. */
export async function openQuestions(session: Session, file: File): Promise<boolean> {
  const { store, requests, library } = session;
  requests.cancel("form");
  requests.setStatus("form", { text: `Reading ${file.name}`, busy: true });
  let listing: Listing;
  try {
    listing = await upload(session, file);
  } catch (error) {
    requests.setStatus("form", { text: messageOf(error), failed: true });
    return false;
  }
  requests.setStatus("form");
  const { tabs } = store.state.catalogue;
  const sameName = tabs.find((other) => other.upload && other.title === file.name);
  const tab = sameName ?? { id: `file-${++uploads}`, title: file.name, upload: true };
  const samples = listing.samples.map((row) => {
    const { topic, question } = row;
    row.sample = library.newId();
    return { id: row.sample, tab: tab.id, kind: "own", topic, question, verdict: "", listed: true };
  });
  const earlier = store.state.tables.get(tab.id);
  const chosen = earlier
    ? withModel(earlier.chosen, earlier.model)
    : modelFor(listing, store.state);
  const table = createTable(listing, chosen, carriedOver(earlier, listing));
  replaceUpload(session, tab, samples, changed(table, { against: earlier?.against ?? null }));
  await openTab(session, tab.id);
  loadSummary(session, tab.id);
  return true;
}
