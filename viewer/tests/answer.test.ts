// A property: whatever the model makes of a text, no two places on the page disagree about it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "../export/csv.ts";
import type { Analysis, Answer, Result } from "../generated/format.ts";
import { range, sum } from "../kit/lists.ts";
import { percent } from "../kit/wording.ts";
import { candidateLists } from "../state/candidates.ts";
import { headlineOf, headlineText, leadText, sentencesText } from "../state/captions.ts";
import { checkResult } from "../state/checks.ts";
import { outcomeOf, type Row } from "../state/columns.ts";
import { mutingText } from "../state/muting.ts";
import { verdictText } from "../state/names.ts";
import { createScene, type Scene } from "../state/scene.ts";
import { createViewerStore } from "../state/state.ts";
import { choices, whyTitle } from "../state/why.ts";
import { analysis, CATALOGUE, comparison } from "./fixtures.ts";

const CASES = 300;
const NAMES = ["Ivo", "Mira", "Zed", "Kim"];
const CONTEXT = "Ivo ran. Mira won. Zed sat. Kim left.";
const SENTENCES = [...CONTEXT.matchAll(/\w[^.]*\./g)].map(({ index, 0: text }) => ({
  start: index,
  end: index + text.length,
}));

/** What a made-up model did. The expectations are read from this, and not from the viewer. */
interface Case {
  best: Answer;
  /** Its answer's text, or null for "no answer". */
  says: string | null;
  probability: number;
  verdict: Analysis["verdict"];
  analysis: Analysis;
}

/** Numbers from 0 to 1, by Park and Miller's generator. */
function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function spanOf(name: string, probability: number): Answer {
  const start = CONTEXT.indexOf(name);
  return { text: name, start, end: start + name.length, probability };
}

function randomCase(random: () => number): Case {
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  const [first, second] = NAMES.map((name) => ({ name, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ name }) => name);
  const best = spanOf(first, 0.5 + random() / 2);
  const candidates = [best, spanOf(second, 1 - best.probability)];
  const noAnswer = pick([null, 0, 0.5, 0.501, 1, random(), random()]);
  const abstains = noAnswer !== null && noAnswer > 0.5;
  const says = abstains ? null : first;
  // Null is "the text has no answer", and undefined is that nothing is known.
  const truth = pick([undefined, null, first, second]);
  const verdict = truth === undefined ? null : truth === says ? "right" : "wrong";

  const plain = analysis({ context: CONTEXT });
  const isAnswer = (start: number, role: string) => role === "context" && start === best.start;
  const made = analysis({
    context: CONTEXT,
    answer: best,
    no_answer: noAnswer,
    verdict,
    known_answer: truth ?? null,
    known_span: truth ? spanOf(truth, 0) : null,
    unanswerable: truth === null,
    sentences: SENTENCES,
    settled: 0,
    groups: [...plain.groups, { id: "answer", label: "Predicted answer", style: "answer" }],
    tokens: plain.tokens.map((token) =>
      !abstains && isAnswer(token.start, token.role)
        ? { ...token, role: "answer", group: "answer" }
        : token,
    ),
    layers: plain.layers.map((layer) => ({
      ...layer,
      candidates,
      no_answer: noAnswer,
      closeness: [4, 3, 2, 1],
    })),
  });
  const probability = abstains ? noAnswer : best.probability;
  return { best, says, probability, verdict, analysis: made };
}

const random = seeded(29);
const cases = range(CASES).map(() => randomCase(random));

/** The name that a text gives as the answer, or null if it says "no answer" first. */
function saidIn(text: string | null | undefined): string | null {
  const [found] = new RegExp(["no answer", ...NAMES].join("|"), "i").exec(text ?? "") ?? [];
  assert.ok(found, `“${text}” names no answer at all`);
  return NAMES.includes(found) ? found : null;
}

function starred({ words }: Scene): string | null {
  return words.find(({ style }) => style === "answer")?.text ?? null;
}

test("the cases hold every mix of what the model says and what is known", () => {
  const kinds = new Set(cases.map(({ says, verdict }) => `${says === null} ${verdict}`));
  assert.equal(kinds.size, 6);
});

test("every place names what the model says, with one probability and one verdict", () => {
  for (const { says, probability, verdict, analysis: made } of cases) {
    const scene = createScene(made);
    const state = { ...createViewerStore().state, scene, catalogue: CATALOGUE };
    const headline = headlineOf(made);
    const [leader] = candidateLists(scene, scene.depth)[0].rows;
    const why = whyTitle(scene, null);
    const compared = verdictText(comparison(made, made));
    const lines = toCsv({ scene, pins: [] }).trim().split("\r\n");
    const header = lines[0].split(",");
    // Counted from the end, since an earlier cell may hold a comma.
    const lastRow = lines[lines.length - 1]
      .split(",")
      .slice(header.indexOf("leader") - header.length);
    const named = {
      headline: saidIn(headline?.text),
      figure: saidIn(headlineText(made)),
      candidates: saidIn(leader.text),
      lead: saidIn(leadText(made)),
      why: why.text,
      firstChoice: choices(state)[0].text || null,
      comparison: saidIn(compared),
      csv: lastRow[0] || null,
    };
    for (const [place, name] of Object.entries(named)) assert.equal(name, says, place);
    assert.equal(leader.final, true);
    assert.equal(/answer's sentence/.test(sentencesText(made, 0)), says !== null);

    const figures = [headline?.probability, why.probability, compared, leadText(made)];
    for (const text of figures) assert.ok(text?.includes(percent(probability)), text ?? "");
    assert.deepEqual([leader.share, Number(lastRow[1])], [probability, probability]);

    const row = { result: { verdict } as Result } as Row;
    assert.equal(outcomeOf(row, false)?.name.toLowerCase() ?? null, headline?.verdict);
    const missesTruth = verdict === "wrong" && made.known_answer !== null;
    assert.equal(
      scene.legend.some(({ id }) => id === "known"),
      missesTruth,
    );
  }
});

test("no percentages add up to more than the whole without saying so", () => {
  for (const { best, says, analysis: made } of cases) {
    const lists = candidateLists(createScene(made), 2);
    const rows = lists.flatMap((list) => list.rows);
    const headline = headlineOf(made);
    assert.equal(
      rows.some(({ text }) => text === "No answer"),
      made.no_answer !== null,
    );
    assert.equal(headline?.fallback, says === null ? best.text : null);
    const total = sum(rows.filter((row) => row.showsShare).map((row) => row.share));
    if (total < 1.05) continue;
    assert.notEqual(says, null);
    assert.match(lists[0].title, /if there is an answer/);
    assert.match(headline?.probability ?? "", /if there is an answer/);
  }
});

test("after muting, the line begins with what was said, and ends with what is said", () => {
  for (const [n, after] of cases.entries()) {
    const before = cases[(n + 1) % CASES];
    if ((before.analysis.no_answer === null) !== (after.analysis.no_answer === null)) continue;
    const muting = {
      words: [{ side: "question" as const, start: 0, end: 3 }],
      answer: before.best,
      before: before.best.probability,
      after: 0.1,
      no_answer: before.analysis.no_answer,
      abstained: before.says === null,
    };
    const scene = createScene({ ...after.analysis, muting });
    const [began, ended] = (mutingText(scene) ?? "").split(";");
    assert.equal(saidIn(began), before.says);
    assert.ok(began.includes(percent(before.probability)), began);
    assert.equal(/is still the answer/.test(ended) ? before.says : saidIn(ended), after.says);
    assert.equal(/still/.test(ended), before.says === after.says, ended);
    assert.equal(whyTitle(scene, null).text, before.says);
  }
});

test("a file that marked and judged its best span opens with what the model said", () => {
  for (const { best, says, verdict, analysis: made } of cases) {
    const tokens = made.tokens.map((token) =>
      token.role !== "question" && token.start === best.start
        ? { ...token, role: "answer", group: "answer" }
        : token,
    );
    const ofSpan = made.known_answer === best.text ? "right" : "wrong";
    const stored = { ...made, format: 1, tokens, verdict: made.known_answer ? ofSpan : verdict };
    const scene = createScene(checkResult(stored));
    assert.equal(starred(scene), says);
    assert.equal(headlineOf(scene.analysis)?.verdict, verdict);
  }
});
