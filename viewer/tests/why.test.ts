import assert from "node:assert/strict";
import { test } from "node:test";
import type { Analysis, Why } from "../generated/format.ts";
import { openSample } from "../state/browsing.ts";
import { BadInput } from "../state/jobs.ts";
import { viewQuery } from "../state/links.ts";
import { marksOf } from "../state/marks.ts";
import { mute, mutingText, toggleMute } from "../state/muting.ts";
import { whichSpan, whichWord } from "../state/occurrences.ts";
import { activateToken } from "../state/pins.ts";
import { createScene } from "../state/scene.ts";
import {
  choices,
  explain,
  explainable,
  layersFound,
  shownWhy,
  stepsOf,
  whyText,
} from "../state/why.ts";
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
  no_answer: null,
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
  assert.match(layersFound(WHY) ?? "", /in layers 1–2 alone.* keeps 60%/);
  assert.match(layersFound({ ...WHY, matching: null }) ?? "", /in every layer.* keeps 60%/);
  const faint = { ...WHY, answer: { ...MIRA, probability: 0.01 }, matching: null };
  assert.match(said(faint), /no probability to lose. But it rises/);
  assert.equal(layersFound(faint), null);
});

test("words that change no printed figure are not listed", () => {
  const scene = createScene(analysis());
  const effects = (probability: number) => WHY.effects.map((word) => ({ ...word, probability }));
  const faint = { ...WHY, answer: { ...MIRA, probability: 0.0001 }, effects: effects(0.004) };
  assert.deepEqual(stepsOf(scene, faint), []);
  assert.match(whyText(scene, faint), /No words bring it back/);
  assert.doesNotMatch(whyText(scene, faint), /rises/);
  assert.deepEqual(stepsOf(scene, { ...WHY, effects: effects(0.899) }), []);
});

test("a word that occurs twice says which one it is", () => {
  const scene = createScene(analysis({ question: "Who won it?" }));
  const which = scene.words.map((word) => whichWord(scene, word));
  assert.deepEqual(which.filter(Boolean), [
    "in the question",
    "1st in the context",
    "in the context",
    "2nd in the context",
  ]);
  const twice = createScene(analysis({ context: "🎉 New York is not new york or New Yorker" }));
  assert.equal(whichSpan(twice, { start: 18, end: 26 }), "2nd in the context");
  assert.equal(whichSpan(twice, { start: 30, end: 40 }), null);
});

test("an abstention is explained as such, and its best span only on request", async () => {
  const { session, store, asked } = await opened();
  const result = analysis({ no_answer: 0.8 });
  session.show({ result, source: { id: "" }, tab: "" });
  const work = explain(session);
  asked[0].reply({ ...result, why: { ...WHY, no_answer: 0.8 } });
  await work;
  assert.match(whyText(createScene(result), shownWhy(store.state) ?? WHY), /^Why no answer .*80%/);
  const [none, best] = choices(store.state);
  assert.deepEqual([none.span, best.text], [null, "Ivo"]);
  void explain(session, best.span);
  assert.deepEqual([asked[0].request.span, asked[1].request.span], [undefined, [0, 3]]);
});

test("a link opens its explanation, and a click on a word leaves that open", async () => {
  const { store, asked } = await opened("?sample=race&why=20-24");
  assert.deepEqual(asked[0].request.span, [20, 24]);
  activateToken(store, 1, { shiftKey: false });
  const { panel, selected, marked } = store.state;
  assert.deepEqual([panel, selected, marked.length], ["why", null, 1]);
});

const MUTED: Analysis = {
  ...SAMPLES.race,
  answer: MIRA,
  muting: {
    words: [{ side: "context", start: 4, end: 8 }],
    answer: { start: 0, end: 3 },
    before: 0.91,
    after: 0.12,
    no_answer: 0.01,
    abstained: false,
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
  assert.equal(scene && mutingText(scene), "“Ivo”: 91% → 12%; the model now says “Mira”.");
  assert.match(String(viewQuery(store.state)), /sample=race&layer=1&mute=c4$/);
  await toggleMute(session, "c4");
  assert.deepEqual([store.state.scene === plain, asked.length], [true, 1]);
});

test("a mute made from another span's explanation reports that span", () => {
  // Of the context's eight tokens, "sold" has half of the start's softmax and half of the end's.
  const logits = MUTED.tokens.map(({ text }) => (text === "sold" ? Math.log(7) : 0));
  logits[0] = 50; // the question's tokens have no part in it
  const scene = createScene({ ...MUTED, scores: { start: logits, end: logits } });
  const why = { ...WHY, answer: { text: "sold", start: 4, end: 8, probability: 0.02 } };
  assert.match(mutingText(scene, why) ?? "", /^“sold”: 2% → 25%;.*“Mira”/);
});

test("a second mute, pressed while the first runs, keeps both", async () => {
  const { session, asked } = await opened();
  void toggleMute(session, "c4");
  void toggleMute(session, "q0");
  void toggleMute(session, "c4");
  const sent = asked.map(({ request }) => request.input.mute?.join());
  assert.deepEqual(sent, ["c4", "c4,q0", "q0"]);
});

test("a mute and an explanation that run at once both arrive", async () => {
  for (const order of [
    [0, 1],
    [1, 0],
  ]) {
    const { session, store, asked } = await opened();
    const work = [mute(session, ["c4"]), explain(session)];
    const replies = [MUTED, { ...SAMPLES.race, why: WHY }];
    for (const n of order) {
      asked[n].reply(replies[n]);
      await work[n];
    }
    const { analysis: shown, unmuted } = store.state.scene ?? assert.fail("no scene");
    assert.deepEqual([shown.muting, shown.why, unmuted?.analysis.why], [MUTED.muting, WHY, WHY]);
  }
});

test("a refusal says why, and its word is not sent again with the next", async () => {
  const { session, store, asked } = await opened();
  const work = [toggleMute(session, "c4"), explain(session)];
  for (const request of asked) request.fail(new BadInput("This model leaks."));
  await Promise.all(work);
  const { mute: muting, why } = store.state.status;
  assert.deepEqual([muting?.text, why?.text], ["This model leaks.", "This model leaks."]);
  void toggleMute(session, "q0");
  assert.deepEqual(asked[2].request.input.mute, ["q0"]);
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
