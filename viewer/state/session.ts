// One viewer's store and connections. Every result reaches the page through `show`.
import { browserRunner } from "./browser.ts";
import { offered, taskOf } from "./catalogue.ts";
import { filledWith } from "./draft.ts";
import { inputOf, sameText, subjectOf, withModel } from "./inputs.ts";
import type { Runner } from "./jobs.ts";
import { type Entry, Library } from "./library.ts";
import { modelName } from "./names.ts";
import { queueRunner } from "./queue.ts";
import { Requests } from "./requests.ts";
import { createScene } from "./scene.ts";
import type { Server } from "./server.ts";
import { createViewerStore, type State, WHOLE } from "./state.ts";

const OPENING_DEPTH = 5 / 6; // the question has found its fact, and the answer begins to leave

/** What every action and panel is given: the state, the server, requests and held results. */
export class Session {
  readonly store = createViewerStore();
  readonly requests: Requests;
  readonly library: Library;
  /** The id of the sample that was last opened in each tab. */
  readonly lastOpened = new Map<string, string>();
  /** The sample that is shown, or on its way. */
  wanted = "";
  private navigations = 0;

  constructor(
    readonly server: Server,
    runner?: Runner,
  ) {
    // The runner is chosen on first use, once the catalogue has said where the models run.
    this.requests = new Requests(this.store, (...job) => {
      const { browser } = this.store.state.catalogue;
      runner ??= browser ? browserRunner(server, browser) : queueRunner(server);
      return runner(...job);
    });
    this.library = new Library(this.store, server);
  }

  /** Returns a test that holds until the next navigation, so that stale replies can be ignored. */
  checkpoint(): () => boolean {
    const navigations = this.navigations;
    return () => navigations === this.navigations;
  }

  /** Records that the user has navigated, which invalidates every earlier `checkpoint`. */
  navigate(): () => boolean {
    this.navigations++;
    this.wanted = this.store.state.source.id;
    return this.checkpoint();
  }

  /** Draw an entry, and leave the form as it is unless `changes` say otherwise. */
  show({ result, source, tab }: Entry, layer?: number, changes: Partial<State> = {}): void {
    const before = this.store.state;
    const scene = createScene(result);
    const depth = before.scene ? before.layer / before.scene.depth : OPENING_DEPTH;
    // Pins name places in a text, and mean nothing in another.
    const pinned = before.linked ?? before.scene?.analysis;
    const { question, context } = scene.analysis;
    const keepsPins = pinned?.context === context && (pinned.question ?? "") === question;
    const task = taskOf(before);
    this.navigate();
    this.lastOpened.set(tab, source.id);
    this.wanted = source.id;
    this.store.set({
      scene,
      source,
      tab,
      layer: Math.min(layer ?? Math.round(depth * scene.depth), scene.depth),
      view: WHOLE,
      pins: keepsPins ? before.pins : [],
      fair: keepsPins ? before.fair : null,
      pointed: null,
      selected: null,
      otherWhy: null,
      marked: [],
      playing: false,
      linked: null,
      notice: null,
      lesson: null,
      handIn: null,
      exercise: task && sameText(task, inputOf(subjectOf(result))) ? task.id : null,
      ...changes,
    });
  }

  /** Draw an entry and put it in the form. */
  open(entry: Entry, layer?: number, changes: Partial<State> = {}): void {
    const { state } = this.store;
    const input = inputOf(subjectOf(entry.result));
    // A collection may have been made with a model that this app does not have.
    const models = offered(state.catalogue);
    const named = entry.source.fragment !== undefined && !state.catalogue.browser;
    const runs = named || models.includes(input.model);
    const model = runs || input.question === null ? input.model : models[0];
    const status = Object.fromEntries(
      Object.entries(state.status).filter(([, now]) => now?.busy ?? now?.lasting),
    );
    if (model !== input.model && state.catalogue.live && !status.form) {
      const made = modelName(input.model);
      const used = modelName(model);
      status.form = { text: `${made} made this picture, and is not here. The form runs ${used}.` };
    }
    this.show(entry, layer, {
      ...filledWith(state, withModel(input, model), entry.original),
      status,
      ...changes,
    });
  }
}
