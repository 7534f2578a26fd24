// Scores by question word, by diagnosis or by a column of the user's. A group is a filter too.
import { aria, fill, h, keepOnly } from "../../kit/dom.ts";
import { counted, signed } from "../../kit/wording.ts";
import type { Facet } from "../../state/columns.ts";
import { filtered, type Scores, scoresBy } from "../../state/query.ts";
import type { ViewerStore } from "../../state/state.ts";
import type { Table } from "../../state/table.ts";
import { query, tableOf } from "../../state/table-actions.ts";

/** Draws F1 as a bar. With `reach`, it draws the F1 difference on a scale of ±`reach`. */
function barOf({ f1, theirF1 }: Scores, reach: number | null): HTMLElement {
  if (reach === null) return h("span.gauge", {}, h("i", { style: `width:${f1}%` }));
  const half = (50 * (f1 - theirF1)) / reach;
  const style = `margin-left:${50 + Math.min(0, half)}%;width:${Math.abs(half)}%`;
  return h("span.gauge.split", {}, h("i", { style, "data-tone": half < 0 ? "bad" : "good" }));
}

/** The pane of scores by group, with the menu of what to group by. */
export function groups(store: ViewerStore) {
  const by = h("select.select", { "aria-label": "Group the scores by" });
  const list = h(".groups", { role: "group", "aria-label": "Groups" });
  const titles = h(".slice.small", { "aria-hidden": true });
  const buttons = new Map<string, HTMLElement>();
  let facets: Facet[] = [];

  function toggle(name: string): void {
    const chosen = new Map(tableOf(store.state)?.query.groups);
    const facet = facets[by.selectedIndex];
    if (chosen.get(facet) === name) chosen.delete(facet);
    else chosen.set(facet, name);
    query(store, { groups: chosen });
  }

  function draw(table: Table): void {
    if (facets !== table.facets) {
      facets = table.facets;
      fill(
        by,
        facets.map(({ title }) => h("option", {}, `By ${title}`)),
      );
    }
    const facet = facets[by.selectedIndex];
    const paired = table.against !== null;
    const others = new Map([...table.query.groups].filter(([other]) => other !== facet));
    const found = scoresBy(
      facet,
      filtered(table.rows, { ...table.query, groups: others }, paired),
      paired,
    );
    const reach = paired ? Math.max(10, ...found.map(([, s]) => Math.abs(s.f1 - s.theirF1))) : null;
    const cells = (...texts: string[]) => texts.map((text) => h("span", {}, text));
    fill(titles, cells("", "Rows", "", paired ? "Δ F1" : "F1", paired ? "Δ exact" : "Exact"));
    const items = found.map(([name, scores]) => {
      const item =
        buttons.get(name) ?? h("button.slice", { type: "button", onclick: () => toggle(name) });
      const f1 = paired ? signed(scores.f1 - scores.theirF1) : scores.f1.toFixed(1);
      const exact = paired ? signed(scores.exact - scores.theirExact) : scores.exact.toFixed(1);
      buttons.set(name, item);
      item.title = name;
      fill(
        item,
        h("bdi", {}, name),
        cells(scores.count.toLocaleString("en")),
        barOf(scores, reach),
        cells(f1, exact),
      );
      aria(
        item,
        "label",
        `${name}: ${counted(scores.count, "question")}, F1 ${f1}, exact match ${exact}`,
      );
      aria(item, "pressed", table.query.groups.get(facet) === name);
      return item;
    });
    keepOnly(list, [titles, ...items]);
  }
  by.addEventListener("change", () => {
    const table = tableOf(store.state);
    if (table) draw(table);
  });
  return { element: h(".pane", {}, by, list), draw };
}
