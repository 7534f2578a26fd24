// Muting reruns the model with no token allowed to attend to some words. pins.ts defines their ids.
import { percent, shorten } from "../kit/wording.ts";
import { canRerun } from "./catalogue.ts";
import { inputOf } from "./inputs.ts";
import { createScene, type Scene } from "./scene.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";
import { plainAnswer, sameSpan } from "./why.ts";

export function mutedPlaces(scene: Scene | null): string[] {
  const words = (!scene?.sides && scene?.analysis.muting?.words) || [];
  return words.map(({ side, start }) => `${side[0]}${start}`);
}

export function canMute({ scene, catalogue }: State): boolean {
  if (!scene || scene.sides || !canRerun(catalogue, scene.analysis)) return false;
  return scene.analysis.task === "qa" && scene.analysis.answer !== null;
}

export function mutingText(scene: Scene): string | null {
  const { muting, answer } = scene.analysis;
  const before = plainAnswer(scene);
  if (!muting || !answer || !before) return null;
  const change = `“${shorten(before.text, 60)}”: ${percent(muting.before)} → ${percent(muting.after)}`;
  return sameSpan(answer, before)
    ? `${change}; it is still the answer.`
    : `${change}; it now says “${shorten(answer.text, 60)}”.`;
}

/** Show the picture with exactly these words muted. The sample keeps its link and its place. */
export async function mute(session: Session, places: string[]): Promise<void> {
  const { store, requests } = session;
  const { scene } = store.state;
  requests.cancel("mute");
  if (!scene || !(places.length || scene.analysis.muting)) return;
  if (!canMute(store.state)) {
    const text = "This link mutes some words, which needs the full app. Here it is without.";
    return store.set({ notice: { text } });
  }
  const unmuted = scene.analysis.muting ? scene.unmuted : scene;
  if (!places.length && unmuted) return store.set({ scene: unmuted });
  const result = await requests.analyze(
    { ...inputOf(scene.result), mute: places },
    { from: "mute", retry: () => mute(session, places) },
  );
  if (result?.task !== "qa" || store.state.scene !== scene) return;
  const { why, why_known } = scene.analysis;
  store.set({ scene: { ...createScene({ ...result, why, why_known }), unmuted } });
}

export function toggleMute(session: Session, place: string): Promise<void> {
  const muted = mutedPlaces(session.store.state.scene);
  const others = muted.filter((other) => other !== place);
  return mute(session, muted.includes(place) ? others : [...others, place]);
}
