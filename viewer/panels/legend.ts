// The legend. Each group is a button that hides or shows its tokens.
import type { Group } from "../generated/format.ts";
import { aria, fill, h, svg } from "../kit/dom.ts";
import type { StyleName } from "../kit/settings.ts";
import { swatch } from "../plot/swatches.ts";
import { clusterStyles, keepsShape } from "../plot/traces.ts";
import type { ViewerStore } from "../state/state.ts";

const TOGGLES = "Click to hide or show these tokens.";
const SPECIAL = `Markers that the model puts around the text, such as [CLS]. ${TOGGLES}`;

function key(style: StyleName, colour: string = style): SVGElement {
  const attributes = { viewBox: "-7 -7 14 14", class: "vb-swatch", "aria-hidden": true };
  return svg("svg", attributes, swatch(style, `var(--vb-${colour})`));
}

/** Hides or shows a group of tokens, or the evidence. */
export function toggleHidden(store: ViewerStore, id: string): void {
  const { hidden } = store.state;
  const others = hidden.filter((other) => other !== id);
  store.set({ hidden: hidden.includes(id) ? others : [...hidden, id] });
}

/** The legend of the scene in view. */
export function legend(store: ViewerStore): HTMLElement {
  const element = h(".legend", { role: "group", "aria-label": "Show or hide groups of tokens" });
  store.watch(["scene", "hidden", "clusters"], ({ scene, hidden, clusters }, changed) => {
    const styles = scene && clusters ? clusterStyles(scene) : [];
    // When tokens are coloured by cluster, a group keeps its button but has no colour.
    const chip = ({ id, label, style }: Group) =>
      h(
        "button.chip",
        {
          type: "button",
          title: id === "special" ? SPECIAL : TOGGLES,
          "data-group": id,
          onclick: () => toggleHidden(store, id),
        },
        styles.length ? keepsShape(style) && key(style, "ink") : key(style),
        label,
      );
    const cluster = (style: StyleName, n: number) =>
      h("span.chip", {}, key(style), `Cluster ${n + 1}`);
    if (changed.some((name) => name !== "hidden"))
      fill(element, styles.map(cluster), scene?.legend.map(chip));
    for (const item of element.querySelectorAll("button"))
      aria(item, "pressed", !hidden.includes(item.dataset.group ?? ""));
  });
  return element;
}
