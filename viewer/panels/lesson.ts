// The lesson: a card above the viewer, and the link that starts it.
import { button, iconButton } from "../kit/controls.ts";
import { aria, bringIntoView, fill, h, withQuotes } from "../kit/dom.ts";
import { openStep } from "../state/browsing.ts";
import type { LessonStep } from "../state/catalogue.ts";
import type { Session } from "../state/session.ts";
import type { ViewerStore } from "../state/state.ts";

/** Below this width the card and the picture need the whole screen. */
const NARROW = 720;

export interface Lesson {
  card: HTMLElement;
  start: HTMLElement;
}

function prose({ title, text }: LessonStep): HTMLElement {
  const paragraphs = text.map((paragraph) => h("p", {}, withQuotes(paragraph, "q")));
  return h(".prose", {}, h("h2", {}, title), paragraphs);
}

/** Gives the card's height to the style sheet, which shrinks the viewer so that both fit. */
export function makeRoomFor(cards: HTMLElement[], store: ViewerStore, root: HTMLElement): void {
  store.watch(["lesson", "exercise"], ({ lesson, exercise }) =>
    root.classList.toggle("vb-teaching", (lesson ?? exercise) !== null),
  );
  const measure = () => {
    const height = Math.max(...cards.map((card) => card.getBoundingClientRect().height));
    root.style.setProperty("--vb-card-height", `${height}px`);
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  for (const card of cards) observer.observe(card);
}

/** An embed has no gallery to return to, so its lesson cannot be closed. */
export function lesson(session: Session, closable: boolean): Lesson {
  const { store } = session;
  const steps = () => store.state.catalogue.lesson;
  const place = () => steps().findIndex(({ id }) => id === store.state.lesson);

  async function go(to: number) {
    const step = steps().at(to % steps().length);
    if (!step || (await openStep(session, step)) !== "opened" || !closable) return;
    bringIntoView(card, card.offsetWidth < NARROW ? "start" : "nearest");
  }
  function close() {
    store.set({ lesson: null });
    start.focus({ preventScroll: true });
  }
  async function begin() {
    await go(0);
    next.focus({ preventScroll: true });
  }

  const start = button("Take the 3-minute lesson", begin, "link.start");
  const back = iconButton("previous", "Previous step", () => place() > 0 && go(place() - 1));
  const next = button(
    "",
    () => (closable && place() === steps().length - 1 ? close() : go(place() + 1)),
    "button.primary",
  );
  const again = button(
    "",
    () => void go(place()).then(() => next.focus({ preventScroll: true })),
    "link.again",
  );
  const [count, taught] = [h("span.label"), h("div", { "aria-live": "polite" })];
  // All steps are laid out invisibly, so that the card's height never changes between steps.
  const others = h(".unseen", { "aria-hidden": true });
  const card = h(
    "section.lesson",
    { "aria-label": "Lesson" },
    h(".where", {}, count, again),
    h(".turn", {}, back, next, closable && iconButton("close", "Leave the lesson", close)),
    h(".taught", {}, taught, others),
  );

  store.watch(["catalogue", "lesson", "exercise"], ({ exercise }) => {
    const [at, all] = [place(), steps()];
    card.hidden = at < 0;
    start.hidden = at >= 0 || !all.length || exercise !== null;
    if (at < 0) return;
    card.style.setProperty("--vb-done", String((at + 1) / all.length));
    fill(count, `Step ${at + 1} of ${all.length}`);
    fill(taught, prose(all[at]));
    fill(others, all.map(prose));
    // The `disabled` attribute would drop the keyboard focus, so ARIA is used instead.
    aria(back, "disabled", at === 0);
    fill(next, at < all.length - 1 ? "Next" : closable ? "Finish" : "Start again");
  });
  store.watch(["lesson", "layer"], ({ layer }) => {
    const step = steps().find(({ id }) => id === store.state.lesson);
    again.hidden = !step || step.layer === layer;
    fill(again, step && `Back to layer ${step.layer}`);
  });
  return { card, start };
}
