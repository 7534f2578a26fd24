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

/** Whether a phase failed its test in the model's study. */
export function isUnseen({ phases }: Analysis, phase: number | null): boolean {
  return phases?.unseen.some((unseen) => unseen === phase) ?? false;
}

/** Says what the paper found in a phase, and that this model failed the test for it. */
export function failedText(phase: number): string {
  return SETTINGS.failed.replace("{}", phaseInfo(phase).meaning);
}

/** "Entities", or "not seen". */
export function shortName(analysis: Analysis, phase: number): string {
  return isUnseen(analysis, phase) ? "not seen" : phaseInfo(phase).short;
}

/** "Phase 4: Answer extraction", or "Phase 2: not seen in this model". As in core/phases.py. */
export function phaseHeading(analysis: Analysis, phase: number): string {
  return `Phase ${phase}: ${isUnseen(analysis, phase) ? SETTINGS.notSeen : phaseInfo(phase).name}`;
}

/** "Phase 2: Entities", or null for a task without phases. */
export function phaseLabel({ analysis }: Scene, layer: number): string | null {
  const { phase } = analysis.layers[layer];
  return phase && `Phase ${phase}: ${shortName(analysis, phase)}`;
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

/** Whether some band that is drawn as a phase was not measured on this model. */
export function hasUnmeasuredBand(analysis: Analysis): boolean {
  const { phases } = analysis;
  if (!phases?.fitted) return true;
  return phases.measured.some((own, n) => !own && !isUnseen(analysis, n + 1));
}

/** The layers of a phase in the paper's table. */
export function paperRun(depth: number, phase: number): Run {
  const [start, after = depth + 1] = SETTINGS.table[depth].slice(phase - 1);
  return { start, end: Math.max(start, after - 1) };
}
