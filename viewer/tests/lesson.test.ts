import assert from "node:assert/strict";
import { test } from "node:test";
import { openSample, openStep } from "../state/browsing.ts";
import type { LessonStep } from "../state/catalogue.ts";
import { departure, isReached, showGoal, stepsOf } from "../state/lessons.ts";
import { viewQuery } from "../state/links.ts";
import { mute } from "../state/muting.ts";
import type { State } from "../state/state.ts";
import { analysis, CATALOGUE, opened } from "./fixtures.ts";

const STEPS: LessonStep[] = [
  { id: "first", course: "phases", title: "", sample: "race", layer: 0, text: [] },
  { id: "second", course: "phases", title: "", sample: "race", layer: 1, text: [] },
  { id: "third", course: "phases", title: "", sample: "rain", layer: 1, text: [] },
];
const GOAL = { token: 6, layer: 2 };
const HOW: LessonStep = {
  id: "how-attention",
  course: "how",
  title: "",
  sample: "race",
  layer: 1,
  text: [],
  opens: { token: 2, view: "attention" },
  task: { text: "", goal: GOAL, result: "" },
};
CATALOGUE.lesson.push(...STEPS, HOW);

test("a step's name alone opens its sample at its layer", async () => {
  const { state } = (await opened("?lesson=third")).store;
  assert.equal(String(viewQuery(state)), "tab=squad&sample=rain&layer=1&lesson=third");
});

test("a step is never told beside another sample", async () => {
  assert.equal((await opened("?lesson=third&sample=tea")).store.state.lesson, null);
  const { session, store } = await opened("?lesson=first");
  await openSample(session, "tea");
  assert.equal(store.state.lesson, null);
});

test("an unknown step opens the default view, and says so", async () => {
  const { lesson, notice } = (await opened("?lesson=ninth")).store.state;
  assert.equal(lesson, null);
  assert.match(notice?.text ?? "", /its step is not in the lesson/);
});

test("the next step shows again what the reader hid", async () => {
  const { session, store } = await opened("?lesson=first&hide=question,evidence");
  await openStep(session, STEPS[1]);
  const { lesson, layer, hidden } = store.state;
  assert.deepEqual([lesson, layer, hidden], ["second", 1, ["special"]]);
});

test("each lesson has its own steps", () => {
  assert.deepEqual([stepsOf(CATALOGUE, "phases"), stepsOf(CATALOGUE, "how")], [STEPS, [HOW]]);
});

test("a step opens its token and view, from a link or another step, and the next closes them", async () => {
  const focus = ({ selected, tokenView }: State) => [selected, tokenView];
  assert.deepEqual(focus((await opened("?lesson=how-attention")).store.state), [2, "attention"]);
  const { session, store } = await opened("?lesson=first");
  await openStep(session, HOW);
  assert.deepEqual(focus(store.state), [2, "attention"]);
  await openStep(session, STEPS[0]);
  assert.deepEqual(focus(store.state), [null, "move"]);
});

test("a task is done when all of its goal is open, which “Show me” does", async () => {
  const { store } = await opened("?lesson=how-attention");
  store.set({ selected: GOAL.token });
  assert.equal(isReached(HOW, store.state), false);
  store.set({ selected: null, layer: GOAL.layer });
  assert.equal(isReached(HOW, store.state), false);
  showGoal(store, HOW);
  assert.deepEqual([isReached(HOW, store.state), store.state.tokenView], [true, "attention"]);
});

test("a task is not done in another layer or view than its result describes", async () => {
  const click = { ...HOW, task: { text: "", goal: { token: 6 }, result: "" } };
  const { state } = (await opened("?lesson=how-attention&token=6&view=neighbours")).store;
  assert.equal(isReached(click, state), false);
  const neighbours: LessonStep = { ...click, opens: { view: "neighbours" } };
  assert.equal(isReached(neighbours, state), true);
  assert.equal(isReached(neighbours, { ...state, layer: 2 }), false);
});

const MUTING = {
  words: [{ side: "context" as const, start: 4, end: 8 }],
  answer: { start: 0, end: 3 },
  ...{ before: 0.9, after: 0.4, no_answer: 0.01, abstained: false },
};

test("a mute is told to its step, and reaches no other, even while it still runs", async () => {
  const { session, store, asked } = await opened("?lesson=first");
  const finished = mute(session, ["c4"]);
  asked[0].reply(analysis({ muting: MUTING }));
  await finished;
  assert.equal(departure(STEPS[0], store.state, false)?.kind, "muted");
  await openStep(session, STEPS[1]);
  assert.equal(store.state.scene?.analysis.muting, null);

  void mute(session, ["c4"]);
  await openStep(session, STEPS[0]);
  assert.deepEqual([asked[1].signal.aborted, store.state.status.mute], [true, undefined]);
});

const CHANGES: Partial<State>[] = [
  { layer: 2 },
  { hidden: ["special", "evidence"] },
  { hidden: ["answer"] },
  { clusters: true },
  { view: { x: 1, y: 0, zoom: 3 } },
  { selected: 4 },
  { panel: "why" },
  { panel: "scores" },
];
for (const change of CHANGES) {
  test(`a step notices ${JSON.stringify(change)}, and opening it undoes that`, async () => {
    const { session, store } = await opened("?lesson=second");
    store.set(change);
    assert.notEqual(departure(STEPS[1], store.state, false), null);
    await openStep(session, STEPS[1]);
    assert.equal(departure(STEPS[1], store.state, false), null);
  });
}
