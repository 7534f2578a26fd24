// The layer slider and its play button, under the ribbon of phases.
import { button, icon, iconButton } from "../kit/controls.ts";
import { aria, type Child, fill, h, withQuotes } from "../kit/dom.ts";
import { clamp } from "../kit/lists.ts";
import { phaseInfo, SETTINGS } from "../kit/settings.ts";
import { EVIDENCE, EVIDENCE_KEYS, evidenceAt, shownEvidence } from "../state/marks.ts";
import { TASKS } from "../state/names.ts";
import {
  failedText,
  hasUnmeasuredBand,
  isUnseen,
  isWeak,
  phaseHeading,
  phaseLabel,
  phasesBasis,
  stopsOf,
} from "../state/phases.ts";
import type { Scene } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";
import { shownWhy, WHY_KEYS } from "../state/why.ts";
import { toggleHidden } from "./legend.ts";
import { across, ribbon } from "./ribbon.ts";

const STEP_MS = 900;

/** Moves the slider by so many layers, and stops playing. */
export function stepLayer(store: ViewerStore, by: number): void {
  const { scene, layer } = store.state;
  if (scene) store.set({ layer: clamp(layer + by, 0, scene.depth), playing: false });
}

function playButton(store: ViewerStore): HTMLElement {
  const depth = () => store.state.scene?.depth ?? 0;
  let paused = false;
  const play = iconButton("play", "Play", () => {
    const { layer, playing } = store.state;
    // Near the last layers, where a sample opens, Play restarts from 0 unless it was paused there.
    const over = !playing && layer >= depth() - (paused ? 0 : 2);
    store.set({ playing: !playing, layer: over ? 0 : layer });
    paused = playing;
  });
  store.watch(["source"], () => (paused = false));
  play.classList.add("vb-play");
  const advance = () => {
    const layer = Math.min(store.state.layer + 1, depth());
    store.set({ layer, playing: layer < depth() });
  };
  let timer = 0;
  store.watch(["playing"], ({ playing }) => {
    fill(play, icon(playing ? "pause" : "play"));
    play.title = playing ? "Pause" : "Play";
    aria(play, "label", play.title);
    clearInterval(timer);
    if (playing) timer = window.setInterval(advance, STEP_MS);
  });
  return play;
}

/** Describes the layer's phase and its evidence, and says if the phase is weak on this text. */
function caption(scene: Scene, layer: number, evidence: Child): Child {
  const { analysis } = scene;
  const { phase } = analysis.layers[layer];
  if (analysis.task !== "qa" && scene.pair)
    return "Both models read the same text, each in a space of its own.";
  if (!phase) return analysis.task !== "qa" && TASKS[analysis.task].hint;
  const heading = h("strong", {}, `${phaseHeading(analysis, phase)}. `);
  if (isUnseen(analysis, phase)) return [heading, failedText(phase)];
  const { meaning } = phaseInfo(phase);
  // Missing evidence is mentioned only if it was searched for, which it is not in a comparison.
  const searched = analysis.layers.some((_, other) => evidenceAt(scene, other));
  const unmarked = searched && !evidenceAt(scene, layer);
  const general = unmarked
    ? `In this phase ${meaning}, but this layer’s picture has no clear example.`
    : `In this phase ${meaning}.`;
  return [
    heading,
    evidence ?? general,
    isWeak(analysis, phase) && [" ", h("em", {}, SETTINGS.weak)],
  ];
}

function evidenceSwitch(store: ViewerStore): HTMLElement {
  const element = button("", () => toggleHidden(store, EVIDENCE), "link.quiet.unmark");
  store.watch(["scene", ...EVIDENCE_KEYS], (state) => {
    const { scene, hidden } = state;
    if (!scene) return;
    const isOffered = scene.analysis.layers.some((_, layer) =>
      shownEvidence({ ...state, scene, layer, hidden: [] }),
    );
    // It keeps its room, so that the picture keeps its size.
    element.style.visibility = isOffered ? "" : "hidden";
    element.textContent = hidden.includes(EVIDENCE) ? "Show evidence" : "Hide evidence";
  });
  return element;
}

/** Marks on the slider where the answer settles, and the layers found by attention knockout. */
function landmarks(store: ViewerStore): Child {
  const star = h("span.settled", { "aria-hidden": true }, "★");
  const needed = h("span.needed");
  store.watch([...WHY_KEYS], (state) => {
    const { scene, panel } = state;
    if (!scene) return;
    const { settled } = scene.analysis;
    const matching = shownWhy(state)?.matching;
    // For a question, the star shows only beside the panel that explains it.
    const isExplained = scene.analysis.task !== "qa" || panel === "candidates";
    star.hidden = settled === null || !isExplained || scene.sides !== undefined;
    star.style.setProperty("--vb-start", String(scene.numbers.indexOf(settled ?? 0)));
    needed.hidden = !matching;
    if (matching) needed.style.cssText = across(stopsOf(scene, matching));
  });
  return [needed, star];
}

/** The slider with its ribbon and play button, and the caption of the layer in view. */
export function timeline(store: ViewerStore): HTMLElement {
  const slider: HTMLInputElement = h("input.slider", {
    type: "range",
    min: 0,
    step: 1,
    "aria-label": "Layer",
    oninput: () => store.set({ layer: slider.valueAsNumber, playing: false }),
  });
  const counter = h(".counter", { "aria-hidden": true });
  const now = h("p");
  const about = h("p.small");
  const track = h(".track", {}, ribbon(store), landmarks(store), slider);
  const toggle = evidenceSwitch(store);
  // The style sheet keeps room for the longest caption, so that none is cut and nothing jumps.
  const room = h(".room", {}, now);

  store.watch(["scene"], ({ scene }) => {
    if (!scene) return;
    const { settled, task } = scene.analysis;
    const captions = scene.analysis.layers.map(
      (_, layer) => h("p", {}, caption(scene, layer, evidenceAt(scene, layer)?.text)).textContent,
    );
    room.dataset.longest = captions.sort((a, b) => b.length - a.length)[0];
    slider.max = String(scene.depth);
    track.style.setProperty("--vb-layers", String(scene.depth + 1));
    if (task !== "qa") {
      const unclaimed = "No phases are marked: the paper found them only for questions.";
      fill(about, unclaimed, settled !== null && !scene.pair && ` ★ Settles at layer ${settled}.`);
    } else {
      const caveat =
        hasUnmeasuredBand(scene.analysis) && h("span", {}, phasesBasis(scene.analysis));
      fill(about, caveat, !scene.pair && toggle);
    }
  });
  store.watch(["scene", "layer", ...EVIDENCE_KEYS], ({ scene, layer }) => {
    if (!scene) return;
    const place = [`Layer ${layer} of ${scene.depth}`, phaseLabel(scene, layer)];
    slider.valueAsNumber = layer;
    aria(slider, "valuetext", place.filter(Boolean).join(". "));
    fill(
      counter,
      h("b", {}, `Layer ${layer}`),
      h("span", {}, layer ? `of ${scene.depth}` : "the input"),
    );
    const found = shownEvidence({ ...store.state, scene });
    fill(now, caption(scene, layer, found && withQuotes(found.text, "mark")));
  });
  return h(
    ".timeline",
    {},
    h(".controls", {}, playButton(store), track, counter),
    h(".phase", {}, room, about),
  );
}
