// Reading an analysis's phases. Everything on the page takes a layer's phase from `layers[].phase`.
import type { Analysis, Run } from "../generated/format.ts";
import { phaseInfo, SETTINGS } from "../kit/settings.ts";
import type { Scene } from "./scene.ts";

export const EXTRACTION = 4;

/** Consecutive slider positions that share a phase. */
export interface Band extends Run {
  phase: number;
}

/** Converts a range of model layers to slider positions, which can differ in a comparison. */
export function stopsOf({ numbers }: Scene, run: Run): Run {
  return {
    start: numbers.findIndex((layer) => layer >= run.start),
    end: numbers.findLastIndex((layer) => layer <= run.end),
  };
}

/** The runs of slider positions that share a phase. A task without phases has none. */
export function bandsOf({ analysis }: Scene): Band[] {
  const bands: Band[] = [];
  analysis.layers.forEach(({ phase }, stop) => {
    const last = bands.at(-1);
    if (last?.phase === phase) last.end = stop;
    else if (phase) bands.push({ phase, start: stop, end: stop });
  });
  return bands;
}

/** Whether a phase's signal on this text lies below the model's usual range. */
export function isWeak({ phases }: Analysis, phase: number): boolean {
  return phases?.weak.some((weak) => weak === phase) ?? false;
}

/** "Phase 2: Entities", or null for a task without phases. */
export function phaseLabel({ analysis }: Scene, layer: number): string | null {
  const { phase } = analysis.layers[layer];
  return phase && `Phase ${phase}: ${phaseInfo(phase).short}`;
}

/** "layer 3", or "layers 3–5". */
export function layersText({ start, end }: Run): string {
  return start === end ? `layer ${start}` : `layers ${start}–${end}`;
}

/** Where the phases' layers come from, in a line. As `basis` in core/phases.py. */
export function phasesBasis({ phases }: Analysis): string {
  const { basis } = SETTINGS;
  if (phases?.per_text) return basis.text;
  if (!phases?.fitted) return basis.paper;
  const borrowed = phases.measured.flatMap((own, n) => (own ? [] : n + 1));
  return borrowed.length ? basis.mixed.replace("{}", borrowed.join(" and ")) : basis.measured;
}

/** The layers of a phase in the paper's table. */
export function paperRun(depth: number, phase: number): Run {
  const [start, after = depth + 1] = SETTINGS.table[depth].slice(phase - 1);
  return { start, end: Math.max(start, after - 1) };
}
