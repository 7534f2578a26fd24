// The model's table of phases, applied to one text. As `Phases` in core/phases.py.
import type { Layer, Phases, Run, Signals } from "../generated/format.ts";
import { sum } from "../kit/lists.ts";

const NUMBERS = [1, 2, 3, 4] as const;

export function phaseOf({ runs }: Phases, layer: number): Layer["phase"] {
  return NUMBERS[runs.findIndex((run) => run && layer <= run.end)];
}

/** Adds `weak`: the phases whose signal, averaged over their layers, is below the usual range. */
export function withWeak(table: Phases, signals: Signals[]): Phases {
  const { runs, measured = [], usual = [] } = table;
  const total = (curve: number[], { start, end }: Run) => sum(curve.slice(start, end + 1));
  const weak = NUMBERS.filter((_, n) => {
    const [run, curve] = [runs[n], signals.map((layer) => layer[n])];
    return run && measured[n] && total(curve, run) < total(usual[n].low, run);
  });
  return { ...table, weak };
}
