// The model's table of phases, applied to one text. As `Phases` in core/phases.py.
import type { Layer, Phases, Run, Signals } from "../generated/format.ts";

const NUMBERS = [1, 2, 3, 4] as const;

export function phaseOf({ runs }: Phases, layer: number): Layer["phase"] {
  return NUMBERS[runs.findIndex((run) => run && layer <= run.end)];
}

/** With the phases whose signal lies below the usual range, on average over their layers. */
export function withWeak(table: Phases, signals: Signals[]): Phases {
  const { runs, measured = [], usual = [] } = table;
  const sum = (curve: number[], { start, end }: Run) =>
    curve.slice(start, end + 1).reduce((total, value) => total + value);
  const weak = NUMBERS.filter((_, n) => {
    const [run, curve] = [runs[n], signals.map((layer) => layer[n])];
    return run && measured[n] && sum(curve, run) < sum(usual[n].low, run);
  });
  return { ...table, weak };
}
