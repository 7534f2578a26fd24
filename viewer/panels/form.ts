// Joining a form to the draft: each box shows it, and changes it. In the app it is ui/form.py.
import { button, fileInput } from "../kit/controls.ts";
import { bringIntoView, fill, h, whenPresent } from "../kit/dom.ts";
import { megabytes } from "../kit/wording.ts";
import { analyzeDraft, compareWithOriginal } from "../state/asking.ts";
import { downloadSize } from "../state/browser.ts";
import { type Browser, modelInfo, offered } from "../state/catalogue.ts";
import { broughtBack, edit, filledWith, readsOneText } from "../state/draft.ts";
import { openQuestions } from "../state/files.ts";
import { inputOf, sameText } from "../state/inputs.ts";
import { modelName } from "../state/names.ts";
import type { Session } from "../state/session.ts";
import type { State, ViewerStore } from "../state/state.ts";
import { chooseModel } from "../state/table-actions.ts";
import { formHints } from "./hints.ts";
import { revealing, status } from "./messages.ts";
import { themed } from "./theme.ts";

const FIELDS = ["question", "context", "answer"] as const;

function bind(
  store: ViewerStore,
  name: (typeof FIELDS)[number],
  box: HTMLTextAreaElement,
  send: () => unknown,
): void {
  // A box changes line endings, so the draft takes only what the reader types.
  let shown = "";
  let writing = false;
  const read = () => edit(store, { [name]: (shown = box.value) });
  if (box.value) read();
  box.addEventListener("input", () => writing || read());
  store.watch(["draft"], ({ draft }) => {
    if (draft[name] === shown) return;
    box.value = shown = draft[name];
    writing = true;
    box.dispatchEvent(new Event("input", { bubbles: true })); // so that Gradio knows of it
    writing = false;
  });
  box.addEventListener("keydown", (event) => {
    const sends = name !== "context" || event.ctrlKey || event.metaKey;
    if (event.key !== "Enter" || event.isComposing || event.shiftKey || !sends) return;
    event.preventDefault();
    send();
  });
}

/** The models that suit the task in view, and those of the reader's own. */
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
  return h(".root", {}, h("label.model", {}, "Model", select), hint);
}

/** The second side of the comparison in view, if its text is not in the form. */
function editedText({ scene, draft }: State) {
  const after = scene?.pair && inputOf(scene.pair.comparison.after);
  return after && !sameText(after, draft, ["question", "context"]) ? after : null;
}

/** What Gradio builds in the app, and `siteForm` on a static site. */
interface Fields {
  form: HTMLElement;
  /** In the order of FIELDS. */
  boxes: HTMLTextAreaElement[];
  submit: HTMLElement;
  choices: HTMLElement;
  slot: HTMLElement;
}

export async function connectForm(
  session: Session,
  app: Element,
  viewer: HTMLElement,
  links: HTMLElement,
): Promise<void> {
  const [form, submit, choices, slot] = await Promise.all(
    ["form", "submit", "choices", "status"].map((name) => whenPresent(app, `.visbert-${name}`)),
  );
  const boxes = await Promise.all(
    FIELDS.map((name) =>
      whenPresent<HTMLTextAreaElement>(app, `.visbert-${name} :is(textarea, input)`),
    ),
  );
  connect(session, { form, boxes, submit, choices, slot }, viewer, links);
}

function aboutBrowser(
  { draft, scene, linked }: State,
  browser: Browser,
  loaded: Set<string>,
): string {
  const model = browser.models.find(({ model: name }) => name === draft.model);
  const drawn = !linked && scene?.analysis.model;
  const foreign = drawn && !browser.models.some(({ model: name }) => name === drawn);
  return [
    foreign && `The ${modelName(drawn)} model of this picture needs the full app.`,
    `The ${modelName(draft.model)} model runs in your browser, so your text stays on this device.`,
    model &&
      !loaded.has(model.model) &&
      `The first run downloads ${megabytes(downloadSize(browser, model))}.`,
    model &&
      `Weights: ${model.source}, ${model.licence ? `under ${model.licence.toUpperCase()}` : "with no stated licence"}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The same form, on a site that runs its models in the browser. */
export function siteForm(
  session: Session,
  browser: Browser,
  viewer: HTMLElement,
  links: HTMLElement,
): HTMLElement {
  const { store } = session;
  const boxes = FIELDS.map((name) =>
    h("textarea.search", { id: `vb-${name}`, dir: "auto", rows: name === "question" ? 2 : 1 }),
  );
  const [question, context, answer] = ["Question", "Context", "Known answer (optional)"].map(
    (label, n) =>
      h(
        "div",
        { class: `vb-field visbert-${FIELDS[n]}` },
        h("label", { for: boxes[n].id }, label),
        boxes[n],
      ),
  );
  const submit = h("button.button.primary", { type: "button" }, "Analyze");
  const [choices, slot, about] = [h("div"), h("div"), h("p.small")];
  const form = h(
    "section.card.form",
    {},
    h("h2", {}, "Change the text, or ask your own question"),
    h(".columns", {}, context, h(".column", {}, question, answer, choices, submit, slot, about)),
  );
  connect(session, { form, boxes, submit, choices, slot }, viewer, links);
  const loaded = new Set<string>();
  store.watch(["draft", "scene", "linked", "tab"], (state) => {
    if (state.scene?.analysis.weight_bits) loaded.add(state.scene.analysis.model);
    form.hidden = state.tab === "findings" || modelInfo(state.draft.model).text === true;
    links.hidden = form.hidden;
    fill(about, aboutBrowser(state, browser, loaded));
  });
  // While the page asks about the download, or reports on it, this would only repeat that.
  store.watch(["status"], ({ status: all }) => (about.hidden = all.form?.action !== undefined));
  return themed(store, h(".root", {}, form));
}

function connect(
  session: Session,
  { form, boxes, submit, choices, slot }: Fields,
  viewer: HTMLElement,
  links: HTMLElement,
): void {
  const { store } = session;
  const [question, context, answer] = boxes;
  const reveal = revealing(viewer);
  const analyze = () => void reveal(analyzeDraft(session));
  FIELDS.forEach((name, n) => bind(store, name, boxes[n], analyze));
  submit.addEventListener("click", analyze);

  const compare = button("Compare with the original", () => reveal(compareWithOriginal(session)));
  const upload = fileInput({ "aria-label": "File of questions" }, (file) =>
    reveal(openQuestions(session, file)),
  );
  const open = button("Open a file of questions…", () => upload.click());
  const restore = button(
    "Bring back what you typed",
    () => store.set(broughtBack(store.state)),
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
  const extras = [
    h(".wrap", {}, compare, store.state.catalogue.live && [open, upload]),
    h(".jumps", {}, restore, adopt),
  ];
  const { browser } = store.state.catalogue;
  const model = themed(store, modelChoice(session));
  fill(
    choices,
    themed(store, formHints(store, { context, answer })),
    (!browser || browser.models.length > 1) && model,
  );
  fill(slot, themed(store, h(".root.after", {}, status(store, "form", reveal), extras)));

  const title = form.querySelector('.visbert-context [data-testid="block-info"]');
  store.watch(["draft", "basis", "aside", "scene", "tab"], (state) => {
    const { draft, basis } = state;
    const oneText =
      modelInfo(draft.model).text === true && basis?.question === null && !draft.question;
    form.classList.toggle("visbert-one-text", oneText);
    form.classList.toggle("visbert-away", state.tab === "findings");
    if (title) fill(title, oneText ? "Text" : "Context");
    compare.hidden = readsOneText(draft) || state.original?.question === null;
    restore.hidden = !state.aside.length;
    adopt.hidden = !editedText(state);
  });
  const jump = () => {
    (question.offsetParent ? question : context).focus({ preventScroll: true });
    bringIntoView(context, "center");
  };
  links.append(button("Edit", jump, "link"));
}
