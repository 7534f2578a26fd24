// The similarity of two words in the full space, from the table that measure/cosines.py packed.
import type { Cosines } from "../generated/format.ts";
import { fromBase64, inflate } from "../kit/bytes.ts";
import { need } from "../kit/errors.ts";
import type { Scene, Word } from "./scene.ts";

const tables = new WeakMap<Cosines, Promise<Int8Array>>();

async function unpack({ packed }: Cosines, length: number): Promise<Int8Array> {
  const blob = await inflate(fromBase64(packed), length);
  if (blob?.size !== length) throw new Error("the table has another size");
  return new Int8Array(await blob.arrayBuffer());
}

/** A cosine for each stop of the slider. Throws, with a sentence for the user, if there is none. */
export async function similarity(scene: Scene, pair: Word[]): Promise<number[]> {
  const { cosines } = scene.analysis;
  if (!cosines)
    throw new Error(
      "This analysis was saved without its similarities. Analyze it again to chart them.",
    );
  const places = pair.map(({ tokens }) => cosines.words.indexOf(tokens[0]));
  need(
    !places.includes(-1),
    `A text this long keeps no similarities for short words such as “${pair[places.indexOf(-1)]?.text}”. Pin a longer one.`,
  );
  const pairsOf = (words: number) => (words * (words - 1)) / 2;
  const pairs = pairsOf(cosines.words.length);
  const layers = scene.numbers[scene.depth] + 1;
  const table = tables.get(cosines) ?? unpack(cosines, layers * pairs);
  tables.set(cosines, table);
  const changes = await table.catch(() => {
    throw new Error("This analysis's similarities are damaged. Analyze it again to chart them.");
  });
  const at = pairsOf(Math.max(...places)) + Math.min(...places);
  const hundredths = new Int8Array(layers);
  hundredths[0] = changes[at];
  for (let layer = 1; layer < layers; layer++) {
    hundredths[layer] = hundredths[layer - 1] + changes[layer * pairs + at];
  }
  return scene.numbers.map((layer) => hundredths[layer] / 100);
}
