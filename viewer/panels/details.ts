// The detail panels above the passage, of which one is open at a time.
import type { Analysis } from "../generated/format.ts";
import { aria, type Child, fill, h } from "../kit/dom.ts";
import { bringIntoView } from "../kit/viewport.ts";
import type { Scene } from "../state/scene.ts";
import type { Session } from "../state/session.ts";
import type { PanelName, ViewerStore } from "../state/state.ts";
import { candidatesPanel } from "./candidates.ts";
import { inspector } from "./inspector.ts";
import { phasesPanel, pictureControls, picturePanel, sentencesPanel } from "./measures.ts";
import { whyPanel } from "./why.ts";

interface Panel {
  name: PanelName;
  title: string;
  /** Called anew whenever the scene or the layer changes. */
  draw: (store: ViewerStore, scene: Scene) => Child;
  /** Whether an analysis has what the panel shows. Its button is hidden if not. */
  suits: (analysis: Analysis) => boolean;
}

const PANELS: Panel[] = [
  {
    name: "candidates",
    title: "Candidates",
    draw: candidatesPanel,
    suits: ({ readout }) => readout !== null,
  },
  {
    name: "sentences",
    title: "Sentences",
    draw: sentencesPanel,
    suits: ({ task, sentences }) => task === "qa" && sentences.length > 1,
  },
  { name: "phases", title: "Phases", draw: phasesPanel, suits: ({ task }) => task === "qa" },
  { name: "picture", title: "Picture", draw: picturePanel, suits: () => true },
];

/** The buttons under "Look closer", and whichever panel is open. */
export function details(session: Session): HTMLElement {
  const { store } = session;
  const toggle = (name: PanelName) => {
    const { panel, selected } = store.state;
    store.set({ panel: panel === name && selected === null ? null : name, selected: null });
  };
  const buttons = PANELS.map(({ name, title }) =>
    h("button.pill", { type: "button", "data-panel": name, onclick: () => toggle(name) }, title),
  );
  const body = h(".measured");
  const controls = pictureControls(session);
  const card = h(".detail", {}, body, controls);
  store.watch(["scene", "panel", "layer", "selected"], ({ scene, panel, selected }, changed) => {
    if (!scene || scene.sides) return;
    const open = PANELS.find(
      ({ name, suits }) => selected === null && name === panel && suits(scene.analysis),
    );
    if (!open && card.hidden && !changed.includes("scene")) return;
    for (const [n, other] of PANELS.entries()) {
      buttons[n].hidden = !other.suits(scene.analysis);
      aria(buttons[n], "expanded", other === open);
    }
    card.hidden = !open;
    controls.hidden = open?.name !== "picture";
    fill(body, open?.draw(store, scene));
    if (open && changed.includes("panel")) bringIntoView(card, "nearest");
  });
  return h(
    ".details",
    {},
    h(".pills", { role: "group", "aria-label": "Look closer" }, buttons),
    card,
    whyPanel(session),
    inspector(session),
  );
}
