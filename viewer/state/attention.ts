// The tokens related to the selected one: its nearest neighbours, or those that it attends to.
import { inputOf } from "./inputs.ts";
import { mutedPlaces } from "./muting.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";

/** Another token, and the attention that it gets. A neighbour has no weight. */
export type RelatedToken = [index: number, weight: number | null];

export function relatedTokens(state: State): RelatedToken[] {
  const { scene, layer, selected, attending, attention, head } = state;
  if (!scene || selected === null) return [];
  if (!attending)
    return scene.analysis.layers[layer].neighbours[selected].map((index) => [index, null]);
  return attention?.[layer - 1]?.[head]?.filter(([index]) => index < scene.tokens.length) ?? [];
}

export async function loadAttention(session: Session): Promise<void> {
  const { store, requests } = session;
  const { scene, selected, attending } = store.state;
  store.set({ attention: null });
  if (!scene || !attending || selected === null) return requests.cancel("attention");
  const asks = {
    input: { ...inputOf(scene.result), mute: mutedPlaces(scene) },
    start: scene.analysis.window.start,
    token: selected,
  };
  const reply = await requests.run("attention", asks, {
    from: "attention",
    retry: () => loadAttention(session),
  });
  const { head } = store.state;
  if (reply) store.set({ attention: reply.blocks, head: head < reply.blocks[0].length ? head : 0 });
}
