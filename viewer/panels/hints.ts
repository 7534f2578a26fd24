// Hints under the form, which offer to confirm the known answer and to join broken words.
import { button } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { messageOf } from "../kit/errors.ts";
import { moveFocus } from "../kit/viewport.ts";
import { shorten } from "../kit/wording.ts";
import { awaitsConfirming, edit, putAside, readsOneText } from "../state/draft.ts";
import { isBroken, joinWords, Spellings } from "../state/pasted.ts";
import type { Session } from "../state/session.ts";
import type { Draft } from "../state/state.ts";

const BROKEN =
  "The context has words split across lines or fused letters such as “ﬁ”, as text from a PDF does. The model may answer worse.";

/** Mends the draft's context and answer, and puts what was typed aside. */
async function joinDraft({ store, server, requests }: Session): Promise<void> {
  let dictionary: Set<string>;
  try {
    dictionary = new Set((await (await server.file("words.txt")).text()).split(" "));
  } catch (error) {
    const text = `The list of words cannot be loaded: ${messageOf(error)}. Try again.`;
    return requests.setStatus("form", { text, failed: true });
  }
  const { draft, aside } = store.state;
  const spellings = new Spellings(dictionary, draft.context);
  const context = joinWords(draft.context, spellings);
  const answer = joinWords(draft.answer, spellings);
  store.set({ draft: { ...draft, context, answer }, aside: putAside(aside, draft) });
}

/** The hints. The matching field of `boxes` takes the focus when a clicked hint disappears. */
export function formHints(session: Session, boxes: Record<"context" | "answer", HTMLElement>) {
  const { store } = session;
  const setTruth = ({ answer, unanswerable }: Pick<Draft, "answer" | "unanswerable">) => {
    edit(store, { answer, unanswerable });
    moveFocus(boxes.answer);
  };
  const join = () => {
    moveFocus(boxes.context);
    return joinDraft(session);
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
    broken.hidden = !isBroken(context);
  });
  return [confirm, broken];
}
