// Asks the user what the true answer is after an edit, which the app cannot know.
import { button, inlineForm, requiredText } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { shorten } from "../kit/wording.ts";
import { canRun } from "../state/catalogue.ts";
import { inputOf } from "../state/inputs.ts";
import { giveTruth, openQuestion } from "../state/reply.ts";
import type { Session } from "../state/session.ts";
import { status } from "./messages.ts";

const NO_MODEL = "Only a reader can tell, so there is no verdict.";

export function replyPanel(session: Session): HTMLElement {
  const { store } = session;
  const [row, label] = [h(".wrap", { tabindex: -1 }), h("p")];
  const typed = requiredText("The true answer now");
  const give = async (answer: string | null) => {
    if (await giveTruth(session, answer)) row.focus({ preventScroll: true });
  };
  const form = inlineForm(
    () => give(typed.value),
    label,
    typed,
    h("button.button.primary", {}, "Use this answer"),
    button("The text gives none", () => give(null)),
  );
  const element = h(".reply", {}, row, form, status(store, "reply"));

  function askFor(text: string, suggestion: string): void {
    fill(label, text);
    typed.value = suggestion;
    [row.hidden, form.hidden] = [true, false];
    typed.focus({ preventScroll: true });
    typed.select();
  }

  store.watch(["scene"], ({ scene, catalogue }) => {
    const comparison = scene?.pair?.comparison;
    const asked = comparison && openQuestion(comparison);
    const runs = !!comparison && canRun(catalogue, inputOf(comparison));
    element.hidden = !asked || (asked.replied && !runs);
    [row.hidden, form.hidden] = [false, true];
    if (!asked) return fill(row);
    const { old, stands, suggestion, replied } = asked;
    const other = () => askFor("What is the true answer now?", suggestion);
    const yes = () =>
      stands
        ? give(old)
        : askFor("Those words are gone. How does the text put it now?", suggestion);
    const question =
      old === null
        ? "Does the question still have no answer?"
        : `Is “${shorten(old, 80)}” still the true answer?`;
    if (replied) fill(row, button("Give another true answer", other, "link"));
    else
      fill(
        row,
        h("p", {}, question),
        runs ? [button("Yes", yes), button("No", other)] : h("span.small", {}, NO_MODEL),
      );
  });
  return element;
}
