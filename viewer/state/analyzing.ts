// Requests an analysis or a comparison from the model, and shows it.
import type { Input } from "../generated/format.ts";
import { addModels, type SampleInfo } from "./catalogue.ts";
import { comparisonWithOriginal, currentInput } from "./draft.ts";
import { inputOf, isEdit, sameText, subjectOf } from "./inputs.ts";
import type { Entry } from "./library.ts";
import { mute, mutedPlaces } from "./muting.ts";
import type { Caller } from "./requests.ts";
import type { ResultFile } from "./scene.ts";
import type { Session } from "./session.ts";
import type { Origin, State } from "./state.ts";
import { isUpload } from "./table.ts";

/** An edited text from a data set keeps that data set's credit. */
function creditFor(input: Input, { scene, source: { credit } }: State): string | undefined {
  const subject = scene && subjectOf(scene.result);
  if (!credit || !subject || !isEdit(subject, input.before ?? input)) return undefined;
  return input.before || input.context !== subject.context
    ? credit.replace(/^(Original: )?/, "Original: ")
    : credit;
}

/** Offers a "Show it" button for a result that arrived after the user navigated elsewhere. */
function offer(session: Session, from: Origin, entry: Entry, layer?: number): void {
  const run = () => {
    session.requests.setStatus(from);
    session.open(entry, layer);
  };
  session.requests.setStatus(from, {
    text: "Your analysis is ready.",
    action: { label: "Show it", run },
    lasting: true,
  });
}

/** Adds the result to the user's samples and shows it, without changing the form. */
export async function showResult(
  session: Session,
  input: Input,
  made: Promise<ResultFile | null>,
  from: Origin,
  layer?: number,
  isCurrent = session.checkpoint(),
): Promise<boolean> {
  const { store, library } = session;
  const asked = store.state;
  const result = await made;
  if (!result) return false;
  const { original: earlier, tab } = isCurrent() ? store.state : asked;
  const about = {
    topic: input.before ? "Your comparison" : "Your input",
    credit: creditFor(input, asked),
    ...(input.before && tab === "model" && { tab }),
  };
  // A comparison's first side may be typed text that was never analysed by itself.
  const first = input.before ?? input;
  const original = earlier && isEdit(earlier, first) ? earlier : first;
  const entry = await library.keep(result, about, input.before ? undefined : original);
  if (input.question !== null) addModels(store, [input.model, first.model]);
  const shown = isCurrent();
  if (shown) session.show(entry, layer, input.before ? { original } : { basis: input, original });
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
  return showResult(session, input, session.requests.analyze(input, caller), caller.from, layer);
}

/** Analyses what is in the form. */
export function analyzeDraft(session: Session): Promise<boolean> {
  return ask(session, currentInput(session.store.state), {
    from: "form",
    retry: () => analyzeDraft(session),
  });
}

/** Compares the form's text, or else its model, with the original's. */
export async function compareWithOriginal(session: Session): Promise<boolean> {
  const input = comparisonWithOriginal(session.store.state);
  const refuse = (text: string) => {
    session.requests.cancel("form", text);
    return false;
  };
  if (!input?.before)
    return refuse("This is the original. Change the question, the context or the model first.");
  if (!isEdit(input.before, input) && !sameText(input.before, input, ["question"]))
    return refuse("This is a new text, not an edit. Analyze it first, then change it and compare.");
  return ask(session, input, { from: "form", retry: () => compareWithOriginal(session) });
}

/** Analyses a table's row. A collection's cached sample is not overwritten by the result. */
export async function analyzeRow(
  session: Session,
  row: SampleInfo,
  input: Input,
  layer?: number,
): Promise<void> {
  const { store, requests, library } = session;
  const isCurrent = session.checkpoint();
  const result = await requests.analyze(input, {
    from: "page",
    retry: () => analyzeRow(session, row, input, layer),
  });
  // The file may have been removed meanwhile.
  const table = store.state.tables.get(row.tab);
  if (!result || !table) return;
  const source = { id: row.id, credit: `From ${table.listing.name}.` };
  const entry = await (isUpload(table)
    ? library.keep(result, { ...row, credit: source.credit })
    : library.vary({ source, tab: row.tab }, result));
  if (isCurrent()) session.open(entry, layer);
  else offer(session, "page", entry, layer);
}

/** Recomputes the result in view with another projection. */
export async function askVariant(
  session: Session,
  change: Partial<Input>,
  from: Origin,
): Promise<boolean> {
  const { store, requests, library } = session;
  const { scene, source, tab } = store.state;
  if (!scene) return false;
  const isCurrent = session.checkpoint();
  const result = await requests.analyze(
    { ...inputOf(scene.result), ...change },
    { from, retry: () => askVariant(session, change, from) },
  );
  const entry = result && (await library.vary({ source, tab }, result));
  if (!entry || !isCurrent()) return false;
  session.show(entry, store.state.layer);
  await mute(session, mutedPlaces(scene));
  return true;
}
