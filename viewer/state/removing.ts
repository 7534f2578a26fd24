// Removing what the user brought: a file, a saved analysis or a model. Each removal can be undone.
import { openSample, openTab } from "./browsing.ts";
import { addModels, type SampleInfo } from "./catalogue.ts";
import { dropUpload, listSaved } from "./files.ts";
import type { Session } from "./session.ts";
import { offerUndo } from "./undo.ts";

/** Removes an upload's tab, with its table and its pictures. */
export async function removeUpload(session: Session, tab: string): Promise<void> {
  const { store } = session;
  const table = store.state.tables.get(tab);
  if (!table) return;
  const bringBack = dropUpload(session, tab, table);
  offerUndo(store, `Removed ${table.listing.name} and its results.`, bringBack);
  if (store.state.tab === tab) await openTab(session, store.state.catalogue.tabs[0].id);
}

/** Removes a saved analysis that the user had opened. */
export async function removeSaved(session: Session, { id, file, tab }: SampleInfo): Promise<void> {
  const { store, library } = session;
  const entry = library.held(id);
  if (!entry || !file) return;
  library.forget(id);
  const { catalogue } = store.state;
  const samples = catalogue.samples.filter((sample) => sample.id !== id);
  store.set({ catalogue: { ...catalogue, samples } });
  offerUndo(store, `Removed ${file}.`, async () => {
    const { source } = await listSaved(session, entry.result, file, id);
    await openSample(session, source.id);
  });
  const hasOthers = samples.some((sample) => sample.tab === tab && sample.listed);
  await openTab(session, hasOthers ? tab : catalogue.tabs[0].id);
}

/** Takes a model that the user added out of the menus. The answers that it gave stay. */
export function removeModel({ store }: Session, name: string): void {
  const { catalogue } = store.state;
  const added = catalogue.added?.filter((other) => other !== name);
  store.set({ catalogue: { ...catalogue, added } });
  offerUndo(store, `Removed ${name} from the menus.`, () => addModels(store, [name]));
}
