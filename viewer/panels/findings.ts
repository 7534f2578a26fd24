// The Findings tab: the answer to its question with one figure, then each claim, which opens on
// a click. research/findings.py gives the verdicts, the figures and the sentences about them.
import type { Run } from "../generated/format.ts";
import { asNumber, asShare, type Chart, chart, type Line } from "../kit/chart.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import { messageOf } from "../kit/errors.ts";
import { SETTINGS } from "../kit/settings.ts";
import type { Session } from "../state/session.ts";

const LOOKS = {
  passes: { tone: "right", sign: "✓" },
  fails: { tone: "wrong", sign: "✗" },
  too_few: { tone: "unknown", sign: "?" },
  unmeasured: { tone: "unknown", sign: "–" },
};

type Curve = Required<Pick<Line, "label" | "style" | "low" | "high">> & {
  mean: number[];
  shares?: boolean;
};

/** One claim on one model. */
interface ModelVerdict {
  title: string;
  outcome: keyof typeof LOOKS;
  word: string;
  text: string;
  lines: Curve[];
}

interface Claim {
  claim: string;
  rule: string;
  cells: ModelVerdict[];
}

/** The contents of findings.json. */
interface Findings {
  answer: string[];
  figure: { caption: string; runs: Run[]; lines: Curve[] };
  layers: string[][];
  chapters: { title: string; about: string; rows: Claim[] }[];
  /** Paragraphs on whether a phase can be trained on its own. Empty if that was not studied. */
  modules: string[];
  sources: string[];
}

/** The Findings tab. Its data is fetched when it is first opened. */
export function findings({ store, server }: Session): HTMLElement {
  const element = h(".findings");
  let loading = false;
  store.watch(["tab"], async ({ tab }) => {
    element.hidden = tab !== "findings";
    if (element.hidden || loading) return;
    loading = true;
    try {
      const found = (await server.json("findings.json")) as Findings | null;
      const none = "There are no studies here. `python -m research findings` makes them.";
      fill(element, found ? article(found) : h("p.message", {}, none));
    } catch (error) {
      loading = false;
      const text = `The findings cannot be loaded: ${messageOf(error)}. Open this tab again.`;
      fill(element, h("p.message.failed", {}, text));
    }
  });
  return element;
}

/** Draws a chart that shows a layer's values when it is clicked. */
function clickableChart(curves: Curve[], options: Omit<Chart, "lines">): HTMLElement {
  const element = h(".readable");
  const lines = curves.map((curve) => ({ ...curve, values: curve.mean }));
  const draw = (at?: number) => {
    const drawn = chart({ ...options, lines, at, onpick: draw });
    if (at !== undefined) drawn.querySelector(".vb-keys")?.prepend(h("b", {}, `Layer ${at}`));
    fill(element, drawn);
  };
  draw();
  return element;
}

function badge({ outcome }: ModelVerdict, text: string, title?: string): HTMLElement {
  const { tone, sign } = LOOKS[outcome];
  return h("span.verdict", { "data-verdict": tone, title, "aria-label": title }, `${sign} ${text}`);
}

function claimRow({ claim, rule, cells }: Claim): HTMLElement {
  // All models' charts share one scale.
  const reach = cells.flatMap(({ lines }) => lines.flatMap(({ low, high }) => [...low, ...high]));
  const column = (cell: ModelVerdict) => {
    const shares = cell.lines.every((line) => line.shares);
    return h(
      "div",
      {},
      h("h3", {}, `${cell.title} `, badge(cell, cell.word)),
      h("p", {}, cell.text),
      cell.lines.length > 0 &&
        clickableChart(cell.lines, {
          title: `${cell.title}: ${claim}`,
          format: shares ? asShare : asNumber,
          range: shares ? [0, 1] : [Math.min(0, ...reach), Math.max(...reach)],
          width: 380,
          height: 120,
        }),
    );
  };
  const badges = cells.map((cell) => badge(cell, cell.title, `${cell.title}: ${cell.word}`));
  return h(
    "details.claim",
    {},
    h("summary", {}, h("span", {}, claim), h("span.badges", {}, badges)),
    h("p.small", {}, rule),
    h(".findings-row", {}, cells.map(column)),
  );
}

function opening({ answer, figure, layers }: Findings): HTMLElement {
  const [heading, ...rows] = layers;
  const bands = figure.runs.map((run, n) => ({ ...run, style: figure.lines[n].style }));
  const borrowed = rows.flat().some((cell) => cell.includes("*"));
  const phase = ({ short, meaning }: (typeof SETTINGS.phases)[0], n: number) =>
    h(
      "li",
      { style: `--vb-group:var(--vb-${bands[n].style})` },
      h("b", {}, `${n + 1} ${short}`),
      `: ${meaning}`,
    );
  return h(
    "section.card",
    {},
    h("h2.title", {}, "Does BERT find its answer in four phases?"),
    h(
      ".opening",
      {},
      h(
        "div",
        {},
        answer.map((text, n) => h(n ? "p" : "p.lede", {}, text)),
        h(
          "table.layers",
          {},
          h(
            "tr",
            {},
            heading.map((text) => h("th", { scope: "col" }, text)),
          ),
          rows.map(([model, ...cells]) =>
            h(
              "tr",
              {},
              h("th", { scope: "row" }, model),
              cells.map((text) =>
                h(
                  "td",
                  {},
                  text.split(/ (?=\()/).map((range) => [h("span", {}, range), " "]),
                ),
              ),
            ),
          ),
        ),
        borrowed && h("p.small", {}, "* Its signal shows no clear start, so this is the paper’s."),
      ),
      h(
        "figure",
        {},
        chart({
          title: figure.caption,
          lines: figure.lines.map((curve) => ({ ...curve, label: "", values: curve.mean })),
          bands,
          range: [0, 1.05],
          format: (value) => (value ? "high" : "low"),
          width: 440,
          height: 190,
        }),
        h("ol.four", {}, SETTINGS.phases.map(phase)),
        h("figcaption.small", {}, figure.caption),
      ),
    ),
  );
}

function article(found: Findings): Child {
  const reading =
    "Click a claim for its figures. ✓ passes: its whole 95% interval meets the rule. ✗ fails. ? has too few cases. – was not measured.";
  return [
    opening(found),
    found.chapters.map(({ title, about, rows }, n) =>
      h(
        "section.card",
        {},
        h("h2", {}, title),
        h("p", {}, about),
        n === 0 && h("p.small", {}, reading),
        h("div", {}, rows.map(claimRow)),
      ),
    ),
    found.modules.length > 0 &&
      h(
        "section.card",
        {},
        h("h2", {}, "Can a phase be trained on its own?"),
        found.modules.map((text, n) => h(n ? "p.small" : "p", {}, text)),
      ),
    h(
      "section.card",
      {},
      h("h2", {}, "The models and the questions"),
      h(
        "p",
        {},
        "The models are not the paper’s. The phases were fitted on other questions than these.",
      ),
      found.sources.map((text) => h("p.small", {}, text)),
    ),
  ];
}
