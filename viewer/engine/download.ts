// Downloads a model's files, verifies them, resumes after a dropped connection and caches them.
import { messageOf } from "../kit/errors.ts";
import type { ModelFile } from "../state/catalogue.ts";
import { HttpError, type Server } from "../state/server.ts";

type Bytes = Uint8Array<ArrayBuffer>;
/** Receives the number of bytes so far, and whether the download is waiting to reconnect. */
export type Progress = (bytes: number, lost: boolean) => void;

export const RETRY = {
  /** The delays between retries that make no progress. The download fails after the last. */
  waitsMs: [250, 1000, 2000, 4000, 8000, 15000],
  silenceMs: 20000,
};

const LOST = "the connection was lost";
const BLOCKED =
  "not a byte arrived. Large files come from another host, which this network may block";

/** A failure that a retry cannot fix. */
class PermanentFailure extends Error {}

export class DownloadFailure extends Error {}

interface PartialFile {
  data: Bytes;
  filled: number;
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise<void>((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", end);
  }).then(() => signal.throwIfAborted());
}

/** Safari cannot iterate over a stream. */
async function* chunksOf({ body }: Response): AsyncGenerator<Bytes> {
  const reader = body?.getReader();
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    yield value;
  }
}

function isTransient(error: unknown): boolean {
  if (error instanceof HttpError) return error.status >= 500 || error.status === 429;
  return !(error instanceof PermanentFailure);
}

/** Checks size and SHA-256. Over plain HTTP there is no `crypto.subtle`, so only size counts. */
async function isIntact(data: Bytes, { bytes, sha256 }: ModelFile): Promise<boolean> {
  if (data.length !== bytes) return false;
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === sha256;
}

export class Downloads {
  /** The bytes received in this visit, by file name, so that a retry can resume from them. */
  private readonly partial = new Map<string, PartialFile>();
  private received = false;

  /** `cache` is null where the browser denies the page any storage. */
  constructor(
    private readonly server: Server,
    private readonly cache: Pick<Cache, "match" | "put" | "delete" | "keys"> | null,
    private readonly retry = RETRY,
  ) {}

  /** The cache key omits a private Space's URL signature, which changes between visits. */
  private key({ name }: Pick<ModelFile, "name">): string {
    return this.server.url(name).split("?")[0];
  }

  async missingBytes(needed: ModelFile[]): Promise<number> {
    let bytes = 0;
    for (const file of needed) {
      if (!(await this.cache?.match(this.key(file))))
        bytes += file.bytes - (this.partial.get(file.name)?.filled ?? 0);
    }
    return bytes;
  }

  /** Deletes the cached files that an earlier version of the site left behind. */
  async keepOnly(needed: ModelFile[]): Promise<void> {
    const wanted = new Set(needed.map((file) => this.key(file)));
    for (const { url } of (await this.cache?.keys()) ?? [])
      if (!wanted.has(url)) await this.cache?.delete(url);
  }

  async fetch(
    needed: ModelFile[],
    report: Progress,
    signal: AbortSignal,
  ): Promise<Map<string, Bytes>> {
    const files = new Map<string, Bytes>();
    let before = 0;
    for (const file of needed) {
      signal.throwIfAborted();
      const advance: Progress = (bytes, lost) => report(before + bytes, lost);
      const cached = await this.fromCache(file);
      files.set(file.name, cached ?? (await this.download(file, advance, signal)));
      before += file.bytes;
    }
    this.partial.clear();
    return files;
  }

  private async fromCache(file: ModelFile): Promise<Bytes | null> {
    const found = await this.cache?.match(this.key(file));
    const buffer = await found?.arrayBuffer().catch(() => null);
    const data = buffer && new Uint8Array(buffer);
    return data && (await isIntact(data, file)) ? data : null;
  }

  private async download(file: ModelFile, report: Progress, signal: AbortSignal): Promise<Bytes> {
    const part = this.partial.get(file.name) ?? { data: new Uint8Array(file.bytes), filled: 0 };
    this.partial.set(file.name, part);
    let failures = 0;
    let furthest = part.filled;
    while (part.filled < file.bytes) {
      try {
        report(part.filled, failures > 1);
        await this.receive(file, part, () => report(part.filled, false), signal);
      } catch (error) {
        signal.throwIfAborted();
        if (part.filled > furthest) {
          failures = 0;
          furthest = part.filled;
        }
        // A host that has sent nothing at all is not worth the long waits.
        const waits = this.received ? this.retry.waitsMs : this.retry.waitsMs.slice(0, 3);
        const wait = waits.at(failures);
        failures++;
        if (wait === undefined || !isTransient(error))
          throw new DownloadFailure(this.causeOf(error));
        report(part.filled, true);
        await pause(wait, signal);
      }
    }
    if (!(await isIntact(part.data, file))) {
      this.partial.delete(file.name);
      throw new DownloadFailure("a file arrived damaged");
    }
    // With a full disk the model still runs, and the next visit asks for what is missing.
    await this.cache?.put(this.key(file), new Response(part.data)).catch(() => null);
    return part.data;
  }

  private causeOf(error: unknown): string {
    if (error instanceof HttpError || error instanceof PermanentFailure) return messageOf(error);
    return this.received ? LOST : BLOCKED;
  }

  /** Returns once `part` is full. `tick` is called whenever data arrives. */
  private async receive(file: ModelFile, part: PartialFile, tick: () => void, signal: AbortSignal) {
    const request = new AbortController();
    const stop = () => request.abort();
    let silence = setTimeout(stop, this.retry.silenceMs);
    signal.addEventListener("abort", stop);
    try {
      const response = await this.server.send(file.name, {
        headers: part.filled ? { Range: `bytes=${part.filled}-` } : {},
        cache: "no-store",
        signal: request.signal,
      });
      if (response.status !== 206) part.filled = 0;
      for await (const chunk of chunksOf(response)) {
        if (part.filled + chunk.length > file.bytes) {
          part.filled = 0;
          throw new PermanentFailure("a file arrived damaged");
        }
        part.data.set(chunk, part.filled);
        part.filled += chunk.length;
        this.received = true;
        clearTimeout(silence);
        silence = setTimeout(stop, this.retry.silenceMs);
        tick();
      }
      if (part.filled < file.bytes) throw new Error("It was cut off.");
    } finally {
      clearTimeout(silence);
      signal.removeEventListener("abort", stop);
      stop();
    }
  }
}
