// The page's own wording, against what it draws, on every committed sample.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answerSpan, leaderAt } from "../state/answer.ts";
import { leadText, sentencesText } from "../state/captions.ts";
import { bandsOf, phaseLabel } from "../state/phases.ts";
import { isFaint, sameSpan, stepsOf } from "../state/why.ts";
import { STARTERS } from "./starters.ts";

const QUESTIONS = STARTERS.filter(({ scene }) => scene.result.task === "qa");
const numberIn = (text: string | null, pattern: RegExp) => Number(pattern.exec(text ?? "")?.[1]);

test("Candidates names the first screen's answer, and its bars bear the lead out", () => {
  for (const { name, scene } of QUESTIONS) {
    const { layers, diagnosis, settled } = scene.analysis;
    if (settled === null) continue;
    const since = numberIn(leadText(scene.analysis), /first from layer (\d+)/);
    const said = answerSpan(scene.analysis);
    const leads = layers.map((_, layer) => sameSpan(leaderAt(scene.analysis, layer)?.span, said));
    assert.equal(since, leads.lastIndexOf(false) + 1, name);
    for (const { kind, layer } of diagnosis) {
      if (kind === "settled") assert.ok(since <= layer, name);
    }
  }
});

test("the Sentences caption gives the rank that the chart shows", () => {
  for (const { name, scene } of QUESTIONS) {
    const { sentences, layers } = scene.analysis;
    const answer = answerSpan(scene.analysis);
    if (!answer) continue;
    const own = sentences.findIndex(({ end }) => end > answer.start);
    layers.forEach(({ closeness }, layer) => {
      const drawn = [...closeness].sort((a, b) => b - a).indexOf(closeness[own]) + 1;
      assert.equal(numberIn(sentencesText(scene.analysis, layer), /ranks (\d+)/), drawn, name);
    });
  }
});

test("each layer has one phase, the same in its label, its band and its data", () => {
  for (const { name, scene } of QUESTIONS) {
    const banded = bandsOf(scene).flatMap(({ phase, start, end }) =>
      Array<number>(end - start + 1).fill(phase),
    );
    const stored = scene.analysis.layers.map(({ phase }) => phase);
    const named = scene.numbers.map((stop) => numberIn(phaseLabel(scene, stop), /^Phase (\d)/));
    assert.deepEqual([banded, named], [stored, stored], name);
    assert.deepEqual([...new Set(stored)], [1, 2, 3, 4], name);
  }
});

test("an explanation's figures fall from word to word, or rise if there is nothing to lose", () => {
  assert.ok(QUESTIONS.some(({ scene }) => scene.analysis.why_known));
  for (const { name, scene } of QUESTIONS)
    for (const why of [scene.analysis.why, scene.analysis.why_known]) {
      if (!why) continue;
      const shown = stepsOf(scene, why).map(({ probability }) => probability);
      const figures = [why.no_answer ?? why.answer.probability, ...shown];
      const sign = isFaint(why) ? -1 : 1;
      assert.deepEqual(
        figures,
        [...figures].sort((a, b) => sign * (b - a)),
        name,
      );
    }
});
