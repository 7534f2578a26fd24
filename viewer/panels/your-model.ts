// The "Your model" tab: run the form's text through a model from the Hub.
import { button, icon, inlineForm, selectMenu } from "../kit/controls.ts";
import { aria, fill, h } from "../kit/dom.ts";
import { moveFocus } from "../kit/viewport.ts";
import { ask } from "../state/analyzing.ts";
import { currentInput, edit } from "../state/draft.ts";
import { against, withModel } from "../state/inputs.ts";
import { removeModel } from "../state/removing.ts";
import type { Session } from "../state/session.ts";
import { status } from "./messages.ts";

const ABOUT =
  "It must be public, saved as safetensors, and need no code of its own. Set a base model beside its fine-tuned sibling to see what fine-tuning changed.";

const ABSTAINS = new Map([
  [undefined, "Abstains as its card says"],
  [true, "Can say “no answer”"],
  [false, "Always answers"],
]);

const typed = ({ value }: HTMLInputElement) => value.trim();

/** The models that the user has added to the menus, each with a button that removes it. */
function addedModels(session: Session, field: HTMLElement): HTMLElement {
  const element = h(".wrap");
  const chip = (name: string) => {
    const remove = () => {
      removeModel(session, name);
      moveFocus(field);
    };
    const made = button([h("bdi", {}, name), icon("close")], remove, "filter");
    aria(made, "label", `Remove ${name} from the menus`);
    return made;
  };
  let drawn: string[] | undefined;
  session.store.watch(["catalogue"], ({ catalogue: { added } }) => {
    element.hidden = !added?.length;
    if (added === drawn) return;
    drawn = added;
    fill(element, h("span.small", {}, "Added to the Model menus:"), added?.map(chip));
  });
  return element;
}

/** The card of the "Your model" tab. */
export function yourModel(session: Session): HTMLElement {
  const { store } = session;
  const field = (label: string, placeholder: string) =>
    h("input.search", {
      type: "text",
      placeholder,
      "aria-label": label,
      spellcheck: false,
      autocapitalize: "off",
    });
  const id = field("Hub id", "Hub id or address, such as deepset/roberta-base-squad2");
  const sibling = field("Model to set beside it", "Beside (optional): squad, or another id");
  id.required = true;

  const choices = [...ABSTAINS.keys()];
  const abstains = selectMenu("Whether it can abstain", [...ABSTAINS.values()]);

  // While this tab is open, the model that is typed here is the form's.
  let before = store.state.draft.model;
  const adopt = () =>
    edit(
      store,
      typed(id)
        ? { model: typed(id), abstains: choices[abstains.selectedIndex] }
        : { model: before },
    );
  for (const control of [id, abstains]) control.addEventListener("input", adopt);
  store.watch(["tab", "draft"], ({ tab, draft }, changed) => {
    if (draft.model !== typed(id)) before = draft.model;
    if (tab !== "model" || !typed(id)) return;
    if (changed.includes("tab") && !changed.includes("draft")) return adopt();
    if (draft.model !== typed(id)) id.value = draft.model;
    abstains.selectedIndex = choices.indexOf(draft.abstains ?? undefined);
  });

  function run(): Promise<boolean> {
    const input = currentInput(store.state);
    const other = typed(sibling);
    return ask(session, other ? against(input, withModel(input, other)) : input, {
      from: "model",
      retry: run,
    });
  }
  const form = inlineForm(run, id, sibling, abstains, h("button.button.primary", {}, "Run it"));
  const about = h("p.small");
  const element = h(
    "section.card.yours",
    {},
    h("h2", {}, "Run this sample through your model"),
    about,
    form,
    status(store, "model"),
    addedModels(session, id),
  );
  store.watch(["tab", "catalogue"], ({ tab, catalogue: { live } }) => {
    element.hidden = tab !== "model";
    form.hidden = !live?.hub;
    fill(
      about,
      live?.hub
        ? ABOUT
        : `Models from the Hub are off here. The owner can turn them on by setting ${live?.hub_switch}=1.`,
    );
  });
  return element;
}
