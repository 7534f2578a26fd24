// Building elements. Strings always become text nodes, so nobody's text is ever read as HTML.

export type Child = Node | string | false | null | undefined | Child[];

type Value = string | number | boolean | null | undefined;
type Listeners = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (
    event: HTMLElementEventMap[Type],
  ) => unknown;
};
export type Attributes = Listeners & Record<string, Value | ((event: never) => unknown)>;

type Tag<Selector> = Selector extends `${infer Name}.${string}` ? Name : Selector;
type Built<Selector> =
  Tag<Selector> extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Tag<Selector>]
    : HTMLElement;

/** `h("p.small")` is a `<p class="vb-small">`. Without a tag, it is a div. */
export function h<Selector extends string>(
  selector: Selector,
  attributes: Attributes = {},
  ...children: Child[]
): Built<Selector> {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.map((name) => `vb-${name}`));
  return populate(element, attributes, children) as Built<Selector>;
}

function populate<Made extends Element>(element: Made, attributes: Attributes, children: Child[]) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/** The text, with each “quoted” part in an element of its own. */
export function withQuotes(text: string, selector: string): Child {
  return text.split(/“([^“”]*)”/).map((part, n) => (n % 2 ? h(selector, {}, part) : part));
}

/** As `h`, for an SVG element. */
export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

function flatten(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(flatten);
  return child ? [child] : [];
}

/** Replaces an element's children. Null, undefined and false are left out. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...flatten(children));
}

/** As `fill`, but a child that is already in its place is not moved, and so keeps the focus. */
export function keepOnly(element: Element, children: Element[]): void {
  const wanted = new Set(children);
  for (const child of [...element.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, n) => {
    if (element.children[n] !== child) element.insertBefore(child, element.children.item(n));
  });
}

/** Sets the attribute `aria-name`. */
export function aria(element: Element, name: string, value: string | boolean): void {
  element.setAttribute(`aria-${name}`, String(value));
}

/** Whether the user has asked their system for less motion. */
export function motionIsReduced(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** 1 for the right arrow key, -1 for the left, and 0 for any other. */
export function arrowStep({ key }: KeyboardEvent): number {
  if (key === "ArrowRight") return 1;
  return key === "ArrowLeft" ? -1 : 0;
}

/**
 * Tracks whether the focus entered this element by keyboard. After a click the arrow keys should
 * change the layer, and `:focus-visible` cannot tell, because any key press makes it true.
 */
export function tabbedInto(element: HTMLElement): () => boolean {
  let clicked = false;
  element.addEventListener("pointerdown", () => (clicked = true));
  element.addEventListener("keyup", ({ key }) => {
    if (key === "Tab") clicked = false;
  });
  return () => !clicked;
}
