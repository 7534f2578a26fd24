// Hints under the form, which offer to confirm the known answer and to join broken words.
import { button } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { shorten } from "../kit/wording.ts";
import { awaitsConfirming, edit, putAside, readsOneText } from "../state/draft.ts";
import { joinWords } from "../state/pasted.ts";
import type { Draft, ViewerStore } from "../state/state.ts";

const BROKEN =
  "The context has broken words or ligatures, as text from a PDF does. The model may answer worse.";

/** The hints. The matching field of `boxes` takes the focus when a clicked hint disappears. */
export function formHints(store: ViewerStore, boxes: Record<"context" | "answer", HTMLElement>) {
  const setTruth = ({ answer, unanswerable }: Pick<Draft, "answer" | "unanswerable">) => {
    edit(store, { answer, unanswerable });
    boxes.answer.focus({ preventScroll: true });
  };
  const join = () => {
    const { draft, aside } = store.state;
    const context = joinWords(draft.context);
    const answer = joinWords(draft.answer);
    store.set({ draft: { ...draft, context, answer }, aside: putAside(aside, draft) });
    boxes.context.focus({ preventScroll: true });
  };
  const unused = h("span");
  const confirm = h(
    "p.note.suggestion",
    {},
    unused,
    button("It is still true", () => setTruth(store.state.draft), "link"),
    button("Clear it", () => setTruth({ answer: "", unanswerable: false }), "link"),
  );
  const broken = h(
    "p.note.suggestion",
    {},
    h("span", {}, BROKEN),
    button("Join the words", join, "link"),
  );
  store.watch(["draft", "basis", "original"], (state) => {
    const { answer, unanswerable, context } = state.draft;
    const truth = unanswerable ? "no answer" : shorten(answer, 40);
    confirm.hidden = !awaitsConfirming(state) || readsOneText(state.draft);
    fill(unused, `The text has changed, so “${truth}” is not used to grade it.`);
    broken.hidden = joinWords(context) === context;
  });
  return [confirm, broken];
}
