// The line under the picture that says what its axes are.
import type { Analysis } from "../generated/format.ts";
import { button } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { percent } from "../kit/wording.ts";
import { PROJECTIONS } from "../state/names.ts";
import type { ViewerStore } from "../state/state.ts";

const BENT = "The axes mean nothing here: this map only tries to keep neighbours together.";
const AXES: Record<Analysis["projection"], string> = {
  pca: "The axes are the two directions, of hundreds, in which the words differ most here.",
  ica: "The axes are two directions, of hundreds, along which the words vary independently.",
  tsne: BENT,
  umap: BENT,
};

/** The line, with a link to the panel on what the picture keeps. */
export function axesLine(store: ViewerStore): HTMLElement {
  const meaning = h("span");
  const kept = button("", () => store.set({ panel: "picture", selected: null }), "link.quiet");
  store.watch(["scene", "layer"], ({ scene, layer }) => {
    if (!scene) return;
    const { projection, layers } = scene.analysis;
    const share = layers[layer].variance_kept;
    fill(meaning, AXES[projection]);
    fill(
      kept,
      share === null ? PROJECTIONS[projection] : `Keeps ${percent(share)} of the variance`,
    );
  });
  return h("p.axes", {}, meaning, " ", kept);
}
