// plotly.js, which arrives in a script of its own while the viewer starts.
import type * as Library from "plotly.js";
import { ranges } from "./geometry.ts";
import type { Picture } from "./picture.ts";

export type Plotly = Pick<typeof Library, "react" | "toImage">;

/** A scatter trace. plotly.js takes a list for each of a font's fields, which its types do not say. */
export type Trace = Omit<Partial<Library.PlotData>, "textfont" | "marker"> & {
  textfont?: object;
  marker?: object;
};

/** An element that Plotly has drawn in. */
export type Graph = Library.PlotlyHTMLElement & {
  layout: Record<"xaxis" | "yaxis", { range: [number, number] }>;
};

declare global {
  interface Window {
    /** Our copy has its own global name, so that a host page can use another version. */
    VisBERTPlotly?: Plotly;
  }
}

/** Whoever adds the script gives it this id, and marks it `data-failed` if it does not load. */
export const SCRIPT_ID = "visbert-plotly-script";

/** Resolves to the library once its script has loaded. */
export function plotly(): Promise<Plotly> {
  return new Promise((resolve, reject) => {
    const script = document.getElementById(SCRIPT_ID);
    const settle = () =>
      window.VisBERTPlotly
        ? resolve(window.VisBERTPlotly)
        : reject(new Error("the plotting library did not load"));
    if (window.VisBERTPlotly || !script || script.dataset.failed) return settle();
    script.addEventListener("load", settle);
    script.addEventListener("error", settle);
  });
}

/** Plotly's layout for a picture: no axes, margins or legend, and the view's ranges. */
export function layoutOf({ view, size }: Picture): Partial<Library.Layout> {
  const { x, y } = ranges(view, size);
  // On a touch screen a drag scrolls the page, until there is something to pan to.
  const pans = view.zoom > 1 || !matchMedia("(pointer: coarse)").matches;
  return {
    ...size,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    xaxis: { visible: false, type: "linear", range: x },
    yaxis: { visible: false, type: "linear", range: y },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
    hovermode: false,
    dragmode: pans ? "pan" : false,
  };
}
