import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";
import { Downloads } from "../engine/download.ts";
import { Server } from "../state/server.ts";

const DATA = Buffer.from(Array.from({ length: 1000 }, (_, n) => n % 251));
const sha256 = createHash("sha256").update(DATA).digest("hex");
const [FIRST, SECOND] = ["a.bin", "b.bin"].map((name) => ({ name, bytes: DATA.length, sha256 }));

type Answer = (response: ServerResponse, from: number) => unknown;
const whole: Answer = (response, from) =>
  response.writeHead(from ? 206 : 200).end(DATA.subarray(from));
const stalled: Answer = (response, from) =>
  response.writeHead(from ? 206 : 200).write(DATA.subarray(from, from + 100));
const cut: Answer = (response, from) =>
  response.writeHead(from ? 206 : 200).end(DATA.subarray(from, from + 100));
const reset: Answer = (response) => response.destroy();

function memoryCache() {
  const held = new Map<string, Response>();
  return {
    held,
    match: (key: string) => Promise.resolve(held.get(key)?.clone()),
    put: (key: string, response: Response) => Promise.resolve(void held.set(key, response)),
    delete: (key: string) => Promise.resolve(held.delete(key)),
    keys: () => Promise.resolve([...held.keys()].map((url) => new Request(url))),
  };
}

/** A host that gives these answers in turn, and then whole files. */
async function hosted(context: TestContext, answers: Answer[] = [], silenceMs = 60000) {
  const [asked, cache] = [[] as string[], memoryCache()];
  const host = createServer(({ url = "", headers }, response) => {
    const from = Number(/\d+/.exec(headers.range ?? "")?.[0] ?? 0);
    asked.push(`${url} ${from}`);
    (answers.shift() ?? whole)(response, from);
  });
  await new Promise<void>((ready) => host.listen(0, "127.0.0.1", ready));
  context.after(() => host.close().closeAllConnections());
  const root = `http://127.0.0.1:${(host.address() as AddressInfo).port}/`;
  const visit = (search = "", storage: typeof cache | null = cache) =>
    new Downloads(new Server(root, search), storage, { waitsMs: [0, 0], silenceMs });
  return { asked, cache, visit, downloads: visit() };
}

async function fetched(downloads: Downloads, pieces = [FIRST]): Promise<void> {
  const files = await downloads.fetch(pieces, () => null, new AbortController().signal);
  for (const { name } of pieces) assert.ok(DATA.equals(files.get(name) ?? Buffer.of()));
}

test("a download that keeps dropping goes on from where it was, however often", async (t) => {
  const { asked, downloads } = await hosted(t, [cut, reset, cut, cut, cut]);
  await fetched(downloads);
  assert.deepEqual(
    asked,
    [0, 100, 100, 200, 300, 400].map((from) => `/a.bin ${from}`),
  );
});

test("a connection that falls silent is given up, and another is made", async (t) => {
  const { asked, downloads } = await hosted(t, [stalled], 1000);
  await fetched(downloads);
  assert.ok(asked.length > 1);
});

test("a host that ignores the range still gives the right file", async (t) => {
  await fetched((await hosted(t, [cut, (response) => whole(response, 0)])).downloads);
});

test("a lost connection ends in a failure, and the next try fetches only the rest", async (t) => {
  const { asked, downloads } = await hosted(t, [whole, cut, reset, reset]);
  await assert.rejects(fetched(downloads, [FIRST, SECOND]), /connection was lost/);
  assert.equal(await downloads.missingBytes([FIRST, SECOND]), 900);
  await fetched(downloads, [FIRST, SECOND]);
  assert.deepEqual(asked.slice(4), ["/b.bin 100"]);
});

test("a cancelled download stops at once", async (t) => {
  const { asked, downloads } = await hosted(t, [stalled]);
  const controller = new AbortController();
  const work = downloads.fetch([FIRST], (bytes) => bytes && controller.abort(), controller.signal);
  await assert.rejects(work, { name: "AbortError" });
  assert.deepEqual([asked.length, await downloads.missingBytes([FIRST])], [1, 900]);
});

test("a missing file is not asked for again, and is not called a lost connection", async (t) => {
  const { asked, downloads } = await hosted(t, [(response) => response.writeHead(404).end()]);
  await assert.rejects(fetched(downloads), /HTTP 404/);
  assert.equal(asked.length, 1);
});

for (const length of [1000, 1001]) {
  test(`${length} wrong bytes are refused, and not kept`, async (t) => {
    const { cache, downloads } = await hosted(t, [
      (response) => response.end(Buffer.alloc(length)),
    ]);
    await assert.rejects(fetched(downloads), /damaged/);
    assert.equal(cache.held.size, 0);
    await fetched(downloads);
  });
}

test("the next visit asks for nothing, under another signature too", async (t) => {
  const { asked, visit } = await hosted(t);
  await fetched(visit("?__sign=one"));
  assert.equal(await visit("?__sign=two").missingBytes([FIRST]), 0);
  await fetched(visit("?__sign=two"));
  assert.deepEqual(asked, ["/a.bin?__sign=one 0"]);
});

test("a kept file that went bad is fetched anew, and an outdated one is dropped", async (t) => {
  const { asked, cache, downloads } = await hosted(t);
  await fetched(downloads, [FIRST, SECOND]);
  await downloads.keepOnly([FIRST]);
  assert.equal(await downloads.missingBytes([FIRST, SECOND]), 1000);
  for (const key of cache.held.keys()) cache.held.set(key, new Response(Buffer.alloc(1000)));
  await fetched(downloads);
  assert.equal(asked.length, 3);
});

test("without storage, or without room in it, the files still arrive", async (t) => {
  const { cache, visit } = await hosted(t);
  await fetched(visit("", null));
  await fetched(visit("", { ...cache, put: () => Promise.reject(new Error("full")) }));
});
