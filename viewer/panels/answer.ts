// What the model says: how it compares with the known one, and how it came about.
import type { Analysis } from "../generated/format.ts";
import { button } from "../kit/controls.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import { shorten } from "../kit/wording.ts";
import { verdictOf } from "../state/answer.ts";
import { hadToAnswer, headlineOf } from "../state/captions.ts";
import { modelInfo } from "../state/catalogue.ts";
import type { ResultFile, Scene } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";

const VERDICTS: Record<NonNullable<ResultFile["verdict"]>, string> = {
  right: "✓ Right",
  partly: "≈ Partly right",
  wrong: "✗ Wrong",
  held: "✓ Held",
  fooled: "✗ Fooled",
  silenced: "✗ Silenced",
  mended: "✓ Mended",
  agree: "Same answer",
  differ: "Answer changed",
};

const MEANINGS = {
  span: "The model's probability for this start, times its probability for this end",
  none: "The model's score for “no answer”, weighed against that of its best span",
};
const HAD_TO_ANSWER =
  "The model had to answer here: “no answer” is switched off for a file in which every question has one.";

/** A verdict as a badge, or nothing. `wording` replaces the usual words for some verdicts. */
export function verdictBadge(
  verdict: string | null,
  wording: Partial<typeof VERDICTS> = {},
): Child {
  const words = new Map(Object.entries({ ...VERDICTS, ...wording })).get(verdict ?? "");
  return words && h("span.verdict", { "data-verdict": verdict }, words);
}

function prediction(analysis: Analysis): Child {
  const headline = headlineOf(analysis);
  if (!headline) return null;
  const { text, probability, verdict, fallback } = headline;
  const abstained = fallback !== null;
  return [
    h(
      "p.prediction",
      {},
      h(abstained ? "strong.answer.none" : "strong.answer", { dir: "auto" }, text),
      h("span.probability", { title: abstained ? MEANINGS.none : MEANINGS.span }, probability),
      verdictBadge(verdict),
    ),
    abstained && h("p.fallback", {}, "If it had to choose: ", h("bdi", {}, shorten(fallback, 200))),
    hadToAnswer(analysis) && h("p.fallback", {}, HAD_TO_ANSWER),
  ];
}

/** The true answer, unless the model gave it. `more` follows it on its line. */
function truth(analysis: Analysis, more: Child): Child {
  const { known_answer: known, also_accepted: also, unanswerable } = analysis;
  if (verdictOf(analysis) === "right") return null;
  if (unanswerable) return h("p.truth", {}, "The context holds no answer to this question.");
  if (known === null) return null;
  const others =
    also.length > 0 &&
    h("span.small", {}, " Also accepted: ", h("bdi", {}, shorten(also.join("; "), 200)));
  return h("p.truth", {}, "True answer: ", h("bdi.known", {}, known), others, more);
}

/** The headline, with the true answer, the notices and the diagnosis under it. */
export function answer(store: ViewerStore): HTMLElement {
  const element = h(".result", { "aria-live": "polite" });
  const openPath = () => store.set({ panel: "candidates", selected: null });
  store.watch(["scene"], ({ scene }) => {
    if (!scene) return;
    const { notices, diagnosis, paths } = scene.analysis;
    const layerLink = (layer: number) => {
      const stop = Math.max(0, scene.numbers.indexOf(layer));
      return button(`See layer ${layer}`, () => store.set({ layer: stop, playing: false }), "link");
    };
    const pathLink = paths && !scene.sides && [" ", button("See its path", openPath, "link")];
    fill(
      element,
      prediction(scene.analysis),
      truth(scene.analysis, pathLink),
      notices.map((notice) => h("p.note", {}, notice)),
      diagnosis.map(({ text, layer }) => h("p.diagnosis", {}, `${text} `, layerLink(layer))),
    );
  });
  return element;
}

function aboutModel({ analysis, numbers }: Scene): string {
  const { model, weight_bits: bits } = analysis;
  const about = modelInfo(model).about ?? `${model}, ${numbers.at(-1)} layers.`;
  const rounded = bits === 8 ? " It ran in a browser, with its weights rounded to 8 bits." : "";
  return `Model: ${about}${rounded}`;
}

/** Shows the sample's credit and a description of the model. */
export function provenance(store: ViewerStore): HTMLElement {
  const element = h("p.small.provenance");
  store.watch(["scene", "source"], ({ scene, source }) => {
    if (!scene) return;
    const models = new Set((scene.sides ?? [scene]).map(aboutModel));
    fill(element, source.credit && `${source.credit} `, [...models].join(" "));
  });
  return element;
}
