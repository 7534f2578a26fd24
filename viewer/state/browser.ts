// Asking the model that a static site runs in the visitor's browser. engine/worker.ts answers.
import type { Manifest } from "../engine/manifest.ts";
import type { Input } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";
import { megabytes } from "../kit/wording.ts";
import type { Browser, ModelFile } from "./catalogue.ts";
import { BadInput, NeedsConsent, type Runner } from "./jobs.ts";
import type { Server } from "./server.ts";
import { withStorage } from "./storage.ts";

const MOST_THREADS = 4;
/** A WebAssembly module that declares one type, a vector. It is valid only where there is SIMD. */
const VECTOR_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

export const UNSUPPORTED =
  "This browser cannot run the model: it lacks WebAssembly with SIMD, or workers, which a lockdown or strict security mode may turn off. The gallery works without them.";
const NO_WORKER =
  "The model's script did not start. Check the connection; Firefox needs version 114 for it. Your text is kept, and the gallery still works.";

const UNFINISHED =
  "The model's last run here did not finish, perhaps because this device ran out of memory. Close other tabs before you try again.";
const RUNNING = "visbert-model-running";

/** A phone kills a tab without an event. If this flag is still set at load, a run crashed. */
function markRunning(running: boolean): void {
  withStorage(
    (kept) => (running ? kept.setItem(RUNNING, "1") : kept.removeItem(RUNNING)),
    "localStorage",
  );
}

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

export function downloadSize({ runtime }: Browser, model: Manifest): number {
  return runtime.bytes + model.bytes;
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

export function browserRunner(server: Server, { runtime, models }: Browser): Runner {
  const waiting = new Map<number, (news: WorkerReply) => void>();
  const allowed = new Set<Manifest>();
  const offered = [runtime, ...models.flatMap(({ files }) => files)];
  let worker: Worker | undefined;
  let [ids, crashed, warned] = [0, false, false];
  withStorage((kept) => (crashed = kept.getItem(RUNNING) !== null), "localStorage");
  addEventListener("pagehide", () => waiting.size && markRunning(false));

  function crash(text: string): void {
    worker?.terminate();
    worker = undefined;
    for (const tell of waiting.values()) tell({ kind: "failure", text });
  }

  function start(): Worker {
    const path = `${SETTINGS.assets}/${SETTINGS.engine}/worker.js`;
    const started = new Worker(server.url(path), { type: "module" });
    started.onerror = () => crash(NO_WORKER);
    started.onmessage = ({ data }: MessageEvent<WorkerReply & { id: number }>) =>
      data.kind === "crash" ? crash(data.text) : waiting.get(data.id)?.(data);
    return started;
  }

  const send = (message: ToWorker) => (worker ??= start()).postMessage(message);

  return (asked, report, signal) => {
    const id = ++ids;
    const { input } = asked as WorkerJob["request"];
    // Browser models only answer questions, so a missing one is sent as blank and rejected.
    const request = { ...asked, input: { ...input, question: input.question ?? "" } };
    const model = models.find(({ model: name }) => name === input.model);
    return new Promise((resolve, reject) => {
      if (!browserCanRun()) throw new BadInput(UNSUPPORTED);
      if (!model) throw new BadInput(`This site does not run ${input.model}. Choose another.`);
      if (crashed && !warned)
        throw new NeedsConsent(UNFINISHED, "Try again", () => (warned = true));
      markRunning(true);
      signal.addEventListener("abort", () => {
        if (!waiting.delete(id)) return;
        markRunning(waiting.size > 0);
        send({ cancel: id });
        reject(new Error("Cancelled."));
        // Cancelling withdraws the consent to download, unless another request replaced this one.
        queueMicrotask(() => waiting.size || allowed.clear());
      });
      waiting.set(id, (news) => {
        if (news.kind === "progress") return report(news.text, news.done);
        waiting.delete(id);
        markRunning(waiting.size > 0);
        if (news.kind === "reply") resolve(news.reply);
        else if (news.kind === "lacks") {
          const label = `Download ${megabytes(news.bytes)} and run`;
          reject(new NeedsConsent(consentPrompt(news), label, () => allowed.add(model)));
        } else reject(new (news.kind === "refusal" ? BadInput : Error)(news.text));
      });
      send({
        id,
        request,
        model,
        runtime,
        offered,
        threads: crashed ? 1 : threads(),
        mayDownload: allowed.has(model),
      });
    });
  };
}
