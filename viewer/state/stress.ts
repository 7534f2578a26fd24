// What a table of `visbert stress` says: how many right answers each kind of edit cost.
import type { Listing } from "../generated/format.ts";
import { extraCell, type Row } from "./columns.ts";

export interface Losses {
  kind: string;
  /** How many of its questions were answered rightly before the edit. */
  right: number;
  lost: number;
}

/** Whether each question is an edited copy, beside the result from before the edit. */
export function isStressTable({ samples }: Listing): boolean {
  const { extra } = samples[0];
  return Object.hasOwn(extra, "kind") && Object.hasOwn(extra, "original_exact_match");
}

/** An older table has no verdict from before the edit. */
function wasRight({ question }: Row): boolean {
  const verdict = extraCell(question, "original_verdict");
  if (verdict) return verdict === "right";
  return Number(extraCell(question, "original_exact_match")) === 1;
}

/** The losses by kind of edit, as studies/stress_report.py counts them. */
export function lossesOf(rows: Row[]): Losses[] {
  const kinds = new Map<string, Losses>();
  for (const row of rows) {
    if (!row.result || !wasRight(row)) continue;
    const kind = String(extraCell(row.question, "kind"));
    const losses = kinds.get(kind) ?? { kind, right: 0, lost: 0 };
    losses.right++;
    if (row.result.verdict === "wrong") losses.lost++;
    kinds.set(kind, losses);
  }
  return [...kinds.values()];
}
