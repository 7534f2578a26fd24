// The lessons: a card above the viewer, and the links that start them.
import { button, iconButton } from "../kit/controls.ts";
import { aria, type Child, fill, h, withQuotes } from "../kit/dom.ts";
import { bringIntoView, moveFocus } from "../kit/viewport.ts";
import { openStep } from "../state/browsing.ts";
import type { LessonStep } from "../state/catalogue.ts";
import {
  currentStep,
  departure,
  DEPARTURE_KEYS,
  isReached,
  showGoal,
  stepsOf,
} from "../state/lessons.ts";
import type { Session } from "../state/session.ts";
import type { ViewerStore } from "../state/state.ts";

/** Below this width the card and the picture need the whole screen. */
const NARROW = 720;

type Course = LessonStep["course"];

const INVITATIONS: Record<Course, string> = {
  phases: "Take the 3-minute lesson",
  how: "How BERT works",
};
const MUTED =
  "Muting ran the model again, so this is another picture than the one that this step describes.";
const COURSES = Object.keys(INVITATIONS) as Course[];

export interface Lesson {
  card: HTMLElement;
  /** The link that starts it, or one for each lesson. */
  start: Child;
}

function paragraph(text: string): HTMLElement {
  return h("p", {}, withQuotes(text, "q"));
}

function prose({ title, text }: LessonStep, task: Child): HTMLElement {
  const paragraphs = text.map(paragraph);
  return h(".prose", {}, h("h2", {}, title), paragraphs, task);
}

/** What the student is asked to do, or what there is to see once that is done. */
function taskBox({ task }: LessonStep, isDone: boolean, showMe?: () => unknown): Child {
  if (!task) return null;
  if (isDone) return h(".task.done", {}, paragraph(task.result));
  const help = button("Show me", () => showMe?.(), "link");
  return h(
    ".task",
    {},
    h("p", {}, h("b", {}, "Your turn: "), withQuotes(task.text, "q"), " ", help),
  );
}

/** Every way that a step can look. They are laid out unseen, so that the card keeps one height. */
function everyLook(step: LessonStep): HTMLElement[] {
  const states = step.task ? [false, true] : [false];
  return states.map((isDone) => prose(step, taskBox(step, isDone)));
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

/** The card and its links. An embed has no gallery to return to, so it is not `closable`. */
export function lesson(session: Session, closable: boolean): Lesson {
  const { store } = session;
  const course = () => currentStep(store.state)?.course ?? COURSES[0];
  const steps = () => stepsOf(store.state.catalogue, course());
  const place = () => steps().findIndex(({ id }) => id === store.state.lesson);
  const isLast = () => place() === steps().length - 1;
  const focusNext = () => moveFocus(next);

  async function open(step: LessonStep | undefined) {
    if (!step || (await openStep(session, step)) !== "opened" || !closable) return;
    bringIntoView(card, card.offsetWidth < NARROW ? "start" : "nearest");
  }
  async function begin(chosen: Course) {
    await open(stepsOf(store.state.catalogue, chosen).at(0));
    focusNext();
  }
  function close() {
    const link = start[COURSES.indexOf(course())];
    store.set({ lesson: null });
    moveFocus(link);
  }
  /** Shows again what the step's words describe, with its task done if it was. */
  async function restore() {
    const step = currentStep(store.state);
    await open(step);
    if (step && isDone) showGoal(store, step);
    focusNext();
  }
  function advance() {
    if (closable && isLast()) return close();
    return open(steps().at((place() + 1) % steps().length));
  }

  const start = COURSES.map((name) => button(INVITATIONS[name], () => begin(name), "link.start"));
  const back = iconButton("previous", "Previous step", () => open(steps()[place() - 1]));
  const next = button("", advance, "button.primary");
  const again = button("", restore, "link.again");
  const muted = h("p", {}, MUTED, " ", button("Unmute, and read on", restore, "link"));
  const sequel = button(`Next lesson: ${INVITATIONS.how}`, () => begin("how"), "link.sequel");
  const count = h("span.label");
  const taught = h("div", { "aria-live": "polite" });
  const taskSlot = h(".task-slot");
  const unseen = h(".unseen", { "aria-hidden": true });
  const card = h(
    "section.lesson",
    { "aria-label": "Lesson" },
    h(".where", {}, count, again, sequel),
    h(".turn", {}, back, next, closable && iconButton("close", "Leave the lesson", close)),
    h(".taught", {}, taught, unseen),
  );

  store.watch(["catalogue", "lesson", "exercise"], (state) => {
    const step = currentStep(state);
    const exists = (name: Course) => stepsOf(state.catalogue, name).length > 0;
    card.hidden = !step;
    COURSES.forEach((name, n) => {
      start[n].hidden = step !== undefined || state.exercise !== null || !exists(name);
    });
    if (!step) return;
    const all = steps();
    card.dataset.course = step.course;
    card.style.setProperty("--vb-done", String((place() + 1) / all.length));
    fill(count, `Step ${place() + 1} of ${all.length}`);
    fill(unseen, all.map(everyLook));
    // The `disabled` attribute would drop the keyboard focus, so ARIA is used instead.
    aria(back, "disabled", place() === 0);
    const lastLabel = closable ? "Finish" : "Start again";
    fill(next, isLast() ? lastLabel : "Next");
    sequel.hidden = !closable || !isLast() || step.course === "how" || !exists("how");
  });

  // A task stays done while the student looks around, until another step opens.
  let isDone = false;
  let wasMuted = false;
  store.watch([...DEPARTURE_KEYS], (state, changed) => {
    const step = currentStep(state);
    const isNewStep = changed.includes("lesson");
    const wasDone = isDone && !isNewStep;
    isDone = wasDone || (step !== undefined && isReached(step, state));
    if (!step) return;

    const away = departure(step, state, isDone);
    const isMuted = away?.kind === "muted";
    again.hidden = !away || isMuted;
    fill(
      again,
      away?.kind === "layer" ? `Back to layer ${away.layer}` : "Back to this step's view",
    );
    if (isNewStep || isMuted !== wasMuted) {
      const instead = h(".prose", {}, h("h2", {}, step.title), muted);
      fill(taught, isMuted ? instead : prose(step, step.task && taskSlot));
    }
    wasMuted = isMuted;
    if (isDone === wasDone && !isNewStep) return;
    if (taskSlot.contains(document.activeElement)) focusNext();
    fill(
      taskSlot,
      taskBox(step, isDone, () => showGoal(store, step)),
    );
  });
  return { card, start };
}
