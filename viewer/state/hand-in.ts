// Checking the solutions that a link hands in. The link holds only sentences: the model judges them.
import type { Input } from "../generated/format.ts";
import { messageOf, need } from "../kit/errors.ts";
import { Store } from "../kit/store.ts";
import { grade } from "./attempts.ts";
import type { Task } from "./catalogue.ts";
import type { HandIn } from "./fragment.ts";
import { against, inputOf, subjectOf } from "./inputs.ts";
import type { Insertion } from "./jobs.ts";
import type { Entry } from "./library.ts";
import type { Caller } from "./requests.ts";
import { createScene } from "./scene.ts";
import type { Session } from "./session.ts";

/** What came of one sentence. */
export interface Check {
  counts: boolean;
  text: string;
  /** Its comparison, or null if the sentence was refused. */
  entry: Entry | null;
}

const ADDS_NOTHING = "This adds nothing that the model reads.";

/** A task's input, from the gallery and never from a link. Null, with a status, if that fails. */
export async function taskInput(
  { store, library, requests }: Session,
  task: Task,
  { from, retry }: Caller,
): Promise<Input | null> {
  try {
    const sample = store.state.catalogue.samples.find(({ id }) => id === task.sample);
    need(sample, "it is not in this gallery");
    return inputOf(subjectOf((await library.open(sample)).result));
  } catch (error) {
    const text = `The task's sample cannot be opened: ${messageOf(error)}.`;
    requests.setStatus(from, { text, failed: true, action: { label: "Try again", run: retry } });
    return null;
  }
}

function keyOf(task: Task, { sentence, place }: Insertion): string {
  return JSON.stringify([task.id, place, sentence]);
}

/** Checks each hand-in that opens. It keeps the results, so that Back needs no second run. */
export class HandInChecker {
  readonly results = new Store({ checks: new Map<string, Check>() });

  /** `whenSeen` resolves once the page is in view. Thirty tabs must not all load the model. */
  constructor(
    private readonly session: Session,
    whenSeen: () => Promise<void>,
  ) {
    let last: HandIn | null = null;
    session.store.watch(["handIn"], ({ handIn }) => {
      if (last) session.requests.cancel("exercise");
      last = handIn;
      if (handIn) void whenSeen().then(() => this.checkAll());
    });
  }

  /** The result for a task of the open hand-in, once there is one. */
  checkOf(task: Task): Check | undefined {
    const solution = this.session.store.state.handIn?.solutions.get(task.id);
    return solution && this.results.state.checks.get(keyOf(task, solution));
  }

  /** Draws a checked solution, and keeps the hand-in open. */
  show(task: Task): void {
    const { handIn } = this.session.store.state;
    const entry = this.checkOf(task)?.entry;
    if (entry) this.session.open(entry, task.layer, { exercise: task.id, handIn, fair: null });
  }

  /** Runs the unchecked solutions in turn. It stops where the user must consent or try again. */
  async checkAll(): Promise<void> {
    const { store } = this.session;
    const { handIn, catalogue } = store.state;
    for (const task of catalogue.exercise ?? []) {
      const solution = handIn?.solutions.get(task.id);
      if (!solution) continue;
      const check = this.checkOf(task) ?? (await this.check(task, solution));
      if (!check || store.state.handIn !== handIn) return;
      const checks = new Map(this.results.state.checks).set(keyOf(task, solution), check);
      this.results.set({ checks });
      if (!store.state.scene?.pair) this.show(task);
    }
  }

  private async check(task: Task, solution: Insertion): Promise<Check | null> {
    const { requests, library, store } = this.session;
    const { handIn } = store.state;
    const caller: Caller = { from: "exercise", retry: () => this.checkAll() };
    const input = await taskInput(this.session, task, caller);
    if (!input || store.state.handIn !== handIn) return null;
    const edited = await requests.run("insert", { input, ...solution }, caller);
    const compared = edited && against(input, { ...input, marks: undefined, ...edited });
    const result = compared && (await requests.analyze(compared, caller));
    if (!result) return this.takeRefusal();
    const attempt = grade(task, createScene(result));
    const entry = await library.keep(result, { topic: "Handed in" });
    return { counts: attempt?.counts ?? false, text: attempt?.text ?? ADDS_NOTHING, entry };
  }

  /** A refusal of the sentence itself is its result. Any other failure stays in the status. */
  private takeRefusal(): Check | null {
    const { store, requests } = this.session;
    const status = store.state.status.exercise;
    if (!status?.failed || status.action) return null;
    requests.setStatus("exercise");
    return { counts: false, text: status.text, entry: null };
  }
}
