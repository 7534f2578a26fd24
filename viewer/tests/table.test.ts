import assert from "node:assert/strict";
import { test } from "node:test";
import { resultsCsv } from "../export/results.ts";
import type { Question, Result } from "../generated/format.ts";
import { changeModels, openSample, openTab, stepSample } from "../state/browsing.ts";
import { hadToAnswer } from "../state/captions.ts";
import { outcomeOf, outcomesOf } from "../state/columns.ts";
import { currentInput, edit } from "../state/draft.ts";
import { type Query, scoresBy, scoresOf } from "../state/query.ts";
import { removeUpload } from "../state/removing.ts";
import { SAVED, SAVED_SECOND } from "../state/runs.ts";
import { lossesOf } from "../state/stress.ts";
import { changed, createTable, inputFor, type Table } from "../state/table.ts";
import {
  awaitsRow,
  chooseModel,
  chooseModels,
  query,
  runAll,
  disagreement,
  stopRun,
} from "../state/table-actions.ts";
import { analysis, opened, SAMPLES, until } from "./fixtures.ts";
import { inputsOf, listing, QUESTIONS, result, uploaded } from "./table-fixtures.ts";

const TABLE = createTable(
  listing(),
  { model: "squad" },
  new Map([
    ["squad", [result(1, 0.9), result(0, 0.8), result(0.5, 0.2)]],
    ["babi", [result(0), result(1), result(0.25), result(1)]],
  ]),
);
const asking = (table: Table, changes: Partial<Query>) =>
  changed(table, { query: { ...table.query, ...changes } });
const ids = ({ shown }: Table) => shown.map(({ question }) => question.id).join(" ");

test("filters narrow each other, and the scores are of the rows that have run", () => {
  assert.equal(ids(asking(TABLE, { text: "ZOE who" })), "q10");
  const who = asking(TABLE, { groups: new Map([[TABLE.facets[0], "who"]]) });
  const sure = new Map([...who.query.groups, [TABLE.facets[1], "80–100%"]]);
  assert.equal(ids(asking(who, { groups: sure, outcome: outcomesOf(false)[2] })), "q10");
  const { count, exact, f1 } = scoresOf(TABLE.shown, false);
  assert.deepEqual([count, exact, f1], [3, 100 / 3, 50]);
  const groups = scoresBy(TABLE.facets[0], TABLE.rows, false);
  assert.equal(groups.map(([name, scores]) => `${name} ${scores.exact}`).join(), "who 50,other 0");
});

test("numbers sort as numbers, also in text, and empty cells stay last", () => {
  const by = (key: string, down = false) => ids(asking(TABLE, { sort: { key, down } }));
  assert.deepEqual([by("f1"), by("f1", true)], ["q10 q9 q11 q8", "q11 q9 q10 q8"]);
  assert.deepEqual([by("id"), by("extra:f1")], ["q8 q9 q10 q11", "q10 q8 q9 q11"]);
});

test("two models are compared only on the questions that both have answered", () => {
  const pair = changed(TABLE, { against: "babi" });
  const found = outcomesOf(true).map((outcome) => ids(asking(pair, { outcome })));
  assert.deepEqual(found, ["q11", "q10", "", "q9"]);
  assert.equal(scoresOf(pair.rows, true).theirF1, 125 / 3);
});

test("a row's mark is its verdict, while the scores stay official", () => {
  const unaccented: Result = { ...result(0), verdict: "right" };
  const replies = new Map([
    ["squad", [unaccented]],
    ["babi", [result(1)]],
  ]);
  const table = createTable(listing(), { model: "squad" }, replies);
  assert.deepEqual(
    [outcomeOf(table.rows[0], false)?.name, scoresOf(table.rows, false).exact],
    ["Right", 0],
  );
  assert.equal(outcomeOf(changed(table, { against: "babi" }).rows[0], true)?.name, "Both right");
});

test("the download has the rows in view, and no cell of it is a formula", () => {
  const whole = changed(TABLE, { model: "babi", replies: new Map(TABLE.replies) });
  const rows = whole.rows.map((row) => ({
    ...row,
    result: { ...row.result, question: row.question.question } as Result,
  }));
  const [head, ...lines] = resultsCsv({ ...whole, shown: [rows[3], rows[1]] }).split("\r\n");
  assert.match(head, /,settled,answer_start,constructor,input_f1,context$/);
  assert.match(lines[0], /^q8,"'=Why\?"/);
  assert.match(lines[1], /,,"-1.5","/);
  assert.equal(lines.length, 3);
});

test("a run goes on where it stopped, passes a refused row, and ends with the intervals", async () => {
  const { session, store, asked, upload, table } = await uploaded();
  await upload();
  void runAll(session, store.state.tab);
  asked[0].reply({ rows: [result(1), { refused: "Too long." }] });
  await until(() => asked[1]);
  stopRun(session, store.state.tab, "Cancelled.");
  assert.deepEqual([asked[1].signal.aborted, ids(table())], [true, "q11 q9 q8"]);

  const done = runAll(session, store.state.tab);
  assert.equal(inputsOf(asked[2])[0].question, "When?");
  asked[2].reply({ rows: [result(0), result(0.5)] });
  await until(() => asked[3]);
  const { scores } = asked[3].request as unknown as { scores: unknown };
  assert.equal(
    JSON.stringify(scores),
    '[[0,[[1,1,"right"]]],[2,[[0,0,"wrong"]]],[3,[[0,0.5,"partly"]]]]',
  );
  asked[3].reply({ questions: 3 });
  await done;
  assert.deepEqual([table().summary?.questions, store.state.run?.busy], [3, false]);
});

test("a file does not take the model of the last sample, but follows the Model menu", async () => {
  SAMPLES.tea = analysis({ ...SAMPLES.tea, model: "hotpot" });
  const { session, store, asked, upload, table, answered } = await uploaded();
  await openSample(session, "tea");
  await upload();
  const row = table().listing.samples[0].sample ?? "";
  await answered(openSample(session, row));
  void runAll(session, store.state.tab);
  chooseModel(session, "babi");
  await answered(openSample(session, row));
  assert.deepEqual([asked[0].request.input.model, asked[2].request.input.model], ["squad", "babi"]);
  assert.equal(asked[1].signal.aborted, true);

  chooseModels(session, { against: "squad" });
  void openSample(session, row);
  const { model, before } = asked[3].request.input;
  assert.deepEqual([before?.model, model], ["babi", "squad"]);
});

test("a row's picture follows the file's rule on abstaining, and other text does not", async () => {
  const { session, store, asked, upload, table, answered } = await uploaded();
  await upload();
  await answered(openSample(session, table().listing.samples[0].sample ?? ""));
  assert.equal(asked[0].request.input.abstains, false);
  assert.equal(hadToAnswer(store.state.scene?.analysis ?? analysis()), true);
  assert.equal(currentInput(store.state).abstains, false);
  edit(store, { question: "Who lost?" });
  assert.equal(currentInput(store.state).abstains, undefined);

  const mixed = createTable({ ...listing(), may_abstain: true }, { model: "squad" }, new Map());
  assert.equal(inputFor(mixed, QUESTIONS[0], "squad").abstains, undefined);
});

test("a model that was chosen before the upload is the file's", async () => {
  const { store, upload, table } = await uploaded();
  edit(store, { model: "babi" });
  await upload();
  assert.equal(table().model, "babi");
});

test("a file renews its tab and keeps the answers that still hold, and the tab closes", async () => {
  const { session, store, asked, upload, table } = await uploaded();
  await upload();
  void runAll(session, store.state.tab);
  asked[0].reply({ rows: [result(1), result(0)] });
  await until(() => asked[1]);
  await openTab(session, "squad");
  await upload([QUESTIONS[1], { ...QUESTIONS[0], answer: "Ivo" }]);
  const tabs = store.state.catalogue.tabs.filter(({ title }) => title === "mine.csv");
  assert.equal(tabs.length, 1);
  assert.deepEqual(
    table().rows.map((row) => row.result?.f1),
    [0, undefined],
  );
  await removeUpload(session, tabs[0].id);
  const { tab, tables, catalogue } = store.state;
  assert.deepEqual([tab, tables.size, catalogue.samples.length], ["squad", 0, 3]);
});

test("the arrows above the picture walk the table as it is filtered and sorted", async () => {
  const { session, store, asked, upload } = await uploaded();
  await upload();
  query(store, { text: "who", sort: { key: "id", down: false } });
  for (let n = 0; n < 3; n++) stepSample(session, 1);
  const walked = asked.map(({ request }) => request.input.question);
  assert.deepEqual(walked, ["Who is Zoë?", "Who won?", "Who is Zoë?"]);
});

test("the form says so if it cannot run the model that made the picture", async () => {
  SAMPLES.rain = analysis({ ...SAMPLES.rain, model: "my-qa" });
  const { store } = await opened("?sample=rain");
  assert.match(store.state.status.form?.text ?? "", /my-qa .* is not here. The form runs SQuAD/);
});

test("a change of model never leaves the old one's picture above the table", async () => {
  const { session, store, asked, upload, table, answered } = await uploaded();
  await upload();
  const row = table().listing.samples[1].sample ?? "";
  await answered(openSample(session, row));
  const drawing = changeModels(session, { model: "babi" });
  assert.equal(awaitsRow(store.state), true);
  await answered(drawing);
  assert.deepEqual([store.state.source.id, store.state.scene?.analysis.model], [row, "babi"]);

  // The form's menu leaves the form's text alone, so it only takes the picture away.
  edit(store, { question: "Who lost?" });
  chooseModel(session, "squad");
  assert.deepEqual([awaitsRow(store.state), asked.length], [true, 2]);
  assert.equal(store.state.draft.question, "Who lost?");
});

for (const answers of [true, false]) {
  test(`the user's model is an upload's only if it answers questions: ${answers}`, async () => {
    const { store, asked, upload, table } = await uploaded();
    edit(store, { model: "ada/mine" });
    const uploading = upload();
    await until(() => asked[0]);
    asked[0].reply({ version: "1", answers });
    await uploading;
    assert.equal(table().model, answers ? "ada/mine" : "squad");
  });
}

test("a results table opens with its scores, and no model is asked for them", async () => {
  const { session, store, asked, upload, table, answered } = await uploaded();
  const other = { against_prediction: "y", against_verdict: "wrong", against_f1: 0 } as const;
  await upload(QUESTIONS.map((question) => ({ ...question, result: { ...result(1), ...other } })));
  assert.deepEqual([table().model, table().against], [SAVED, SAVED_SECOND]);
  assert.equal(ids(asking(table(), { outcome: outcomesOf(true)[0] })), "q11 q10 q9 q8");
  assert.deepEqual(
    asked.map(({ request }) => request.job),
    ["totals"],
  );

  await answered(openSample(session, table().listing.samples[0].sample ?? ""));
  assert.match(disagreement(store.state) ?? "", /“x”.*SQuAD.*“Ivo”/);
  chooseModel(session, "babi");
  assert.deepEqual([table().model, table().drawnBy], [SAVED, "babi"]);
  chooseModels(session, { model: "babi", against: SAVED });
  void runAll(session, store.state.tab);
  assert.equal(inputsOf(asked[asked.length - 1])[0].model, "babi");
});

test("a stress table's losses count only what was right before the edit", () => {
  const before = [
    { kind: "typos", original_verdict: "right", original_exact_match: "0" },
    { kind: "typos", original_exact_match: "1" },
    { kind: "typos", original_verdict: "right", original_exact_match: 1 },
    { kind: "names", original_verdict: "partly", original_exact_match: 0 },
  ];
  const rows = [0, 0.5, 1, 0].map((f1, n) => ({
    question: { ...QUESTIONS[n], extra: before[n] as Question["extra"] },
    result: result(f1),
    refused: null,
  }));
  assert.deepEqual(lossesOf(rows), [{ kind: "typos", right: 3, lost: 1 }]);
});
