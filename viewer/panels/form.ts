// The input form of the app and of a live site. Its fields are bound to `state.draft`.
import { button, fileInput } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { bringIntoView, moveFocus } from "../kit/viewport.ts";
import { megabytes } from "../kit/wording.ts";
import { analyzeDraft, compareWithOriginal } from "../state/analyzing.ts";
import { downloadSize } from "../state/browser.ts";
import { type Browser, modelInfo, offered } from "../state/catalogue.ts";
import { restoreAside, edit, filledWith, readsOneText } from "../state/draft.ts";
import { openQuestions } from "../state/files.ts";
import { inputOf, sameText } from "../state/inputs.ts";
import { modelName } from "../state/names.ts";
import type { Session } from "../state/session.ts";
import type { State, ViewerStore } from "../state/state.ts";
import { chooseModel } from "../state/table-actions.ts";
import { formHints } from "./hints.ts";
import { revealing, status } from "./messages.ts";

const FIELDS = {
  question: { label: "Question", rows: 2 },
  context: { label: "Context", rows: 1 },
  pair: { label: "Second text (optional)", rows: 3 },
  answer: { label: "Known answer (optional)", rows: 1 },
};
type FieldName = keyof typeof FIELDS;

let fields = 0;

function bind(
  store: ViewerStore,
  name: FieldName,
  box: HTMLTextAreaElement,
  send: () => unknown,
): void {
  // A textarea normalises line endings, so its value is copied to the draft only on input.
  let shown = "";
  box.addEventListener("input", () => {
    shown = box.value;
    edit(store, { [name]: shown });
  });
  store.watch(["draft"], ({ draft }) => {
    const text = draft[name] ?? "";
    if (text === shown) return;
    shown = text;
    box.value = shown;
  });
  box.addEventListener("keydown", (event) => {
    const sends = (name !== "context" && name !== "pair") || event.ctrlKey || event.metaKey;
    if (event.key !== "Enter" || event.isComposing || event.shiftKey || !sends) return;
    event.preventDefault();
    send();
  });
}

/** A labelled box that is bound to a field of the draft. Enter in it calls `send`. */
function textField(store: ViewerStore, name: FieldName, send: () => unknown) {
  const id = `vb-field-${fields++}`;
  const box = h("textarea.search", { id, rows: FIELDS[name].rows, dir: "auto" });
  const label = h("label", { for: id }, FIELDS[name].label);
  bind(store, name, box, send);
  return { box, label, field: h("div", { class: `vb-field visbert-${name}` }, label, box) };
}

/** Says that the text has no answer. That clears the known answer, and unticking brings it back. */
function noAnswerBox(store: ViewerStore): HTMLElement {
  let cleared = { answer: "", context: "" };
  const onchange = () => {
    const { answer, context } = store.state.draft;
    if (box.checked) cleared = { answer, context };
    const earlier = cleared.context === context ? cleared.answer : "";
    edit(store, box.checked ? { unanswerable: true } : { unanswerable: false, answer: earlier });
  };
  const box: HTMLInputElement = h("input", { type: "checkbox", onchange });
  store.watch(["draft"], ({ draft }) => (box.checked = draft.unanswerable ?? false));
  return h("label.option", {}, box, "The text has no answer");
}

/** A menu of the models that suit the current task, and those that the user has added. */
function modelChoice(session: Session): HTMLElement {
  const { store } = session;
  const select: HTMLSelectElement = h("select.select", {
    onchange: () => chooseModel(session, select.value),
  });
  const hint = h("p.small", {}, "Leave the question blank for a model that reads one text.");
  const own = new Set<string>();
  store.watch(
    ["draft", "basis", "catalogue"],
    ({ draft: { model }, basis, catalogue }, changed) => {
      if (changed.length === 1 && changed[0] === "draft" && select.value === model) return;
      if (basis && modelInfo(basis.model).text === null) own.add(basis.model);
      const oneText = basis?.question === null;
      const suited = offered(catalogue).filter((name) => modelInfo(name).text !== !oneText);
      const label = (name: string) =>
        modelInfo(name).text ? `${modelInfo(name).title}: ${name}` : modelName(name);
      fill(
        select,
        [...new Set([...suited, ...own, model])].map((value) =>
          h("option", { value }, label(value)),
        ),
      );
      select.value = model;
    },
  );
  store.watch(["draft"], ({ draft, catalogue }) => {
    hint.hidden = modelInfo(draft.model).text !== null || !catalogue.live;
  });
  return h("div", {}, h("label.model", {}, "Model", select), hint);
}

/** The second side of the comparison in view, if its text is not in the form. */
function editedText({ scene, draft }: State) {
  const after = scene?.pair && inputOf(scene.pair.comparison.after);
  return after && !sameText(after, draft, ["question", "context"]) ? after : null;
}

/** `missing` is the size of the draft's model's files that are not stored, if that is known. */
function aboutBrowser({ draft, scene, linked }: State, browser: Browser, missing?: number): string {
  const model = browser.models.find(({ model: name }) => name === draft.model);
  const drawn = !linked && scene?.analysis.model;
  const foreign = drawn && !browser.models.some(({ model: name }) => name === drawn);
  const sentences = [
    `The ${modelName(draft.model)} model runs in your browser, so your text stays on this device.`,
  ];
  if (foreign)
    sentences.unshift(`The ${modelName(drawn)} model of this picture needs the full app.`);
  if (missing === 0) sentences.push("The model is stored in this browser.");
  if (missing) sentences.push(`The first run downloads ${megabytes(missing)}.`);
  if (model) {
    const licence = model.licence
      ? `under ${model.licence.toUpperCase()}`
      : "with no stated licence";
    sentences.push(`Weights: ${model.source}, ${licence}.`);
  }
  return sentences.join(" ");
}

/** A note that the model runs in the browser, with its download size and licence. */
function browserNote({ store, server }: Session, browser: Browser): HTMLElement {
  const about = h("p.small");
  const loaded = new Set<string>();
  const missing = new Map<string, number>();
  function draw(): void {
    const { model } = store.state.draft;
    const bytes = loaded.has(model) ? undefined : missing.get(model);
    fill(about, aboutBrowser(store.state, browser, bytes));
  }
  for (const model of browser.models) {
    void downloadSize(server, browser, model).then((bytes) => {
      missing.set(model.model, bytes);
      draw();
    });
  }
  store.watch(["draft", "scene", "linked"], ({ scene }) => {
    if (scene?.analysis.weight_bits) loaded.add(scene.analysis.model);
    draw();
  });
  // The note is hidden while the status line asks about the download or reports on it.
  store.watch(["status"], ({ status: all }) => (about.hidden = all.form?.action !== undefined));
  return about;
}

/** The form. `links` is a place above the picture, which gets a link down to the form. */
export function form(session: Session, viewer: HTMLElement, links: HTMLElement): HTMLElement {
  const { store } = session;
  const { browser, live } = store.state.catalogue;
  const reveal = revealing(viewer);
  const analyze = () => void reveal(analyzeDraft(session));
  const question = textField(store, "question", analyze);
  const context = textField(store, "context", analyze);
  const pair = textField(store, "pair", analyze);
  const answer = textField(store, "answer", analyze);
  const noAnswer = noAnswerBox(store);
  const compare = button("Compare with the original", () => reveal(compareWithOriginal(session)));
  const upload = fileInput({ "aria-label": "File of questions" }, (file) =>
    reveal(openQuestions(session, file)),
  );
  const open = button("Open a file of questions…", () => upload.click());
  const restore = button(
    "Bring back what you typed",
    () => store.set(restoreAside(store.state)),
    "link",
  );
  const adopt = button(
    "Go on from the edited text",
    () => {
      const after = editedText(store.state);
      if (after) store.set(filledWith(store.state, after, store.state.original ?? undefined));
    },
    "link",
  );
  const side = h(
    ".column",
    {},
    question.field,
    pair.field,
    answer.field,
    noAnswer,
    formHints(session, { context: context.box, answer: answer.box }),
    (!browser || browser.models.length > 1) && modelChoice(session),
    button("Analyze", analyze, "button.primary"),
    status(store, "form", reveal),
    h(".wrap", {}, compare, live && [open, upload]),
    h(".jumps", {}, restore, adopt),
    browser && browserNote(session, browser),
  );
  const title = h("h2", {}, "Change the text, or ask your own question");
  const element = h("section.card.form", {}, title, h(".columns", {}, context.field, side));

  store.watch(["draft", "basis", "aside", "scene", "tab"], (state) => {
    const { draft, basis } = state;
    const forText = modelInfo(draft.model).text === true;
    const oneText = forText && basis?.question === null && !draft.question;
    element.hidden = state.tab === "findings" || (forText && !live);
    links.hidden = element.hidden;
    for (const part of [question.field, answer.field, noAnswer]) part.hidden = oneText;
    pair.field.hidden = !readsOneText(draft) || !live;
    fill(context.label, oneText ? "Text" : "Context");
    compare.hidden = readsOneText(draft) || state.original?.question === null;
    restore.hidden = !state.aside.length;
    adopt.hidden = !editedText(state);
  });
  const jump = () => {
    moveFocus((question.field.hidden ? context : question).box);
    bringIntoView(context.box, "center");
  };
  links.append(button("Edit", jump, "link"));
  return element;
}
