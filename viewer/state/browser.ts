// Asking the model that a static site runs in the visitor's browser. engine/worker.ts answers.
import type { Manifest } from "../engine/manifest.ts";
import type { Input } from "../generated/format.ts";
import { sum } from "../kit/lists.ts";
import { SETTINGS } from "../kit/settings.ts";
import { megabytes } from "../kit/wording.ts";
import type { Browser, ModelFile } from "./catalogue.ts";
import { lastRunCrashed, markRunning } from "./crashes.ts";
import { BadInput, NeedsConsent, type Runner } from "./jobs.ts";
import type { Server } from "./server.ts";

const MOST_THREADS = 4;
/** A WebAssembly module that declares one type, a vector. It is valid only where there is SIMD. */
const VECTOR_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

export const UNSUPPORTED =
  "This browser cannot run the model: it lacks WebAssembly with SIMD, or workers, which a lockdown or strict security mode may turn off. The gallery works without them.";
const NO_WORKER =
  "The model's script did not start. Check the connection; Firefox needs version 114 for it. Your text is kept, and the gallery still works.";

const UNFINISHED =
  "The model's last run here did not finish, perhaps because this device ran out of memory. Close other tabs before you try again.";

export interface WorkerJob {
  id: number;
  request: { input: Input };
  model: Manifest;
  runtime: ModelFile;
  /** The files of all the site's models. Any other cached file is out of date. */
  offered: ModelFile[];
  threads: number;
  mayDownload: boolean;
}

export type ToWorker = WorkerJob | { cancel: number };

export type WorkerReply =
  | { kind: "progress"; text: string; done?: number | null }
  | { kind: "reply"; reply: unknown }
  /** `keeps` is whether the browser lets the page store what it downloads. */
  | { kind: "lacks"; bytes: number; keeps: boolean }
  /** After a "crash" the worker must be replaced. */
  | { kind: "refusal" | "failure" | "crash"; text: string };

export function browserCanRun(): boolean {
  return (
    typeof Worker === "function" &&
    typeof WebAssembly === "object" &&
    WebAssembly.validate(new Uint8Array(VECTOR_MODULE))
  );
}

function engineUrl(server: Server, name: string): string {
  return server.url(`${SETTINGS.assets}/${SETTINGS.engine}/${name}`);
}

/** The bytes that a model's first run must download: those of the files that are not stored. */
export async function downloadSize(
  server: Server,
  { runtime }: Browser,
  model: Manifest,
): Promise<number> {
  async function missing({ name, bytes }: ModelFile): Promise<number> {
    try {
      // The worker stores a file without a private Space's signature.
      return (await caches.match(engineUrl(server, name), { ignoreSearch: true })) ? 0 : bytes;
    } catch {
      return bytes; // this browser denies the page a cache
    }
  }
  return sum(await Promise.all([runtime, ...model.files].map(missing)));
}

/** An embed runs inside someone else's page, so it uses only one thread. */
function threads(): number {
  const embedded = new URLSearchParams(location.search).get("embed") === "1";
  return crossOriginIsolated && !embedded
    ? Math.min(MOST_THREADS, navigator.hardwareConcurrency)
    : 1;
}

function consentPrompt({ bytes, keeps }: { bytes: number; keeps: boolean }): string {
  const after = keeps
    ? "which your browser may keep for your next visit"
    : "which this browser will not keep";
  return `The model runs in your browser, so your text stays on this device. That takes a download of ${megabytes(bytes)}, ${after}.`;
}

/** The worker, started on first use and again after a crash, and the jobs that wait for it. */
class WorkerLink {
  private worker?: Worker;
  private readonly waiting = new Map<number, (news: WorkerReply) => void>();

  constructor(private readonly script: string) {
    addEventListener("pagehide", () => {
      if (this.isBusy) markRunning(false);
    });
  }

  get isBusy(): boolean {
    return this.waiting.size > 0;
  }

  /** `listener` hears of the job's progress, and then of its end. */
  start(job: WorkerJob, listener: (news: WorkerReply) => void): void {
    this.waiting.set(job.id, listener);
    markRunning(true);
    this.send(job);
  }

  /** Returns false if the job has ended already. */
  cancel(id: number): boolean {
    if (!this.waiting.delete(id)) return false;
    markRunning(this.isBusy);
    this.send({ cancel: id });
    return true;
  }

  private send(message: ToWorker): void {
    this.worker ??= this.newWorker();
    this.worker.postMessage(message);
  }

  private newWorker(): Worker {
    const worker = new Worker(this.script, { type: "module" });
    worker.onerror = () => this.crash(NO_WORKER);
    worker.onmessage = ({ data }: MessageEvent<WorkerReply & { id: number }>) => {
      if (data.kind === "crash") this.crash(data.text);
      else this.deliver(data.id, data);
    };
    return worker;
  }

  private deliver(id: number, news: WorkerReply): void {
    const listener = this.waiting.get(id);
    if (listener && news.kind !== "progress") {
      this.waiting.delete(id);
      markRunning(this.isBusy);
    }
    listener?.(news);
  }

  private crash(text: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const id of [...this.waiting.keys()]) this.deliver(id, { kind: "failure", text });
  }
}

/** Runs the page's jobs in the worker, and asks for consent before a download. */
export function browserRunner(server: Server, { runtime, models }: Browser): Runner {
  const link = new WorkerLink(engineUrl(server, "worker.js"));
  const offered = [runtime, ...models.flatMap(({ files }) => files)];
  const consented = new Set<Manifest>();
  /** Unknown until the first job. */
  let crashed: boolean | undefined;
  let warned = false;
  let lastId = 0;

  function jobFor(asked: object): WorkerJob {
    const { input } = asked as WorkerJob["request"];
    const model = models.find(({ model: name }) => name === input.model);
    if (!browserCanRun()) throw new BadInput(UNSUPPORTED);
    if (!model) throw new BadInput(`This site does not run ${input.model}. Choose another.`);
    if (crashed && !warned) throw new NeedsConsent(UNFINISHED, "Try again", () => (warned = true));
    return {
      id: ++lastId,
      // Browser models only answer questions, so a missing one is sent as blank and rejected.
      request: { ...asked, input: { ...input, question: input.question ?? "" } },
      model,
      runtime,
      offered,
      threads: crashed ? 1 : threads(),
      mayDownload: consented.has(model),
    };
  }

  function errorOf(news: Exclude<WorkerReply, { kind: "progress" | "reply" }>, model: Manifest) {
    if (news.kind !== "lacks")
      return news.kind === "refusal" ? new BadInput(news.text) : new Error(news.text);
    const label = `Download ${megabytes(news.bytes)} and run`;
    return new NeedsConsent(consentPrompt(news), label, () => consented.add(model));
  }

  return async (asked, report, signal) => {
    crashed ??= await lastRunCrashed();
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const job = jobFor(asked);
      signal.addEventListener("abort", () => {
        if (!link.cancel(job.id)) return;
        reject(new Error("Cancelled."));
        // Cancelling withdraws the consent to download, unless another request replaced this one.
        queueMicrotask(() => {
          if (!link.isBusy) consented.clear();
        });
      });
      link.start(job, (news) => {
        if (news.kind === "progress") report(news.text, news.done);
        else if (news.kind === "reply") resolve(news.reply);
        else reject(errorOf(news, job.model));
      });
    });
  };
}
