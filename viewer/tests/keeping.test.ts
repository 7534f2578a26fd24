// What the browser keeps. Each `visit` is a new page load, in the same browser.
import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { openDB } from "idb";
import { ask } from "../state/analyzing.ts";
import { openLink, openSample, openTab } from "../state/browsing.ts";
import { offered } from "../state/catalogue.ts";
import { currentInput } from "../state/draft.ts";
import { openSaved } from "../state/files.ts";
import { Keeper } from "../state/keeping.ts";
import { linkTo } from "../state/links.ts";
import { removeModel, removeSaved, removeUpload } from "../state/removing.ts";
import { earlierRunsOf } from "../state/runs.ts";
import type { Table } from "../state/table.ts";
import { chooseModels, runAll, stopRun } from "../state/table-actions.ts";
import { SAMPLES, until } from "./fixtures.ts";
import { inputsOf, listing, QUESTIONS, result, uploaded } from "./table-fixtures.ts";

beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
});

async function visit() {
  const page = await uploaded();
  const { session, store, asked } = page;
  const keeper = new Keeper(session);
  await keeper.start();
  const files = () => [...store.state.tables.keys()];
  const first = () => store.state.tables.get(files()[0]) ?? assert.fail("no file");

  /** Runs the first file until the model has given rows with these F1 scores. */
  async function run(scores: number[], version = "v1"): Promise<void> {
    void runAll(session, files()[0]);
    const count = asked.length;
    asked[count - 1].reply({ rows: scores.map((f1) => result(f1)), version });
    await until(() => asked[count]);
    stopRun(session, files()[0]);
    await keeper.write();
  }
  const undo = () => store.state.removed.at(-1)?.action?.run();
  return { ...page, keeper, files, first, run, undo };
}

const scores = ({ rows }: Table) => rows.map((row) => row.result?.f1 ?? "-").join(" ");

test("a half-done run comes back with its models, and goes on where it stopped", async () => {
  const before = await visit();
  await before.upload();
  chooseModels(before.session, { model: "babi" });
  await before.run([1]);
  await before.run([0.5]);

  const after = await visit();
  assert.deepEqual([after.first().model, scores(after.first())], ["babi", "1 0.5 - -"]);
  void runAll(after.session, after.files()[0]);
  assert.equal(inputsOf(after.asked[0])[0].question, "When?");
});

test("a result is written once, and its file is not written again with it", async (t) => {
  const { upload, keeper, run } = await visit();
  await upload();
  await keeper.write();
  await run([1, 0]);
  const add = t.mock.method(IDBObjectStore.prototype, "add");
  const put = t.mock.method(IDBObjectStore.prototype, "put");
  await run([0.5]);
  const written = [...add.mock.calls, ...put.mock.calls].map((call): unknown => call.arguments[0]);
  assert.deepEqual(JSON.stringify(written).match(/"place":\d|"context"/g), ['"place":2']);
});

test("the row that was open comes back, and its link works without the file too", async () => {
  const before = await visit();
  await before.upload();
  const row = before.first().listing.samples[2].sample ?? "";
  await before.answered(openSample(before.session, row, 1));
  await before.keeper.write();
  const address = new URL(linkTo("http://host.invalid/", before.store.state));

  const after = await visit();
  await openLink(after.session, address);
  assert.equal(after.store.state.tab, before.files()[0]);
  after.asked[0].reply();
  await until(() => after.store.state.source.id === row);
  assert.deepEqual([after.store.state.layer, after.store.state.linked], [1, null]);

  const stranger = await uploaded();
  await openLink(stranger.session, address);
  assert.equal(stranger.asked[0].request.input.question, "When?");
});

test("a removed file is gone from the browser, and Undo brings it back whole", async () => {
  const { session, upload, run, files, keeper, undo, store } = await visit();
  await upload();
  await run([1, 0]);
  await removeUpload(session, files()[0]);
  await keeper.write();
  const database = await openDB("visbert");
  for (const name of database.objectStoreNames) assert.equal(await database.count(name), 0);

  await openSample(session, "rain");
  await undo();
  await keeper.write();
  assert.deepEqual([store.state.tab, store.state.removed], [files()[0], []]);
  assert.equal(scores((await visit()).first()), "1 0 - -");
});

test("a file that another of its name replaced can be brought back", async () => {
  const { upload, run, keeper, undo } = await visit();
  await upload();
  await run([1, 0]);
  await upload(QUESTIONS.slice(1));
  await keeper.write();
  const kept = async () => [...(await visit()).store.state.tables.values()].map(scores).sort();
  assert.deepEqual(await kept(), ["0 - -"]);
  await undo();
  await keeper.write();
  assert.deepEqual(await kept(), ["0 - -", "1 0 - -"]);
});

test("two browser tabs add to one file, and new results outlast the other's removal", async () => {
  const left = await visit();
  await left.upload();
  await left.keeper.write();
  const right = await visit();
  await openTab(right.session, right.files()[0]);
  chooseModels(right.session, { model: "babi" });
  await right.run([0, 0], "v2");
  await left.run([1]);
  const both = (await visit()).first().replies;
  assert.deepEqual([both.get("squad")?.length, both.get("babi")?.length], [1, 2]);

  await removeUpload(left.session, left.files()[0]);
  await left.keeper.write();
  chooseModels(right.session, { against: "squad" });
  await right.keeper.write();
  assert.deepEqual((await visit()).files(), []);
  await right.run([1]);
  assert.equal((await visit()).first().replies.get("babi")?.length, 2);
});

test("the answers of a model's earlier version are kept, and never shown as the new one's", async () => {
  const before = await visit();
  await before.upload();
  await before.run([1, 0]);

  const after = await visit();
  await openTab(after.session, after.files()[0]);
  after.asked[0].reply({ version: "v2", answers: true });
  await until(() => scores(after.first()) === "- - - -");
  await after.run([0.5], "v2");

  const { first, session, files, run } = await visit();
  assert.equal(scores(first()), "0.5 - - -");
  await openTab(session, files()[0]);
  chooseModels(session, { model: earlierRunsOf(first(), "squad")[0] });
  assert.equal(scores(first()), "1 0 - -");

  // A change in the middle of a run mixes no rows either, and this one is back to the first version.
  chooseModels(session, { model: "squad" });
  await run([0.25], "v1");
  assert.equal(scores(first()), "1 0.25 - -");
});

test("full storage is reported, loses nothing, and takes the work once there is room", async (t) => {
  const { upload, run, store, first } = await visit();
  await upload();
  await run([1]);
  const add = t.mock.method(IDBObjectStore.prototype, "add", () => {
    throw new DOMException("", "QuotaExceededError");
  });
  await run([0]);
  const said = store.state.status.storage;
  assert.match(said?.text ?? "", /no room/);
  assert.deepEqual([store.state.keeping, scores(first())], [false, "1 0 - -"]);

  add.mock.restore();
  await said?.action?.run();
  assert.deepEqual([store.state.keeping, store.state.status.storage], [true, undefined]);
  assert.equal(scores((await visit()).first()), "1 0 - -");
});

test("blocked storage is reported only once there is something to keep", async (t) => {
  t.mock.method(indexedDB, "open", () => {
    throw new DOMException("", "SecurityError");
  });
  const { upload, keeper, store, files } = await visit();
  await keeper.write();
  assert.equal(Boolean(store.state.status.storage), false);
  await upload();
  await keeper.write();
  assert.deepEqual([store.state.status.storage?.failed, files().length], [true, 1]);
});

test("a newer release can upgrade the database, and this one then says so", async () => {
  const { upload, run, store } = await visit();
  await upload();
  await run([1]);
  (await openDB("visbert", 2)).close();
  await run([0]);
  assert.match(store.state.status.storage?.text ?? "", /newer VisBERT/);
});

test("an added model and an opened analysis are kept until they are removed", async () => {
  const before = await visit();
  const input = { ...currentInput(before.store.state), model: "ada/mine" };
  await before.answered(ask(before.session, input, { from: "model", retry: () => null }));
  await openSaved(before.session, new File([JSON.stringify(SAMPLES.tea)], "tea.json"));
  await before.keeper.write();
  const kept = async () => {
    const { catalogue } = (await visit()).store.state;
    return [offered(catalogue).includes("ada/mine"), catalogue.samples.some(({ file }) => file)];
  };

  const { session, store, asked, keeper, undo } = await visit();
  await openLink(session, new URL(linkTo("http://host.invalid/", before.store.state)));
  assert.deepEqual([store.state.scene?.analysis.question, asked.length], ["What is hot?", 0]);
  removeModel(session, "ada/mine");
  await removeSaved(session, store.state.catalogue.samples[0]);
  await keeper.write();
  assert.deepEqual(await kept(), [false, false]);
  await undo();
  await undo();
  await keeper.write();
  assert.deepEqual(await kept(), [true, true]);
});

// Users hold these records. Never change them: a new format adds its own.
test("a database of format 1 opens, and a damaged record does not keep the rest shut", async (t) => {
  t.mock.method(console, "warn", () => null);
  const database = await openDB("visbert", 1, {
    upgrade(made) {
      made.createObjectStore("listings");
      made.createObjectStore("choices", { keyPath: "id" });
      made.createObjectStore("answers", { autoIncrement: true }).createIndex("file", "file");
      made.createObjectStore("analyses", { keyPath: "id" });
      made.createObjectStore("models", { keyPath: "name" });
    },
  });
  const chosen = { chosen: { model: "squad" }, against: null, drawnBy: "squad" };
  const choices = { ...chosen, model: "run:earlier:a1:squad", versions: { squad: "b2" } };
  const rows = [{ place: 1, reply: result(1) }];
  await database.put("listings", { name: "damaged.csv" }, "file-a");
  await database.put("choices", { id: "file-a", ...choices });
  await database.put("listings", listing(), "file-b");
  await database.put("choices", { id: "file-b", ...choices });
  await database.add("answers", { file: "file-b", model: "squad", version: "a1", rows });
  await database.put("analyses", { id: "file-c", name: "tea.json", result: SAMPLES.tea });
  await database.put("models", { name: "ada/mine" });
  database.close();

  const { store, files, first } = await visit();
  const { added, samples } = store.state.catalogue;
  assert.deepEqual([files(), scores(first())], [["file-b"], "- 1 - -"]);
  assert.deepEqual([added, samples[0].file], [["ada/mine"], "tea.json"]);
});
