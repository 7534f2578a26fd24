// The committed samples, laid out as the page lays them out.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TextWidth } from "../plot/fonts.ts";
import type { Size } from "../plot/geometry.ts";
import { layOut, type PlotState, type Picture } from "../plot/picture.ts";
import { checkResult } from "../state/checks.ts";
import { createScene, type Scene } from "../state/scene.ts";
import { createViewerStore } from "../state/state.ts";

const CACHE = join(import.meta.dirname, "..", "..", "cache");

export const STARTERS = readdirSync(CACHE)
  .filter((name) => name.includes("-") && name.endsWith(".json"))
  .map((name) => {
    const result = checkResult(JSON.parse(readFileSync(join(CACHE, name), "utf8")));
    return { name, scene: createScene(result) };
  });

export const ruler: TextWidth = (text, { size }) => 0.58 * size * text.length;

export function pictureOf(scene: Scene, size: Size, look: Partial<PlotState> = {}): Picture {
  return layOut({ ...createViewerStore().state, scene, ...look }, size, ruler);
}
