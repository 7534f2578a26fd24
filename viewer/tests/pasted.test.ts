import assert from "node:assert/strict";
import { test } from "node:test";
import { isBroken, joinWords, Spellings } from "../state/pasted.ts";

const DICTIONARY = new Set("well known under stand understand long term car pet in to".split(" "));

function joined(text: string, passage = text): string {
  return joinWords(text, new Spellings(DICTIONARY, passage));
}

test("words from a PDF are joined, and its ligatures are spelt out", () => {
  assert.equal(joined("di-\noxide in ﬁelds, so\u00adft"), "dioxide in fields, soft");
  assert.equal(
    joined("Under-\n stand in-\r\nto radio-\nac-\ntivity"),
    "Understand into radioactivity",
  );
});

test("a compound keeps its hyphen", () => {
  assert.equal(joined("A Well-\nknown long-\r\nterm plan"), "A Well-known long-term plan");
  assert.equal(joined("state-of-\nthe-art, up-\nto-date"), "state-of-the-art, up-to-date");
  assert.equal(joined("NP-\nhard U-\nboat"), "NP-hard U-boat");
  assert.equal(joined("well\u00ad\nknown"), "wellknown");
});

test("the passage's own spelling overrules the dictionary, in its answer too", () => {
  assert.equal(joined("car-\npet", "A carpet."), "carpet");
  assert.equal(joined("co-\nop", "The Co-op."), "co-op");
});

test("other hyphens and line breaks stay, and joined text needs no more joining", () => {
  const plain = "1914-\n1918, Anglo-\nSaxon, x² and\n- a list";
  assert.deepEqual([joined(plain), isBroken(plain)], [plain, false]);
  for (const text of ["well-\nknown", "di-\noxide", "ﬁ", "so\u00adft"])
    assert.deepEqual([isBroken(text), isBroken(joined(text))], [true, false]);
});
