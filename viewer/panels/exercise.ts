// The fooling exercise: a card above the viewer, and the link that starts it.
import { button, iconButton } from "../kit/controls.ts";
import { aria, bringIntoView, fill, h, withQuotes } from "../kit/dom.ts";
import { SETTINGS } from "../kit/settings.ts";
import { browserCanRun } from "../state/browser.ts";
import { type Task, taskOf } from "../state/catalogue.ts";
import { type Attempt, attemptOf, openTask, trySentence } from "../state/exercise.ts";
import type { Session } from "../state/session.ts";
import { withStorage } from "../state/storage.ts";
import { sentenceForm } from "./lab.ts";
import type { Lesson } from "./lesson.ts";
import { status } from "./messages.ts";
import { linkButton } from "./share.ts";

const KEY = "visbert-exercise-1";
const REPLIES = {
  yes: "✓ Replied yes, so the model was fooled.",
  no: "Replied no: the sentence changes the truth, so this does not count. Try one about something else.",
};

/** The user's progress on one task. Result ids are not valid after a reload. */
interface Work {
  sentence: string;
  place: string;
  hints: number;
  /** The attempt last shown. It keeps a reload from overwriting a newer sentence with it. */
  shown?: string;
  /** The ids of the user's latest result, and of the flip that they confirmed as fair. */
  latest?: string;
  solved?: string;
}

function recalled(): Map<string | null, Work> {
  let works = new Map<string | null, Work>();
  withStorage((storage) => {
    works = new Map(JSON.parse(storage.getItem(KEY) ?? "[]") as [string, Work][]);
  });
  return works;
}

/** `page` is where links lead. An embed has no gallery to return to, so it cannot be closed. */
export function exercise(session: Session, page: string, closable: boolean): Lesson {
  const { store } = session;
  const tasks = () => store.state.catalogue.exercise ?? [];
  const works = recalled();
  /** Counts pending submissions of the form, to tell their results from those of a link. */
  let sending = 0;
  function workOn(id = store.state.exercise): Work {
    const work = works.get(id) ?? { sentence: "", place: SETTINGS.places.at(-1) ?? "", hints: 0 };
    works.set(id, work);
    return work;
  }
  function remember(): void {
    const lasting = [...works].map(([id, work]) => [
      id,
      { ...work, latest: undefined, solved: undefined },
    ]);
    withStorage((storage) => storage.setItem(KEY, JSON.stringify(lasting)));
  }

  async function go(task: Task) {
    const { solved, latest } = workOn(task.id);
    if ((await openTask(session, task, solved ?? latest, solved ? "yes" : null)) !== "opened")
      return;
    if (closable) bringIntoView(card, "nearest");
    form.sentence.focus({ preventScroll: true });
  }
  function close() {
    session.requests.cancel("exercise");
    store.set({ exercise: null });
    start.focus({ preventScroll: true });
  }
  function giveHint() {
    workOn().hints++;
    draw();
    if (more.hidden) form.sentence.focus({ preventScroll: true });
  }

  const start = button("Do the fooling exercise", () => go(tasks()[0]), "link.start");
  const form = sentenceForm("Your sentence", h("button.button.primary", {}, "Try it"), (typed) => {
    sending++;
    return trySentence(session, typed).finally(() => sending--);
  });
  form.element.addEventListener("input", () => {
    Object.assign(workOn(), { sentence: form.sentence.value, place: form.place.value });
    remember();
  });
  const more = button("", giveHint);
  form.element.append(more);
  const stops = h(".tasks");
  const asked = h("p");
  const hints = h(".hints", { "aria-live": "polite" });
  const outcome = h("p", { "aria-live": "polite" });
  const next = button("Next question", () => go(tasks().filter(isOpen)[0]));
  const share = linkButton(store, page, "Link to your result");
  const check = h("p");
  const replied = h("p", { "aria-live": "polite" });
  const replies = (["yes", "no"] as const).map((fair) =>
    button(fair === "yes" ? "Yes" : "No", () => store.set({ fair })),
  );
  const judging = h(".wrap.judging", {}, check, replies, replied);
  const result = h(".attempt", {}, outcome, judging, h(".actions", {}, share, next));
  const card = h("section.exercise", { "aria-label": "Exercise" });
  const parts = [
    h(
      ".heading",
      {},
      h("h2", {}, "Fool the model"),
      h(".turn", {}, stops, closable && iconButton("close", "Leave the exercise", close)),
    ),
    asked,
    form.element,
    hints,
    status(store, "exercise"),
    result,
  ];

  function isOpen({ id }: Task): boolean {
    return !workOn(id).solved && id !== store.state.exercise;
  }

  /** Records the attempt in view. One that came from a link replaces earlier work on its task. */
  function note(work: Work, { sentence, place, question }: Attempt): void {
    const { source, fair } = store.state;
    const shown = `${place}: ${sentence}`;
    if (shown !== work.shown && !sending)
      Object.assign(work, { sentence, place, solved: undefined });
    Object.assign(work, { shown, latest: source.id });
    if (question && fair === "yes") work.solved = source.id;
    else if (work.solved === source.id) work.solved = undefined;
  }

  function draw(): void {
    const { fair, linked } = store.state;
    const task = taskOf(store.state);
    const attempt = attemptOf(store.state);
    card.hidden = !task;
    // The card is emptied outside the exercise, so that its fields do not duplicate the lab's.
    if (!task) return fill(card);
    if (!card.children.length) fill(card, parts);
    const work = workOn();
    // A link made elsewhere shows someone else's attempt, so the solved marks are cleared.
    if (linked) for (const each of works.values()) each.solved = each.latest = undefined;
    if (attempt) note(work, attempt);
    remember();
    if (form.sentence.value !== work.sentence) form.sentence.value = work.sentence;
    form.place.value = work.place;
    const done = attempt?.question !== undefined && fair === "yes";
    const all = tasks();
    if (!stops.children.length)
      fill(
        stops,
        all.map((each) => button("", () => go(each), "round")),
      );
    all.forEach((each, n) => {
      const stop = stops.children[n];
      const { solved } = workOn(each.id);
      fill(stop, solved ? "✓" : String(n + 1));
      aria(stop, "label", `Question ${n + 1}${solved ? ", solved" : ""}`);
      aria(stop, "current", each === task);
    });
    const solved = all.filter(({ id }) => workOn(id).solved).length;
    card.style.setProperty("--vb-done", String(solved / all.length));
    fill(asked, withQuotes(task.text, "q"));
    const given = [task.hint, task.solution].slice(0, done ? 0 : work.hints);
    fill(
      hints,
      given.map((hint) => h("p", {}, withQuotes(hint, "q"))),
    );
    fill(more, work.hints ? "Next hint" : "Hint");
    more.hidden = work.hints > 1 || done;
    result.hidden = !attempt;
    result.classList.toggle("vb-solved", done);
    fill(outcome, attempt?.text);
    judging.hidden = !attempt?.question;
    fill(check, attempt?.question);
    fill(replied, fair && REPLIES[fair]);
    aria(replies[0], "pressed", fair === "yes");
    aria(replies[1], "pressed", fair === "no");
    next.hidden = !done || !all.some(isOpen);
  }

  store.watch(["exercise", "scene", "linked", "fair"], draw);
  store.watch(["catalogue", "exercise", "lesson"], ({ catalogue, exercise: id, lesson }) => {
    const able = catalogue.live !== null || browserCanRun();
    start.hidden = !tasks().length || !able || id !== null || lesson !== null;
  });
  return { card, start };
}
