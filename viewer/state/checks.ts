// Checks on what arrives in links and files, by the schema and the rules that Python states.
import type { ErrorObject } from "ajv";
import type { Input } from "../generated/format.ts";
import { type Check, isAnalysis, isComparison, isInput } from "../generated/validators.js";
import { need } from "../kit/errors.ts";
import { SETTINGS } from "../kit/settings.ts";
import { migrate, migrateInput } from "./migration.ts";
import { holds } from "./rules.ts";
import type { ResultFile } from "./scene.ts";

function describeError({ keyword, instancePath, params }: ErrorObject): string {
  const field = instancePath.split("/").findLast((step) => /\D/.test(step));
  const named = field ? `its “${field}”` : "it";
  const { limit, missingProperty } = params as { limit?: number; missingProperty?: string };
  if (keyword === "required") return `${named} has no “${missingProperty}” field`;
  if (keyword === "maxLength")
    return `${named} is longer than ${limit?.toLocaleString("en")} characters`;
  return `${named} is damaged`;
}

/** Fields that the data lacks get their defaults. */
function checked<Kind>(check: Check<Kind>, data: unknown): Kind {
  if (check(data)) return data;
  throw new Error(describeError(check.errors[0]));
}

export function checkInput(data: unknown): Input {
  return checked(isInput, migrateInput(data));
}

export function checkResult(stored: unknown): ResultFile {
  const data = migrate(stored);
  const { format, task } = (data ?? {}) as { format?: unknown; task?: unknown };
  need(Number.isInteger(format) && typeof task === "string", "it is not a VisBERT analysis");
  need(
    format === SETTINGS.format && [...SETTINGS.tasks, "comparison"].includes(task),
    "it needs a newer VisBERT",
  );
  const result = task === "comparison" ? checked(isComparison, data) : checked(isAnalysis, data);
  const rules = task === "comparison" ? SETTINGS.rules.Comparison : SETTINGS.rules.Analysis;
  for (const rule of rules) need(holds(rule, result), rule.fault);
  return result;
}

/** A cached sample carries its credit beside the result. */
export function creditOf(result: ResultFile): string | undefined {
  const credit = (result as { entry?: { credit?: unknown } | null }).entry?.credit;
  return typeof credit === "string" ? credit : undefined;
}
