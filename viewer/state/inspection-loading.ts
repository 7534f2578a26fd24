// Loads the documents that open a layer, once a view needs them: from a file, or from the model.
import type { Heads, Input, Picture } from "../generated/format.ts";
import { messageOf, need } from "../kit/errors.ts";
import { offered } from "./catalogue.ts";
import { focusOf } from "./focus.ts";
import { inputOf } from "./inputs.ts";
import {
  headsOf,
  headsSupply,
  type Inspecting,
  type Supply,
  workingsOf,
  workingsSupply,
} from "./inspection.ts";
import type { BlockHeads, Loaded } from "./inspection-state.ts";
import { mutedPlaces } from "./muting.ts";
import { modelName } from "./names.ts";
import type { Scene } from "./scene.ts";
import type { Session } from "./session.ts";
import { pictureOf, unpackHeads } from "./workings.ts";
import { checkWorkings } from "./workings-check.ts";

/** How many documents of each kind are kept. A long text's take a few megabytes each. */
const KEPT = 6;

type Kind = "workings" | "heads";

function isFirstSide({ sides, tokens }: Scene): boolean {
  return sides?.[0].tokens === tokens;
}

/** A sample's name in the gallery's files. */
function fileName({ scene, source }: Inspecting): string {
  return encodeURIComponent(source.id) + (isFirstSide(scene) ? ".before" : "");
}

/** What the model needs to repeat the scene's run, and to fit the arrows to its picture. */
function runOf(scene: Scene): { input: Input; picture: Picture } {
  const { result, analysis } = scene;
  return {
    input: { ...inputOf(analysis), mute: mutedPlaces(scene) },
    picture: pictureOf(result, isFirstSide(scene) ? "before" : "after"),
  };
}

function withLatest<Document>(held: Loaded<Document>[], scene: Scene, document: Document) {
  return [...held, { tokens: scene.analysis.tokens, document }].slice(-KEPT);
}

class InspectionLoader {
  /** What each kind of document is being loaded for, or has failed for. */
  private readonly attempts = new Map<Kind, { scene: Scene; layer?: number }>();
  /** The models that the user has agreed to run, although this host does not offer them. */
  private readonly allowed = new Set<string>();

  constructor(private readonly session: Session) {}

  abandon(): void {
    for (const kind of [...this.attempts.keys()]) {
      this.attempts.delete(kind);
      this.session.requests.cancel(kind);
    }
  }

  loadMissing(): void {
    const { state } = this.session.store;
    const { scene } = state;
    if (!scene) return;
    const inspecting = { ...state, scene };
    const { view } = focusOf(inspecting);
    if (!view || view === "neighbours") return;

    const scenes = scene.pair ? [scene, scene.pair.before] : [scene];
    const sides = scenes.map((side) => ({ ...inspecting, scene: side }));
    const lacking = sides.find((side) => !workingsOf(side));
    if (lacking) return void this.loadWorkings(lacking);
    if (view === "heads" && state.layer > 0 && !headsOf(inspecting))
      void this.loadHeads(inspecting);
  }

  /** Records an attempt, unless the same one is under way or waits for the user. */
  private begin(kind: Kind, scene: Scene, layer?: number): boolean {
    const last = this.attempts.get(kind);
    const status = this.session.store.state.status[kind];
    const wasCancelled = status && !status.busy && !status.failed && !status.action;
    if (last?.scene === scene && last.layer === layer && !wasCancelled) return false;
    this.attempts.set(kind, { scene, layer });
    return true;
  }

  private retry(kind: Kind): void {
    this.attempts.delete(kind);
    this.loadMissing();
  }

  /** A saved file can name any model, and a click on a word must not start its download. */
  private needsConsent(supply: Supply, { analysis: { model } }: Scene): boolean {
    const { store, requests } = this.session;
    if (supply === "file" || this.allowed.has(model)) return false;
    if (offered(store.state.catalogue).includes(model)) return false;
    const run = () => {
      this.allowed.add(model);
      this.retry("workings");
    };
    const text = `This runs ${modelName(model)}, which the app may have to download.`;
    requests.setStatus("workings", { text, action: { label: "Run it", run } });
    return true;
  }

  /** Runs `load`, and shows its failure if the page is still waiting for this attempt. */
  private async attempt(kind: Kind, load: (isWanted: () => boolean) => Promise<void>) {
    const { requests } = this.session;
    const attempt = this.attempts.get(kind);
    const isWanted = () => this.attempts.get(kind) === attempt;
    try {
      await load(isWanted);
    } catch (error) {
      if (!isWanted()) return;
      const text = `The layer's ${kind} cannot be opened: ${messageOf(error)}.`;
      const action = { label: "Try again", run: () => this.retry(kind) };
      requests.setStatus(kind, { text, failed: true, action });
    }
  }

  private async fetchFile(kind: Kind, path: string): Promise<unknown> {
    this.session.requests.setStatus(kind, { text: "Loading", busy: true });
    return this.session.server.json(`${kind}/${path}.json`);
  }

  private finish(kind: Kind): void {
    this.attempts.delete(kind);
    this.session.requests.setStatus(kind);
  }

  private async loadWorkings(inspecting: Inspecting): Promise<void> {
    const { store, requests } = this.session;
    const { scene } = inspecting;
    const supply = workingsSupply(inspecting);
    if (!supply || !this.begin("workings", scene) || this.needsConsent(supply, scene)) return;

    const caller = { from: "workings", retry: () => this.retry("workings") } as const;
    await this.attempt("workings", async (isWanted) => {
      const data = await (supply === "file"
        ? this.fetchFile("workings", fileName(inspecting))
        : requests.run("workings", runOf(scene), caller));
      if (!data || !isWanted()) return;
      const workings = checkWorkings(data, scene);
      this.finish("workings");
      store.set({ workings: withLatest(store.state.workings, scene, workings) });
    });
  }

  private async loadHeads(inspecting: Inspecting): Promise<void> {
    const { store, requests } = this.session;
    const { scene, layer } = inspecting;
    const supply = headsSupply(inspecting);
    if (!supply || !this.begin("heads", scene, layer)) return;

    const caller = { from: "heads", retry: () => this.retry("heads") } as const;
    await this.attempt("heads", async (isWanted) => {
      const data = await (supply === "file"
        ? this.fetchFile("heads", `${fileName(inspecting)}/${layer}`)
        : requests.run("heads", { ...runOf(scene), layer }, caller));
      if (!data) return;
      const heads = data as Heads;
      need(heads.best[0].length === scene.tokens.length, "they are of another text");
      const block: BlockHeads = { layer, count: heads.best.length, row: await unpackHeads(heads) };
      if (!isWanted()) return;
      this.finish("heads");
      store.set({ heads: withLatest(store.state.heads, scene, block) });
    });
  }
}

/** Follows the store, and loads what its views lack. Nothing is loaded until one is opened. */
export function loadOnDemand(session: Session): void {
  const loader = new InspectionLoader(session);
  const keys = ["scene", "selected", "tokenView", "panel", "layer", "workings"] as const;
  session.store.watch([...keys], (_, changed) => {
    if (changed.includes("scene")) loader.abandon();
    loader.loadMissing();
  });
}
