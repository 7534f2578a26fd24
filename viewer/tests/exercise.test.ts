import assert from "node:assert/strict";
import { test } from "node:test";
import type { Comparison } from "../generated/format.ts";
import { openSample } from "../state/browsing.ts";
import { edit } from "../state/draft.ts";
import { attemptOf, trySentence } from "../state/exercise.ts";
import { packInput } from "../state/fragment.ts";
import { viewQuery } from "../state/links.ts";
import {
  analysis,
  CATALOGUE,
  comparison,
  CONTEXT,
  opened,
  QUESTION,
  SAMPLES,
  until,
} from "./fixtures.ts";

const TEXT = { question: QUESTION, context: CONTEXT, answer: "Mira" };
const WORDS = { text: "", hint: "", solution: "", sentence: "Bo won the game." };
CATALOGUE.exercise = [{ id: "first", sample: "race", layer: 2, model: "squad", ...TEXT, ...WORDS }];

function sentencesOf(context: string) {
  return [...context.matchAll(/\S[^.]*\./g)].map(({ index, 0: text }) => ({
    start: index,
    end: index + text.length,
  }));
}

function attacked(sentence: string, fields: Partial<Comparison>): Comparison {
  const context = `${CONTEXT} ${sentence}`;
  const before = { ...SAMPLES.race, sentences: sentencesOf(CONTEXT) };
  const after = { ...analysis({ context, known_answer: "Mira" }), sentences: sentencesOf(context) };
  for (const side of [before, after])
    side.layers = side.layers.map((layer) => ({
      ...layer,
      closeness: side.sentences.map(() => 0),
    }));
  const added = [{ side: "context" as const, start: CONTEXT.length + 1, end: context.length }];
  return comparison(before, after, { added, ...fields });
}

async function tried(sentence: string, fields: Partial<Comparison>) {
  const page = await opened("?exercise=first");
  edit(page.store, { context: "Typed, and not the task.", model: "babi" });
  const work = trySentence(page.session, () => ({ sentence, place: "at the end" }));
  page.asked[0].reply({ ...TEXT, context: `${CONTEXT} ${sentence}` });
  await until(() => page.asked.length > 1);
  page.asked[1].reply(attacked(sentence, fields));
  await work;
  return { ...page, attempt: attemptOf(page.store.state) };
}

test("a sentence goes into the task's text, and its result has a link that opens the task", async () => {
  const { store, asked, attempt } = await tried("Al won a cup.", { verdict: "fooled" });
  const { context, model } = asked[0].request.input;
  assert.deepEqual([context, model], [CONTEXT, "squad"]);
  assert.match(attempt?.question ?? "", /would a person still answer “Mira”/);
  assert.equal(store.state.fair, null);
  store.set({ fair: "no" });
  const teacher = await opened(`?${String(viewQuery(store.state))}`, store.state.source.fragment);
  teacher.asked[0].reply(attacked("Al won a cup.", { verdict: "fooled" }));
  await until(() => teacher.store.state.scene);
  const { sentence, place } = attemptOf(teacher.store.state) ?? {};
  assert.deepEqual(
    [sentence, place, teacher.store.state.fair],
    ["Al won a cup.", "at the end", "no"],
  );
});

test("an older link's known answer is not taken for the student's reply", async () => {
  const before = { ...TEXT, model: "squad" };
  const old = await packInput({ ...before, context: `${CONTEXT} Al won.`, before });
  const { asked, store } = await opened("?exercise=first", old);
  assert.deepEqual([asked[0].request.input.answer, store.state.fair], ["", null]);
});

const UNSOLVED: [string, Partial<Comparison>, RegExp][] = [
  ["Al won a cup.", { verdict: "held" }, /The answer held/],
  ["Al won.", { verdict: null, notices: ["It shares a part."] }, /It shares a part/],
  ["Al ran. Al won a cup.", { verdict: "fooled" }, /took 2 sentences/],
  ["bo won the game.", { verdict: "fooled" }, /the hint's sentence/],
  [
    "Al won a cup.",
    { verdict: "fooled", removed: [{ side: "context", start: 0, end: 3 }] },
    /changes the text/,
  ],
];
for (const [sentence, fields, said] of UNSOLVED) {
  test(`a try does not count where the page says “${said.source}”`, async () => {
    const { attempt } = await tried(sentence, fields);
    assert.equal(attempt?.question, undefined);
    assert.match(attempt?.text ?? "", said);
  });
}

test("a task is never set beside another text", async () => {
  const { session, store } = await opened("?exercise=first");
  assert.deepEqual([store.state.exercise, store.state.source.id], ["first", "race"]);
  await openSample(session, "tea");
  const other = await packInput({ ...TEXT, context: "Bo won.", model: "squad" });
  const links = [
    await opened("?exercise=first&sample=tea"),
    await opened("?exercise=first", other),
  ];
  for (const { state } of [store, ...links.map((page) => page.store)])
    assert.equal(state.exercise, null);
});

test("a result that comes after the reader moved on is offered, not shown", async () => {
  const { session, store, asked, answered } = await opened("?exercise=first");
  const work = trySentence(session, () => ({ sentence: "Al won.", place: "at the end" }));
  await openSample(session, "tea");
  asked[0].reply({ ...TEXT, context: `${CONTEXT} Al won.` });
  await until(() => asked.length > 1);
  assert.deepEqual([await answered(work), store.state.source.id], [false, "tea"]);
});

test("an unknown task opens the default view, and says so", async () => {
  const { notice } = (await opened("?exercise=ninth")).store.state;
  assert.match(notice?.text ?? "", /its task is not in the exercise/);
});
