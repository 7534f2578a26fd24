import assert from "node:assert/strict";
import { test } from "node:test";
import { place, type Point, ranges, toPlot, toScreen, zoomed } from "../plot/geometry.ts";
import { escapeText } from "../plot/traces.ts";
import { createScene } from "../state/scene.ts";
import { WHOLE } from "../state/state.ts";
import { analysis, comparison } from "./fixtures.ts";

const SIZE = { width: 478, height: 260 };

test("a layer is turned along the frame, and every distance gets the same scale", () => {
  // Five tokens in a row from (0, 0) to (4, 8), which upright would get 228 pixels of height.
  const scene = createScene(analysis({ context: "Mira won it." }));
  for (const size of [SIZE, { width: SIZE.height, height: SIZE.width }]) {
    const [first, ...others] = place(scene, 2, [], size);
    const far = others.map(([x, y]) => Math.hypot(x - first[0], y - first[1]));
    assert.ok(far[3] >= 446);
    assert.deepEqual(
      far.map((distance) => Math.round((400 * distance) / far[3])),
      [100, 200, 300, 400],
    );
  }
});

test("the two sides of a comparison share a frame", () => {
  const scene = createScene(comparison(analysis({ context: "Mira won it." }), analysis()));
  assert.ok(scene.pair);
  assert.deepEqual(place(scene.pair.before, 1, [], SIZE), place(scene, 1, [], SIZE).slice(0, 5));
});

test("zooming keeps what is under the pointer there, and never goes below the whole", () => {
  const anchor: Point = [39, 30];
  const view = zoomed(WHOLE, SIZE, 2, anchor);
  assert.deepEqual(toScreen(toPlot(anchor, WHOLE, SIZE), view, SIZE), anchor);
  assert.deepEqual(ranges(view, SIZE), { x: [-219.5, 19.5], y: [-15, 115] });
  assert.equal(zoomed(view, SIZE, 0.1, anchor), WHOLE);
});

test("Plotly gets neither tags nor formulas, but quotes as they are", () => {
  assert.equal(escapeText(`<b>$5$ & "x"`), `&#60;b&#62;&#36;5&#36; &#38; "x"`);
});
