// Opening a tab, a sample or a link.
import type { Input } from "../generated/format.ts";
import { messageOf } from "../kit/errors.ts";
import { analyzeRow, ask, askVariant } from "./analyzing.ts";
import {
  canRun,
  type Catalogue,
  homeTab,
  listed,
  offered,
  type LessonStep,
  withLiveTabs,
} from "./catalogue.ts";
import { currentInput, edit, filledWith } from "./draft.ts";
import { focusChanges, isBlank } from "./focus.ts";
import { inputOf, sameText, withModel } from "./inputs.ts";
import type { Focus } from "./inspection-state.ts";
import { isFileId } from "./library.ts";
import { type Address, type Link, readLink } from "./links.ts";
import { mute } from "./muting.ts";
import type { Session } from "./session.ts";
import { DEFAULT_HIDDEN, type State, WHOLE } from "./state.ts";
import { browsable, chooseModels, type ModelChoice, refresh, tableOf } from "./table-actions.ts";
import { inputFor, isUpload, pictureInput, type Table } from "./table.ts";
import { explainNamed } from "./why.ts";

/** A tab whose first samples cannot be opened gives up after this many. */
const MOST_TRIED = 5;

/** "stale" means that the user opened something else in the meantime. */
type OpenOutcome = "opened" | "failed" | "stale";

/** Shows a sample and puts it in the form. A table's row is analysed first, if it has to be. */
export async function openSample(
  session: Session,
  id: string,
  layer?: number,
  changes: Partial<State> = {},
): Promise<OpenOutcome> {
  const { store, library } = session;
  const isCurrent = session.navigate();
  const sample = store.state.catalogue.samples.find((other) => other.id === id);
  if (!sample) return "failed";
  session.wanted = id;
  const input = pictureInput(store.state.tables.get(sample.tab), id);
  if (input && !library.madeBy(id, input)) {
    await analyzeRow(session, sample, input, layer);
    return "opened";
  }
  try {
    const entry = await library.open(sample);
    if (!isCurrent()) return "stale";
    session.open(entry, layer, changes);
    return "opened";
  } catch (error) {
    if (!isCurrent()) return "stale";
    const action = { label: "Try again", run: () => openSample(session, id, layer, changes) };
    store.set({ notice: { text: `That sample cannot be opened: ${messageOf(error)}.`, action } });
    return "failed";
  }
}

/** Opens a lesson step. Its text describes the default view, so the user's changes are reset. */
export async function openStep(session: Session, step: LessonStep): Promise<OpenOutcome> {
  const { store } = session;
  for (const from of ["mute", "why"] as const) session.requests.cancel(from);
  const plain = {
    lesson: step.id,
    exercise: null,
    hidden: DEFAULT_HIDDEN,
    pins: [],
    panel: null,
    clusters: false,
  };
  const { source, lesson, scene } = store.state;
  if (lesson && scene && source.id === step.sample && !scene.analysis.muting) {
    // The scene stays, so its points glide to the step's layer.
    session.navigate();
    const opens = focusChanges(step.opens ?? {}, scene);
    store.set({ ...plain, ...opens, layer: step.layer, view: WHOLE, playing: false });
    return "opened";
  }
  const outcome = await openSample(session, step.sample, step.layer, plain);
  if (outcome === "opened") openFocus(session, step.opens ?? {});
  return outcome;
}

function openFocus({ store }: Session, focus: Focus): void {
  const { scene } = store.state;
  if (scene) store.set(focusChanges(focus, scene));
}

/** Steps from the sample that was last requested, even if that one is still loading. */
export function stepSample(session: Session, by: number): void {
  const { state } = session.store;
  const coming = session.wanted === state.source.id ? null : session.wanted;
  const tab = state.catalogue.samples.find(({ id }) => id === coming)?.tab ?? state.tab;
  const all = browsable({ ...state, tab });
  const at = all.findIndex(({ id }) => id === session.wanted);
  const next = all.at(at < 0 ? 0 : (at + by) % all.length);
  if (next) void openSample(session, next.id);
}

/** Handles the table's menus of models. The row that was open is drawn again by the new ones. */
export async function changeModels(session: Session, choice: ModelChoice): Promise<void> {
  const { wanted } = session;
  const table = tableOf(session.store.state);
  chooseModels(session, choice);
  if (table?.listing.samples.some(({ sample }) => sample === wanted))
    await openSample(session, wanted);
}

/** Shows an upload's table, and fills the form with its model and one of its questions. */
function showUpload(session: Session, tab: string, table: Table): OpenOutcome {
  const { state } = session.store;
  const { samples } = table.listing;
  const inView = samples.find(({ sample }) => sample === state.source.id);
  const form = filledWith(state, inputFor(table, inView ?? samples[0], table.drawnBy));
  session.navigate();
  session.store.set({ tab, linked: null, lesson: null, notice: null, playing: false, ...form });
  void refresh(session, tab);
  return "opened";
}

/** Shows a tab, with the sample that was last open in it or else its first that can be opened. */
export async function openTab(session: Session, tab: string, layer?: number): Promise<OpenOutcome> {
  const { store } = session;
  const { catalogue } = store.state;
  const samples = listed(catalogue, tab);
  const table = store.state.tables.get(tab);
  if (table && isUpload(table)) return showUpload(session, tab, table);
  const cached = samples.map(({ id }) => id);
  const last = samples.find(({ id }) => id === session.lastOpened.get(tab));
  const tried = cached.slice(0, MOST_TRIED);
  for (const id of new Set(last ? [last.id, ...tried] : tried)) {
    const outcome = await openSample(session, id, layer);
    if (outcome !== "failed") return outcome;
  }
  // A tab that has no samples keeps showing the current one.
  const first = catalogue.tabs[0].id;
  if (!store.state.scene && tab !== first && (await openTab(session, first, layer)) === "stale")
    return "stale";
  session.navigate();
  store.set({ tab, linked: null });
  const served = catalogue.live?.served.find(({ id }) => id === tab);
  if (served) {
    edit(store, { model: served.model });
    const run = (): Promise<boolean> =>
      ask(session, currentInput(store.state), { from: "page", retry: run });
    void run();
  } else if (!samples.length && !["findings", "model"].includes(tab)) {
    store.set({ notice: { text: "This tab has no samples. `python -m precompute` makes them." } });
  }
  return cached.length ? "failed" : "opened";
}

/** Open the link's token and its explanation, and mute its words, once its picture is there. */
async function applyInterventions(session: Session, link: Link): Promise<void> {
  const isCurrent = session.checkpoint();
  openFocus(session, isBlank(link.focus) ? (link.step?.opens ?? {}) : link.focus);
  if (link.why) await explainNamed(session, link.why);
  if (link.mute.length && isCurrent()) await mute(session, link.mute);
}

async function askLinked(session: Session, input: Input, link: Link): Promise<void> {
  const retry = () => askLinked(session, input, link);
  if (await ask(session, input, { from: "page", retry }, link.layer))
    await applyInterventions(session, link);
}

/** The in-browser model has only PCA and no activation patching, so it offers to omit the rest. */
function runInBrowser(session: Session, input: Input, link: Link): void {
  const plain = { ...input, projection: undefined, trace: false };
  const run = () => askLinked(session, plain, link);
  if ((input.projection ?? "pca") === "pca" && !input.trace) return void run();
  const lacked = input.trace ? "a trace of the harm" : "another projection";
  const text = `This link asks for ${lacked}, which needs the full app.`;
  session.requests.setStatus("page", { text, action: { label: "Draw it without", run } });
}

/** Recomputes a link's input. No model is downloaded until the user agrees. */
function runLinked(session: Session, input: Input, link: Link): void {
  const { store, requests } = session;
  const { catalogue } = store.state;
  session.navigate();
  const subject = input.before ?? input;
  const lacked = catalogue.browser && !offered(catalogue).includes(subject.model);
  const model = lacked && subject.question !== null ? offered(catalogue)[0] : subject.model;
  store.set({
    linked: input,
    tab: homeTab(input, catalogue),
    ...filledWith(store.state, withModel(subject, model)),
  });
  if (!canRun(catalogue, input)) return;
  if (catalogue.browser) return runInBrowser(session, input, link);
  const run = () => askLinked(session, input, link);
  const foreign = [...new Set([input.model, input.before?.model])].filter(
    (name) => name && !offered(catalogue).includes(name),
  );
  const text = `This link runs ${foreign.join(" and ")}, which the app may have to download.`;
  if (foreign.length) requests.setStatus("page", { text, action: { label: "Run it", run } });
  else void run();
}

/** Whether two inputs differ at most in their projection, or in asking for a trace. */
function isVariant(a: Input, b: Input): boolean {
  return sameText(a, b) && a.model === b.model && Boolean(a.before) === Boolean(b.before);
}

async function openInput(session: Session, link: Link, input: Input, hash: string): Promise<void> {
  const { sample, layer } = link;
  const held = session.library.withFragment(hash);
  if (held) {
    session.open(held, layer);
    return void applyInterventions(session, link);
  }
  // If the link also names a cached sample, its input may be just a variant of that sample.
  if (sample && session.store.state.catalogue.live) {
    const outcome = await openSample(session, sample, layer);
    if (outcome === "stale") return;
    const { scene } = session.store.state;
    const cached = outcome === "opened" && scene && inputOf(scene.result);
    if (cached && isVariant(cached, input)) {
      const variant = askVariant(
        session,
        { projection: input.projection, trace: input.trace },
        "page",
      );
      return void variant.then(async (shown) => shown && applyInterventions(session, link));
    }
  }
  runLinked(session, input, link);
}

/** Whether the address is of a file of the user's, which only the browser's storage can have. */
export function namesFile({ search }: Address): boolean {
  const query = new URLSearchParams(search);
  return isFileId(query.get("tab")) || isFileId(query.get("sample"));
}

/** Opens a row of an upload, or a saved analysis, in the view that the link describes. */
async function openFileSample(session: Session, id: string, link: Link): Promise<void> {
  const { store } = session;
  const { layer, pins, input } = link;
  await openSample(session, id, layer);
  const { source, scene, linked } = store.state;
  if (source.id !== id || !scene || linked) return;
  store.set({ pins });
  const projection = input?.projection ?? "pca";
  const isDrawnSo = !input || projection === scene.analysis.projection;
  if (isDrawnSo) return void applyInterventions(session, link);
  const variant = askVariant(session, { projection }, "page");
  void variant.then(async (shown) => shown && applyInterventions(session, link));
}

/** Shows an upload's table, and the row that the link names. A new picture is not waited for. */
async function openUpload(session: Session, tab: string, link: Link): Promise<void> {
  const { store, library } = session;
  const { scene, catalogue, tables } = store.state;
  const { sample } = link;
  const input = sample ? pictureInput(tables.get(tab), sample) : null;
  if (sample && input && library.madeBy(sample, input))
    return openFileSample(session, sample, link);
  if (sample && input) {
    void openTab(session, tab);
    store.set({ linked: input, ...filledWith(store.state, input.before ?? input) });
    return void openFileSample(session, sample, link);
  }
  // The address follows the view only once there is a picture, be it a hidden one.
  if (!scene && (await openTab(session, catalogue.tabs[0].id)) === "stale") return;
  await openTab(session, tab);
}

/** Like `readLink`. A row of the user's own needs no fragment, which its text may be too long for. */
async function readOwnLink(address: Address, catalogue: Catalogue): Promise<Link> {
  try {
    return await readLink(address, catalogue);
  } catch (error) {
    const named = new URLSearchParams(address.search).get("sample");
    if (!isFileId(named) || !catalogue.samples.some(({ id }) => id === named)) throw error;
    return readLink({ search: address.search, hash: "" }, catalogue);
  }
}

/** Resolves when the page shows what the link names, or has asked the live app for it. */
export async function openLink(session: Session, address: Address): Promise<void> {
  const { store } = session;
  const { catalogue } = store.state;
  const first = catalogue.tabs[0].id;
  const isCurrent = session.navigate();
  let link: Link;
  try {
    link = await readOwnLink(address, catalogue);
  } catch (error) {
    const text = `This link cannot be opened: ${messageOf(error)}. Here is the default view.`;
    if (isCurrent() && (await openTab(session, first)) === "opened")
      store.set({ notice: { text } });
    return;
  }
  if (!isCurrent()) return;
  const { tab, input, hidden, clusters, pins, step, task, fair } = link;
  const sample = link.sample ?? (step ?? task)?.sample;
  const layer = link.layer ?? (step ?? task)?.layer;
  // "Start and end" is the one panel that a link names, so a link without it closes it.
  if (store.state.panel === "scores") store.set({ panel: null });
  store.set({ hidden, clusters, lesson: null, exercise: task && !step ? task.id : null });
  const upload = catalogue.tabs.find((other) => other.upload && other.id === tab);
  if (upload) return openUpload(session, upload.id, link);
  if (sample && isFileId(sample)) return openFileSample(session, sample, link);
  if (input) {
    await openInput(session, link, input, address.hash);
    return store.set({ pins, fair });
  }
  const outcome = await (sample
    ? openSample(session, sample, layer, { lesson: step?.id ?? null, handIn: link.handIn })
    : openTab(session, tab || first, layer));
  const { notice, scene } = store.state;
  if (outcome === "failed" && sample) {
    if ((await openTab(session, first)) !== "stale") store.set({ notice });
  } else if (outcome === "opened") {
    if (pins.join() !== store.state.pins.join()) store.set({ pins });
    if (tab === "model" && catalogue.live) store.set({ tab });
    if (scene && layer !== undefined && layer > scene.depth) {
      store.set({ notice: { text: `This model has no layer ${layer}. Here is its last one.` } });
    }
    void applyInterventions(session, link);
  }
}

/** Resolves once the gallery has loaded, which may take the user's "Try again". */
export async function loadCatalogue(session: Session): Promise<void> {
  const { store, server } = session;
  for (;;) {
    try {
      return store.set({
        catalogue: withLiveTabs((await server.json("gallery.json")) as Catalogue),
        notice: null,
      });
    } catch (error) {
      const text = `The gallery cannot be loaded: ${messageOf(error)}.`;
      await new Promise<void>((run) =>
        store.set({ notice: { text, action: { label: "Try again", run } } }),
      );
    }
  }
}
