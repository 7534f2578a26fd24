import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import type { Comparison } from "../generated/format.ts";
import { attemptOf } from "../state/attempts.ts";
import { openLink, openSample } from "../state/browsing.ts";
import { edit } from "../state/draft.ts";
import { recoverSolution, replyToFlip, trySentence } from "../state/exercise.ts";
import { packHandIn, packInput, type Solutions } from "../state/fragment.ts";
import { HandInChecker } from "../state/hand-in.ts";
import { BadInput, NeedsConsent } from "../state/jobs.ts";
import { viewFragment, viewQuery } from "../state/links.ts";
import { Workbook } from "../state/workbook.ts";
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
const TASKS = ["first", "second", "third"].map((id) => ({
  ...{ id, sample: "race", layer: 2, model: "squad" },
  ...TEXT,
  ...WORDS,
}));
CATALOGUE.exercise = TASKS;
const FOOLED = { verdict: "fooled" } as const;

function emptyStorage() {
  const items = new Map<string, string>();
  return {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => items.set(key, value),
    removeItem: (key: string) => items.delete(key),
  };
}

beforeEach(() => {
  Object.assign(globalThis, { localStorage: emptyStorage(), sessionStorage: emptyStorage() });
});

const atEnd = (sentence: string) => ({ sentence, place: "at the end" });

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

type Page = Awaited<ReturnType<typeof opened>>;

/** Plays the model for one sentence: it is inserted, and then compared. */
async function judge({ asked }: Page, sentence: string, fields: Partial<Comparison>, from: number) {
  await until(() => asked.length > from);
  asked[from].reply({ ...TEXT, context: `${CONTEXT} ${sentence}` });
  await until(() => asked.length > from + 1);
  asked[from + 1].reply(attacked(sentence, fields));
}

async function send(page: Page, workbook: Workbook, sentence: string, fields: Partial<Comparison>) {
  const sent = page.asked.length;
  const work = trySentence(page.session, workbook, () => atEnd(sentence));
  await judge(page, sentence, fields, sent);
  await work;
}

async function tried(sentence: string, fields: Partial<Comparison>) {
  const page = await opened("?exercise=first");
  const workbook = new Workbook();
  edit(page.store, { context: "Typed, and not the task.", model: "babi" });
  await send(page, workbook, sentence, fields);
  return { ...page, workbook, attempt: attemptOf(page.store.state) };
}

/** Opens the link to an attempt that fooled the model, with the reply "yes". */
async function linkedFlip(sentence: string, fields: Partial<Comparison> = FOOLED) {
  const before = { ...TEXT, model: "squad" };
  const fragment = await packInput({ ...before, context: `${CONTEXT} ${sentence}`, before });
  const page = await opened("?exercise=first&fair=yes", fragment);
  page.asked[0].reply(attacked(sentence, fields));
  await until(() => page.store.state.scene);
  return page;
}

async function handedIn(solutions: Solutions) {
  const page = await opened("", (await packHandIn(solutions)).fragment);
  return { ...page, checker: new HandInChecker(page.session, () => setImmediate()) };
}

test("a sentence goes into the task's text, and its result has a link that opens the task", async () => {
  const { store, asked, attempt } = await tried("Al won a cup.", { verdict: "fooled" });
  const { context, model } = asked[0].request.input;
  assert.deepEqual([context, model], [CONTEXT, "squad"]);
  assert.equal(attempt?.counts, true);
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
    assert.equal(attempt?.counts, false);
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
  const work = trySentence(session, new Workbook(), () => atEnd("Al won."));
  await until(() => asked.length > 0);
  await openSample(session, "tea");
  asked[0].reply({ ...TEXT, context: `${CONTEXT} Al won.` });
  await until(() => asked.length > 1);
  assert.deepEqual([await answered(work), store.state.source.id], [false, "tea"]);
});

test("an unknown task opens the default view, and says so", async () => {
  const { notice } = (await opened("?exercise=ninth")).store.state;
  assert.match(notice?.text ?? "", /its task is not in the exercise/);
});

test("a solution outlasts later tries, a “no” to another flip, and its browser tab", async () => {
  const page = await tried("Al won a cup.", FOOLED);
  const { store, workbook } = page;
  assert.equal(workbook.solution("first"), null);
  replyToFlip(store, workbook, "yes");
  await send(page, workbook, "Tea is hot.", { verdict: "held" });
  await send(page, workbook, "Cy won it.", FOOLED);
  replyToFlip(store, workbook, "no");
  Object.assign(globalThis, { sessionStorage: emptyStorage() });
  assert.deepEqual(new Workbook().solution("first"), atEnd("Al won a cup."));

  await send(page, workbook, "Al won a cup.", FOOLED);
  assert.equal(store.state.fair, "yes");
  replyToFlip(store, workbook, "no");
  assert.equal(new Workbook().solution("first"), null);
});

test("two tabs keep each other's solutions, and starting again can be undone", () => {
  const one = new Workbook();
  const other = new Workbook();
  const stored = () => [...new Workbook().solutions(["first", "second"]).keys()];
  one.setSolution("first", atEnd("Al won."));
  other.setSolution("second", atEnd("Cy won."));
  assert.deepEqual(stored(), ["first", "second"]);
  const undo = one.clear(["first", "second"]);
  assert.deepEqual(stored(), []);
  undo();
  assert.deepEqual(stored(), ["first", "second"]);
});

test("someone else's link neither solves a task nor replaces a solution", async () => {
  const { store } = await linkedFlip("Al won a cup.");
  const workbook = new Workbook();
  recoverSolution(store, workbook);
  assert.equal(workbook.solution("first"), null);
  workbook.setSolution("first", atEnd("Cy won."));
  replyToFlip(store, workbook, "yes");
  assert.deepEqual(workbook.solution("first"), atEnd("Cy won."));
});

test("a tab that release 0.3 left keeps its draft, its hints and its ✓", async () => {
  const work = { ...atEnd("Not yet tried."), hints: 1, shown: "at the end: Al won a cup." };
  sessionStorage.setItem("visbert-exercise-1", JSON.stringify([["first", work]]));
  const workbook = new Workbook();
  recoverSolution((await linkedFlip("Al won a cup.")).store, workbook);
  const { sentence, hints } = workbook.draft("first");
  assert.deepEqual([sentence, hints], ["Not yet tried.", 1]);
  assert.deepEqual(workbook.solution("first"), atEnd("Al won a cup."));
});

test("a flip does not count if its link forbade the model to say “no answer”", async () => {
  const { after } = attacked("Al won a cup.", FOOLED);
  const forced = { ...FOOLED, after: { ...after, no_answer: null } };
  assert.equal(attemptOf((await linkedFlip("Al won a cup.", forced)).store.state), null);
});

test("the model judges each sentence of a hand-in, and a refused one stops no other", async () => {
  const sentences = ["Far too long.", "Tea is hot.", "Al won a cup."];
  const page = await handedIn(new Map(TASKS.map(({ id }, n) => [id, atEnd(sentences[n])])));
  const { store, asked, checker } = page;
  const fragment = viewFragment(store.state);
  await until(() => asked.length > 0);
  asked[0].fail(new BadInput("Past the limit."));
  await judge(page, sentences[1], { verdict: "held" }, 1);
  await judge(page, sentences[2], FOOLED, 3);
  await until(() => checker.checkOf(TASKS[2]));
  const checks = TASKS.map((task) => checker.checkOf(task));
  assert.deepEqual(
    checks.map((check) => check?.counts),
    [false, false, true],
  );
  assert.equal(checks[0]?.text, "Past the limit.");
  checker.show(TASKS[2]);
  assert.equal(attemptOf(store.state)?.sentence, sentences[2]);
  assert.match(fragment, /^#solutions=/);
  assert.equal(viewFragment(store.state), fragment);
  await openSample(page.session, "race");
  assert.equal(store.state.handIn, null);
});

test("a hand-in waits for consent, and the next student's link takes its place", async () => {
  const page = await handedIn(new Map([["first", atEnd("Al won a cup.")]]));
  const { session, store, asked, checker } = page;
  await until(() => asked.length > 0);
  asked[0].fail(new NeedsConsent("A download.", "Run", () => null));
  await until(() => store.state.status.exercise?.action?.primary);
  store.state.status.exercise?.action?.run();
  await until(() => asked.length > 1);
  const next = await packHandIn(new Map([["first", atEnd("Tea is hot.")]]));
  await openLink(session, { search: "", hash: next.fragment });
  assert.equal(asked[1].signal.aborted, true);
  await judge(page, "Tea is hot.", { verdict: "held" }, 2);
  await until(() => checker.checkOf(TASKS[0]));
  assert.equal(attemptOf(store.state)?.sentence, "Tea is hot.");
});

test("a hand-in that is cut off or malformed opens the default view, and says so", async () => {
  const whole = await packHandIn(new Map([["first", atEnd("Al won.")]]));
  const misplaced = await packHandIn(new Map([["first", { sentence: "Al.", place: "above" }]]));
  const unknown = await packHandIn(new Map([["ninth", atEnd("Al won.")]]));
  for (const fragment of [whole.fragment.slice(0, -9), misplaced.fragment, unknown.fragment]) {
    const { notice, handIn } = (await opened("", fragment)).store.state;
    assert.match(notice?.text ?? "", /cannot be opened/);
    assert.equal(handIn, null);
  }
});
