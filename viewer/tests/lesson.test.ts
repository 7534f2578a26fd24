import assert from "node:assert/strict";
import { test } from "node:test";
import { openSample, openStep } from "../state/browsing.ts";
import type { LessonStep } from "../state/catalogue.ts";
import { viewQuery } from "../state/links.ts";
import { CATALOGUE, opened } from "./fixtures.ts";

const STEPS: LessonStep[] = [
  { id: "first", course: "phases", title: "", sample: "race", layer: 0, text: [] },
  { id: "second", course: "phases", title: "", sample: "race", layer: 1, text: [] },
  { id: "third", course: "phases", title: "", sample: "rain", layer: 1, text: [] },
];
CATALOGUE.lesson.push(...STEPS);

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
