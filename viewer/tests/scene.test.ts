import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "../export/csv.ts";
import { createScene, sentenceRanks } from "../state/scene.ts";
import { analysis, comparison, CONTEXT, SAMPLES } from "./fixtures.ts";

test("words are cut by code point", () => {
  const { words } = createScene(analysis({ context: "🎉🎉 Zoë won" }));
  assert.deepEqual(
    words.map(({ text }) => text),
    ["Who", "won?", "🎉🎉", "Zoë", "won"],
  );
});

test("a token without a span is labelled by its own text", () => {
  const data = analysis();
  data.tokens[9] = { ...data.tokens[9], text: "⏎", start: 38, word: { start: 38, end: 38 } };
  assert.equal(createScene(data).tokens[9].label, "⏎");
});

test("a true answer has a group only if the model missed it", () => {
  const known = (verdict: "right" | "wrong") =>
    createScene({ ...SAMPLES.race, verdict }).groups.find(({ id }) => id === "known")?.members;
  assert.deepEqual([known("wrong"), known("right")], [[6], undefined]);
});

test("added words are a group of the second side, and twins lead both ways", () => {
  const after = analysis({ context: `${CONTEXT} Bo lost.` });
  const scene = createScene(
    comparison(analysis(), after, {
      added: [{ side: "context", start: 39, end: 47 }],
      twins: [[2, 3]],
    }),
  );
  assert.deepEqual(scene.groups.find(({ id }) => id === "added")?.members, [10, 11]);
  assert.deepEqual([scene.pair?.later.get(2), scene.pair?.earlier.get(3)], [3, 2]);
});

test("sentences that are equally close share a rank", () => {
  assert.deepEqual(sentenceRanks({ closeness: [0.1, 0.9, 0.1, 0.5] }), [3, 1, 3, 2]);
});

test("the CSV has a row for each token in each layer, and no formula", () => {
  const lines = toCsv({
    scene: createScene(analysis({ question: "Who?", context: '=SUM(1) "a,b"' })),
    pins: [],
  }).split("\r\n");
  assert.equal(lines.length, 1 + 3 * 3 + 1);
  assert.equal(
    lines[5],
    `1,,1,"'=SUM(1)","'=SUM(1)",context,context,0,7,1,1,0,"0 1",,,,0.5,0.25,0,0,0`,
  );
  assert.match(lines[6], /^1,,2,"""a,b""",/);
});
