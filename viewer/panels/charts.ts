// A chart that follows the slider, and moves it.
import { type Chart, chart } from "../kit/chart.ts";
import type { ViewerStore } from "../state/state.ts";

/** A chart with a cursor at the layer in view. A click on it goes to another layer. */
export function layerChart(store: ViewerStore, options: Chart): HTMLElement {
  return chart({
    at: store.state.layer,
    onpick: (layer) => store.set({ layer, playing: false }),
    ...options,
  });
}
