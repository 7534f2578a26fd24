import assert from "node:assert/strict";
import { test } from "node:test";
import { phaseOf, withWeak } from "../engine/phases.ts";
import type { Phases, Signals } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";
import {
  bandsOf,
  hasUnmeasuredBand,
  paperRun,
  phaseHeading,
  phaseLabel,
  phasesBasis,
} from "../state/phases.ts";
import { createScene } from "../state/scene.ts";
import { analysis } from "./fixtures.ts";

function sceneWith(phases: (1 | 2 | 3 | 4)[]) {
  const layers = phases.map((phase) => ({ ...analysis().layers[0], phase }));
  return createScene(analysis({ layers }));
}

const one = (layer: number) => ({ start: layer, end: layer });
const USUAL = { low: [1, 1, 1, 1], high: [2, 2, 2, 2], shuffled: [0, 0, 0, 0] };
const TABLE: Phases = {
  runs: [one(0), one(1), one(2), one(3)],
  fitted: true,
  per_text: false,
  weak: [],
  unseen: [],
  measured: [true, false, true, true],
  usual: [USUAL, USUAL, USUAL, USUAL],
};

test("the bands and the labels are the layers' own phases, in whatever order they come", () => {
  const scene = sceneWith([1, 1, 3, 2, 3]);
  assert.deepEqual(
    bandsOf(scene).map(({ phase, start, end }) => `${phase}:${start}-${end}`),
    ["1:0-1", "3:2-2", "2:3-3", "3:4-4"],
  );
  assert.equal(phaseLabel(scene, 3), "Phase 2: Entities");
});

test("a task without phases has no bands and no label", () => {
  const scene = createScene(analysis());
  assert.deepEqual([bandsOf(scene), phaseLabel(scene, 1)], [[], null]);
});

test("the page says where the table comes from", () => {
  const basis = (phases: Phases | null) => phasesBasis({ ...analysis(), phases });
  assert.match(basis(TABLE), /start of phase 2 is the paper’s/);
  assert.match(basis({ ...TABLE, measured: [true, true, true, true] }), /measured on this model/);
  assert.match(basis({ ...TABLE, fitted: false }), /not been studied/);
  assert.equal(basis({ ...TABLE, per_text: true }), SETTINGS.basis.text);
});

test("a phase that failed its test is named as not seen, and is never weak", () => {
  const phases: Phases = { ...TABLE, unseen: [3] };
  const scene = createScene({ ...sceneWith([1, 2, 3, 4]).analysis, phases });
  assert.deepEqual(
    [phaseLabel(scene, 2), phaseLabel(scene, 3)],
    ["Phase 3: not seen", "Phase 4: Answer"],
  );
  assert.match(phaseHeading(scene.analysis, 3), /^Phase 3: not seen/);
  assert.deepEqual(withWeak(phases, Array<Signals>(4).fill([0, 0, 0, 0])).weak, [1, 4]);
});

test("the bands need a caveat only if one is drawn that was not measured", () => {
  const needsOne = (phases: Phases) => hasUnmeasuredBand({ ...analysis(), phases });
  assert.equal(needsOne({ ...TABLE, measured: [true, true, true, true] }), false);
  assert.equal(needsOne({ ...TABLE, unseen: [2] }), false);
  assert.equal(needsOne(TABLE), true);
  assert.equal(needsOne({ ...TABLE, fitted: false, measured: [] }), true);
});

test("the paper's table has the paper's boundaries", () => {
  const table = (depth: number) =>
    [1, 2, 3, 4].map((phase) => Object.values(paperRun(depth, phase)).join("-")).join();
  assert.deepEqual([table(12), table(24)], ["0-2,3-5,6-8,9-12", "0-5,6-9,10-17,18-24"]);
});

test("the browser's engine reads the table, and calls only a measured phase weak", () => {
  const layers = [0, 1, 2, 3];
  assert.deepEqual(
    layers.map((layer) => phaseOf(TABLE, layer)),
    [1, 2, 3, 4],
  );
  const { weak } = withWeak(
    TABLE,
    layers.map((layer) => [1, 0, layer === 2 ? 0.9 : 5, layer]),
  );
  assert.deepEqual(weak, [3]);
});
