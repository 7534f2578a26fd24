import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { packInput } from "../state/fragment.ts";
import { linkTo, readLink } from "../state/links.ts";
import { HttpError, Server } from "../state/server.ts";
import { createViewerStore } from "../state/state.ts";
import { CATALOGUE } from "./fixtures.ts";

const INPUT = { question: "Who?", context: "🎉 Zoë & #1", answer: "", model: "squad" };
const fragment = (changes: object) =>
  `#q=${deflateSync(JSON.stringify({ ...INPUT, ...changes })).toString("base64url")}`;

test("a link carries the view and typed input there and back", async () => {
  const source = { id: "typed:1", fragment: await packInput(INPUT) };
  const url = new URL(
    linkTo("https://a.example/?__sign=secret", {
      ...createViewerStore().state,
      tab: "squad",
      source,
      layer: 3,
      hidden: ["fact"],
      pins: [],
    }),
  );
  assert.equal(url.search, "?tab=squad&sample=typed&layer=3&hide=fact");
  const { input, layer, hidden } = await readLink(url, CATALOGUE);
  assert.deepEqual([input?.context, layer, hidden], [INPUT.context, 3, ["fact"]]);
});

const BROKEN: [string, string, RegExp][] = [
  ["?sample=gone", "", /sample is not in this gallery/],
  ["?tab=gone", "", /tab is not in this gallery/],
  ["?layer=-1", "", /layer is not a number/],
  ["?sample=typed", "", /it is cut off/],
  ["", fragment({}).slice(0, -9), /broken or cut off/],
  ["", fragment({ context: "a".repeat(20001) }), /“context” is longer than 20,000/],
  ["", fragment({ context: "a".repeat(5e7) }), /past the input limits/],
  ["", fragment({ projection: "x" }), /“projection” is damaged/],
  ["", fragment({ before: { ...INPUT, question: 7 } }), /“question” is damaged/],
];
for (const [search, hash, fault] of BROKEN) {
  test(`a broken link is refused with its cause: ${fault.source}`, () =>
    assert.rejects(readLink({ search, hash }, CATALOGUE), fault));
}

test("a private Space's requests keep its signature, and nothing else of the address", () => {
  const server = new Server("https://a.example/demo/", "?__sign=a.b&layer=3");
  assert.equal(
    server.url("site/questions", { name: "x" }),
    "https://a.example/demo/site/questions?name=x&__sign=a.b",
  );
});

test("an HTTP refusal names its status, and does not blame the connection", () => {
  assert.match(new HttpError(403, null).message, /refused the request \(HTTP 403\)/);
  assert.doesNotMatch(new HttpError(502, null).message, /connection/);
});
