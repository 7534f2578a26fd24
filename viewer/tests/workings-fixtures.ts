// Workings and heads for the fixtures' analysis, small enough to check by hand.
import { deflateSync } from "node:zlib";
import type { Heads, Part, Ranking, Workings } from "../generated/format.ts";
import { range } from "../kit/lists.ts";
import type { Catalogue } from "../state/catalogue.ts";
import { loadOnDemand } from "../state/inspection-loading.ts";
import type { State } from "../state/state.ts";
import { CATALOGUE, opened } from "./fixtures.ts";

/** Who won? Ivo sold the bread. Mira won the race. */
export const TOKENS = range(10);
export const WHO = 0;
export const IVO = 2;
export const MIRA = 6;
export const RACE = 9;

function part(name: Part["name"], arrow: (token: number) => [number, number]): Part {
  return { name, arrows: TOKENS.map(arrow) };
}

function ranking(tokens: number[], shares: number[], weights: number[]): Ranking {
  const forAll = (list: number[]) => TOKENS.map(() => list);
  return {
    tokens: forAll(tokens),
    shares: forAll(shares),
    weights: forAll(weights),
    special: TOKENS.map(() => 0),
  };
}

function certainly(token: number) {
  return { probabilities: TOKENS.map((other) => (other === token ? 1 : 0)) };
}

/** Token `i` moves by (0, i) in each layer. Attention is the largest part of that. */
export function workings(fields: Partial<Workings> = {}): Workings {
  const input = {
    parts: [part("word", (i) => [i, 2]), part("position", () => [0, -2])],
    arriving: null,
    weights: null,
    start: certainly(MIRA),
    end: certainly(RACE),
  };
  const block = {
    parts: [
      part("axes", () => [1, 0]),
      part("attention", (i) => [0, 4 * i]),
      part("feed_forward", (i) => [-1, -i]),
      part("rescaling", (i) => [0, -2 * i]),
    ],
    arriving: ranking([MIRA, WHO, RACE], [0.5, 0.3, 0.2], [0.1, 0.2, 0.7]),
    weights: ranking([RACE, WHO, MIRA], [0.7, 0.2, 0.1], [0.7, 0.2, 0.1]),
    start: certainly(IVO),
    end: certainly(IVO),
  };
  const about = { heads: 2, causal: false, no_answer_token: null, notice: null };
  return { layers: [input, block, block], ...about, ...fields };
}

/** Head 1 has equal scores. Head 2 scores "Who" ln 9 above the rest, and so gives it a half. */
export function heads(layer: number): Heads {
  const rowOf = (head: number) => TOKENS.map((token) => (head === 1 && token !== WHO ? 1 : 0));
  const steps = [0, 1].flatMap((head) => TOKENS.flatMap(() => rowOf(head)));
  return {
    layer,
    best: [0, 3].map((score) => TOKENS.map(() => score)),
    step: Math.log(9),
    packed: deflateSync(Uint16Array.from(steps)).toString("base64"),
    sizes: [0, 1].map(() => TOKENS.map((token) => (token === RACE ? 18 : 1))),
  };
}

/** A static site's catalogue, in which "race" has workings and heads. */
export const STORED: Catalogue = { ...CATALOGUE, live: null, workings: ["race"], heads: ["race"] };

/** A session that loads on demand. `fetched` collects the documents that it asks the host for. */
export async function inspecting(search: string, catalogue: Catalogue = STORED) {
  const made = await opened(search);
  const { session, store, host } = made;
  const fetched: string[] = [];
  const files = new Map<string, unknown>([["workings/race.json", workings()]]);
  for (const layer of [1, 2]) files.set(`heads/race/${layer}.json`, heads(layer));

  const galleryFile = host.json.bind(host);
  host.json = async (name) => {
    if (!/^(workings|heads)\//.test(name)) return galleryFile(name);
    fetched.push(name);
    await host.delayed.get(name);
    return files.get(name) ?? galleryFile(name);
  };
  store.set({ catalogue });
  loadOnDemand(session);

  const now = () => {
    const { scene } = store.state;
    if (!scene) throw new Error("No sample is open.");
    return { ...store.state, scene } satisfies State;
  };
  return { ...made, fetched, files, now };
}
