// The settings shared with Python, which viewer/generate.py exports.
import settings from "../generated/settings.json";

export const SETTINGS = settings;

export type StyleName = keyof typeof settings.styles;

/** Phases count from 1. */
export function phaseInfo(phase: number) {
  return SETTINGS.phases[phase - 1];
}
