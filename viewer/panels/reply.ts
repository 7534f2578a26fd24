// Asks the user what the true answer is after an edit, which the app cannot know.
import { button, inlineForm, requiredText } from "../kit/controls.ts";
import { aria, fill, h } from "../kit/dom.ts";
import { moveFocus, selectField } from "../kit/viewport.ts";
import { shorten } from "../kit/wording.ts";
import { canRun } from "../state/catalogue.ts";
import { inputOf } from "../state/inputs.ts";
import { giveTruth, type OpenQuestion, openQuestion } from "../state/reply.ts";
import type { Session } from "../state/session.ts";
import { status } from "./messages.ts";

const NO_MODEL = "Only a reader can tell.";

function questionText({ old }: OpenQuestion): string {
  if (old === null) return "Does the question still have no answer?";
  return `Is “${shorten(old, 80)}” still the true answer?`;
}

/** The question under a comparison's verdict, and the form for another true answer. */
export function replyPanel(session: Session): HTMLElement {
  const { store } = session;
  const row = h(".wrap", { tabindex: -1 });
  const label = h("p");
  const typed = requiredText("The true answer now");
  const form = inlineForm(
    () => give(typed.value),
    label,
    typed,
    h("button.button.primary", {}, "Use this answer"),
    button("The text gives none", () => give(null)),
  );
  const element = h(".reply", {}, row, form, status(store, "reply"));

  async function give(answer: string | null): Promise<void> {
    if (await giveTruth(session, answer)) moveFocus(row);
  }

  function askFor(text: string, suggestion: string): void {
    fill(label, text);
    typed.value = suggestion;
    form.hidden = false;
    selectField(typed);
  }

  function showQuestion(asked: OpenQuestion): void {
    const yes = button("Yes", () => {
      choose("yes");
      if (asked.stands) return give(asked.old);
      return askFor("Those words are gone. How does the text put it now?", asked.suggestion);
    });
    const no = button("No", () => {
      choose("no");
      askFor("What is the true answer now?", asked.suggestion);
    });
    function choose(reply: "yes" | "no"): void {
      aria(yes, "pressed", reply === "yes");
      aria(no, "pressed", reply === "no");
      form.hidden = true;
      store.set({ fair: reply === "no" ? reply : null });
    }
    aria(no, "pressed", store.state.fair === "no");
    fill(row, h("p", {}, questionText(asked)), h(".wrap", {}, yes, no));
  }

  store.watch(["scene", "exercise"], ({ scene, catalogue, exercise }) => {
    const comparison = scene?.pair?.comparison;
    const asked = comparison && openQuestion(comparison);
    form.hidden = true;
    // The exercise asks about an added sentence in its own card.
    if (!asked || (exercise && comparison.condition)) {
      element.hidden = true;
      return fill(row);
    }
    const runs = canRun(catalogue, inputOf(comparison));
    element.hidden = asked.replied && !runs;
    const reopen = () => {
      showQuestion(asked);
      moveFocus(row);
    };
    if (asked.replied) fill(row, button("Change the true answer", reopen, "link"));
    else if (runs) showQuestion(asked);
    else fill(row, h("p", {}, questionText(asked)), h("span.small", {}, NO_MODEL));
  });
  return element;
}
