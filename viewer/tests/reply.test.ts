import assert from "node:assert/strict";
import { test } from "node:test";
import { analyzeDraft, compareWithOriginal } from "../state/analyzing.ts";
import { currentInput, edit, isUnsaved } from "../state/draft.ts";
import { inputOf } from "../state/inputs.ts";
import { addSentence } from "../state/lab.ts";
import { giveTruth, openQuestion, standingVerdict } from "../state/reply.ts";
import { analysis, comparison, CONTEXT, opened, SAMPLES, until } from "./fixtures.ts";

const SWAPPED = "Mira sold the bread. Ivo won the race.";

test("a known answer grades changed text only once it is confirmed", async () => {
  const { session, store, answered } = await opened();
  const sent = () => currentInput(store.state).answer;
  edit(store, { context: SWAPPED });
  assert.equal(sent(), "");
  edit(store, { context: CONTEXT });
  assert.equal(sent(), "Mira");
  edit(store, { context: SWAPPED });
  await answered(analyzeDraft(session));
  assert.deepEqual([sent(), isUnsaved(store.state)], ["", false]);
  edit(store, { answer: "Mira" });
  assert.equal(sent(), "Mira");
  edit(store, { question: "Who lost?" });
  assert.equal(sent(), "");
});

test("an answer that is typed before its text needs no confirming, until it has been used", async () => {
  const { session, store, answered } = await opened();
  edit(store, { answer: "Bo" });
  edit(store, { context: "Bo won." });
  assert.equal(currentInput(store.state).answer, "Bo");
  await answered(analyzeDraft(session));
  edit(store, { context: "Bo lost." });
  assert.equal(currentInput(store.state).answer, "");
});

test("a reply goes as the second side's truth, and into the form", async () => {
  const { session, store, asked, answered } = await opened();
  edit(store, { context: SWAPPED });
  await answered(compareWithOriginal(session));
  await answered(giveTruth(session, " Ivo "));
  assert.equal(currentInput(store.state).answer, "Ivo");
  await answered(giveTruth(session, null));
  assert.deepEqual(
    asked.map(({ request: { input } }) => [input.answer, input.marks?.unanswerable]),
    [
      ["", undefined],
      ["Ivo", undefined],
      ["", true],
    ],
  );
});

test("a link keeps the reply that the text gives no answer", () => {
  const after = analysis({ context: SWAPPED, unanswerable: true });
  assert.equal(inputOf(comparison(SAMPLES.race, after)).marks?.unanswerable, true);
});

test("the reader is asked after any edit, and not about two models", () => {
  const asks = (context: string, fields: object, model = "squad") =>
    openQuestion(comparison(SAMPLES.race, analysis({ context, model }), fields));
  const [open, reworded] = [SWAPPED, "Bo won."].map((text) => asks(text, { verdict: "differ" }));
  assert.deepEqual([open?.old, open?.stands, reworded?.stands], ["Mira", true, false]);
  assert.equal(asks(`${CONTEXT} Bo won.`, { verdict: "fooled", condition: "if so" })?.old, "Mira");
  assert.equal(asks(CONTEXT, { verdict: "differ" }, "babi"), null);
});

test("after “No”, a verdict that rests on the old truth is withdrawn", () => {
  const shown = (verdict: "fooled" | "differ", fair: "no" | null) =>
    standingVerdict(comparison(SAMPLES.race, SAMPLES.race, { verdict }), fair).verdict;
  assert.equal(shown("fooled", null), "fooled");
  assert.equal(shown("fooled", "no"), null);
  assert.equal(shown("differ", "no"), "differ");
});

const OWN = { question: "Where does Anna live?", context: "Anna lives in Oslo.", answer: "" };

test("typed text that went straight to the lab is the original of its edits", async () => {
  const { session, store, asked, answered } = await opened();
  const edited = { ...OWN, context: `${OWN.context} Tom lives in Rome.` };
  edit(store, OWN);
  const adding = addSentence(session, () => ({ sentence: "Tom…", place: "at the end" }));
  asked[0].reply(edited);
  await until(() => asked.length > 1);
  await answered(adding);
  edit(store, edited);
  void compareWithOriginal(session);
  assert.equal(asked[2].request.input.before?.context, OWN.context);
});

test("a new text is not compared with the sample that it replaced", async () => {
  const { session, store, asked } = await opened();
  edit(store, OWN);
  assert.equal(await compareWithOriginal(session), false);
  assert.equal(asked.length, 0);
  assert.match(store.state.status.form?.text ?? "", /Analyze it first/);
});
