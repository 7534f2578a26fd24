// The similarity of any two words, packed as in measure/cosines.py.
import { strFromU8, zlibSync } from "fflate";
import type { Cosines } from "../generated/format.ts";
import { clamp } from "../kit/lists.ts";
import { RULES } from "./rules.ts";
import type { WindowWord } from "./words.ts";

/** `table` has each layer's word cosines. If it is too large, short context words are dropped. */
export function packed(table: Float32Array[], words: WindowWord[]): Cosines {
  const most = Math.floor(Math.sqrt((2 * RULES.cosines.MOST_COSINES) / table.length));
  const rank = ({ side, start, end }: WindowWord) => (side === "question" ? 0 : 1e6) + start - end;
  const kept = [...words.keys()]
    .sort((a, b) => rank(words[a]) - rank(words[b]))
    .slice(0, most)
    .sort((a, b) => a - b);
  const before = new Int8Array((kept.length * (kept.length - 1)) / 2);
  const changes = new Uint8Array(table.length * before.length);
  let at = 0;
  for (const cosines of table) {
    for (let later = 1, pair = 0; later < kept.length; later++) {
      for (let earlier = 0; earlier < later; earlier++, pair++) {
        const now = Math.round(
          100 * clamp(cosines[kept[later] * words.length + kept[earlier]], -1, 1),
        );
        changes[at++] = now - before[pair];
        before[pair] = now;
      }
    }
  }
  const bytes = strFromU8(zlibSync(changes, { level: 1 }), true);
  return { words: kept.map((word) => words[word].tokens[0]), packed: btoa(bytes) };
}
