// The Download menu: the result as a page, as data and as figures.
import { toCsv } from "../export/csv.ts";
import { drawFigure, stripLayers } from "../export/figures.ts";
import { offlinePage, savedJson } from "../export/page.ts";
import type { ImageFormat } from "../export/sheet.ts";
import { button, fileInput, icon, popup, saveFile } from "../kit/controls.ts";
import { aria, type Child, fill, h } from "../kit/dom.ts";
import { messageOf } from "../kit/errors.ts";
import type { PlotState } from "../plot/picture.ts";
import { openSaved } from "../state/files.ts";
import { titleOf } from "../state/scene.ts";
import type { Session } from "../state/session.ts";
import { type ViewerStore, WHOLE } from "../state/state.ts";

/** A switch for each layer of the strip. One always stays on. The user's choice holds for every
 * picture with as many layers. */
function layerChoice(store: ViewerStore) {
  const element = h(".stops", { role: "group", "aria-label": "The strip's layers" });
  const usersByDepth = new Map<number, Set<number>>();
  let chosen = new Set<number>();
  function toggle(layer: number, depth: number): HTMLElement {
    const cell = h("button", { type: "button", "aria-pressed": chosen.has(layer) }, String(layer));
    cell.addEventListener("click", () => {
      if (!chosen.has(layer)) chosen.add(layer);
      else if (chosen.size > 1) chosen.delete(layer);
      usersByDepth.set(depth, chosen);
      aria(cell, "pressed", chosen.has(layer));
    });
    return cell;
  }
  store.watch(["scene"], ({ scene }) => {
    if (!scene) return;
    chosen = usersByDepth.get(scene.depth) ?? new Set(stripLayers(scene));
    fill(
      element,
      scene.numbers.map((_, layer) => toggle(layer, scene.depth)),
    );
  });
  return { element, layers: () => [...chosen].sort((a, b) => a - b) };
}

function fileName({ scene }: PlotState, ending: string): string {
  const words =
    titleOf(scene)
      .toLowerCase()
      .match(/[\p{L}\p{N}]{1,16}/gu) ?? [];
  const muted = scene.analysis.muting ? "-muted" : "";
  return ["visbert", ...words.slice(0, 6)].join("-") + muted + ending;
}

/** The menu. `frame` holds the plot. `hosted` is false in a saved page, which has no server. */
export function downloads(session: Session, frame: HTMLElement, hosted: boolean): HTMLElement {
  const { store, server } = session;
  const strip = layerChoice(store);
  const print = h("input", { type: "checkbox" });

  const save = (
    format: string,
    make: (look: PlotState) => BlobPart | Promise<BlobPart>,
    suffix: (look: PlotState) => string = () => "",
  ) =>
    button(format.toUpperCase(), async () => {
      const { scene } = store.state;
      menu.close();
      if (!scene) return;
      const look = { ...store.state, scene };
      try {
        saveFile(fileName(look, `${suffix(look)}.${format}`), await make(look));
      } catch (error) {
        store.set({ notice: { text: `The download failed: ${messageOf(error)}. Try again.` } });
      }
    });
  const images = (ofStrip: boolean) =>
    (["svg", "png"] satisfies ImageFormat[]).map((format) =>
      save(
        format,
        async (look) => {
          const screen = { width: frame.clientWidth, height: frame.clientHeight };
          const part = ofStrip
            ? { look: { ...look, view: WHOLE }, layers: strip.layers() }
            : { look, layers: [look.layer] };
          return (await drawFigure({ ...part, print: print.checked, screen })).image(format);
        },
        ({ layer }) => (ofStrip ? "-strip" : `-layer-${layer}`) + (print.checked ? "-print" : ""),
      ),
    );
  const line = (title: string, ...buttons: Child[]) =>
    h(".choices", { role: "group", "aria-label": title }, h("span", {}, title), buttons);
  const upload = fileInput({ accept: ".json,.html" }, (file) => {
    menu.close();
    return openSaved(session, file);
  });
  const panel: HTMLElement = h(
    ".panel",
    {},
    hosted &&
      line(
        "Offline viewer",
        save("html", (look) => offlinePage(server, look)),
      ),
    line("Data", save("json", savedJson), save("csv", toCsv)),
    h("hr"),
    line("This layer", images(false)),
    line("A strip of layers", images(true)),
    strip.element,
    h("label.option", {}, print, "For print: greyscale, 85 mm wide"),
    hosted && [
      h("hr"),
      line(
        "A saved analysis",
        button("Open…", () => upload.click()),
        upload,
      ),
    ],
  );
  const menu = popup(h("button.button", { type: "button" }, "Download", icon("down")), panel);
  return menu.element;
}
