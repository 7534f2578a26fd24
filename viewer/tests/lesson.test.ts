import assert from "node:assert/strict";
import { test } from "node:test";
import { openSample, openStep } from "../state/browsing.ts";
import type { LessonStep } from "../state/catalogue.ts";
import { isReached, showGoal, stepsOf } from "../state/lessons.ts";
import { viewQuery } from "../state/links.ts";
import type { State } from "../state/state.ts";
import { CATALOGUE, opened } from "./fixtures.ts";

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
  assert.equal(isReached(GOAL, store.state), false);
  store.set({ selected: null, layer: GOAL.layer });
  assert.equal(isReached(GOAL, store.state), false);
  showGoal(store, HOW);
  assert.deepEqual([isReached(GOAL, store.state), store.state.tokenView], [true, "attention"]);
});
