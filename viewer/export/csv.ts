// A result as CSV: one row for each token in each layer.
import type { Analysis, Layer } from "../generated/format.ts";
import { overlaps } from "../kit/spans.ts";
import type { PlotState } from "../plot/picture.ts";
import { pinnedWords } from "../state/pins.ts";
import { type Scene, sentenceRanks } from "../state/scene.ts";

const COLUMNS =
  "layer,phase,index,token,word,role,group,start,end,x,y,cluster,neighbours,sentence_rank,leader,leader_probability,variance_kept,neighbours_kept";
const OF_A_SIDE = "side,twin,own_x,own_y,own_variance_kept,own_neighbours_kept";

type Cells = unknown[];

/** Text that a spreadsheet would run gets an apostrophe in front. As in core/csv_cells.py. */
function cell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const runs = /^(?![-+]?\d+([.,]\d+)*$)([\s\p{Cf}]*[=+\-@＝＋－＠]|[\t\r\n])/u.test(text);
  return /\W/.test(text) ? `"${runs ? "'" : ""}${text.replaceAll('"', '""')}"` : text;
}

/** The byte-order mark makes Excel read the file as UTF-8. */
export function csvFile(rows: Cells[]): string {
  return `\ufeff${rows.map((row) => row.map(cell).join()).join("\r\n")}\r\n`;
}

const kept = (layer: Layer): Cells => [layer.variance_kept, layer.neighbours_kept];

/** `figures` gives the columns from `variance_kept` on. */
function rowsOf(
  scene: Scene,
  pins: string[],
  figures: (step: number, index: number) => Cells,
): Cells[] {
  const { analysis, tokens, numbers } = scene;
  const pinned = pinnedWords(scene, pins);
  const sentenceOf = tokens.map((token) =>
    token.side === "context" ? analysis.sentences.findIndex((s) => overlaps(s, token)) : -1,
  );
  return analysis.layers.flatMap((layer, step) => {
    const ranks = sentenceRanks(layer);
    const leader = layer.candidates.at(0);
    const leading = [leader?.text, leader?.probability];
    return tokens.map(({ index, text, word, role, group, start, end }) => [
      ...[numbers[step], layer.phase, index, text, word.text, role, group],
      ...[start, end, ...layer.points[index], layer.clusters[index]],
      ...[layer.neighbours[index].join(" "), ranks[sentenceOf[index]], ...leading],
      ...[...figures(step, index), Number(pinned.includes(word))],
    ]);
  });
}

export function toCsv({ scene, pins }: Pick<PlotState, "scene" | "pins">): string {
  const { pair } = scene;
  // A comparison's x and y are in the joint projection. The variance and neighbours kept were
  // measured on each side's own projection, so those points are exported too.
  const side = (
    name: "before" | "after",
    drawn: Scene,
    own: Analysis,
    twins: Map<number, number>,
  ) =>
    rowsOf(drawn, pins, (step, index) => {
      const layer = own.layers[drawn.numbers[step]];
      return [null, null, name, twins.get(index), ...layer.points[index], ...kept(layer)];
    });
  const rows = pair
    ? [
        ...side("before", pair.before, pair.comparison.before, pair.later),
        ...side("after", scene, pair.comparison.after, pair.earlier),
      ]
    : rowsOf(scene, pins, (step) => kept(scene.analysis.layers[step]));
  const header = [COLUMNS, ...(pair ? [OF_A_SIDE] : []), "pinned"].join().split(",");
  return csvFile([header, ...rows]);
}
