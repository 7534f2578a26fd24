// Opening a tab, a sample or a link.
import type { Input } from "../generated/format.ts";
import { messageOf } from "../kit/errors.ts";
import { analyzeRow, ask, askVariant } from "./asking.ts";
import {
  canRun,
  type Catalogue,
  homeTab,
  listed,
  offered,
  type Step,
  withLiveTabs,
} from "./catalogue.ts";
import { currentInput, edit, filledWith } from "./draft.ts";
import { inputOf, sameText, withModel } from "./inputs.ts";
import { type Address, type Link, readLink } from "./links.ts";
import { mute } from "./muting.ts";
import type { Session } from "./session.ts";
import { DEFAULT_HIDDEN, type State, WHOLE } from "./state.ts";
import { inputFor, isUpload, pictureInput, type Table } from "./table.ts";
import { browsable } from "./table-actions.ts";
import { explainNamed } from "./why.ts";

/** "passed" means that the reader chose something else meanwhile. */
type Outcome = "opened" | "failed" | "passed";

export async function openSample(
  session: Session,
  id: string,
  layer?: number,
  changes: Partial<State> = {},
): Promise<Outcome> {
  const { store, library } = session;
  const here = session.leave();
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
    if (!here()) return "passed";
    session.open(entry, layer, changes);
    return "opened";
  } catch (error) {
    if (!here()) return "passed";
    const action = { label: "Try again", run: () => openSample(session, id, layer, changes) };
    store.set({ notice: { text: `That sample cannot be opened: ${messageOf(error)}.`, action } });
    return "failed";
  }
}

/** A step's text speaks of the plain view, so whatever the reader changed is put back. */
export async function openStep(session: Session, step: Step): Promise<Outcome> {
  const { store } = session;
  const plain = {
    lesson: step.id,
    exercise: null,
    hidden: DEFAULT_HIDDEN,
    pins: [],
    panel: null,
    clusters: false,
  };
  const { source, lesson } = store.state;
  if (!lesson || source.id !== step.sample)
    return openSample(session, step.sample, step.layer, plain);
  // The scene stays, so its points glide to the step's layer.
  session.leave();
  store.set({ ...plain, layer: step.layer, view: WHOLE, selected: null, playing: false });
  return "opened";
}

/** From the sample that was last asked for, whose tab may still be on its way. */
export function stepSample(session: Session, by: number): void {
  const { state } = session.store;
  const coming = session.wanted === state.source.id ? null : session.wanted;
  const tab = state.catalogue.samples.find(({ id }) => id === coming)?.tab ?? state.tab;
  const all = browsable({ ...state, tab });
  const at = all.findIndex(({ id }) => id === session.wanted);
  const next = all.at(at < 0 ? 0 : (at + by) % all.length);
  if (next) void openSample(session, next.id);
}

/** The table comes first. The form takes the file's model, with one of its questions. */
function showUpload(session: Session, tab: string, table: Table): Outcome {
  const { state } = session.store;
  const { samples } = table.listing;
  const inView = samples.find(({ sample }) => sample === state.source.id);
  const form = filledWith(state, inputFor(table, inView ?? samples[0], table.model));
  session.leave();
  session.store.set({ tab, linked: null, lesson: null, notice: null, playing: false, ...form });
  return "opened";
}

export async function openTab(session: Session, tab: string, layer?: number): Promise<Outcome> {
  const { store } = session;
  const { catalogue } = store.state;
  const samples = listed(catalogue, tab);
  const table = store.state.tables.get(tab);
  if (table && isUpload(table)) return showUpload(session, tab, table);
  const cached = samples.map(({ id }) => id);
  const last = samples.find(({ id }) => id === session.lastOpened.get(tab));
  for (const id of new Set([...(last ? [last.id] : []), ...cached.slice(0, 5)])) {
    const outcome = await openSample(session, id, layer);
    if (outcome !== "failed") return outcome;
  }
  // A tab without samples works on the one in view.
  const first = catalogue.tabs[0].id;
  if (!store.state.scene && tab !== first && (await openTab(session, first, layer)) === "passed")
    return "passed";
  session.leave();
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

/** Open the link's explanation and mute its words, once its picture is there. */
async function intervene(session: Session, link: Link): Promise<void> {
  const here = session.stay();
  if (link.why) await explainNamed(session, link.why);
  if (link.mute.length && here()) await mute(session, link.mute);
}

async function askLinked(session: Session, input: Input, link: Link): Promise<void> {
  const retry = () => askLinked(session, input, link);
  if (await ask(session, input, { from: "page", retry }, link.layer))
    await intervene(session, link);
}

/** A site that runs its models in the browser draws PCA alone, and finds no cause. */
function runInBrowser(session: Session, input: Input, link: Link): void {
  const plain = { ...input, projection: undefined, cause: false };
  const run = () => askLinked(session, plain, link);
  if ((input.projection ?? "pca") === "pca" && !input.cause) return void run();
  const lacked = input.cause ? "the cause of a flip" : "another projection";
  const text = `This link asks for ${lacked}, which needs the full app.`;
  session.requests.say("page", { text, action: { label: "Draw it without", run } });
}

/** The live app makes a link's input again. It downloads no model until the reader agrees. */
function runLinked(session: Session, input: Input, link: Link): void {
  const { store, requests } = session;
  const { catalogue } = store.state;
  session.leave();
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
  if (foreign.length) requests.say("page", { text, action: { label: "Run it", run } });
  else void run();
}

async function openInput(session: Session, link: Link, input: Input, hash: string): Promise<void> {
  const { sample, layer } = link;
  const held = session.library.withFragment(hash);
  if (held) {
    session.open(held, layer);
    return void intervene(session, link);
  }
  // Beside a cached sample, the input is another projection of it, or asks for its cause.
  if (sample && session.store.state.catalogue.live) {
    const outcome = await openSample(session, sample, layer);
    if (outcome === "passed") return;
    const { scene } = session.store.state;
    const cached = outcome === "opened" && scene && inputOf(scene.result);
    if (
      cached &&
      sameText(cached, input) &&
      cached.model === input.model &&
      !cached.before === !input.before
    ) {
      const variant = askVariant(
        session,
        { projection: input.projection, cause: input.cause },
        "page",
      );
      return void variant.then(async (shown) => shown && intervene(session, link));
    }
  }
  runLinked(session, input, link);
}

/** Resolves when the page shows what the link names, or has asked the live app for it. */
export async function openLink(session: Session, address: Address): Promise<void> {
  const { store } = session;
  const { catalogue } = store.state;
  const first = catalogue.tabs[0].id;
  const here = session.leave();
  let link: Link;
  try {
    link = await readLink(address, catalogue);
  } catch (error) {
    const text = `This link cannot be opened: ${messageOf(error)}. Here is the default view.`;
    if (here() && (await openTab(session, first)) === "opened") store.set({ notice: { text } });
    return;
  }
  if (!here()) return;
  const { tab, input, hidden, pins, step, task, fair } = link;
  const [sample, layer] = [
    link.sample ?? (step ?? task)?.sample,
    link.layer ?? (step ?? task)?.layer,
  ];
  store.set({ hidden, lesson: null, exercise: (!step && task?.id) || null });
  if (input) {
    await openInput(session, link, input, address.hash);
    return store.set({ pins, fair });
  }
  const outcome = await (sample
    ? openSample(session, sample, layer, { lesson: step?.id ?? null })
    : openTab(session, tab || first, layer));
  const { notice, scene } = store.state;
  if (outcome === "failed" && sample) {
    if ((await openTab(session, first)) !== "passed") store.set({ notice });
  } else if (outcome === "opened") {
    if (pins.join() !== store.state.pins.join()) store.set({ pins });
    if (tab === "model" && catalogue.live) store.set({ tab });
    if (scene && layer !== undefined && layer > scene.depth) {
      store.set({ notice: { text: `This model has no layer ${layer}. Here is its last one.` } });
    }
    void intervene(session, link);
  }
}

/** Resolves once the gallery has loaded, which may take the reader's "Try again". */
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
