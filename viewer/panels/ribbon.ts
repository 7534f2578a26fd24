// The phases as bands over the layer slider.
import type { Run } from "../generated/format.ts";
import { aria, fill, h } from "../kit/dom.ts";
import { SETTINGS } from "../kit/settings.ts";
import {
  type Band,
  bandsOf,
  isUnseen,
  isWeak,
  layersText,
  phaseHeading,
  shortName,
} from "../state/phases.ts";
import type { Scene } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";

/** Returns the CSS that stretches an element over these positions of the slider. */
export function across({ start, end }: Run): string {
  return `--vb-start:${start};--vb-stops:${end - start + 1}`;
}

/** A button for each phase, as wide as its layers. */
export function ribbon(store: ViewerStore): HTMLElement {
  const element = h(".ribbon", { role: "group", "aria-label": "Phases" });
  let bands: Band[] = [];

  function segment({ numbers, analysis }: Scene, band: Band): HTMLElement {
    const { phase, start, end } = band;
    const weak = isWeak(analysis, phase);
    const layers = layersText({ start: numbers[start], end: numbers[end] });
    const title = `${phaseHeading(analysis, phase)}, ${layers}${weak ? `. ${SETTINGS.weak}` : ""}`;
    // A click goes to the phase's last layer that has evidence, where the phase is clearest.
    const marked = analysis.layers.findLastIndex(
      ({ evidence }, stop) => start <= stop && stop <= end && evidence.length > 0,
    );
    const attributes = {
      type: "button",
      style: across(band),
      title,
      "aria-label": title,
      onclick: () => store.set({ layer: marked < 0 ? end : marked, playing: false }),
    };
    const name = h("span", {}, ` ${shortName(analysis, phase)}`);
    const element = h("button.segment", attributes, h("b", {}, String(phase)), name);
    element.classList.toggle("vb-weak", weak);
    element.classList.toggle("vb-not-seen", isUnseen(analysis, phase));
    return element;
  }

  store.watch(["scene", "layer"], ({ scene, layer }, changed) => {
    if (!scene) return;
    if (changed.includes("scene")) {
      bands = bandsOf(scene);
      fill(
        element,
        bands.map((band) => segment(scene, band)),
      );
    }
    bands.forEach(({ start, end }, n) =>
      aria(element.children[n], "current", start <= layer && layer <= end),
    );
  });
  return element;
}
