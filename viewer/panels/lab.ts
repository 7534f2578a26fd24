// The lab's controls and results. They act on the text that is in the form.
import type { Input } from "../generated/format.ts";
import { button, inlineForm, requiredText, selectMenu } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { SETTINGS } from "../kit/settings.ts";
import { bringIntoView, moveFocus } from "../kit/viewport.ts";
import { percent } from "../kit/wording.ts";
import { NO_ANSWER } from "../state/answer.ts";
import { readsOneText } from "../state/draft.ts";
import type { Insertion, Kind, Try } from "../state/jobs.ts";
import { addSentence, attack, compareTry, dropStaleResults, probe } from "../state/lab.ts";
import { modelName } from "../state/names.ts";
import { standingVerdict } from "../state/reply.ts";
import type { Session } from "../state/session.ts";
import { verdictBadge } from "./answer.ts";
import { type Reveal, revealing, status } from "./messages.ts";

const PROBES = {
  remove_fact: "Remove the supporting fact",
  shuffle: "Shuffle the sentences",
  swap_name: "Swap a name",
  typos: "Add typos",
};

const KINDS = {
  "": "Distractors, then denials",
  distractor: "Distractors only",
  denial: "Denials only",
};
const ABOUT_KINDS =
  "A distractor is a sentence about something else. A denial gives a false answer and says that it is false.";

const NEEDS_THE_APP =
  "Typos, shuffling, activation patching, attention and comparing two models need the full app.";

/** What the model said in a try, with its probability. */
function saidIn({ answer, probability, no_answer, abstained }: Try): string {
  if (abstained) return `${NO_ANSWER} (${percent(no_answer ?? 1)})`;
  return `Answer: “${answer}” (${percent(probability)})`;
}

function triesList(session: Session, reveal: Reveal, edit: (attempt: Try) => void): HTMLElement {
  const rows = h("ol.tries");
  const ending = h("p");
  const element = h(".results", { "aria-live": "polite" }, rows, ending);
  const row = (input: Input, attempt: Try) => {
    const { kind, sentence, place, verdict, notice } = attempt;
    return h(
      "li",
      {},
      h(
        "span",
        {},
        h("bdi", {}, sentence),
        h("small", {}, `A ${kind}, added ${place}. ${saidIn(attempt)}`),
        notice && h("small", {}, notice),
      ),
      h("span.try-verdict", {}, verdictBadge(verdict)),
      button("Compare", () => reveal(compareTry(session, input, attempt)), "link"),
      button("Edit it", () => edit(attempt), "link"),
    );
  };
  // Rows are only added, so that one keeps the focus while the attack goes on.
  session.store.watch(["attack"], ({ attack: now }) => {
    if (!now?.tries.length) fill(rows);
    else
      rows.append(
        ...now.tries.slice(rows.children.length).map((attempt) => row(now.input, attempt)),
      );
    fill(ending, now?.ending);
    element.hidden = !now?.tries.length && !now?.ending;
  });
  // A reply to a try's comparison changes the try's verdict too.
  session.store.watch(["scene", "fair"], ({ scene, fair, attack: now }) => {
    const shown = scene?.pair?.comparison;
    if (!shown || shown.before.context !== now?.input.context) return;
    const number = now.tries.findIndex(({ context }) => context === shown.after.context);
    const badge = rows.children.item(number)?.querySelector(".vb-try-verdict");
    if (badge) fill(badge, verdictBadge(standingVerdict(shown, fair).verdict));
  });
  return element;
}

/** A form for a sentence and its position. `send` gets a function that reads their values. */
export function sentenceForm(
  label: string,
  submit: HTMLElement,
  send: (typed: () => Insertion) => unknown,
) {
  const sentence = requiredText(label, "Write a distracting sentence");
  const place = selectMenu("Where it goes", SETTINGS.places);
  place.selectedIndex = place.length - 1;
  const typed = () => ({ sentence: sentence.value.trim(), place: place.value });
  return { element: inlineForm(() => send(typed), sentence, place, submit), sentence, place };
}

/** The lab's card. `links` is a place above the picture, which gets a link down to it. */
export function lab(session: Session, viewer: HTMLElement, links: HTMLElement): HTMLElement {
  const { store } = session;
  const reveal = revealing(viewer);
  const own = sentenceForm(
    "Distracting sentence",
    h("button.button", {}, "Add it and compare"),
    (typed) => reveal(addSentence(session, typed)),
  );
  const goToSentence = () => {
    moveFocus(own.sentence);
    bringIntoView(own.sentence, "nearest");
  };
  const edit = ({ sentence, place }: Try) => {
    own.sentence.value = sentence;
    own.place.value = place;
    goToSentence();
  };
  const kinds = selectMenu("Kind of attack", KINDS);
  const start = button(
    "Try to fool it",
    () => reveal(attack(session, (kinds.value || null) as Kind | null)),
    "button.primary",
  );
  const target = h("p.small");
  const served = h(
    ".wrap",
    {},
    Object.entries(PROBES).map(([name, label]) =>
      button(label, () => reveal(probe(session, name))),
    ),
  );
  const lacking = h("p.small", {}, NEEDS_THE_APP);
  store.watch(["catalogue"], ({ catalogue }) => {
    served.hidden = !catalogue.live;
    lacking.hidden = !served.hidden;
  });
  store.watch(["attack"], ({ attack: now }) => {
    if (now?.unwritten) goToSentence();
  });
  const element = h(
    "section.card.lab",
    {},
    h(".heading", {}, h("h2", {}, "Attack this sample"), target),
    h(".wrap.attack", {}, start, kinds, h("p.small", {}, ABOUT_KINDS)),
    served,
    own.element,
    lacking,
    triesList(session, reveal, edit),
    status(store, "lab", reveal),
  );
  const jump = button(
    "Attack",
    () => {
      moveFocus(start);
      bringIntoView(element, "center");
    },
    "link",
  );
  links.prepend(jump);
  dropStaleResults(session);
  store.watch(["draft", "scene", "tab", "linked"], ({ draft, scene, tab, linked }) => {
    element.hidden = !scene || readsOneText(draft) || tab === "findings" || linked !== null;
    jump.hidden = element.hidden;
    fill(target, `Runs ${modelName(draft.model)} on the text in the form below.`);
  });
  return element;
}
