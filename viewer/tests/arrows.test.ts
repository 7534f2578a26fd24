import assert from "node:assert/strict";
import { test } from "node:test";
import { focusCaption } from "../export/focus-captions.ts";
import type { Analysis } from "../generated/format.ts";
import { closeUpOf } from "../plot/arrows.ts";
import { touch } from "../plot/collisions.ts";
import { distance, isInSight, place, type Point } from "../plot/geometry.ts";
import type { PlotState } from "../plot/picture.ts";
import { boundaryProbabilities, scoreDirections } from "../state/boundaries.ts";
import { createScene } from "../state/scene.ts";
import { analysis } from "./fixtures.ts";
import { pictureOf } from "./starters.ts";
import { IVO, MIRA, RACE, TOKENS, WHO, workings } from "./workings-fixtures.ts";

const SIZE = { width: 790, height: 480 };
const SCENE = createScene(analysis());

function opened(look: Partial<PlotState>) {
  const loaded = [{ tokens: SCENE.analysis.tokens, document: workings() }];
  return pictureOf(SCENE, SIZE, { workings: loaded, ...look });
}

function assertNear(a: Point, b: Point) {
  assert.ok(distance(a, b) < 1e-6, `${a.join()} is not ${b.join()}`);
}

test("a move runs head to tail, from where the token was seen to its point, inside the frame", () => {
  for (const selected of TOKENS) {
    const { annotations, move, spots } = opened({ layer: 2, selected });
    const { arrows } = annotations;
    assert.equal(arrows.map(({ name }) => name).join(), "axes,attention,feed_forward,rescaling");
    assertNear(move[0].from, place(SCENE, 1, ["special"], SIZE)[selected]);
    arrows.slice(1).forEach(({ from }, n) => assertNear(from, arrows[n].to));
    assertNear(arrows[3].to, spots[selected]);
    assert.ok(arrows.every(({ from }) => isInSight(from, SIZE)));
  }
});

test("the block's parts keep their proportions in the picture", () => {
  const [, attention, , rescaling] = opened({ layer: 1, selected: RACE }).move;
  assert.equal((attention.length / rescaling.length).toFixed(6), "2.000000");
});

test("at layer 0 the arrows are the embeddings", () => {
  const { annotations, spots } = opened({ layer: 0, selected: MIRA });
  assert.equal(annotations.arrows.map(({ name }) => name).join(), "word,position");
  assertNear(annotations.arrows[1].to, spots[MIRA]);
});

test("the sentence names the longest arrow and the other words behind it, in their order", () => {
  const sentence = focusCaption(opened({ layer: 2, selected: RACE }));
  assert.match(sentence, /largest.* attention.*“Mira”.*“Who”\.$/);
  assert.doesNotMatch(sentence, /because|cause/);
});

test("attention draws a line to each other source, the widest to the strongest", () => {
  const { threads, labels } = opened({ layer: 1, selected: RACE, tokenView: "attention" });
  const expected = [
    { token: MIRA, strength: 1 },
    { token: WHO, strength: 0.6 },
  ];
  assert.deepEqual(threads, expected);
  const labelled = labels.map(({ token }) => token.index);
  assert.ok([RACE, MIRA, WHO].every((token) => labelled.includes(token)));
});

test("a small move gets a close-up of the same shape, which does not cover it", () => {
  const arrow = (from: Point, to: Point) => ({
    name: "",
    label: "",
    style: "fact" as const,
    from,
    to,
  });
  const closeUp = closeUpOf(
    [arrow([700, 400], [706, 408]), arrow([706, 408], [706, 403])],
    SIZE,
    [],
  );
  assert.ok(closeUp && !touch(closeUp.box, closeUp.source));
  const lengths = closeUp.arrows.map(({ from, to }) => distance(from, to) / closeUp.magnification);
  assert.deepEqual(lengths.map(Math.round), [10, 5]);
  assert.equal(closeUpOf([arrow([100, 100], [400, 300])], SIZE, []), null);
});

/** The last layer's tokens stand on a parabola, and `score` gives each one's start score. */
function scored(score: (point: Point, token: number) => number, fields: Partial<Analysis> = {}) {
  const made = analysis(fields);
  const points = TOKENS.map((token): Point => [token - 4.5, (token - 4.5) ** 2 - 8.25]);
  made.layers[2].points = points;
  made.scores = { start: points.map(score), end: points.map(([, y]) => y) };
  return createScene(made);
}

const arrowsOf = (scene: ReturnType<typeof scored>, layer = 2) =>
  pictureOf(scene, SIZE, { layer }).annotations.arrows;

test("the start arrow points along the vector whose dot products are the scores", () => {
  const scene = scored(([x, y]) => 3 * x - 2 * y + 7);
  const [start, end] = scoreDirections(scene);
  assertNear(start.slope, [3, -2]);
  assertNear(end.slope, [0, 1]);

  const { annotations, spots } = pictureOf(scene, SIZE, { layer: 2 });
  const { from, to } = annotations.arrows[0];
  const along = ([x, y]: Point) => x * (to[0] - from[0]) + y * (to[1] - from[1]);
  const scores = scene.analysis.scores?.start ?? [];
  assert.deepEqual(
    [...TOKENS].sort((a, b) => along(spots[a]) - along(spots[b])),
    [...TOKENS].sort((a, b) => scores[a] - scores[b]),
  );
});

test("an arrow is left out if the axes explain little, before the last layer, and in t-SNE", () => {
  const alternating = scored((_, token) => token % 2);
  assert.equal(
    arrowsOf(alternating)
      .map(({ name }) => name)
      .join(),
    "end",
  );
  const linear = ([x]: Point) => x;
  assert.equal(arrowsOf(scored(linear)).length, 2);
  assert.equal(arrowsOf(scored(linear), 1).length, 0);
  assert.equal(arrowsOf(scored(linear, { projection: "tsne" })).length, 0);
});

test("the arrows of an abstention say that no answer beats the span they point at", () => {
  const says = (fields: Partial<Analysis>) => {
    const { annotations } = pictureOf(
      scored(([x]) => -x, fields),
      SIZE,
      { layer: 2 },
    );
    return annotations.captions.some(({ text }) => text.includes("no answer"));
  };
  assert.equal(says({ no_answer: 0.9, abstained: true }), true);
  assert.equal(says({ no_answer: 0.1 }), false);
});

test("without workings the last layer's probabilities are a softmax over the passage", () => {
  // The question's high score does not count: Ivo has 3 of the passage's 3 + 7.
  const scores = (token: number) => ({ [WHO]: 50, [IVO]: Math.log(3) })[token] ?? 0;
  const scene = scored((_, token) => scores(token));
  const at = (layer: number) => boundaryProbabilities(pictureOf(scene, SIZE, { layer }));
  assert.equal(at(2)?.start[IVO].toFixed(6), "0.300000");
  assert.equal(at(1), null);
});
