// Hints under the form, which offer to confirm the known answer and to join broken words.
import { button } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { shorten } from "../kit/wording.ts";
import { awaitsConfirming, edit, putAside, readsOneText } from "../state/draft.ts";
import { joinWords } from "../state/pasted.ts";
import type { ViewerStore } from "../state/state.ts";

const BROKEN =
  "The context has broken words or ligatures, as text from a PDF does. The model may answer worse.";

/** The matching field of `boxes` takes the focus when a clicked hint disappears. */
export function formHints(store: ViewerStore, boxes: Record<"context" | "answer", HTMLElement>) {
  const setAnswer = (answer: string) => {
    edit(store, { answer });
    boxes.answer.focus({ preventScroll: true });
  };
  const join = () => {
    const { draft, aside } = store.state;
    const [context, answer] = [draft.context, draft.answer].map(joinWords);
    store.set({ draft: { ...draft, context, answer }, aside: putAside(aside, draft) });
    boxes.context.focus({ preventScroll: true });
  };
  const unused = h("span");
  const confirm = h(
    "p.note.suggestion",
    {},
    unused,
    button("It is still true", () => setAnswer(store.state.draft.answer), "link"),
    button("Clear it", () => setAnswer(""), "link"),
  );
  const broken = h(
    "p.note.suggestion",
    {},
    h("span", {}, BROKEN),
    button("Join the words", join, "link"),
  );
  store.watch(["draft", "basis", "original"], (state) => {
    const { answer, context } = state.draft;
    confirm.hidden = !awaitsConfirming(state) || readsOneText(state.draft);
    fill(unused, `The text has changed, so “${shorten(answer, 40)}” is not used to grade it.`);
    broken.hidden = joinWords(context) === context;
  });
  return [confirm, broken];
}
