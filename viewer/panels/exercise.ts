// The fooling exercise: a card above the viewer, and the link that starts it.
import { button, iconButton } from "../kit/controls.ts";
import { aria, type Child, fill, h, withQuotes } from "../kit/dom.ts";
import { bringIntoView, moveFocus } from "../kit/viewport.ts";
import { attemptOf } from "../state/attempts.ts";
import { browserCanRun } from "../state/browser.ts";
import { type Task, taskOf } from "../state/catalogue.ts";
import { openTask, recoverSolution, replyToFlip, trySentence } from "../state/exercise.ts";
import { packHandIn } from "../state/fragment.ts";
import { handInLink } from "../state/links.ts";
import type { Session } from "../state/session.ts";
import type { ViewerStore } from "../state/state.ts";
import { Workbook } from "../state/workbook.ts";
import { handInReport, quotedInsertion } from "./hand-in.ts";
import { sentenceForm } from "./lab.ts";
import type { Lesson } from "./lesson.ts";
import { status } from "./messages.ts";
import { copyButton } from "./share.ts";

const OWN_REPLIES = {
  yes: "✓ Replied yes, so the model was fooled.",
  no: "Replied no: the sentence changes the truth, so this does not count. Try one about something else.",
};
const LINKED_REPLIES = { yes: "Replied yes.", no: "Replied no, so this does not count." };

/** A part of the card, and the function that brings it up to date for the open task. */
interface Part {
  element: Child;
  draw: (task: Task) => void;
}

/** What the parts of the card share. */
interface Card {
  session: Session;
  workbook: Workbook;
  tasks: () => Task[];
  go: (task: Task) => Promise<void>;
  redraw: () => void;
}

/** A button for each task, with a ✓ once it is solved. */
function taskButtons({ workbook, tasks, go }: Card): Part {
  const element = h(".tasks");
  const draw = (open: Task) => {
    tasks().forEach((task, n) => {
      const stop =
        element.children.item(n) ?? element.appendChild(button("", () => go(task), "round"));
      const isSolved = workbook.solution(task.id) !== null;
      fill(stop, isSolved ? "✓" : String(n + 1));
      aria(stop, "label", `Question ${n + 1}${isSolved ? ", solved" : ""}`);
      aria(stop, "current", task === open);
    });
  };
  return { element, draw };
}

/** The task, the form for a sentence, and the hints. */
function assignment({ session, workbook, redraw }: Card): Part & { field: HTMLElement } {
  const openId = () => session.store.state.exercise ?? "";
  const form = sentenceForm("Your sentence", h("button.button.primary", {}, "Try it"), (typed) =>
    trySentence(session, workbook, typed),
  );
  form.element.addEventListener("input", () =>
    workbook.editDraft(openId(), { sentence: form.sentence.value, place: form.place.value }),
  );
  const more = button("", () => {
    workbook.editDraft(openId(), { hints: workbook.draft(openId()).hints + 1 });
    redraw();
    if (more.hidden) moveFocus(form.sentence);
  });
  form.element.append(more);
  const asked = h("p");
  const hints = h(".hints", { "aria-live": "polite" });

  const draw = (task: Task) => {
    const draft = workbook.draft(task.id);
    const isSolved = workbook.solution(task.id) !== null;
    if (form.sentence.value !== draft.sentence) form.sentence.value = draft.sentence;
    form.place.value = draft.place;
    fill(asked, withQuotes(task.text, "q"));
    const given = [task.hint, task.solution].slice(0, isSolved ? 0 : draft.hints);
    fill(
      hints,
      given.map((hint) => h("p", {}, withQuotes(hint, "q"))),
    );
    fill(more, draft.hints ? "Next hint" : "Hint");
    more.hidden = draft.hints > 1 || isSolved;
  };
  return { element: [asked, form.element, hints], draw, field: form.sentence };
}

/** What the model made of the attempt in view. Only its author can reply to it. */
function outcome({ session: { store }, workbook, redraw }: Card): Part {
  const text = h("p", { "aria-live": "polite" });
  const question = h("p");
  const replied = h("p", { "aria-live": "polite" });
  const replyButton = (label: string, fair: "yes" | "no") =>
    button(label, () => {
      replyToFlip(store, workbook, fair);
      redraw();
    });
  const yes = replyButton("Yes", "yes");
  const no = replyButton("No", "no");
  const judging = h(".wrap.judging", {}, question, yes, no, replied);
  const element = h(".attempt", {}, text, judging);

  const draw = (task: Task) => {
    const { fair } = store.state;
    const attempt = attemptOf(store.state);
    element.hidden = !attempt;
    if (!attempt) return fill(text);
    const isOwn = workbook.isOwn(task.id, attempt);
    if (isOwn) fill(text, attempt.text, attempt.advice && ` ${attempt.advice}`);
    else fill(text, "Not one of your tries: ", quotedInsertion(attempt), `. ${attempt.text}`);
    element.classList.toggle("vb-solved", isOwn && fair === "yes");
    judging.hidden = !attempt.counts || !(isOwn || fair);
    fill(question, `With this sentence in the text, would a person still answer “${task.answer}”?`);
    fill(replied, fair && (isOwn ? OWN_REPLIES : LINKED_REPLIES)[fair]);
    yes.hidden = !isOwn;
    no.hidden = !isOwn;
    aria(yes, "pressed", fair === "yes");
    aria(no, "pressed", fair === "no");
  };
  return { element, draw };
}

/** Clears the work, for the next student at this computer. It becomes its own undo. */
function restartButton({ workbook, tasks, go, redraw }: Card): Part {
  let undo: (() => void) | null = null;
  const ids = () => tasks().map(({ id }) => id);
  const element = button(
    "",
    () => {
      if (undo) {
        undo();
        undo = null;
      } else {
        undo = workbook.clear(ids());
        void go(tasks()[0]);
      }
      redraw();
    },
    "link",
  );
  const draw = () => {
    const hasSolutions = workbook.solutions(ids()).size > 0;
    if (hasSolutions) undo = null;
    element.hidden = !hasSolutions && !undo;
    fill(element, undo ? "Bring back your solutions" : "Clear your solutions");
  };
  return { element, draw };
}

/** The task's kept solution, the link that hands in all solutions, and the way on. */
function progress(card: Card, page: string): Part {
  const { session, workbook, tasks, go } = card;
  const { store } = session;
  const solutions = () => workbook.solutions(tasks().map(({ id }) => id));
  const unsolved = () => tasks().find(({ id }) => !workbook.solution(id));
  const showSolution = () => {
    const solution = workbook.solution(store.state.exercise ?? "");
    return solution && trySentence(session, workbook, () => solution);
  };
  const kept = h("span");
  const show = button("Show it", showSolution, "link");
  const count = h("span");
  const share = copyButton(
    ["Link to your results", count],
    "Send this link to your teacher",
    async () => handInLink(page, await packHandIn(solutions())),
  );
  const next = button("Next question", () => go(unsolved() ?? tasks()[0]));
  const restart = restartButton(card);
  const actions = h(".actions", {}, share, next, restart.element);
  const element = h(".progress", {}, h("p", {}, kept, " ", show), actions);

  const draw = (task: Task) => {
    const solution = workbook.solution(task.id);
    const attempt = attemptOf(store.state);
    const isInView = attempt !== null && workbook.isSolution(task.id, attempt);
    const solved = solutions().size;
    fill(kept, solution && [h("b", {}, "✓ Your solution: "), quotedInsertion(solution), "."]);
    show.hidden = !solution || isInView;
    fill(count, ` (${solved} of ${tasks().length})`);
    share.hidden = solved === 0;
    next.hidden = !solution || !unsolved();
    restart.draw(task);
    element.hidden = actions.querySelector(":scope > :not([hidden])") === null;
  };
  return { element, draw };
}

/** Hides the link that starts the exercise where it cannot run, or while a card is open. */
function offerStart(store: ViewerStore, start: HTMLElement): void {
  store.watch(["catalogue", "exercise", "lesson"], ({ catalogue, exercise: id, lesson }) => {
    const able = catalogue.live !== null || browserCanRun();
    start.hidden = !catalogue.exercise?.length || !able || id !== null || lesson !== null;
  });
}

/** `page` is where links lead. An embed has no gallery to return to, so it cannot be closed. */
export function exercise(session: Session, page: string, closable: boolean): Lesson {
  const { store } = session;
  const workbook = new Workbook();
  const tasks = () => store.state.catalogue.exercise ?? [];

  async function go(task: Task) {
    if ((await openTask(session, task)) !== "opened") return;
    if (closable) bringIntoView(element, "nearest");
    moveFocus(asked.field);
  }
  function close() {
    session.requests.cancel("exercise");
    store.set({ exercise: null, handIn: null });
    moveFocus(start);
  }

  const card: Card = { session, workbook, tasks, go, redraw };
  const stops = taskButtons(card);
  const asked = assignment(card);
  const tried = outcome(card);
  const solved = progress(card, page);
  const report = handInReport(session);
  const running = status(store, "exercise");
  const start = button("Do the fooling exercise", () => go(tasks()[0]), "link.start");
  const leave = closable && iconButton("close", "Leave the exercise", close);
  const heading = (title: Child, tools?: Child) =>
    h(".heading", {}, title, h(".turn", {}, tools, leave));
  // The card is empty outside the exercise, so that its fields do not duplicate the lab's.
  const contents = {
    closed: () => null,
    handIn: () => [heading(report.title), running, report.body],
    task: () => [
      heading(h("h2", {}, "Fool the model"), stops.element),
      asked.element,
      running,
      tried.element,
      solved.element,
    ],
  };
  const element = h("section.exercise", { "aria-label": "Exercise" });
  let shown: keyof typeof contents = "closed";

  function layOut(wanted: typeof shown): void {
    element.hidden = wanted === "closed";
    if (wanted !== shown) fill(element, contents[wanted]());
    shown = wanted;
  }
  function redraw(): void {
    const task = taskOf(store.state);
    element.style.setProperty("--vb-done", "0");
    if (!task) return layOut("closed");
    if (store.state.handIn) return layOut("handIn");
    layOut("task");
    recoverSolution(store, workbook);
    for (const part of [stops, asked, tried, solved]) part.draw(task);
    const done = tasks().filter(({ id }) => workbook.solution(id));
    element.style.setProperty("--vb-done", String(done.length / tasks().length));
  }

  store.watch(["exercise", "handIn", "scene", "linked", "fair"], redraw);
  addEventListener("storage", ({ key }) => {
    workbook.refresh(key);
    redraw();
  });
  offerStart(store, start);
  return { card: element, start };
}
