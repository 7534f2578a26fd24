import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { toCsv } from "../export/csv.ts";
import { savedJson } from "../export/page.ts";
import { openSample } from "../state/browsing.ts";
import { similarity } from "../state/cosines.ts";
import { openSaved } from "../state/files.ts";
import { linkTo } from "../state/links.ts";
import { pinAt, pinnedWords, togglePin } from "../state/pins.ts";
import { createScene } from "../state/scene.ts";
import { analysis, comparison, CONTEXT, opened } from "./fixtures.ts";

test("pins go into a link, come back from it, and stay behind with their text", async () => {
  const { session, store } = await opened("?sample=race&pin=q0,<b>,q0");
  togglePin(store, 6);
  const { search } = new URL(linkTo("https://a.example/", store.state));
  const { scene, pins } = (await opened(search)).store.state;
  assert.ok(scene);
  assert.deepEqual(
    pinnedWords(scene, pins).map(({ text }) => text),
    ["Who", "Mira"],
  );
  await openSample(session, "rain");
  assert.deepEqual(store.state.pins, []);
});

test("a saved file opens at its layer, with its hidden groups and its pins", async () => {
  const { session, store } = await opened("?sample=rain");
  const view = { layer: 1, hidden: ["question"], pins: ["c20"] };
  const json = savedJson({ ...store.state, scene: createScene(analysis()), ...view });
  await openSaved(session, new File([json], "race.json"));
  const { layer, hidden, pins } = store.state;
  assert.deepEqual({ layer, hidden, pins }, view);
});

/** Three words in three layers. The pairs are (1, 0), (2, 0) and (2, 1). */
function chart(changes: number[], pins: string[]) {
  const packed = deflateSync(Int8Array.from(changes)).toString("base64");
  const scene = createScene(analysis({ cosines: { words: [0, 2, 6], packed } }));
  return similarity(scene, pinnedWords(scene, pins));
}
const CHANGES = [1, -90, 3, 0, 170 - 256, 0, 0, -5, 0];

test("the changes between layers add up to the cosines, in either order of the words", async () => {
  assert.deepEqual(await chart(CHANGES, ["q0", "c20"]), [-0.9, 0.8, 0.75]);
  assert.deepEqual(await chart(CHANGES, ["c20", "c0"]), [0.03, 0.03, 0.03]);
});

test("without cosines for a pair, the reader is told why", async () => {
  const old = createScene(analysis());
  await assert.rejects(similarity(old, old.words.slice(0, 2)), /saved without/);
  await assert.rejects(chart(CHANGES, ["q0", "c4"]), /such as “sold”/);
  await assert.rejects(chart(CHANGES.slice(1), ["q0", "c0"]), /damaged/);
});

const EDITED = createScene(
  comparison(analysis(), analysis({ context: `So ${CONTEXT}` }), { twins: [[6, 7]] }),
);

test("in a comparison a pin marks a word and its twin, from either side", () => {
  assert.ok(EDITED.pair);
  assert.deepEqual([pinAt(EDITED.pair.before, 6), pinAt(EDITED, 7)], ["c23", "c23"]);
  assert.deepEqual(
    pinnedWords(EDITED.pair.before, ["c23", "c0"]).map(({ start }) => start),
    [20],
  );
});

test("a comparison's CSV keeps a side's own figures with its own points, and has the pins", () => {
  const result = comparison(analysis(), analysis(), { twins: [[6, 6]] });
  result.steps[1].points[0] = result.steps[1].points[0].map(() => [-1, -2]);
  const [header, ...rows] = toCsv({ scene: createScene(result), pins: ["c20"] })
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  const cells = (names: string) => names.split(" ").map((name) => rows[16][header.indexOf(name)]);
  assert.deepEqual(cells("side word pinned"), ["before", "Mira", "1"]);
  assert.deepEqual(cells("x y variance_kept neighbours_kept"), ["-1", "-2", "", ""]);
  assert.deepEqual(cells("own_x own_y own_variance_kept own_neighbours_kept"), [
    "6",
    "6",
    "0.5",
    "0.25",
  ]);
});
