// Draws lines from the selected token to its related tokens, and its path through the layers.
import { fill, svg } from "../kit/dom.ts";
import { type RelatedToken, relatedTokens } from "../state/attention.ts";
import type { ViewerStore } from "../state/state.ts";
import { place, type Point, toScreen } from "./geometry.ts";
import type { Picture } from "./picture.ts";

const FAINTEST = 0.02;

const circle = ([cx, cy]: Point, r: number, name: string) =>
  svg("circle", { cx, cy, r, class: `vb-${name}` });

export function tokenLines(store: ViewerStore) {
  const element = svg("svg", { class: "vb-threads", "aria-hidden": true });
  let picture: Picture | null = null;

  function draw() {
    const { scene, selected, layer, attending } = store.state;
    if (selected === null || !picture || picture.scene !== scene || picture.layer !== layer)
      return fill(element);
    const { spots, shown, hidden, view, size } = picture;
    const line = ([index, weight]: RelatedToken) => {
      const d = `M${spots[selected].join(" ")}L${spots[index].join(" ")}`;
      const style =
        weight === null
          ? null
          : `stroke-width:${1 + 9 * weight};opacity:${Math.min(0.85, 0.3 + 2 * weight)}`;
      return [
        svg("path", { d, class: weight === null ? "vb-near" : "vb-attends", style }),
        circle(spots[index], 7, "end"),
      ];
    };
    const visible = ([index, weight]: RelatedToken) =>
      shown.includes(scene.tokens[index]) && (weight ?? 1) >= FAINTEST;
    const stops = attending
      ? []
      : scene.numbers.map((n) => toScreen(place(scene, n, hidden, size)[selected], view, size));
    const end = ([left, top]: Point, n: number) =>
      n !== layer &&
      n % scene.depth === 0 &&
      svg("text", { x: left + 6, y: top - 5 }, `layer ${n}`);
    fill(
      element,
      stops.length > 0 && svg("path", { d: `M${stops.join("L")}`, class: "vb-trail" }),
      stops.map((stop) => circle(stop, 2.5, "stop")),
      stops.map(end),
      relatedTokens(store.state).filter(visible).map(line),
      circle(spots[selected], 12, "chosen"),
    );
  }
  store.watch(["selected", "attending", "attention", "head"], draw);

  return {
    element,
    moveTo(next: Picture, glides: boolean) {
      picture = next;
      draw();
      if (glides && element.firstChild) element.animate({ opacity: [0, 0, 1] }, 500);
    },
  };
}
