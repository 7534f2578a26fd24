// Checks that workings from a file, a saved page or the model belong to the scene in view.
import type { Ranking, Workings } from "../generated/format.ts";
import { need } from "../kit/errors.ts";
import type { Scene } from "./scene.ts";

function isVector(value: unknown): boolean {
  return Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
}

function fitsTokens(layer: Workings["layers"][number], count: number): boolean {
  const isToken = (index: number) => Number.isInteger(index) && index >= 0 && index < count;
  const rankingFits = (ranking: Ranking | null) => {
    if (!ranking) return true;
    const { tokens, shares, weights, special } = ranking;
    const hasEveryToken = [tokens, shares, weights, special].every(
      ({ length }) => length === count,
    );
    return hasEveryToken && tokens.flat().every(isToken);
  };
  return (
    layer.parts.every(({ arrows }) => arrows.length === count && arrows.every(isVector)) &&
    [layer.start, layer.end].every((end) => !end || end.probabilities.length === count) &&
    [layer.arriving, layer.weights].every(rankingFits)
  );
}

/** The data as the workings of this scene. Throws if they are of another text or model. */
export function checkWorkings(data: unknown, scene: Scene): Workings {
  const workings = data as Workings;
  need(Array.isArray(workings.layers), "they are damaged");
  need(workings.layers.length === Math.max(...scene.numbers) + 1, "they are of another model");
  const fits = workings.layers.every((layer) => fitsTokens(layer, scene.tokens.length));
  need(fits, "they are of another text");
  return workings;
}
