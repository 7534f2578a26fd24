// The exported graphs, run by onnxruntime-web. hosting/engine/graphs.py traces them.
import type * as Ort from "onnxruntime-web";
import type { Span } from "../generated/format.ts";
import type { Window } from "./encoder.ts";
import { Feeds, type Opening } from "./feeds.ts";
import type { Manifest, Settings } from "./manifest.ts";

export type Runtime = Pick<typeof Ort, "InferenceSession" | "Tensor">;
export type Files = ReadonlyMap<string, Uint8Array>;

/** The outputs of one forward pass. Each list has an item per layer, from the embeddings up. */
export interface Pass {
  /** (layer, token, hidden), for `Network.pair`. */
  states: Ort.Tensor;
  /** The Gram matrices of the centred states: (token, token). */
  gram: Float32Array[];
  /** The cosines between whole words: (word, word). */
  cosines: Float32Array[];
  signals: Float32Array[];
  closeness: Float32Array[];
  /** The best spans' starts and ends: (rank, 2). */
  spans: number[][];
  spanScores: Float32Array[];
  spanLogProbabilities: Float32Array[];
  /** Each layer's score of "no answer". */
  nullScores: Float32Array;
  /** The last layer's logits of a start and of an end: (token, 2). */
  lastLogits: Float32Array;
  /** Their log softmax over the context: (context's token, 2). */
  contextLogProbabilities: Float32Array;
}

/** The outputs of a pass that opens the layers. A block has two rankings: by size, and by weight. */
export interface OpenedPass {
  /** (part, token, 2). */
  embedding_arrows: Ort.Tensor;
  /** (block, part, token, 2). */
  block_arrows: Ort.Tensor;
  /** Of a start and of an end: (layer, token, 2). */
  probabilities: Ort.Tensor;
  /** These three are (ranking, token, rank). */
  source_tokens: Ort.Tensor;
  source_shares: Ort.Tensor;
  source_weights: Ort.Tensor;
  /** (ranking, token). */
  special_shares: Ort.Tensor;
}

/** The files of one kind, such as "weights", in the manifest's order. */
export function filesOf(manifest: Manifest, files: Files, kind: string): Uint8Array[] {
  return manifest.files
    .filter(({ name }) => name.startsWith(`${kind}-`))
    .map(({ name, bytes }) => {
      const file = files.get(name);
      if (file?.length !== bytes) throw new Error(`the model's file ${name} is missing or cut off`);
      return file;
    });
}

const floats = ({ data }: Ort.Tensor) => data as Float32Array;

function layers(tensor: Ort.Tensor): Float32Array[] {
  const [count] = tensor.dims;
  const size = tensor.size / count;
  return Array.from({ length: count }, (_, n) => floats(tensor).subarray(n * size, (n + 1) * size));
}

export class Network {
  private constructor(
    private readonly feeds: Feeds,
    private readonly windowGraph: Ort.InferenceSession,
    private readonly pairGraph: Ort.InferenceSession,
  ) {}

  /** `filesOfKind` is `filesOf` for this model's files. */
  static async create(
    ort: Runtime,
    settings: Settings,
    filesOfKind: (kind: string) => Uint8Array[],
  ): Promise<Network> {
    const externalData = filesOfKind("weights").map((data, n) => ({ path: String(n), data }));
    // The matrices stay 8-bit on purpose, so the runtime's warning about each is silenced.
    const options = { externalData, logSeverityLevel: 3 as const };
    const windowGraph = await ort.InferenceSession.create(filesOfKind("window")[0], options);
    const pairGraph = await ort.InferenceSession.create(filesOfKind("pair")[0]);
    return new Network(new Feeds(ort.Tensor, settings.segments), windowGraph, pairGraph);
  }

  /** Runs a window, and measures all that an Analysis needs. */
  async read(window: Window, sentences: Span[]): Promise<Pass> {
    const found = await this.windowGraph.run(this.feeds.ofWindow(window, sentences));
    return {
      states: found.states,
      gram: layers(found.gram),
      cosines: layers(found.cosines),
      signals: layers(found.signals),
      closeness: layers(found.closeness),
      spans: layers(found.best_spans).map((spans) => Array.from(spans, Number)),
      spanScores: layers(found.span_scores),
      spanLogProbabilities: layers(found.span_log_probabilities),
      nullScores: floats(found.null_scores),
      lastLogits: floats(found.last_logits),
      contextLogProbabilities: floats(found.context_log_probabilities),
    };
  }

  /** Runs a window, and takes each of its layers apart. */
  async open(window: Window, opening: Opening): Promise<OpenedPass> {
    const found: unknown = await this.windowGraph.run(this.feeds.ofWindow(window, [], opening));
    return found as OpenedPass;
  }

  /** Computes two passes' joint Gram matrices, and their matched tokens' drift in each layer. */
  async pair(before: Pass, after: Pass, fitted: boolean[], twins: [number, number][]) {
    const found = await this.pairGraph.run({
      before: before.states,
      after: after.states,
      fitted: this.feeds.mask(fitted),
      old: this.feeds.int64(twins.map(([old]) => old)),
      new: this.feeds.int64(twins.map(([, twin]) => twin)),
    });
    return { gram: layers(found.gram), drift: floats(found.drift) };
  }

  async release(): Promise<void> {
    await this.windowGraph.release();
    await this.pairGraph.release();
  }
}
