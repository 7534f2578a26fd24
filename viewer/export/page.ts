// Saves a result and its view as JSON, or embedded in the server's template of an offline page.
import { SETTINGS } from "../kit/settings.ts";
import type { PlotState } from "../plot/picture.ts";
import type { Server } from "../state/server.ts";
import { whyParameter } from "../state/why.ts";

/** The result as JSON. Its `view` has a link's parameters. `savedView` reads it. */
export function savedJson(look: PlotState): string {
  const { scene, layer, hidden, pins } = look;
  const view = { layer, hide: hidden, pin: pins, why: whyParameter(look) ?? undefined };
  return JSON.stringify({ ...scene.result, view });
}

/** One HTML file that holds the viewer, the result and its view. */
export async function offlinePage(server: Server, look: PlotState): Promise<string> {
  const shell = await (await server.file("standalone.txt")).text();
  const json = savedJson(look).replaceAll("<", "\\u003c");
  return shell.replace(SETTINGS.dataTag, (tag) => tag + json);
}
