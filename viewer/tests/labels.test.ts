import assert from "node:assert/strict";
import { test } from "node:test";
import { spanned } from "../plot/geometry.ts";
import type { Label } from "../plot/labels.ts";
import type { Picture } from "../plot/picture.ts";
import { rotations } from "../plot/rotation.ts";
import { pinOf } from "../state/pins.ts";
import { createScene } from "../state/scene.ts";
import { analysis } from "./fixtures.ts";
import { pictureOf, STARTERS } from "./starters.ts";

const FRAMES = [
  { width: 790, height: 480 },
  { width: 330, height: 260 },
];

/** Every starter at four layers, on a desk and on a phone, with two words from its middle pinned. */
const PICTURES = STARTERS.flatMap(({ name, scene }) => {
  const middle = scene.words.length >> 1;
  const pins = scene.words.slice(middle, middle + 2).flatMap((word) => pinOf(word) ?? []);
  return FRAMES.flatMap((size) =>
    [0, 0.5, 5 / 6, 1].map((depth) => {
      const layer = Math.round(depth * scene.depth);
      const where = `${name}, layer ${layer}, ${size.width} px`;
      return { where, picture: pictureOf(scene, size, { layer, pins }) };
    }),
  );
});

/** `faults` names what is wrong with a picture. */
function rule(name: string, faults: (picture: Picture) => string[]): void {
  test(name, () => {
    assert.ok(PICTURES.length > 400);
    const all = PICTURES.flatMap(({ where, picture }) =>
      faults(picture).map((f) => `${where}: ${f}`),
    );
    assert.deepEqual(all, []);
  });
}

const texts = (labels: Label[]) => labels.map(({ text }) => text);
const wordsOf = ({ markers }: Label) => markers.map(({ token }) => token.word);

rule("no label touches another, or leaves the frame", ({ labels, size }) =>
  texts(
    labels.filter(
      (a, n) =>
        Math.abs(a.x - size.width / 2) + a.rx > size.width / 2 + 1e-6 ||
        Math.abs(a.y - size.height / 2) + a.ry > size.height / 2 + 1e-6 ||
        labels
          .slice(0, n)
          .some((b) => Math.abs(a.x - b.x) < a.rx + b.rx && Math.abs(a.y - b.y) < a.ry + b.ry),
    ),
  ),
);

rule("every word of an answer, and every marked word, has one label", (picture) => {
  const { scene, marks, labels } = picture;
  const marked = marks.flatMap(({ tokens }) => tokens);
  const labelled = labels.flatMap(wordsOf);
  return scene.tokens
    .filter(
      ({ role, word, index }) =>
        ((role === "answer" || word.known) && /\p{L}|\d/u.test(word.text)) ||
        marked.includes(index),
    )
    .filter(({ word }) => labelled.filter((other) => other === word).length !== 1)
    .map(({ label }) => label);
});

rule("any other word is labelled whole, and once", ({ labels }) =>
  texts(
    labels.filter((label, n) => {
      const { text } = label.token.word;
      const earlier = labels.slice(0, n).flatMap(wordsOf);
      const repeats = earlier.some((word) => word.text.toLowerCase() === text.toLowerCase());
      return !label.needed && (repeats || label.text !== text);
    }),
  ),
);

rule("a label without a line is nearest to a marker of its own word", ({ labels, markers }) =>
  texts(
    labels.filter((label) => {
      const gaps = markers.map(({ x, y, radius }) => {
        const across = Math.max(0, Math.abs(x - label.x) - label.rx);
        return Math.hypot(across, Math.max(0, Math.abs(y - label.y) - label.ry)) - radius;
      });
      const nearest = markers[gaps.indexOf(Math.min(...gaps))];
      return !label.leaders.length && !label.markers.some(({ form }) => form === nearest.form);
    }),
  ),
);

rule("no other word's label stands at an answer's star", ({ labels, markers }) =>
  texts(
    labels.filter((label) =>
      markers.some(
        ({ x, y, token, form }) =>
          token.role === "answer" &&
          label.markers.every((own) => own.form !== form && own.token.role !== "answer") &&
          Math.hypot(
            Math.max(0, Math.abs(x - label.x) - label.rx),
            Math.max(0, Math.abs(y - label.y) - label.ry),
          ) < 16,
      ),
    ),
  ),
);

test("hiding the true answer's group takes its rings along", () => {
  const scene = createScene(analysis({ verdict: "wrong", known_span: { start: 20, end: 24 } }));
  const drawn = (hidden: string[]) =>
    pictureOf(scene, FRAMES[0], { hidden }).groups.map(({ id }) => id);
  assert.deepEqual(drawn([]), ["context", "question", "known"]);
  assert.deepEqual(drawn(["context"]), ["question"]);
});

test("the points span over 60% of a frame's area, and no layer turns by more than 10 degrees", () => {
  const shares = PICTURES.map(({ picture: { shown, spots, size } }) => {
    const [across, down] = spanned(
      shown.map(({ index }) => spots[index]),
      size,
    );
    return across * down;
  });
  assert.ok(shares.reduce((sum, share) => sum + share) / shares.length > 0.6);
  for (const { scene } of STARTERS) {
    const degrees = rotations(scene, 1.5).map((angle) => Math.round((angle * 180) / Math.PI));
    assert.ok(degrees.every((angle, n) => !n || Math.abs(angle - degrees[n - 1]) <= 10));
  }
});
