// The predicted answer: how it compares with the known one, and how it came about.
import type { Analysis } from "../generated/format.ts";
import { button } from "../kit/controls.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import { percent, shorten } from "../kit/wording.ts";
import { modelInfo } from "../state/catalogue.ts";
import { abstainedRightly, isUnanswerable } from "../state/inputs.ts";
import type { ResultFile, Scene } from "../state/scene.ts";
import type { ViewerStore } from "../state/state.ts";

const VERDICTS: Record<NonNullable<ResultFile["verdict"]>, string> = {
  right: "✓ Right",
  partly: "≈ Partly right",
  wrong: "✗ Wrong",
  held: "✓ Held",
  fooled: "✗ Fooled",
  mended: "✓ Mended",
  gone: "Answer removed",
  agree: "Same answer",
  differ: "Answer changed",
};

/** `wording` replaces the usual words for some verdicts. */
export function verdictBadge(
  verdict: string | null,
  wording: Partial<typeof VERDICTS> = {},
): Child {
  const [, words] =
    Object.entries({ ...VERDICTS, ...wording }).find(([name]) => name === verdict) ?? [];
  return words && h("span.verdict", { "data-verdict": verdict }, words);
}

function prediction(analysis: Analysis): Child {
  const { answer: predicted, verdict } = analysis;
  if (!predicted) return null;
  const meaning = "The model's probability for this start, times its probability for this end";
  const probability = h(
    "span.probability",
    { title: meaning },
    `probability ${percent(predicted.probability)}`,
  );
  if (abstainedRightly(analysis)) {
    const aside = h(
      "span.probability",
      {},
      "Abstaining was right. Its best span, which is drawn: “",
      h("bdi", {}, predicted.text),
      "”",
    );
    return h("p.prediction", {}, h("strong.answer", {}, "No answer"), verdictBadge(verdict), aside);
  }
  return h(
    "p.prediction",
    {},
    h("strong.answer", { dir: "auto" }, predicted.text),
    probability,
    verdictBadge(verdict),
  );
}

function truth(analysis: Analysis, follow: Child): Child {
  const { verdict, known_answer: known, also_accepted: also } = analysis;
  if (verdict === "right") return null;
  if (isUnanswerable(analysis))
    return h("p.truth", {}, "The context holds no answer to this question.");
  const others =
    also.length > 0 &&
    h("span.small", {}, " Also accepted: ", h("bdi", {}, shorten(also.join("; "), 200)));
  return (
    known !== null && h("p.truth", {}, "True answer: ", h("bdi.known", {}, known), others, follow)
  );
}

export function answer(store: ViewerStore): HTMLElement {
  const element = h(".result", { "aria-live": "polite" });
  store.watch(["scene"], ({ scene }) => {
    if (!scene) return;
    const { notices, diagnosis, paths } = scene.analysis;
    const jump = (layer: number) => () =>
      store.set({ layer: Math.max(0, scene.numbers.indexOf(layer)), playing: false });
    const open = () => store.set({ panel: "candidates", selected: null });
    const follow = paths && !scene.sides && [" ", button("See its path", open, "link")];
    fill(
      element,
      prediction(scene.analysis),
      truth(scene.analysis, follow),
      notices.map((notice) => h("p.note", {}, notice)),
      diagnosis.map(({ text, layer }) =>
        h("p.diagnosis", {}, `${text} `, button(`See layer ${layer}`, jump(layer), "link")),
      ),
    );
  });
  return element;
}

/** Shows the sample's credit and a description of the model. */
export function provenance(store: ViewerStore): HTMLElement {
  const element = h("p.small.provenance");
  const about = ({ analysis: { model, weight_bits: bits }, numbers }: Scene) =>
    `Model: ${modelInfo(model).about ?? `${model}, ${numbers.at(-1)} layers.`}` +
    (bits === 8 ? " It ran in a browser, with its weights rounded to 8 bits." : "");
  store.watch(["scene", "source"], ({ scene, source }) => {
    if (scene)
      fill(
        element,
        source.credit && `${source.credit} `,
        [...new Set((scene.sides ?? [scene]).map(about))].join(" "),
      );
  });
  return element;
}
