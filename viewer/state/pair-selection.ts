// In a comparison, the selected token counts on the second side. These find its match on the first.
import type { Scene, SceneToken } from "./scene.ts";

/** The token of `to` that matches a token of `from`: its twin, or else the one at its place. */
function counterpart(from: Scene, to: Scene, twins: Map<number, number>, index: number) {
  const twin = twins.get(index);
  if (twin !== undefined) return twin;
  const own = from.tokens.at(index);
  if (!own || own.side === "special" || from.analysis.context !== to.analysis.context) return null;
  // Some tokenizers count the space before a word as part of it, so the last letter is compared.
  const isThere = ({ side, start, end }: SceneToken) =>
    side === own.side && start < own.end && own.end <= end;
  return to.tokens.find(isThere)?.index ?? null;
}

/** The first side's match for a token of the second. Null if there is none. */
export function onFirstSide(scene: Scene | null, token: number | null): number | null {
  if (!scene?.pair || token === null) return null;
  return counterpart(scene, scene.pair.before, scene.pair.earlier, token);
}

/** The second side's match for a token of the first. Null if there is none. */
export function onSecondSide(scene: Scene | null, token: number | null): number | null {
  if (!scene?.pair || token === null) return null;
  return counterpart(scene.pair.before, scene, scene.pair.later, token);
}
