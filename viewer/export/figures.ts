// Figures for a paper: white, with a title, a legend, and one panel for each layer asked for.
import { svg } from "../kit/dom.ts";
import type { StyleName } from "../kit/settings.ts";
import { percent, shorten } from "../kit/wording.ts";
import { annotationShapes } from "../plot/annotation-shapes.ts";
import { type Colours, COLOURS } from "../plot/colours.ts";
import { place, resized, type Size, spanned } from "../plot/geometry.ts";
import { layOut, type PlotState, type Picture } from "../plot/picture.ts";
import { layoutOf, plotly } from "../plot/plotly.ts";
import { swatch } from "../plot/swatches.ts";
import { clusterStyles, keepsShape, tracesOf } from "../plot/traces.ts";
import { headlineText } from "../state/captions.ts";
import { shownEvidence } from "../state/marks.ts";
import { mutingText } from "../state/muting.ts";
import { editsOf, PROJECTIONS, sideNames, verdictText } from "../state/names.ts";
import { quotedWord } from "../state/occurrences.ts";
import { onFirstSide } from "../state/pair-selection.ts";
import { bandsOf, phaseLabel } from "../state/phases.ts";
import { mutedWords, type Scene, titleOf } from "../state/scene.ts";
import { WHOLE } from "../state/state.ts";
import { shownWhy, whyText } from "../state/why.ts";
import { focusCaption } from "./focus-captions.ts";
import { type Key, Sheet } from "./sheet.ts";

const GAP = 12;
const MOST_COLUMNS = 5;
/** An 85 mm column is this many pixels wide plus margins, which makes the smallest text 7 pt. */
const COLUMN = { pixels: 364, millimetres: 85 / 372 };
const PAGE_MILLIMETRES = 230;
const LOWEST_PANEL = 110;

export interface Figure {
  look: PlotState;
  /** The slider positions to draw. */
  layers: number[];
  /** Print figures are greyscale and one column wide, or two for a comparison's strip. */
  print: boolean;
  /** The size of the plot on the screen, to which a zoomed view refers. */
  screen: Size;
}

type FigurePanel = Pick<PlotState, "scene" | "layer" | "selected">;

/** Picks each phase's last layer, or four evenly spaced layers if there are no phases. */
export function stripLayers(scene: Scene): number[] {
  const ends = [...new Map(bandsOf(scene).map(({ phase, end }) => [phase, end])).values()];
  const even = [0, 1, 2, 3].map((n) => Math.round((n * scene.depth) / 3));
  return [...new Set(ends.length > 1 ? ends : even)].sort((a, b) => a - b);
}

function arrange({ look, layers, print }: Figure): { rows: FigurePanel[][]; across: number } {
  const { scene, selected } = look;
  const sides = [{ scene, selected }];
  if (scene.pair)
    sides.unshift({ scene: scene.pair.before, selected: onFirstSide(scene, selected) });
  const byLayer = layers.map((layer) => sides.map((side) => ({ ...side, layer })));
  if (print) {
    const rows = layers.length > 1 ? byLayer : byLayer[0].map((panel) => [panel]);
    return { rows, across: COLUMN.pixels };
  }
  if (layers.length === 1) return { rows: byLayer, across: sides.length > 1 ? 560 : 760 };
  const columns = Math.ceil(layers.length / Math.ceil(layers.length / MOST_COLUMNS));
  const rows = [];
  for (let first = 0; first < layers.length; first += columns) {
    const some = byLayer.slice(first, first + columns);
    rows.push(...sides.map((_, side) => some.map((column) => column[side])));
  }
  return { rows, across: 420 };
}

/** Picks the aspect ratio that the points fill best. Panels stacked for print must be wide. */
function panelSize({ look: { scene, hidden }, layers, print }: Figure, width: number): Size {
  const filled = (size: Size) =>
    layers.reduce((sum, layer) => {
      const points = (scene.sides ?? [scene]).flatMap((side) =>
        place(side, layer, hidden, size).filter((_, i) => !hidden.includes(side.tokens[i].group)),
      );
      const [across, down] = spanned(points, size);
      return sum + across * down;
    }, 0);
  const aspects = print && layers.length > 2 ? [2, 1.6] : [2, 1.6, 1.26, 1];
  return aspects
    .map((aspect) => ({ width, height: Math.round(width / aspect) }))
    .reduce((best, size) => (filled(size) > filled(best) ? size : best));
}

function subtitle({ pair, analysis }: Scene): string {
  if (pair) return verdictText(pair.comparison);
  return headlineText(analysis) ?? analysis.model;
}

function panelTitle(whole: Scene, { scene, layer }: FigurePanel): string {
  const { variance_kept: kept } = scene.analysis.layers[layer];
  const method =
    kept === null || whole.pair
      ? PROJECTIONS[scene.analysis.projection]
      : `${percent(kept)} of variance`;
  const side = whole.pair && shorten(sideNames(whole.pair.comparison)[scene === whole ? 1 : 0], 18);
  const parts = [side, `Layer ${scene.numbers[layer]}`, phaseLabel(scene, layer), method];
  return parts.filter(Boolean).join(" · ");
}

/** Builds legend entries for only the groups and marks that appear in the pictures. */
function keysOf({ scene, clusters }: PlotState, pictures: Picture[], colours: Colours): Key[] {
  const styles = clusters ? clusterStyles(scene) : [];
  const shown = new Set(pictures.flatMap(({ groups }) => groups.map(({ id }) => id)));
  const groups = scene.legend.filter(
    ({ id, style }) => shown.has(id) && (!styles.length || keepsShape(style)),
  );
  const shape = (style: StyleName) => {
    const rim = colours.rim(style);
    return swatch(style, colours.fill(style), rim === colours.paper ? undefined : rim);
  };
  const marks = new Set(
    pictures.flatMap((picture) =>
      picture.marks.flatMap((mark) => (mark.tokens.length ? mark.style : [])),
    ),
  );
  const marked = {
    evidence: { label: "Evidence", shape: svg("circle", { r: 7, fill: colours.highlight }) },
    why: {
      label: scene.analysis.abstained ? "Explanation" : "Explains the answer",
      shape: svg("circle", { r: 7, fill: colours.explaining }),
    },
    muted: {
      label: "Muted",
      shape: svg("path", {
        d: "M-5-5L5 5M-5 5L5-5M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
        fill: "none",
        stroke: colours.ink,
      }),
    },
    pin: {
      label: "Pinned",
      shape: svg("path", { d: "M-6-6H6V6H-6z", fill: "none", stroke: colours.ink }),
    },
  };
  return [
    ...styles.map((style, n) => ({ label: `Cluster ${n + 1}`, shape: shape(style) })),
    ...groups.map(({ label, style }) => ({
      label,
      shape: styles.length ? swatch(style, colours.ink) : shape(style),
    })),
    ...[...marks].map((style) => marked[style]),
  ];
}

/** The scatter plot as Plotly draws it, with the annotations and outlines that the page adds. */
async function drawing(picture: Picture, colours: Colours): Promise<Element> {
  const figure = { data: tracesOf(picture, colours), layout: layoutOf(picture) };
  const url = await (await plotly()).toImage(figure, { format: "svg", ...picture.size });
  const text = await (await fetch(url)).text();
  const { documentElement } = new DOMParser().parseFromString(text, "image/svg+xml");
  const outline = {
    stroke: colours.paper,
    "stroke-width": "3",
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  };
  for (const label of documentElement.querySelectorAll("text"))
    for (const [name, value] of Object.entries(outline)) label.setAttribute(name, value);
  documentElement.append(annotationShapes(picture, colours));
  return documentElement;
}

/** Draws a figure. For print, panels are shortened until it fits a page, down to `LOWEST_PANEL`. */
export async function drawFigure(figure: Figure): Promise<Sheet> {
  const { sheet, panel } = await drawn(figure, Infinity);
  const excess = sheet.height - PAGE_MILLIMETRES / COLUMN.millimetres;
  if (!figure.print || excess <= 0) return sheet;
  const lower = Math.floor(panel - excess / arrange(figure).rows.length) - 1;
  return (await drawn(figure, Math.max(LOWEST_PANEL, lower))).sheet;
}

async function drawn(figure: Figure, highest: number): Promise<{ sheet: Sheet; panel: number }> {
  const { look, layers, print, screen } = figure;
  const colours = print ? COLOURS.print : COLOURS.light;
  const { rows, across } = arrange(figure);
  // A zoomed view keeps the shape of its frame, and so shows the same part.
  const zoomed = layers.length === 1 && look.view !== WHOLE;
  const size = zoomed
    ? { width: across, height: Math.round((across * screen.height) / screen.width) }
    : panelSize(figure, across);
  size.height = Math.min(size.height, highest);
  const view = zoomed ? resized(look, screen, size) : WHOLE;

  const width = rows[0].length * (size.width + GAP) - GAP;
  const sheet = print ? new Sheet(width, 4, COLUMN.millimetres) : new Sheet(width);
  const large = print ? 13 : 17;
  const small = print ? 11 : 13;
  const soft = { size: small, weight: 400, colour: colours.ink };
  const caption = { ...soft, size: Math.min(small, 12) };
  sheet.write([titleOf(look.scene)], { size: large, weight: 600, colour: colours.ink });
  sheet.write([subtitle(look.scene)], { ...soft, colour: colours.text("answer") });
  for (const { verb, text } of editsOf(look.scene)) sheet.write([`${verb}: ${text}`], soft);
  const why = shownWhy(look);
  const muting = mutingText(look.scene, why);
  const muted = mutedWords(look.scene).map((word) => quotedWord(look.scene, word));
  if (muting) sheet.write([`Muted: ${muted.join(", ")}. ${muting}`], soft);
  if (why) sheet.write([whyText(look.scene, why)], soft);
  const pictures = [];
  for (const panels of rows) {
    const row = panels.map((panel) => layOut({ ...look, ...panel, view }, size));
    const cell = { width: size.width, gap: GAP };
    sheet.skip(print ? 6 : 10);
    sheet.write(
      panels.map((panel) => panelTitle(look.scene, panel)),
      { ...caption, weight: 600 },
      cell,
    );
    sheet.frame(
      await Promise.all(row.map((picture) => drawing(picture, colours))),
      size.height,
      cell,
    );
    const sentences = row.map((picture) => shownEvidence(picture)?.text ?? focusCaption(picture));
    if (sentences.some(Boolean)) {
      sheet.skip(3);
      sheet.write(sentences, caption, cell);
    }
    pictures.push(...row);
  }
  sheet.skip(4);
  sheet.legend(keysOf(look, pictures, colours), caption);
  return { sheet, panel: size.height };
}
