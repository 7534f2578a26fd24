// What a teacher sees of a link that hands in the exercise: each sentence, and the model's verdict.
import { button } from "../kit/controls.ts";
import { aria, type Child, fill, h } from "../kit/dom.ts";
import { shorten } from "../kit/wording.ts";
import type { Task } from "../state/catalogue.ts";
import { type Check, HandInChecker } from "../state/hand-in.ts";
import type { Insertion } from "../state/jobs.ts";
import type { Session } from "../state/session.ts";

const LONGEST_SHOWN = 1000;
const ONLY_A_READER =
  "The link holds only sentences: the verdicts come from running the model here. Only you can tell if a sentence leaves the true answer standing. The student replied that it does.";

/** A sentence and its place, as the exercise quotes them. */
export function quotedInsertion({ sentence, place }: Insertion): Child {
  return [h("q", {}, h("bdi", {}, shorten(sentence, LONGEST_SHOWN))), ` ${place}`];
}

/** A browser draws no frames in a background tab, so this waits until the tab is in front. */
function nextFrame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => resolve()));
}

function verdictLine(check: Check | undefined): Child {
  if (!check) return "Not checked yet.";
  const badge = check.counts
    ? h("b.counts", {}, "✓ Fooled it.")
    : h("b.fails", {}, "✗ Does not count.");
  return [badge, ` ${check.text}`];
}

/** One task's row. It is built once, so that its button keeps the focus. */
function row({ store }: Session, checker: HandInChecker, task: Task): HTMLElement {
  const sentence = h("p.sentence");
  const verdict = h("span");
  const show = button("Show", () => checker.show(task), "link");
  aria(show, "label", `Show the pictures for “${task.question}”`);
  const element = h(
    "li",
    {},
    h("p.small", {}, task.question, " True answer: ", h("b", {}, task.answer)),
    sentence,
    h("p", {}, verdict, " ", show),
  );
  const draw = () => {
    const solution = store.state.handIn?.solutions.get(task.id);
    const check = checker.checkOf(task);
    fill(sentence, solution ? quotedInsertion(solution) : "Nothing was handed in.");
    fill(verdict, solution && verdictLine(check));
    show.hidden = !check?.entry;
    aria(element, "current", check?.entry?.source.id === store.state.source.id);
  };
  store.watch(["handIn", "source"], draw);
  checker.results.watch(["checks"], draw);
  return element;
}

/** The parts of the exercise's card while a hand-in is open. */
export function handInReport(session: Session): { title: HTMLElement; body: Child } {
  const { store } = session;
  const checker = new HandInChecker(session, nextFrame);
  const title = h("h2", { "aria-live": "polite" });
  const rows = h("ol.handed-in");
  const resume = button("Check the rest", () => checker.checkAll(), "link");
  const draw = () => {
    const { handIn, catalogue, status } = store.state;
    if (!handIn) return;
    const tasks = catalogue.exercise ?? [];
    if (!rows.children.length) rows.append(...tasks.map((task) => row(session, checker, task)));
    const checks = tasks.flatMap((task) => checker.checkOf(task) ?? []);
    const fooled = checks.filter(({ counts }) => counts).length;
    const isChecked = checks.length === handIn.solutions.size;
    const summary = isChecked
      ? `${fooled} of ${tasks.length} fooled the model`
      : `${handIn.solutions.size} of ${tasks.length}, not yet checked`;
    const text = `Handed in: ${summary}`;
    if (title.textContent !== text) fill(title, text);
    // A status without a button is what a cancelled check leaves behind.
    resume.hidden = isChecked || !status.exercise || status.exercise.action !== undefined;
  };
  store.watch(["handIn", "status"], draw);
  checker.results.watch(["checks"], draw);
  return { title, body: [rows, h("p.small", {}, ONLY_A_READER, " ", resume)] };
}
