import assert from "node:assert/strict";
import { test } from "node:test";
import { analyzeDraft, askVariant, compareWithOriginal } from "../state/analyzing.ts";
import { openLink, openSample, openTab } from "../state/browsing.ts";
import { listed } from "../state/catalogue.ts";
import { restoreAside, currentInput, edit } from "../state/draft.ts";
import { inputOf } from "../state/inputs.ts";
import { packInput } from "../state/fragment.ts";
import { viewQuery } from "../state/links.ts";
import { verdictText } from "../state/names.ts";
import { recalled } from "../state/storage.ts";
import { analysis, comparison, CONTEXT, opened, until } from "./fixtures.ts";

const EDITED = CONTEXT.replace("bread", "cake");

test("an edit that was analysed is compared with the sample, not with itself", async () => {
  const { session, store, asked, answered } = await opened();
  edit(store, { context: EDITED });
  await answered(analyzeDraft(session));
  const { id } = store.state.source;
  await openSample(session, "rain");
  await openSample(session, id);
  await answered(compareWithOriginal(session));
  const { context, marks, before } = asked[1].request.input;
  assert.deepEqual([before?.context, before?.marks?.answer], [CONTEXT, [[20, 24]]]);
  assert.deepEqual([context, marks], [EDITED, undefined]);
});

test("text that is no edit of the sample becomes the original", async () => {
  const { session, store, asked, answered } = await opened();
  edit(store, { context: "Bo won the game today." });
  await answered(analyzeDraft(session));
  assert.equal(await compareWithOriginal(session), false);
  assert.match(store.state.status.form?.text ?? "", /This is the original/);
  edit(store, { context: "Bo won the game.", model: "babi" });
  await answered(compareWithOriginal(session));
  const { before } = asked[1].request.input;
  assert.deepEqual([before?.context, before?.model], ["Bo won the game today.", "babi"]);
});

test("every known answer goes with another model, projection or confirmed context", async () => {
  const { session, store, asked } = await opened();
  void askVariant(session, { projection: "ica" }, "picture");
  assert.deepEqual(asked[0].request.input.marks?.also, ["Mira Lund"]);
  edit(store, { model: "babi" });
  assert.deepEqual(currentInput(store.state).marks?.also, ["Mira Lund"]);
  edit(store, { context: EDITED });
  edit(store, { answer: "Mira" });
  assert.deepEqual(currentInput(store.state).marks, { also: ["Mira Lund"] });
  edit(store, { answer: "Ivo" });
  assert.equal(currentInput(store.state).marks, undefined);
});

test("an unanswerable row stays one, and a right abstention names no span", () => {
  const row = analysis({ unanswerable: true, no_answer: 0.9, verdict: "right" });
  assert.equal(inputOf(row).marks?.unanswerable, true);
  assert.match(verdictText(comparison(row, analysis())), /^Before: no answer/);
});

test("the form can say that the text has no answer, until the text changes", async () => {
  const { session, store, answered } = await opened();
  const truth = () => {
    const { answer, marks } = currentInput(store.state);
    return { answer, unanswerable: marks?.unanswerable ?? false };
  };
  edit(store, { context: EDITED });
  edit(store, { unanswerable: true });
  assert.deepEqual(truth(), { answer: "", unanswerable: true });
  await answered(analyzeDraft(session));
  edit(store, { question: "Who sold it?" });
  assert.deepEqual(truth(), { answer: "", unanswerable: false });
  edit(store, { unanswerable: true });
  assert.deepEqual(truth(), { answer: "", unanswerable: true });
  edit(store, { answer: "Ivo" });
  assert.deepEqual(truth(), { answer: "Ivo", unanswerable: false });
});

test("two texts go from the form to the model, and from its result back into the form", async () => {
  const { session, store } = await opened();
  const model = "google-bert/bert-base-uncased";
  const texts = { question: "It rained.", context: "We stayed in." };
  const result = analysis({ ...texts, task: "next_sentence", model, answer: null });
  session.open({ result, source: { id: "" }, tab: "tasks" });
  const { question, context, pair } = currentInput(store.state);
  assert.deepEqual([question, context, pair], [null, "It rained.", "We stayed in."]);
  edit(store, { pair: " " });
  assert.equal(currentInput(store.state).pair, undefined);
});

test("BERT beside GPT-2 names each model with the words that it may draw on", () => {
  const text = { question: "", answer: null };
  const bert = analysis({ ...text, task: "masked_word", model: "google-bert/bert-base-uncased" });
  const gpt2 = analysis({ ...text, task: "next_word", model: "openai-community/gpt2" });
  assert.match(verdictText(comparison(bert, gpt2)), /^BERT.*both sides.*GPT-2.*before it/);
});

test("another projection keeps the sample's tab and place, also in its link", async () => {
  const { session, store, answered } = await opened("?sample=rain");
  await answered(askVariant(session, { projection: "ica" }, "picture"));
  assert.deepEqual(
    listed(store.state.catalogue, "squad").map(({ id }) => id),
    ["race", "rain", "tea"],
  );
  const other = await opened(`?${viewQuery(store.state).toString()}`, store.state.source.fragment);
  other.asked[0].reply();
  await until(() => other.store.state.scene?.analysis.projection === "ica");
  assert.equal(other.store.state.source.id, "rain");
});

test("analysing one text twice lists it once", async () => {
  const { session, store, answered } = await opened();
  await answered(analyzeDraft(session));
  await answered(analyzeDraft(session));
  assert.equal(listed(store.state.catalogue, "squad").length, 4);
});

test("a fetch that fails late does not override a later click", async () => {
  const { session, store, host } = await opened("?sample=rain");
  let fail = (error: Error): void => assert.fail(error);
  host.delayed.set("samples/race.json", new Promise((_, reject) => (fail = reject)));
  const slow = openLink(session, { search: "?sample=race", hash: "" });
  await until(() => session.wanted === "race");
  await openTab(session, "model");
  fail(new Error("late"));
  await slow;
  assert.deepEqual(
    [store.state.source.id, store.state.tab, store.state.notice],
    ["rain", "model", null],
  );
});

test("a reply that comes after the reader moved on is offered, not shown", async () => {
  const { session, store, answered } = await opened();
  const work = analyzeDraft(session);
  await openSample(session, "tea");
  assert.equal(await answered(work), false);
  assert.deepEqual(
    [store.state.source.id, store.state.status.form?.action?.label],
    ["tea", "Show it"],
  );
});

test("“Try again” sends what is in the form now, and a reply leaves later typing alone", async () => {
  const { session, store, asked } = await opened();
  const failing = analyzeDraft(session);
  asked[0].fail(new Error("lost"));
  await failing;
  edit(store, { question: "Who sold it?" });
  const again = store.state.status.form?.action?.run();
  edit(store, { question: "Who sold the" });
  asked[1].reply();
  await again;
  assert.deepEqual(
    [store.state.scene?.analysis.question, store.state.draft.question],
    ["Who sold it?", "Who sold the"],
  );
});

test("text typed over a sample can be brought back after browsing on", async () => {
  const { session, store } = await opened();
  edit(store, { context: EDITED });
  await openSample(session, "rain");
  await openSample(session, "tea");
  store.set(restoreAside(store.state));
  assert.deepEqual([store.state.draft.context, store.state.aside], [EDITED, []]);
});

test("after a reload, typed text returns to its sample's form, and elsewhere is put aside", async () => {
  const { store } = await opened();
  edit(store, { context: EDITED });
  assert.equal(recalled((await opened()).store.state, store.state).draft?.context, EDITED);
  const { draft, aside } = recalled((await opened("?sample=tea")).store.state, store.state);
  assert.deepEqual([draft, aside?.[0].context], [undefined, EDITED]);
});

test("a link that names a model from the Hub waits for the reader", async () => {
  const hash = await packInput({
    question: "Who?",
    context: "Bo.",
    answer: "",
    model: "ada/large",
  });
  const { store, asked } = await opened("", hash);
  assert.deepEqual([asked.length, store.state.status.page?.action?.label], [0, "Run it"]);
});

test("one text keeps its trailing line breaks", async () => {
  const { store } = await opened();
  edit(store, { model: "openai-community/gpt2", question: "", context: "Dear Sir,\n\n" });
  const { question, context } = currentInput(store.state);
  assert.deepEqual([question, context], [null, "Dear Sir,\n\n"]);
});

test("what the reader says of abstaining goes with that model alone, also into a link", async () => {
  const { session, store, asked } = await opened();
  edit(store, { model: "ada/large", abstains: true });
  void compareWithOriginal(session);
  const { abstains, before } = asked[0].request.input;
  assert.deepEqual([abstains, before?.model, before?.abstains], [true, "squad", undefined]);
  edit(store, { model: "ada/small" });
  assert.equal(currentInput(store.state).abstains, undefined);
  assert.equal(inputOf(analysis({ model: "ada/large", no_answer: 0.1 })).abstains, true);
});

test("a base model gets the question too, to be set beside its fine-tuned sibling", async () => {
  const { store } = await opened();
  edit(store, { model: "google-bert/bert-base-uncased" });
  assert.equal(currentInput(store.state).question, "Who won?");
});
