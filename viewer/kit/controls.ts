// Buttons, icons, forms, popups and file choosers.
import { aria, type Attributes, type Child, h, svg } from "./dom.ts";
import { moveFocus } from "./viewport.ts";

const ICONS = {
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  down: "M6 9l6 6 6-6",
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  close: "M6 6l12 12M18 6L6 18",
  table: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 10v9",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 016 6l-2 2M13 17l-2 2a4.2 4.2 0 01-6-6l2-2",
};

/** An icon that screen readers skip. */
export function icon(name: keyof typeof ICONS): SVGElement {
  const attributes = {
    viewBox: "0 0 24 24",
    class: `vb-icon vb-icon-${name}`,
    "aria-hidden": true,
  };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/** A round button whose label is its tooltip. */
export function iconButton(
  name: keyof typeof ICONS,
  label: string,
  onclick: () => unknown,
): HTMLButtonElement {
  return h(
    "button.round",
    { type: "button", "aria-label": label, title: label, onclick },
    icon(name),
  );
}

/** A button. `look` holds its classes, with dots between them. */
export function button(label: Child, onclick: () => unknown, look = "button"): HTMLButtonElement {
  return h(`button.${look}`, { type: "button", onclick: () => onclick() }, label);
}

/** A one-row form that calls `submit` instead of loading a page. */
export function inlineForm(submit: () => unknown, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    return submit();
  };
  return h("form.wrap", { onsubmit }, children);
}

/** A text field that the browser refuses to submit while it is blank. */
export function requiredText(label: string, placeholder?: string): HTMLInputElement {
  const required = { required: "", pattern: ".*\\S.*" };
  return h("input.search", {
    type: "text",
    dir: "auto",
    ...required,
    placeholder,
    "aria-label": label,
  });
}

/** A menu. `options` lists the labels, or maps each value to its label. */
export function selectMenu(label: string, options: string[] | Record<string, string>) {
  const items = Array.isArray(options)
    ? options.map((text) => h("option", {}, text))
    : Object.entries(options).map(([value, text]) => h("option", { value }, text));
  return h("select.select", { "aria-label": label }, items);
}

/** Has the browser download `content` under this name. */
export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** A hidden input, for a button to click. The same file can be chosen twice in a row. */
export function fileInput(
  attributes: Attributes,
  open: (file: File) => Promise<unknown>,
): HTMLInputElement {
  const onchange = async () => {
    const file = input.files?.[0];
    if (file) await open(file);
    input.value = "";
  };
  const input = h("input", { ...attributes, type: "file", hidden: "", onchange });
  return input;
}

/** A panel under its button, which Escape, a click elsewhere or tabbing away closes. */
export function popup(opener: HTMLElement, panel: HTMLElement, onOpen?: () => unknown) {
  const element = h(".popup", {}, opener, panel);
  const inside = (target: EventTarget | null) => target instanceof Node && element.contains(target);
  const show = (open: boolean) => {
    panel.hidden = !open;
    aria(opener, "expanded", open);
    if (open) onOpen?.();
  };
  const close = () => {
    show(false);
    moveFocus(opener);
  };
  // Without this, a click on the panel's text would move the focus out and close the panel.
  panel.tabIndex = -1;
  show(false);
  opener.addEventListener("click", () => show(panel.hidden));
  element.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
  });
  element.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !inside(relatedTarget)) show(false);
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (!inside(target)) show(false);
  });
  return { element, close, open: () => show(true) };
}
