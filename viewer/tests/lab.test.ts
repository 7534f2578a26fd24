import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab } from "../state/browsing.ts";
import { edit } from "../state/draft.ts";
import type { Try } from "../state/jobs.ts";
import { addSentence, attack, dropStaleResults, probe } from "../state/lab.ts";
import { CONTEXT, opened, until } from "./fixtures.ts";

function tried(verdict: Try["verdict"]) {
  const attempt = {
    kind: "distractor",
    sentence: "Bo won.",
    place: "at the end",
    context: `${CONTEXT} Bo won.`,
    answer: "Bo",
    probability: 1,
    no_answer: verdict === "silenced" ? 0.9 : 0,
    abstained: verdict === "silenced",
    verdict,
    notice: null,
  };
  return { attempt, clean: "Mira", obstacle: null };
}

async function attacked(...verdicts: Try["verdict"][]) {
  const page = await opened();
  dropStaleResults(page.session);
  const work = attack(page.session);
  for (const [n, verdict] of verdicts.entries()) {
    page.asked[n].reply(tried(verdict));
    await until(() => page.asked.length > n + 1);
  }
  return { ...page, work };
}

test("the chosen kind of attack goes with every try", async () => {
  const { session, asked } = await opened();
  void attack(session, "denial");
  asked[0].reply(tried("held"));
  await until(() => asked.length > 1);
  for (const { request } of asked) assert.match(JSON.stringify(request), /"kind":"denial"/);
});

test("a probe takes the form's model, and text that was typed but not analysed", async () => {
  const { session, store, asked } = await opened();
  edit(store, { model: "babi", context: "Bo won." });
  void probe(session, "typos");
  const { model, context } = asked[0].request.input;
  assert.deepEqual([model, context], ["babi", "Bo won."]);
});

test("an attack goes on past a try that only moves the edges, and its list stays beside the comparison", async () => {
  const { store, answered, work } = await attacked("held", null, "fooled");
  await answered(work);
  assert.equal(store.state.scene?.analysis.context, `${CONTEXT} Bo won.`);
  assert.deepEqual([store.state.attack?.tries.length, store.state.draft.context], [3, CONTEXT]);
});

test("a flip that is found after the reader left for another tab is offered, not shown", async () => {
  const { session, store, asked, answered, work } = await attacked("held");
  await openTab(session, "model");
  asked[1].reply(tried("fooled"));
  await until(() => asked.length > 2);
  await answered(work);
  assert.deepEqual([store.state.tab, store.state.status.lab?.action?.label], ["model", "Show it"]);
});

test("“Try again” adds the sentence as it stands now", async () => {
  const { session, store, asked } = await opened();
  const typed = { sentence: "Bo won.", place: "at the end" };
  const failing = addSentence(session, () => typed);
  asked[0].fail(new Error("lost"));
  await failing;
  typed.sentence = "Al won.";
  store.state.status.lab?.action?.run();
  assert.match(JSON.stringify(asked[1].request), /Al won/);
});

test("tries that only move the edges are not counted as held", async () => {
  const { store, asked, work } = await attacked("held", null);
  asked[2].reply({ ...tried("held"), attempt: null });
  await work;
  assert.match(store.state.attack?.ending ?? "", /held against 1 of 2/);
});

test("an attack goes on past a silenced try, and counts it apart", async () => {
  const { store, asked, work } = await attacked("silenced", "held");
  asked[2].reply({ ...tried("held"), attempt: null });
  await work;
  assert.match(store.state.attack?.ending ?? "", /held against 1 of 2\. In 1 it was silenced/);
});

for (const [obstacle, said] of [
  ["abstains", /nothing to flip.*no answer/],
  ["wrong", /nothing to flip.*Mira/],
  ["unwritten", /write your own/],
] as const) {
  test(`an attack without a try says why: ${obstacle}`, async () => {
    const { store, asked, work } = await attacked();
    asked[0].reply({ attempt: null, clean: "Mira", obstacle });
    await work;
    assert.match(store.state.attack?.ending ?? "", said);
    assert.equal(store.state.attack?.unwritten, obstacle === "unwritten");
  });
}

for (const change of [{ answer: "Ivo" }, { model: "babi" }]) {
  test(`the attack stops and its results go when the ${Object.keys(change)[0]} changes`, async () => {
    const { store, asked } = await attacked("held");
    edit(store, change);
    assert.deepEqual([store.state.attack, asked[1].signal.aborted], [null, true]);
  });
}

test("a cancelled attack says that it is unfinished, and asks no more", async () => {
  const { store, asked, work } = await attacked("held");
  store.state.status.lab?.action?.run();
  asked[1].reply(tried("held"));
  await work;
  assert.match(
    store.state.status.lab?.text ?? "",
    /Cancelled after 1 try\. The attack is unfinished/,
  );
  assert.deepEqual([asked.length, store.state.attack?.tries.length], [2, 1]);
});
