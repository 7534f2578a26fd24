import assert from "node:assert/strict";
import { test } from "node:test";
import { Store } from "../kit/store.ts";
import { ordinal, percent, shorten } from "../kit/wording.ts";

test("a watcher draws at once, and again only when one of its keys changes", () => {
  const store = new Store({ layer: 0, dark: false });
  const seen: number[] = [];
  store.watch(["layer"], ({ layer }) => seen.push(layer));
  store.set({ dark: true });
  store.set({ layer: 0 });
  store.set({ layer: 3, dark: false });
  assert.deepEqual(seen, [0, 3]);
});

test("a share never reads as certain", () => {
  assert.deepEqual([0, 0.5, 1].map(percent), ["<1%", "50%", ">99%"]);
});

test("ordinals are English", () => {
  assert.equal([1, 2, 3, 4, 11, 22].map(ordinal).join(), "1st,2nd,3rd,4th,11th,22nd");
});

test("shortening never cuts an emoji in half", () => {
  assert.equal(shorten("🎉🎉🎉🎉", 3), "🎉🎉…");
});
