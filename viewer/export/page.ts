// Saves a result and its view as JSON, or embedded in the server's template of an offline page.
import { SETTINGS } from "../kit/settings.ts";
import type { PlotState } from "../plot/picture.ts";
import { focusOf } from "../state/focus.ts";
import { workingsOf } from "../state/inspection.ts";
import type { ResultFile } from "../state/scene.ts";
import type { Server } from "../state/server.ts";
import { shownWhy, whyParameter } from "../state/why.ts";

/** A link's parameters, which `savedView` reads. What is default is left out. */
function viewOf(look: PlotState) {
  const { layer, hidden, pins, clusters } = look;
  const why = whyParameter(look) ?? undefined;
  return { layer, hide: hidden, pin: pins, why, clusters: clusters || undefined, ...focusOf(look) };
}

/** The result with the explanation in view, which no model may be there to compute again. */
function resultOf(look: PlotState): ResultFile {
  const { result } = look.scene;
  const shown = shownWhy(look);
  if (result.task === "comparison" || !shown) return result;
  const isHeld = shown === result.why || shown === result.why_known;
  return isHeld ? result : { ...result, why_other: shown };
}

/** The result as JSON, with its view. */
export function savedJson(look: PlotState): string {
  return JSON.stringify({ ...resultOf(look), view: viewOf(look) });
}

/** One HTML file with the viewer, the result, its view, and its workings if they were opened. */
export async function offlinePage(server: Server, look: PlotState): Promise<string> {
  const shell = await (await server.file("standalone.txt")).text();
  const workings = look.scene.sides ? undefined : workingsOf(look);
  const saved = { ...resultOf(look), view: { ...viewOf(look), workings } };
  const json = JSON.stringify(saved).replaceAll("<", "\\u003c");
  return shell.replace(SETTINGS.dataTag, (tag) => tag + json);
}
