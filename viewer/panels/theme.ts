// The stylesheet, and whether the page around the viewer is light or dark.
import { h } from "../kit/dom.ts";
import { SETTINGS } from "../kit/settings.ts";
import type { ViewerStore } from "../state/state.ts";

/** styles/index.css, which build.ts bundles. */
declare const STYLESHEET: string;

/** Adds the stylesheet and the palette's colours to the document, once. */
export function addStyles(): void {
  if (document.getElementById("visbert-styles")) return;
  const colours = (mode: "light" | "dark") =>
    Object.entries(SETTINGS.styles)
      .map(([name, style]) => `--vb-${name}:${style[mode]};`)
      .join("");
  const css = `.vb-root{${colours("light")}} .vb-root.vb-dark{${colours("dark")}} ${STYLESHEET}`;
  document.head.append(h("style", { id: "visbert-styles" }, css));
}

/**
 * A frame sees its host's colours only if the host declares a `color-scheme`, and many dark pages
 * do not. So an embed's tag tells it the colour of the text around it.
 */
export const SEND_COLOUR =
  "contentWindow.postMessage({visbertInk:getComputedStyle(this).color},'*')";

/** Paints the colour on a canvas, which parses every CSS colour syntax. */
function isLight(colour: string): boolean {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  if (!canvas) return false;
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}

/** In Gradio a class sets the theme. Elsewhere the URL does, then the host, then the system. */
export function followTheme(store: ViewerStore, element: HTMLElement, inGradio: boolean): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const asked = new URLSearchParams(location.search).get("__theme");
  let darkHost: boolean | null = null;
  const update = () => {
    const preferred = asked === "dark" || (asked !== "light" && (darkHost ?? system.matches));
    store.set({ dark: inGradio ? element.closest(".dark") !== null : preferred });
  };
  addEventListener("message", ({ source, data }: MessageEvent<{ visbertInk?: unknown } | null>) => {
    if (source !== parent || typeof data?.visbertInk !== "string") return;
    darkHost = isLight(data.visbertInk);
    update();
  });
  system.addEventListener("change", () => {
    darkHost = null;
    update();
  });
  const observer = new MutationObserver(update);
  for (let above: HTMLElement | null = element; above; above = above.parentElement) {
    observer.observe(above, { attributeFilter: ["class"] });
  }
  update();
}

/** Returns the element, whose class now follows the theme. */
export function themed(store: ViewerStore, element: HTMLElement): HTMLElement {
  store.watch(["dark"], ({ dark }) => element.classList.toggle("vb-dark", dark));
  return element;
}
