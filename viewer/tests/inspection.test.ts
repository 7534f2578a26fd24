import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { savedJson } from "../export/page.ts";
import { boundaryProbabilities } from "../state/boundaries.ts";
import { openLink, openSample } from "../state/browsing.ts";
import { checkResult } from "../state/checks.ts";
import {
  headsOf,
  headSources,
  listedSources,
  offeredViews,
  shownHead,
  shownView,
  tiesOf,
  whyNoMoves,
  workingsOf,
} from "../state/inspection.ts";
import { savedView, viewQuery } from "../state/links.ts";
import { onFirstSide, onSecondSide } from "../state/pair-selection.ts";
import { activateToken } from "../state/pins.ts";
import { createScene } from "../state/scene.ts";
import { analysis, CATALOGUE, comparison, until } from "./fixtures.ts";
import { inspecting, IVO, MIRA, RACE, STORED, WHO, workings } from "./workings-fixtures.ts";

const tokensOf = (sources: { token: number }[]) => sources.map(({ token }) => token);

async function loaded(search: string) {
  const page = await inspecting(`?sample=race&layer=1&${search}`);
  await until(() => workingsOf(page.now()));
  return page;
}

test("nothing is fetched before a click, and one file serves every token and layer", async () => {
  const { store, fetched, now } = await inspecting("?sample=race");
  store.set({ layer: 1 });
  store.set({ selected: IVO, tokenView: "neighbours" });
  assert.deepEqual(fetched, []);
  store.set({ tokenView: "move" });
  store.set({ selected: MIRA });
  await until(() => workingsOf(now()));
  store.set({ selected: RACE, layer: 2, tokenView: "attention" });
  store.set({ selected: null, panel: "scores" });
  assert.deepEqual(fetched, ["workings/race.json"]);
});

test("workings that arrive after another sample has opened are not shown with it", async () => {
  const { session, store, host, now } = await inspecting("?sample=race");
  let arrive = () => {};
  host.delayed.set("workings/race.json", new Promise<void>((resolve) => (arrive = resolve)));
  store.set({ selected: IVO });
  await openSample(session, "tea");
  arrive();
  await setImmediate();
  assert.equal(workingsOf(now()), undefined);
  assert.equal(store.state.status.workings, undefined);
});

test("workings of another text are refused, and can be tried again", async () => {
  const { store, files, now } = await inspecting("?sample=race");
  const wrong = workings();
  wrong.layers[0].parts[0].arrows.pop();
  files.set("workings/race.json", wrong);
  store.set({ selected: IVO });
  await until(() => store.state.status.workings?.failed);
  assert.equal(workingsOf(now()), undefined);
  files.set("workings/race.json", workings());
  store.state.status.workings?.action?.run();
  await until(() => workingsOf(now()));
  assert.equal(store.state.status.workings, undefined);
});

test("a muted picture is opened by the model, and not from the plain sample's file", async () => {
  const live = { ...STORED, live: CATALOGUE.live };
  const { store, asked, fetched, now } = await inspecting("?sample=race", live);
  const muted = { ...now().scene.analysis, tokens: [...now().scene.analysis.tokens] };
  const words = [{ side: "context" as const, start: 20, end: 24 }];
  muted.muting = { words } as typeof muted.muting;
  store.set({ scene: createScene(muted), selected: IVO });
  assert.deepEqual(fetched, []);
  assert.deepEqual([asked[0].request.job, asked[0].request.input.mute], ["workings", ["c20"]]);
});

test("a click on a word does not download the model that a saved file names", async () => {
  const { store, asked } = await inspecting("?sample=tea", CATALOGUE);
  store.set({ scene: createScene(analysis({ model: "someone/huge" })), selected: IVO });
  assert.equal(asked.length, 0);
  store.state.status.workings?.action?.run();
  assert.equal(asked[0].request.input.model, "someone/huge");
});

test("sources are ranked by what arrives, and by weight only on request", async () => {
  const { store, now } = await loaded(`token=${IVO}&view=attention`);
  assert.deepEqual(tokensOf(listedSources(now())), [MIRA, WHO, RACE]);
  store.set({ tokenView: "weights" });
  assert.deepEqual(tokensOf(listedSources(now())), [RACE, WHO, MIRA]);
});

test("a model whose sum fails keeps plain weights, with its reason", async () => {
  const { store, files, now } = await inspecting("?sample=race&layer=1");
  const layers = workings().layers.map((layer) => ({ ...layer, parts: [], arriving: null }));
  files.set("workings/race.json", workings({ layers, notice: "No sum." }));
  store.set({ selected: IVO });
  await until(() => workingsOf(now()));
  assert.deepEqual([shownView(now()), whyNoMoves(now())], ["weights", "No sum."]);
  assert.equal(listedSources(now())[0].token, RACE);
});

test("another projection has attention but no move, and a page without a model has neither", async () => {
  const { store, now } = await inspecting("?sample=tea", CATALOGUE);
  store.set({ scene: createScene(analysis({ projection: "ica" })), selected: IVO });
  assert.equal(shownView(now()), "attention");
  assert.match(whyNoMoves(now()) ?? "", /PCA/);
  store.set({ catalogue: STORED });
  assert.deepEqual(offeredViews(now()), ["neighbours"]);
});

test("a head lists the score, the weight and what arrives, which can disagree", async () => {
  const { store, fetched, now } = await loaded(`token=${IVO}&head=2`);
  await until(() => headsOf(now()));
  const [first, second] = headSources(now());
  const rounded = [first.weight, first.size, second.score, second.weight, second.size].map(
    (value) => Number(value.toFixed(3)),
  );
  assert.deepEqual([first.token, second.token], [RACE, WHO]);
  assert.deepEqual(rounded, [0.056, 1, 3, 0.5, 0.5]);
  // Through head 1, 1.8 arrives from "race.", and lines are drawn to that scale.
  assert.equal(tiesOf(now())[0].strength.toFixed(3), (1 / 1.8).toFixed(3));
  store.set({ layer: 0 });
  assert.deepEqual(fetched, ["workings/race.json", "heads/race/1.json"]);
});

test("start and end follow the slider", async () => {
  const { store, now } = await loaded("view=scores");
  assert.equal(boundaryProbabilities(now())?.start[IVO], 1);
  store.set({ layer: 0 });
  assert.equal(boundaryProbabilities(now())?.start[MIRA], 1);
});

test("a link keeps the token, the view, the head and the cluster colours", async () => {
  for (const part of ["token=6&view=heads&head=2", "clusters=1&token=0&view=move", "view=scores"]) {
    const { store } = await loaded(part);
    assert.equal(String(viewQuery(store.state)), `tab=squad&sample=race&layer=1&${part}`);
  }
});

test("a link's token, view or head that does not exist is left out", async () => {
  const { session, store, now } = await loaded("token=6&view=heads&head=3");
  assert.equal(shownHead(now()), null);
  for (const part of ["token=10", "token=-1", "token=1.5&view=nonsense"]) {
    await openLink(session, { search: `?sample=race&layer=1&${part}`, hash: "" });
    assert.equal(String(viewQuery(store.state)), "tab=squad&sample=race&layer=1");
  }
});

test("a saved file restores the view, and its workings unless they are damaged", async () => {
  const { now } = await loaded("clusters=1&token=6&view=attention");
  const saved = JSON.parse(savedJson(now())) as { view: object };
  const restored = (held: unknown) =>
    savedView(checkResult({ ...saved, view: { ...saved.view, workings: held } })).changes;
  const { selected, tokenView, clusters, workings: kept } = restored(workings());
  assert.deepEqual([selected, tokenView, clusters, kept?.length], [6, "attention", true, 1]);
  assert.equal(restored({ layers: [1, 2, 3] }).workings, undefined);
});

test("a click selects in a comparison of two texts' models, and pins in one of answers", async () => {
  const { store } = await inspecting("?sample=race");
  const answers = createScene(comparison(analysis(), analysis()));
  store.set({ scene: answers });
  activateToken(store, IVO, { shiftKey: false });
  assert.deepEqual([store.state.selected, store.state.pins], [null, ["c0"]]);

  const texts = { ...answers, analysis: { ...answers.analysis, task: "next_word" as const } };
  store.set({ scene: texts });
  activateToken(store, MIRA, { shiftKey: false });
  assert.equal(store.state.selected, MIRA);
});

test("a token without a twin is matched by its place in the same text", () => {
  const scene = createScene(comparison(analysis({ question: "Who?" }), analysis()));
  assert.equal(onFirstSide(scene, MIRA), MIRA - 1);
  assert.equal(onSecondSide(scene, MIRA - 1), MIRA);
});
