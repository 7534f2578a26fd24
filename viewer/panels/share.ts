// The "Copy link" and "Embed" buttons.
import { icon, popup, selectMenu } from "../kit/controls.ts";
import { type Child, fill, h } from "../kit/dom.ts";
import { selectField } from "../kit/viewport.ts";
import { canRun } from "../state/catalogue.ts";
import { packInput, TYPED } from "../state/fragment.ts";
import { inputOf } from "../state/inputs.ts";
import { linkTo } from "../state/links.ts";
import type { State, ViewerStore } from "../state/state.ts";
import { SEND_COLOUR } from "./theme.ts";

const NO_MODEL =
  "This site has only the gallery, so a link cannot draw your own text or file. To pass on a picture, use Download: HTML works anywhere.";
const NOT_THIS_MODEL =
  "This site cannot run the model of this picture, so a link cannot draw it. To pass it on, use Download: HTML works anywhere.";

/** Returns the state to put in a link, or null if this site could not draw that link. */
async function linkable(state: State): Promise<State | null> {
  const { linked, source, tab, catalogue, scene } = state;
  if (tab === "findings" || !(linked ?? source.fragment)) return state;
  const input = linked ?? (scene && inputOf(scene.result));
  if (!input || !canRun(catalogue, input)) return null;
  return linked ? { ...state, source: { id: TYPED, fragment: await packInput(linked) } } : state;
}

/** The text to copy, or why there is none. */
type Copied = { text: string } | { refusal: string };

/** Makes a text from a link to the view, if this site could draw that link. */
async function fromView(store: ViewerStore, makeText: (state: State) => string): Promise<Copied> {
  const state = await linkable(store.state);
  if (state) return { text: makeText(state) };
  return { refusal: store.state.catalogue.browser ? NOT_THIS_MODEL : NO_MODEL };
}

function copier(
  { label, title, options }: { label: Child; title: string; options?: HTMLElement },
  make: () => Promise<Copied>,
): HTMLElement {
  const field = h("textarea.code", { readonly: "", rows: 4, "aria-label": title });
  const outcome = h("p.small", { role: "status" });
  const offer = h(".offer", {}, field, options);
  const copy = async (focus: boolean) => {
    const made = await make();
    offer.hidden = "refusal" in made;
    field.value = "text" in made ? made.text : "";
    if ("refusal" in made) return fill(outcome, made.refusal);
    if (focus) selectField(field);
    // A frame may be denied the clipboard API; the older command still works on a selection.
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    fill(
      outcome,
      copied || (focus && document.execCommand("copy"))
        ? "Copied to the clipboard."
        : "Select the text and copy it.",
    );
  };
  options?.addEventListener("change", () => void copy(false));
  return popup(
    h("button.button", { type: "button" }, label),
    h(".panel", {}, h("h2.label", {}, title), offer, outcome),
    () => copy(true),
  ).element;
}

/** A button that copies a link, and shows it under `title`. */
export function copyButton(label: Child, title: string, link: () => Promise<string>): HTMLElement {
  return copier({ label: [icon("link"), label], title }, async () => ({ text: await link() }));
}

/** "Copy link" and "Embed". */
export function linkButtons(store: ViewerStore, page: string): Child {
  const bare = h("input", { type: "checkbox" });
  const themes = { "": "Like your page", light: "Light", dark: "Dark" };
  const colours = selectMenu("The embed's colours", themes);
  const options = h(".choices", {}, h("label.option", {}, bare, "Picture only"), colours);
  const snippet = (state: State) => {
    const source = linkTo(page, state, {
      embed: "1",
      ...(bare.checked && { only: "picture" }),
      ...(colours.value && { __theme: colours.value }),
    }).replaceAll("&", "&amp;");
    const follows = colours.value ? "" : ` onload="${SEND_COLOUR}"`;
    const height = bare.checked ? 520 : 720;
    return `<iframe src="${source}" title="VisBERT" width="100%" height="${height}" style="border:0" loading="lazy"${follows}></iframe>`;
  };
  const link = { label: [icon("link"), "Copy link"], title: "Link to this view" };
  const embed = { label: "Embed", title: "Paste this into your page", options };
  return [
    copier(link, () => fromView(store, (state) => linkTo(page, state))),
    copier(embed, () => fromView(store, snippet)),
  ];
}
