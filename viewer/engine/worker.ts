// The worker in which a static site runs its models, one request at a time. state/browser.ts asks.
import type * as Ort from "onnxruntime-web/wasm";
import { messageOf } from "../kit/errors.ts";
import { sum } from "../kit/lists.ts";
import { megabytes } from "../kit/wording.ts";
import type { WorkerReply, WorkerJob, ToWorker } from "../state/browser.ts";
import type { ModelFile } from "../state/catalogue.ts";
import { BadInput, type Report } from "../state/jobs.ts";
import { Server } from "../state/server.ts";
import { DownloadFailure, Downloads, type Progress } from "./download.ts";
import { Engine } from "./engine.ts";
import { check } from "./sample.ts";

const REPORT_MS = 100;

const server = new Server(location.href, location.search);
const running = new Map<number, AbortController>();
let queue = Promise.resolve();
let ort: typeof Ort | undefined;
/** Only one model is loaded at a time, to spare a phone's memory. */
let loaded: { name: string; engine: Engine } | undefined;

/** The cache is named by path, as sites may share a host. An iframe may be denied a cache. */
const storage = Promise.resolve()
  .then(() => caches.open(`visbert ${location.pathname}`))
  .catch(() => null)
  .then((cache) => ({ keeps: cache !== null, downloads: new Downloads(server, cache) }));

async function startRuntime(packed: BlobPart, threads: number): Promise<typeof Ort> {
  const runtime = (await import(server.url("ort.js"))) as typeof Ort;
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  runtime.env.wasm.wasmBinary = await new Response(stream).arrayBuffer();
  runtime.env.wasm.numThreads = threads;
  return runtime;
}

function progressReporter(total: number, report: Report): Progress {
  let last = -Infinity;
  return (bytes, lost) => {
    if (!lost && performance.now() - last < REPORT_MS) return;
    last = performance.now();
    const place = `${Math.floor(bytes / 1e6)} of ${megabytes(total)}`;
    report(
      lost ? `The connection dropped at ${place}. Trying again` : `Downloading the model: ${place}`,
      bytes / total,
    );
  };
}

/** The files that a job's model needs beyond what is running already. */
function neededFiles({ model, runtime }: WorkerJob): ModelFile[] {
  return ort ? model.files : [runtime, ...model.files];
}

async function load(job: WorkerJob, report: Report, signal: AbortSignal): Promise<Engine> {
  const { model, runtime, threads } = job;
  const { downloads } = await storage;
  const needed = neededFiles(job);
  const total = sum(needed.map(({ bytes }) => bytes));
  const files = await downloads.fetch(needed, progressReporter(total, report), signal);
  report("Loading the model");
  await loaded?.engine.release();
  loaded = undefined;
  ort ??= await startRuntime(files.get(runtime.name) ?? "", threads);
  loaded = { name: model.model, engine: await Engine.create(ort, model, files) };
  // The runtime has copied the files, so they are freed now instead of after the first pass.
  for (const { buffer } of files.values()) (buffer as { transfer?(size: 0): void }).transfer?.(0);
  return loaded.engine;
}

async function answer(job: WorkerJob, report: Report, signal: AbortSignal): Promise<WorkerReply> {
  signal.throwIfAborted();
  check(job.request.input); // bad input is refused before any download
  let engine = loaded?.name === job.model.model ? loaded.engine : undefined;
  if (!engine) {
    const { downloads, keeps } = await storage;
    const bytes = await downloads.missingBytes(neededFiles(job));
    if (bytes > 0 && !job.mayDownload) return { kind: "lacks", bytes, keeps };
    if (bytes > 0) await downloads.keepOnly(job.offered);
    else report("Loading the model");
    engine = await load(job, report, signal);
  }
  return { kind: "reply", reply: await engine.run(job.request, report) };
}

function errorReply(error: unknown): WorkerReply {
  const cause = messageOf(error).replace(/\.$/, "");
  if (error instanceof BadInput) return { kind: "refusal", text: error.message };
  if (error instanceof DownloadFailure) {
    const text = `The download stopped: ${cause}. Your text is kept, and so is what has arrived.`;
    return { kind: "failure", text };
  }
  const advice = "It needs about 750 MB of free memory: close other tabs, or use another device";
  return {
    kind: "crash",
    text: `This browser could not run the model (${cause}). ${advice}. The gallery still works.`,
  };
}

async function serve(job: WorkerJob, { signal }: AbortController): Promise<void> {
  const post = (reply: WorkerReply) => postMessage({ ...reply, id: job.id });
  const report: Report = (text, done) => {
    signal.throwIfAborted();
    post({ kind: "progress", text, done });
  };
  try {
    post(await answer(job, report, signal));
  } catch (error) {
    if (error !== signal.reason) post(errorReply(error));
  }
  running.delete(job.id);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("cancel" in data) return running.get(data.cancel)?.abort();
  const controller = new AbortController();
  running.set(data.id, controller);
  queue = queue.then(() => serve(data, controller));
});
