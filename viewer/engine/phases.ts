// The model's table of phases, applied to one text. As `Phases` in core/phases.py.
import type { Layer, Phases, Run, Signals } from "../generated/format.ts";
import { mean } from "../kit/lists.ts";

const NUMBERS = [1, 2, 3, 4] as const;

export function phaseOf({ runs }: Phases, layer: number): Layer["phase"] {
  return NUMBERS[runs.findIndex((run) => run && layer <= run.end)];
}

const meanOver = ({ start, end }: Run, curve: number[]) => mean(curve.slice(start, end + 1));

/** Adds `weak`: the seen phases whose mean signal over their layers is below the usual range. */
export function withWeak(table: Phases, signals: Signals[]): Phases {
  const { runs, measured = [], usual = [], unseen = [] } = table;
  const weak = NUMBERS.filter((number, phase) => {
    const run = runs[phase];
    if (!run || !measured[phase] || unseen.includes(number)) return false;
    const curve = signals.map((layer) => layer[phase]);
    return meanOver(run, curve) < meanOver(run, usual[phase].low);
  });
  return { ...table, unseen, weak };
}
