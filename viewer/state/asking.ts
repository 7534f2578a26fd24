// Having the live app make a result, and showing it.
import type { Input } from "../generated/format.ts";
import { offered, type Sample } from "./catalogue.ts";
import { comparisonWithOriginal, currentInput } from "./draft.ts";
import { inputOf, isEdit, subjectOf } from "./inputs.ts";
import type { Entry } from "./library.ts";
import { mute, mutedPlaces } from "./muting.ts";
import type { Caller } from "./requests.ts";
import type { Result } from "./scene.ts";
import type { Session } from "./session.ts";
import type { Place, State, ViewerStore } from "./state.ts";
import { isUpload } from "./table.ts";

/** An edit of a data set's text still owes it the credit. */
function creditFor(input: Input, { scene, source: { credit } }: State): string | undefined {
  const subject = scene && subjectOf(scene.result);
  if (!credit || !subject || !isEdit(subject, input.before ?? input)) return undefined;
  return input.before || input.context !== subject.context
    ? credit.replace(/^(Original: )?/, "Original: ")
    : credit;
}

/** For a reply that came after the reader had moved on. */
function offer(session: Session, from: Place, entry: Entry, layer?: number): void {
  const run = () => {
    session.requests.say(from);
    session.open(entry, layer);
  };
  session.requests.say(from, {
    text: "Your analysis is ready.",
    action: { label: "Show it", run },
    lasting: true,
  });
}

/** A model that the reader named, and that has run, is in every menu from then on. */
function offerModelsOf(store: ViewerStore, { question, model, before }: Input): void {
  const { catalogue } = store.state;
  const added = [model, before?.model ?? model].filter(
    (name) => !offered(catalogue).includes(name),
  );
  if (!catalogue.live || question === null || !added.length) return;
  const models = [...catalogue.live.models, ...added];
  store.set({ catalogue: { ...catalogue, live: { ...catalogue.live, models } } });
}

/** List the result for `input` as the reader's own and show it. The form keeps what it holds. */
export async function present(
  session: Session,
  input: Input,
  made: Promise<Result | null>,
  from: Place,
  layer?: number,
  here = session.stay(),
): Promise<boolean> {
  const { store, library } = session;
  const asked = store.state;
  const result = await made;
  if (!result) return false;
  const { original: earlier, tab } = here() ? store.state : asked;
  const about = {
    topic: input.before ? "Your comparison" : "Your input",
    credit: creditFor(input, asked),
    ...(input.before && tab === "model" && { tab }),
  };
  const original = earlier && isEdit(earlier, input) ? earlier : input;
  const entry = await library.keep(result, about, input.before ? undefined : original);
  offerModelsOf(store, input);
  const shown = here();
  if (shown) session.show(entry, layer, input.before ? {} : { basis: input, original });
  else offer(session, from, entry, layer);
  return shown;
}

/** Resolves to whether the result is now on the page. */
export function ask(
  session: Session,
  input: Input,
  caller: Caller,
  layer?: number,
): Promise<boolean> {
  return present(session, input, session.requests.analyze(input, caller), caller.from, layer);
}

export function analyzeDraft(session: Session): Promise<boolean> {
  return ask(session, currentInput(session.store.state), {
    from: "form",
    retry: () => analyzeDraft(session),
  });
}

export async function compareWithOriginal(session: Session): Promise<boolean> {
  const input = comparisonWithOriginal(session.store.state);
  if (input)
    return ask(session, input, { from: "form", retry: () => compareWithOriginal(session) });
  session.requests.cancel(
    "form",
    "This is the original. Change the question, the context or the model first.",
  );
  return false;
}

/** A row of a table. A collection's keeps its cached picture, whatever is set beside that. */
export async function analyzeRow(
  session: Session,
  row: Sample,
  input: Input,
  layer?: number,
): Promise<void> {
  const { store, requests, library } = session;
  const here = session.stay();
  const result = await requests.analyze(input, {
    from: "page",
    retry: () => analyzeRow(session, row, input, layer),
  });
  // The file may have been closed meanwhile.
  if (!result || !store.state.catalogue.samples.some(({ id }) => id === row.id)) return;
  const source = { id: row.id, credit: `From ${store.state.tables.get(row.tab)?.listing.name}.` };
  const entry = await (isUpload(store.state.tables.get(row.tab))
    ? library.keep(result, { ...row, credit: source.credit })
    : library.vary({ source, tab: row.tab }, result));
  if (here()) session.open(entry, layer);
  else offer(session, "page", entry, layer);
}

/** The result in view with another projection, or with its cause. It keeps its tab and its place. */
export async function askVariant(
  session: Session,
  change: Partial<Input>,
  from: Place,
): Promise<boolean> {
  const { store, requests, library } = session;
  const { scene, source, tab } = store.state;
  if (!scene) return false;
  const here = session.stay();
  const result = await requests.analyze(
    { ...inputOf(scene.result), ...change },
    { from, retry: () => askVariant(session, change, from) },
  );
  const entry = result && (await library.vary({ source, tab }, result));
  if (!entry || !here()) return false;
  session.show(entry, store.state.layer);
  await mute(session, mutedPlaces(scene));
  return true;
}
