import assert from "node:assert/strict";
import { test } from "node:test";
import type { Why } from "../generated/format.ts";
import { openSample } from "../state/browsing.ts";
import { viewQuery } from "../state/links.ts";
import { marksOf } from "../state/marks.ts";
import { mute, mutingText, toggleMute } from "../state/muting.ts";
import { activateToken } from "../state/pins.ts";
import { createScene } from "../state/scene.ts";
import { choices, explain, explainable, layersFound, shownWhy, whyText } from "../state/why.ts";
import { analysis, opened, SAMPLES } from "./fixtures.ts";

const WHY: Why = {
  answer: { text: "Ivo", start: 0, end: 3, probability: 0.9 },
  words: [
    { side: "question", start: 0, end: 3, weight: 0.5 },
    { side: "context", start: 0, end: 3, weight: 0 },
    { side: "context", start: 4, end: 8, weight: 1 },
  ],
  effects: [
    { side: "context", start: 4, end: 8, probability: 0.4 },
    { side: "question", start: 0, end: 3, probability: 0.07 },
  ],
  left: 0.08,
  matching: { start: 1, end: 2 },
  kept: 0.6,
};
const MIRA = { text: "Mira", start: 20, end: 24, probability: 0.1 };

test("a stored explanation needs no server, and without either there is no control", async () => {
  const { session, store, asked } = await opened();
  store.set({ catalogue: { ...store.state.catalogue, live: null } });
  assert.equal(explainable(store.state), false);
  const result = analysis({ why: WHY, why_known: { ...WHY, answer: MIRA } });
  session.show({ result, source: { id: "" }, tab: "" });
  assert.deepEqual(
    choices(store.state).map(({ text }) => text),
    ["Ivo", "Mira"],
  );
  await explain(session, MIRA);
  assert.equal(shownWhy(store.state)?.answer.text, "Mira");
  await explain(session);
  assert.equal(shownWhy(store.state)?.answer.text, "Ivo");
  assert.equal(asked.length, 0);
});

test("the click computes it, and the sample keeps its link and its layer", async () => {
  const { session, store, asked } = await opened("?sample=race&layer=1");
  const work = explain(session);
  asked[0].reply({ ...SAMPLES.race, why: WHY });
  await work;
  const { scene, source, layer } = store.state;
  assert.ok(scene);
  const marks = marksOf({ ...store.state, scene });
  assert.deepEqual(
    marks.map(({ tokens }) => scene.tokens[tokens[0]].label),
    ["sold", "Who"],
  );
  assert.equal(viewQuery(store.state).get("why"), "answer");
  assert.deepEqual([shownWhy(store.state), source.fragment, layer], [WHY, undefined, 1]);
});

test("another span's explanation never lands on, or stays for, the next sample", async () => {
  const { session, store, asked } = await opened();
  const reply = { ...SAMPLES.race, why: { ...WHY, answer: MIRA } };
  const first = explain(session, MIRA);
  asked[0].reply(reply);
  await first;
  assert.deepEqual([shownWhy(store.state)?.answer, store.state.scene?.analysis.why], [MIRA, null]);
  const late = explain(session, { start: 4, end: 8 });
  await openSample(session, "rain");
  asked[1].reply(reply);
  await late;
  assert.equal(shownWhy(store.state), null);
});

test("an explanation says its measured effects, and nothing of a span without probability", () => {
  const said = (why: Why) => whyText(createScene(analysis()), why);
  assert.match(said(WHY), /falls as .* “sold” 40%, then “Who” 7%$/);
  assert.match(layersFound(WHY) ?? "", /only in layers 1–2, and the answer keeps 60%/);
  assert.match(layersFound({ ...WHY, matching: null }) ?? "", /never see each other/);
  const faint = { ...WHY, answer: { ...MIRA, probability: 0.01 }, matching: null };
  assert.match(said(faint), /no probability to lose. But it rises/);
  assert.equal(layersFound(faint), null);
  assert.match(said({ ...WHY, effects: [] }), /earlier version.*8%.* “sold”, then “Who”$/);
});

test("a link opens its explanation, and a click on a word leaves that open", async () => {
  const { store, asked } = await opened("?sample=race&why=20-24");
  assert.deepEqual(asked[0].request.span, [20, 24]);
  activateToken(store, 1, { shiftKey: false });
  const { panel, selected, marked } = store.state;
  assert.deepEqual([panel, selected, marked.length], ["why", null, 1]);
});

const MUTED = {
  ...SAMPLES.race,
  answer: MIRA,
  muting: {
    words: [{ side: "context", start: 4, end: 8 }],
    answer: { start: 0, end: 3 },
    before: 0.91,
    after: 0.12,
  },
};

test("muting runs the model, says what happened, goes into the link, and is undone", async () => {
  const { session, store, asked } = await opened("?sample=race&layer=1");
  const { scene: plain } = store.state;
  const work = toggleMute(session, "c4");
  assert.deepEqual(asked[0].request.input.mute, ["c4"]);
  asked[0].reply(MUTED);
  await work;
  const { scene } = store.state;
  assert.equal(scene && mutingText(scene), "“Ivo”: 91% → 12%; it now says “Mira”.");
  assert.match(String(viewQuery(store.state)), /sample=race&layer=1&mute=c4$/);
  await toggleMute(session, "c4");
  assert.deepEqual([store.state.scene === plain, asked.length], [true, 1]);
});

test("a link's muted words are muted again, and never land on another sample", async () => {
  const { session, store, asked } = await opened("?sample=race&mute=c4,q0");
  assert.deepEqual(asked[0].request.input.mute, ["c4", "q0"]);
  const late = mute(session, ["c4"]);
  await openSample(session, "rain");
  asked[1].reply(MUTED);
  await late;
  assert.equal(store.state.scene?.analysis.muting, null);
});
