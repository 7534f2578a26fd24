// Fetching a model's files: checked, resumed after a dropped connection, and kept for the next visit.
import { messageOf } from "../kit/errors.ts";
import type { Piece } from "../state/catalogue.ts";
import { Refusal, type Server } from "../state/server.ts";

type Bytes = Uint8Array<ArrayBuffer>;
/** Gets the bytes that are here so far, and whether the connection is being waited for. */
export type Tell = (bytes: number, lost: boolean) => void;

export const PATIENCE = {
  /** Between the tries of a download that gets no further. After the last, it gives up. */
  waitsMs: [250, 1000, 2000, 4000, 8000, 15000],
  silenceMs: 20000,
};

const LOST = "the connection was lost";
const BLOCKED =
  "not a byte arrived. Large files come from another host, which this network may block";

/** A failure that a retry cannot fix. */
class Fault extends Error {}

export class DownloadFailure extends Error {}

interface Arriving {
  data: Bytes;
  filled: number;
}

export function pause(ms: number, signal: AbortSignal): Promise<void> {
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

/** Over plain http, as on a classroom's own network, a page has no digests. */
async function isWhole(data: Bytes, { bytes, sha256 }: Piece): Promise<boolean> {
  if (data.length !== bytes || !crypto.subtle) return data.length === bytes;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === sha256;
}

export class Downloads {
  /** What is not in the cache, whole or in part. A later try goes on from here. */
  private readonly arriving = new Map<string, Arriving>();
  private received = false;

  /** `cache` is null where the browser denies the page any storage. */
  constructor(
    private readonly server: Server,
    private readonly cache: Pick<Cache, "match" | "put" | "delete" | "keys"> | null,
    private readonly patience = PATIENCE,
  ) {}

  /** Without the signature of a private Space, which changes between visits. */
  private key({ name }: Pick<Piece, "name">): string {
    return this.server.url(name).split("?")[0];
  }

  /** The bytes that `fetch` would have to download. */
  async lacking(pieces: Piece[]): Promise<number> {
    let bytes = 0;
    for (const piece of pieces) {
      if (!(await this.cache?.match(this.key(piece))))
        bytes += piece.bytes - (this.arriving.get(piece.name)?.filled ?? 0);
    }
    return bytes;
  }

  /** Frees the room of what an earlier version of the site left. */
  async keepOnly(pieces: Piece[]): Promise<void> {
    const wanted = new Set(pieces.map((piece) => this.key(piece)));
    for (const { url } of (await this.cache?.keys()) ?? [])
      if (!wanted.has(url)) await this.cache?.delete(url);
  }

  async fetch(pieces: Piece[], tell: Tell, signal: AbortSignal): Promise<Map<string, Bytes>> {
    const files = new Map<string, Bytes>();
    let before = 0;
    for (const piece of pieces) {
      signal.throwIfAborted();
      const report: Tell = (bytes, lost) => tell(before + bytes, lost);
      files.set(
        piece.name,
        (await this.kept(piece)) ?? (await this.download(piece, report, signal)),
      );
      before += piece.bytes;
    }
    this.arriving.clear();
    return files;
  }

  private async kept(piece: Piece): Promise<Bytes | null> {
    const found = await this.cache?.match(this.key(piece));
    const data = new Uint8Array(
      (await found?.arrayBuffer().catch(() => null)) ?? new ArrayBuffer(0),
    );
    return found && (await isWhole(data, piece)) ? data : null;
  }

  private async download(piece: Piece, tell: Tell, signal: AbortSignal): Promise<Bytes> {
    const part = this.arriving.get(piece.name) ?? { data: new Uint8Array(piece.bytes), filled: 0 };
    this.arriving.set(piece.name, part);
    let [failures, furthest] = [0, part.filled];
    while (part.filled < piece.bytes) {
      try {
        tell(part.filled, failures > 1);
        await this.receive(piece, part, () => tell(part.filled, false), signal);
      } catch (error) {
        signal.throwIfAborted();
        if (part.filled > furthest) [failures, furthest] = [0, part.filled];
        const passing = !(error instanceof Refusal) || error.status >= 500 || error.status === 429;
        // A host that has sent nothing at all is not worth the long waits.
        const wait = this.patience.waitsMs.slice(0, this.received ? undefined : 3).at(failures++);
        if (error instanceof Fault || !passing || wait === undefined) {
          const known = error instanceof Refusal || error instanceof Fault;
          throw new DownloadFailure(known ? messageOf(error) : this.received ? LOST : BLOCKED);
        }
        tell(part.filled, true);
        await pause(wait, signal);
      }
    }
    if (!(await isWhole(part.data, piece))) {
      this.arriving.delete(piece.name);
      throw new DownloadFailure("a file arrived damaged");
    }
    // With a full disk the model still runs, and the next visit asks for what is missing.
    await this.cache?.put(this.key(piece), new Response(part.data)).catch(() => null);
    return part.data;
  }

  /** Returns once `part` is full. */
  private async receive(piece: Piece, part: Arriving, moved: () => void, signal: AbortSignal) {
    const request = new AbortController();
    const stop = () => request.abort();
    let silence = setTimeout(stop, this.patience.silenceMs);
    signal.addEventListener("abort", stop);
    try {
      const response = await this.server.send(piece.name, {
        headers: part.filled ? { Range: `bytes=${part.filled}-` } : {},
        cache: "no-store",
        signal: request.signal,
      });
      if (response.status !== 206) part.filled = 0;
      const reader = response.body?.getReader();
      for (let read; (read = await reader?.read()) && !read.done;) {
        if (part.filled + read.value.length > piece.bytes) {
          part.filled = 0;
          throw new Fault("a file arrived damaged");
        }
        part.data.set(read.value, part.filled);
        part.filled += read.value.length;
        this.received = true;
        clearTimeout(silence);
        silence = setTimeout(stop, this.patience.silenceMs);
        moved();
      }
      if (part.filled < piece.bytes) throw new Error("It was cut off.");
    } finally {
      clearTimeout(silence);
      signal.removeEventListener("abort", stop);
      stop();
    }
  }
}
