import assert from "node:assert/strict";
import { test } from "node:test";
import { analyzeDraft, compareWithOriginal } from "../state/analyzing.ts";
import { currentInput, edit, isUnsaved } from "../state/draft.ts";
import { inputOf } from "../state/inputs.ts";
import { joinWords } from "../state/pasted.ts";
import { giveTruth, openQuestion } from "../state/reply.ts";
import { analysis, comparison, CONTEXT, opened, SAMPLES } from "./fixtures.ts";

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

test("the reader is asked only after an edit that has no verdict", () => {
  const asks = (context: string, fields: object, model = "squad") =>
    openQuestion(comparison(SAMPLES.race, analysis({ context, model }), fields));
  const [open, reworded] = [SWAPPED, "Bo won."].map((text) => asks(text, { verdict: "differ" }));
  assert.deepEqual([open?.old, open?.stands, reworded?.stands], ["Mira", true, false]);
  assert.equal(asks(SWAPPED, { verdict: "fooled", condition: "if so" }), null);
  assert.equal(asks(SWAPPED, { verdict: "gone" }), null);
  assert.equal(asks(CONTEXT, { verdict: "differ" }, "babi"), null);
});

test("words from a PDF are joined, and other hyphens and line breaks stay", () => {
  assert.equal(joinWords("di-\noxide in ﬁelds, so\u00adft"), "dioxide in fields, soft");
  assert.equal(joinWords("well-\r\nknown is well-known"), "well-known is well-known");
  const plain = "1914-\n1918, Anglo-\nSaxon, x² and\n- a list";
  assert.equal(joinWords(plain), plain);
});
