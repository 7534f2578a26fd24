// The scores of the rows that are shown, and their outcomes as filters.
import type { Percent, Summary } from "../../generated/format.ts";
import { aria, type Child, fill, h, keepOnly } from "../../kit/dom.ts";
import { counted, signed } from "../../kit/wording.ts";
import { type Outcome, outcomeOf, outcomesOf } from "../../state/columns.ts";
import { filtered, scoresOf } from "../../state/query.ts";
import { isPastRun, runName, SAVED } from "../../state/runs.ts";
import type { ViewerStore } from "../../state/state.ts";
import { isStressTable, lossesOf } from "../../state/stress.ts";
import { sizeOf, type Table } from "../../state/table.ts";
import { query, tableOf } from "../../state/table-actions.ts";

const plain = (score: number) => score.toFixed(1);

function figure(title: string, value: string, interval?: string, detail?: string): HTMLElement {
  return h(
    ".figure",
    {},
    h("span.small", {}, title),
    h("b", {}, value),
    interval && h("span.small", {}, interval),
    detail && h("span.small", {}, detail),
  );
}

function between(estimate: Percent | undefined, written: (score: number) => string) {
  return estimate && `95%: ${written(estimate.low)} to ${written(estimate.high)}`;
}

function caption({ model, against }: Table, summary: Summary | null): string {
  const own = runName(model);
  const other = against && runName(against);
  const gap = summary?.against?.exact_match_difference;
  return [
    other && `${own} minus ${other}. Fixed is right for ${own} alone.`,
    "Exact match and F1 are the official scores.",
    !isPastRun(model) && "A row’s mark is its picture’s verdict.",
    summary && `The ${gap ? "paired " : ""}intervals resample ${summary.resampled}.`,
    gap && gap.low <= 0 && gap.high >= 0 && "The gap in exact match could be chance.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** What each kind of edit cost. Only the saved run has its results from before the edits. */
function losses({ listing, model, rows }: Table): Child {
  const kinds = model === SAVED && isStressTable(listing) ? lossesOf(rows) : [];
  if (!kinds.length) return null;
  const counts = kinds.map(({ kind, lost, right }) =>
    h("span", {}, h("bdi", {}, kind), " ", h("b", {}, `${lost} of ${right}`)),
  );
  return [h("h3.label", {}, "Right answers lost, in the whole file"), counts];
}

/** The pane of the official scores, and of the outcomes as a bar and as filters. */
export function scores(store: ViewerStore) {
  const title = h("h3.label");
  const figures = h(".figures");
  const note = h("p.small");
  const lost = h(".losses");
  const bar = h(".stack", { "aria-hidden": true });
  const choices = h(".outcomes");
  const buttons = new Map<Outcome, HTMLElement>();

  function choice(outcome: Outcome): HTMLElement {
    const onclick = () =>
      query(store, { outcome: tableOf(store.state)?.query.outcome === outcome ? null : outcome });
    const made =
      buttons.get(outcome) ?? h("button", { type: "button", "data-tone": outcome.tone, onclick });
    buttons.set(outcome, made);
    return made;
  }

  function draw(table: Table): void {
    const { rows, shown, query: asked } = table;
    const paired = table.against !== null;
    const now = scoresOf(shown, paired);
    // Confidence intervals describe the whole file, so a filtered table shows none.
    const summary = shown.length === sizeOf(table) ? table.summary : null;
    fill(title, `${paired ? "Difference" : "Score"} on ${counted(now.count, "question")}`);
    const pair = (name: string, own: number, other: number, estimate?: Percent) =>
      figure(
        name,
        signed(estimate?.mean ?? own - other),
        between(estimate, signed),
        `${plain(own)} against ${plain(other)}`,
      );
    if (!now.count) fill(figures, figure("Exact match", "–"), figure("F1", "–"));
    else if (paired)
      fill(
        figures,
        pair("Exact match", now.exact, now.theirExact, summary?.against?.exact_match_difference),
        pair("F1", now.f1, now.theirF1, summary?.against?.f1_difference),
      );
    else
      fill(
        figures,
        figure(
          "Exact match",
          plain(summary?.exact_match.mean ?? now.exact),
          between(summary?.exact_match, plain),
        ),
        figure("F1", plain(summary?.f1.mean ?? now.f1), between(summary?.f1, plain)),
      );
    fill(note, caption(table, summary));
    fill(lost, losses(table));

    const found = filtered(rows, { ...asked, outcome: null }, paired).map((row) =>
      outcomeOf(row, paired),
    );
    const counts = outcomesOf(paired).map((outcome) => {
      const item = choice(outcome);
      const count = found.filter((other) => other === outcome).length;
      fill(item, h("i"), h("span", {}, outcome.name), " ", h("b", {}, count.toLocaleString("en")));
      aria(item, "pressed", asked.outcome === outcome);
      const style = `flex-grow:${count};opacity:${(asked.outcome ?? outcome) === outcome ? 1 : 0.25}`;
      return count > 0 && h("i", { "data-tone": outcome.tone, style });
    });
    fill(bar, counts);
    keepOnly(choices, outcomesOf(paired).map(choice));
  }
  return { element: h(".pane.totals", {}, title, figures, bar, choices, lost, note), draw };
}
