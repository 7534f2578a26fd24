// Live requests, each with its progress shown where the user made it.
import type { Input } from "../generated/format.ts";
import { messageOf } from "../kit/errors.ts";
import { checkResult } from "./checks.ts";
import { BadInput, type Jobs, NeedsConsent, type Report, type Runner } from "./jobs.ts";
import type { ResultFile } from "./scene.ts";
import type { Origin, Status, ViewerStore } from "./state.ts";

export interface Caller {
  from: Origin;
  /** "Try again" calls this. It should read the state anew, so that later edits count. */
  retry: () => unknown;
  /** What stays on the page if the user cancels. */
  cancelled?: string;
}

function failureStatus(error: unknown, retry: Caller["retry"]): Status {
  const text = messageOf(error);
  if (error instanceof BadInput) return { text, failed: true };
  if (!(error instanceof NeedsConsent))
    return { text, failed: true, action: { label: "Try again", run: retry } };
  const run = () => {
    error.grant();
    return retry();
  };
  return { text, action: { label: error.label, run, primary: true } };
}

/** Runs jobs, at most one for each part of the page, and keeps `state.status` up to date. */
export class Requests {
  private readonly running = new Map<Origin, AbortController>();

  constructor(
    private readonly store: ViewerStore,
    private readonly runner: Runner,
  ) {}

  /** Shows a status in one part of the page, or clears it. */
  setStatus(from: Origin, status?: Status): void {
    if (status !== this.store.state.status[from])
      this.store.set({ status: { ...this.store.state.status, [from]: status } });
  }

  /** Aborts the request of one part of the page, and leaves `text` there. */
  cancel(from: Origin, text?: string): void {
    this.running.get(from)?.abort();
    this.setStatus(from, text ? { text } : undefined);
  }

  /** Resolves to the reply, or null on failure. It aborts the last request of the same origin. */
  run<Job extends keyof Jobs>(
    job: Job,
    asks: Jobs[Job]["asks"],
    caller: Caller,
  ): Promise<Jobs[Job]["reply"] | null> {
    return this.send({ job, ...asks }, caller, (reply) => reply as Jobs[Job]["reply"]);
  }

  /** As `run`, for an analysis or a comparison, which is checked like an opened file. */
  analyze(input: Input, caller: Caller): Promise<ResultFile | null> {
    return this.send({ job: "analyze", input }, caller, checkResult);
  }

  /** As `analyze`, and the analysis has `why`. */
  explain(asks: Jobs["explain"]["asks"], caller: Caller): Promise<ResultFile | null> {
    return this.send({ job: "explain", ...asks }, caller, checkResult);
  }

  private async send<Reply>(
    request: object,
    caller: Caller,
    read: (reply: unknown) => Reply,
  ): Promise<Reply | null> {
    const { from, retry, cancelled = "Cancelled." } = caller;
    this.running.get(from)?.abort();
    const controller = new AbortController();
    this.running.set(from, controller);
    const { signal } = controller;
    const cancel = { label: "Cancel", run: () => this.cancel(from, cancelled) };
    const report: Report = (text, done) => {
      if (!signal.aborted) this.setStatus(from, { text, done, busy: true, action: cancel });
    };
    report(this.store.state.catalogue.browser ? "Starting" : "Sending");
    try {
      const reply = read(await this.runner(request, report, signal));
      if (signal.aborted) return null;
      this.setStatus(from);
      return reply;
    } catch (error) {
      if (!signal.aborted) this.setStatus(from, failureStatus(error, retry));
      return null;
    }
  }
}
