// The tabs, and the searchable list of a tab's samples.
import { button, icon, iconButton, popup } from "../kit/controls.ts";
import { aria, arrowStep, type Child, fill, h, tabbedInto } from "../kit/dom.ts";
import { moveFocus } from "../kit/viewport.ts";
import { fold } from "../kit/wording.ts";
import { openSample, openTab, stepSample } from "../state/browsing.ts";
import { listed, type SampleInfo, type Tab } from "../state/catalogue.ts";
import { removeSaved, removeUpload } from "../state/removing.ts";
import type { Session } from "../state/session.ts";
import { isUpload } from "../state/table.ts";
import { browsable, tableOf } from "../state/table-actions.ts";
import { verdictBadge } from "./answer.ts";

const MOST_ROWS = 300;
const KINDS: Partial<Record<string, string>> = {
  starter: "starter",
  testset: "test set",
  own: "your file",
};
const MISSES = ["wrong", "fooled", "silenced"];
let pickers = 0;

/** The row of tabs. An upload's has a button that removes it. */
export function tabs(session: Session): HTMLElement {
  const element = h(".tabs", { role: "tablist", "aria-label": "Task" });
  let buttons: HTMLElement[] = [];
  const byKeyboard = tabbedInto(element);
  element.addEventListener("keydown", (event) => {
    const at = buttons.findIndex((item) => item.matches(":focus"));
    const step = arrowStep(event);
    if (!step || at < 0 || !byKeyboard()) return;
    event.preventDefault();
    const next = buttons.at((at + step) % buttons.length);
    moveFocus(next);
    next?.click();
  });
  const tab = ({ id, title }: Tab) =>
    h(
      "button.tab",
      { type: "button", role: "tab", "data-tab": id, onclick: () => openTab(session, id) },
      title,
    );
  const closable = (about: Tab, item: HTMLElement) => {
    const close = async () => {
      await removeUpload(session, about.id);
      moveFocus(buttons.find(({ tabIndex }) => tabIndex === 0));
    };
    item.addEventListener("keydown", ({ key }) => key === "Delete" && void close());
    return h(".closable", {}, item, iconButton("close", `Close ${about.title}`, close));
  };
  let drawn: Tab[] = [];
  session.store.watch(["catalogue", "tab"], (state) => {
    if (drawn !== state.catalogue.tabs) {
      const focused = buttons.find((item) => item.matches(":focus"))?.dataset.tab;
      drawn = state.catalogue.tabs;
      buttons = drawn.map(tab);
      fill(
        element,
        drawn.map((about, n) => (about.upload ? closable(about, buttons[n]) : buttons[n])),
      );
      // Kept files get their tabs a moment after the page has loaded.
      moveFocus(buttons.find((item) => item.dataset.tab === focused));
    }
    for (const item of buttons) {
      aria(item, "selected", item.dataset.tab === state.tab);
      item.closest(".vb-closable")?.classList.toggle("vb-open", item.dataset.tab === state.tab);
      item.tabIndex = item.dataset.tab === state.tab ? 0 : -1;
    }
  });
  return element;
}

function describe({ topic, kind = "", blurb, file }: SampleInfo): string {
  return [topic, file, KINDS[kind], blurb].filter(Boolean).join(" · ");
}

/** The menu of the open tab's samples, between two arrows. `more` goes beside it. */
export function picker(session: Session, more: Child): HTMLElement {
  const { store } = session;
  const id = `vb-samples-${pickers++}`;
  const current = h("span.current");
  const opener = h(
    "button.button.chooser",
    { type: "button", "aria-haspopup": "listbox" },
    current,
    icon("down"),
  );
  const rows = h(".rows", { id, role: "listbox", "aria-label": "Samples", tabindex: -1 });
  const summary = h("span.small", { role: "status" });
  const search = h("input.search", {
    type: "search",
    role: "combobox",
    placeholder: "Search questions and topics",
    "aria-label": "Search samples",
    "aria-controls": id,
    "aria-expanded": true,
    oninput: list,
    onkeydown: move,
  });
  const wrongOnly = h("input", { type: "checkbox", onchange: list });
  const onlyWrong = h("label.small", {}, wrongOnly, " Only wrong answers");
  const filters = h(".filters", {}, onlyWrong, summary);
  const menu = popup(opener, h(".panel.samples", {}, search, filters, rows), () => {
    search.value = "";
    list();
    moveFocus(search);
  });

  let shown: HTMLElement[] = [];
  let active = 0;
  function activate(at: number): void {
    shown.at(active)?.classList.remove("vb-active");
    active = shown.length ? (at + shown.length) % shown.length : 0;
    const item = shown.at(active);
    item?.classList.add("vb-active");
    aria(search, "activedescendant", item?.id ?? "");
    if (item) rows.scrollTop = item.offsetTop - (rows.clientHeight - item.offsetHeight) / 2;
  }

  function move(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else if (event.key === "Enter") shown.at(active)?.click();
    else return;
    event.preventDefault();
  }

  function row(sample: SampleInfo, index: number): HTMLElement {
    const onclick = () => {
      menu.close();
      return openSample(session, sample.id);
    };
    return h(
      ".row",
      {
        id: `${id}-${index}`,
        role: "option",
        "aria-selected": sample.id === store.state.source.id,
        onclick,
      },
      h("span", {}, h("bdi", {}, sample.question), h("small", {}, describe(sample))),
      !onlyWrong.hidden && sample.verdict !== "right" && verdictBadge(sample.verdict),
    );
  }

  function list(): void {
    const { source } = store.state;
    // An upload's rows have no verdict until they are drawn. Its table has their scores.
    onlyWrong.hidden = isUpload(tableOf(store.state));
    if (onlyWrong.hidden) wrongOnly.checked = false;
    const terms = fold(search.value).split(/\s+/);
    const all = browsable(store.state);
    const found = all.filter((sample) => {
      const text = fold(`${sample.question} ${describe(sample)} ${sample.verdict}`);
      return (
        terms.every((term) => text.includes(term)) &&
        (!wrongOnly.checked || MISSES.includes(sample.verdict))
      );
    });
    const at = found.findIndex((sample) => sample.id === source.id);
    const from = Math.max(0, Math.min(at - MOST_ROWS / 2, found.length - MOST_ROWS));
    shown = found.slice(from, from + MOST_ROWS).map(row);
    fill(rows, shown);
    const more = found.length > MOST_ROWS ? `; search to narrow the ${MOST_ROWS} shown` : "";
    fill(summary, found.length ? `${found.length} of ${all.length}${more}` : "No sample matches");
    activate(Math.max(0, at - from));
  }

  let saved: SampleInfo | undefined;
  const remove = button("Remove", async () => {
    if (saved) await removeSaved(session, saved);
    moveFocus(opener);
  });
  const element = h(
    ".picker",
    {},
    iconButton("previous", "Previous sample", () => stepSample(session, -1)),
    menu.element,
    iconButton("next", "Next sample", () => stepSample(session, 1)),
    remove,
    more,
  );
  store.watch(["source", "catalogue", "tab", "tables"], (state) => {
    const all = browsable(state);
    element.hidden = !all.length && !tableOf(state);
    const at = all.findIndex(({ id }) => id === state.source.id);
    const sample = listed(state.catalogue, state.tab).find(({ id }) => id === state.source.id);
    saved = sample?.file ? sample : undefined;
    remove.hidden = !saved;
    remove.title = `Remove ${saved?.file ?? "it"} from this browser`;
    const place = h("span.place", {}, at >= 0 && `${at + 1}/${all.length}`);
    fill(
      current,
      place,
      sample?.topic && h("b", {}, `${sample.topic} `),
      sample?.question ?? "Choose a sample",
    );
  });
  return element;
}
