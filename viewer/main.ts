// The entry points: the Gradio app, the static site, and a saved offline page.
import { fromBase64 } from "./kit/bytes.ts";
import { fill, h } from "./kit/dom.ts";
import { messageOf } from "./kit/errors.ts";
import { moveInto } from "./kit/viewport.ts";
import { form } from "./panels/form.ts";
import { lab } from "./panels/lab.ts";
import { credit, layout, type PageOptions } from "./panels/layout.ts";
import { addStyles, followTheme, themed } from "./panels/theme.ts";
import { SCRIPT_ID } from "./plot/plotly.ts";
import { followAddress } from "./state/address.ts";
import { browserCanRun, UNSUPPORTED } from "./state/browser.ts";
import { loadCatalogue, namesFile, openLink } from "./state/browsing.ts";
import { checkResult, creditOf } from "./state/checks.ts";
import { Keeper } from "./state/keeping.ts";
import { type Address, savedView } from "./state/links.ts";
import { titleOf } from "./state/scene.ts";
import { Server } from "./state/server.ts";
import { Session } from "./state/session.ts";
import { rememberDraft } from "./state/storage.ts";
import { explainNamed } from "./state/why.ts";

/** A browser's storage may never answer. A link to a kept file waits this long for it. */
const STORAGE_PATIENCE_MS = 10_000;

function mount(element: HTMLElement, server: Server, setting: PageOptions): Session {
  const session = new Session(server);
  addStyles();
  followTheme(session.store, element, !setting.ownsPage);
  element.append(layout(session, setting));
  if (!setting.inGradio) {
    session.store.watch(["dark"], ({ dark }) => {
      document.documentElement.style.background = dark ? "#0d111a" : "#f7f7fa";
    });
  }
  return session;
}

async function start(
  session: Session,
  address: Address,
  { ownsPage, mode }: PageOptions,
): Promise<void> {
  await loadCatalogue(session);
  // An embed neither shows the visitor's files nor keeps any.
  const keeper = ownsPage && mode === "page" ? new Keeper(session) : null;
  const filesFirst = namesFile(address);
  if (keeper && filesFirst) {
    const patience = new Promise((resolve) => setTimeout(resolve, STORAGE_PATIENCE_MS));
    await Promise.race([keeper.start(), patience]);
  }
  await openLink(session, address);
  if (keeper && !filesFirst) void keeper.start();
  if (ownsPage) followAddress(session, { tellParent: mode === "page" });
}

/** `ownsPage` is false inside another page's <gradio-app>, whose URL must not be changed. */
interface Host {
  root: string;
  ownsPage: boolean;
  address: Address;
}

/** The lab and the form, under the viewer of a host that can run a model. */
function workbench(session: Session, viewer: HTMLElement, links: HTMLElement): HTMLElement {
  const unable = session.store.state.catalogue.browser && !browserCanRun();
  const parts = unable
    ? h("p.message", {}, UNSUPPORTED)
    : [lab(session, viewer, links), form(session, viewer, links)];
  return themed(session.store, h(".root.bench", {}, parts));
}

function mountApp(element: HTMLElement, { root, ownsPage, address }: Host): HTMLElement {
  const links = h("span.jumps");
  const setting: PageOptions = { mode: "page", inGradio: true, page: root, ownsPage, links };
  const session = mount(element, new Server(root, address.search), setting);
  const below = element.appendChild(h("div"));
  element.append(credit(session.store));
  void start(session, address, setting).then(() => {
    if (ownsPage) rememberDraft(session.store);
    fill(below, workbench(session, element, links));
  });
  return element;
}

let ownApp: HTMLElement | undefined;

/** Mounts the viewer before Gradio has loaded. `openApp` later moves it into Gradio's layout. */
export function beginApp(): void {
  if (ownApp) return;
  const address = new URL(location.href);
  const root = address.origin + address.pathname.replace(/\/?$/, "/");
  const element = h(".early");
  document.body.prepend(element);
  ownApp = mountApp(element, { root, ownsPage: true, address });
}

/** The Gradio app calls this once it has mounted the viewer's `slot`. */
export function openApp(slot: HTMLElement, host: Host): void {
  const element = host.ownsPage ? (ownApp ??= mountApp(slot, host)) : mountApp(slot, host);
  if (element !== slot) moveInto(slot, element);
  element.classList.remove("vb-early");
}

/** Mounts the static site, or an embed of it. */
export async function openSite(element: HTMLElement): Promise<void> {
  const address = new URL(location.href);
  const mode = address.searchParams.get("embed") === "1" ? "embed" : "page";
  const page = address.origin + address.pathname;
  const bare = mode === "embed" && address.searchParams.get("only") === "picture";
  const links = h("span.jumps");
  const setting: PageOptions = { mode, bare, inGradio: false, page, ownsPage: true, links };
  const session = mount(element, new Server(page, address.search), setting);
  const below = element.appendChild(h("div"));
  if (mode === "page") {
    element.classList.add("vb-site");
    element.append(credit(session.store));
  }
  await start(session, address, setting);
  if (bare || !session.store.state.catalogue.browser) return;
  rememberDraft(session.store);
  fill(below, workbench(session, element, links));
}

/** Mounts a saved page, which holds its analysis and Plotly. */
export async function openFile(element: HTMLElement): Promise<void> {
  const text = (id: string) => document.getElementById(id)?.textContent ?? "";
  const packed = new Blob([fromBase64(text("visbert-plotly"))]).stream();
  const script = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).blob();
  const src = URL.createObjectURL(new Blob([script], { type: "text/javascript;charset=utf-8" }));
  document.head.append(h("script", { id: SCRIPT_ID, src }));
  const setting: PageOptions = { mode: "file", inGradio: false, page: "", ownsPage: true };
  const session = mount(element, new Server(location.href, ""), setting);
  try {
    const result = checkResult(JSON.parse(text("visbert-analysis")));
    const { layer, why, changes } = savedView(result);
    session.show({ result, source: { id: "", credit: creditOf(result) }, tab: "" }, layer, changes);
    if (why) await explainNamed(session, why);
    const { scene } = session.store.state;
    if (scene) document.title = `VisBERT: ${titleOf(scene)}`;
  } catch (error) {
    session.store.set({
      notice: {
        text: `This file cannot be shown: ${messageOf(error)}. Save it again from VisBERT.`,
      },
    });
  }
}
