// The similarity of any two words, packed as in measure/cosines.py.
import { strFromU8, zlibSync } from "fflate";
import type { Cosines } from "../generated/format.ts";
import { clamp } from "../kit/lists.ts";
import { RULES } from "./rules.ts";
import type { WindowWord } from "./words.ts";

/** The indices of the words that fit the limit. The shortest context words are dropped first. */
function keptWords(words: WindowWord[], layers: number): number[] {
  const most = Math.floor(Math.sqrt((2 * RULES.cosines.MOST_COSINES) / layers));
  const questionFirst = (a: WindowWord, b: WindowWord) =>
    Number(b.side === "question") - Number(a.side === "question");
  const longestFirst = (a: WindowWord, b: WindowWord) => b.end - b.start - (a.end - a.start);
  return [...words.keys()]
    .sort((a, b) => questionFirst(words[a], words[b]) || longestFirst(words[a], words[b]))
    .slice(0, most)
    .sort((a, b) => a - b);
}

/** `table` has each layer's cosines between the `words`. */
export function packed(table: Float32Array[], words: WindowWord[]): Cosines {
  const kept = keptWords(words, table.length);
  const pairs = (kept.length * (kept.length - 1)) / 2;
  const before = new Int8Array(pairs);
  const changes = new Uint8Array(table.length * pairs);
  table.forEach((cosines, layer) => {
    let pair = 0;
    for (let later = 1; later < kept.length; later++) {
      for (let earlier = 0; earlier < later; earlier++) {
        const cosine = cosines[kept[later] * words.length + kept[earlier]];
        const hundredths = Math.round(100 * clamp(cosine, -1, 1));
        changes[layer * pairs + pair] = hundredths - before[pair];
        before[pair] = hundredths;
        pair++;
      }
    }
  });
  const bytes = strFromU8(zlibSync(changes, { level: 1 }), true);
  return { words: kept.map((word) => words[word].tokens[0]), packed: btoa(bytes) };
}
