// A result as CSV: one row for each token in each layer.
import type { Analysis, Layer } from "../generated/format.ts";
import { overlaps } from "../kit/spans.ts";
import type { PlotState } from "../plot/picture.ts";
import { leaderAt } from "../state/answer.ts";
import { isUnseen } from "../state/phases.ts";
import { pinnedWords } from "../state/pins.ts";
import { mutedWords, type Pair, type Scene, sentenceRanks } from "../state/scene.ts";

const COLUMNS =
  "layer,phase,index,token,word,role,group,start,end,x,y,cluster,neighbours,sentence_rank,leader,leader_probability,variance_kept,neighbours_kept,phase_unseen,muted";
const OF_A_SIDE = "side,twin,own_x,own_y,own_variance_kept,own_neighbours_kept";

type Cells = unknown[];

/** Text that a spreadsheet would run gets an apostrophe in front. As in core/csv_cells.py. */
function cell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const runs = /^'*(?![-+]?\d+([.,]\d+)*$)([\s\p{Cf}]*[=+\-@＝＋－＠]|[\t\r\n])/u.test(text);
  return /\W/.test(text) ? `"${runs ? "'" : ""}${text.replaceAll('"', '""')}"` : text;
}

/** Rows as a CSV file. The byte-order mark makes Excel read the file as UTF-8. */
export function csvFile(rows: Cells[]): string {
  return `\ufeff${rows.map((row) => row.map(cell).join()).join("\r\n")}\r\n`;
}

const kept = (layer: Layer): Cells => [layer.variance_kept, layer.neighbours_kept];

/** The columns `leader` and `leader_probability`. As in a results table, "no answer" is blank. */
function leading(analysis: Analysis, step: number): Cells {
  const leader = leaderAt(analysis, step);
  return [leader?.span?.text, leader?.probability];
}

/** Only a comparison has `ofSide`, which gives the columns `OF_A_SIDE`. */
function rowsOf(
  scene: Scene,
  pins: string[],
  ofSide?: (step: number, index: number) => Cells,
): Cells[] {
  const { analysis, tokens, numbers } = scene;
  const pinned = pinnedWords(scene, pins);
  const muted = mutedWords(scene);
  const sentenceOf = tokens.map((token) =>
    token.side === "context" ? analysis.sentences.findIndex((s) => overlaps(s, token)) : -1,
  );
  const rows: Cells[] = [];
  for (const [step, layer] of analysis.layers.entries()) {
    const ranks = sentenceRanks(layer);
    const leader = leading(analysis, step);
    const shares = ofSide ? [null, null] : kept(layer);
    const unseen = Number(isUnseen(analysis, layer.phase));
    for (const { index, text, word, role, group, start, end } of tokens) {
      const token = [index, text, word.text, role, group, start, end];
      const geometry = [
        ...layer.points[index],
        layer.clusters[index],
        layer.neighbours[index].join(" "),
      ];
      const measured = [ranks[sentenceOf[index]], ...leader, ...shares];
      const row = [numbers[step], layer.phase, ...token, ...geometry, ...measured, unseen];
      const side = ofSide?.(step, index) ?? [];
      rows.push([...row, Number(muted.includes(word)), ...side, Number(pinned.includes(word))]);
    }
  }
  return rows;
}

/**
 * One side of a comparison. Its x and y are in the joint projection. The variance and neighbours
 * kept were measured on the side's own projection, so those points are exported too.
 */
function sideRows(scene: Scene, pair: Pair, pins: string[], side: "before" | "after"): Cells[] {
  const drawn = side === "before" ? pair.before : scene;
  const twins = side === "before" ? pair.later : pair.earlier;
  return rowsOf(drawn, pins, (step, index) => {
    const own = pair.comparison[side].layers[drawn.numbers[step]];
    return [side, twins.get(index), ...own.points[index], ...kept(own)];
  });
}

/** The file that "Download: CSV" saves, with the columns of Python's `to_pandas`. */
export function toCsv({ scene, pins }: Pick<PlotState, "scene" | "pins">): string {
  const { pair } = scene;
  if (!pair) return csvFile([`${COLUMNS},pinned`.split(","), ...rowsOf(scene, pins)]);
  return csvFile([
    `${COLUMNS},${OF_A_SIDE},pinned`.split(","),
    ...sideRows(scene, pair, pins, "before"),
    ...sideRows(scene, pair, pins, "after"),
  ]);
}
