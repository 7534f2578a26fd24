// The exported graphs, run by onnxruntime-web. hosting/engine/graphs.py traces them.
import type * as Ort from "onnxruntime-web";
import type { Span } from "../generated/format.ts";
import { equal, NOWHERE } from "../kit/spans.ts";
import type { Window } from "./encoder.ts";
import type { Manifest, Settings } from "./manifest.ts";
import { hasAlphanumeric, isAlphanumeric } from "./text.ts";
import { ARTICLES, ASKING_WORDS, mentionNumbers, wholeWords, type WindowWord } from "./words.ts";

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
  /** The best answers: (rank, 2), and for each its score and its log probability. */
  spans: number[][];
  scores: Float32Array[];
  logChances: Float32Array[];
  /** The score of "no answer". */
  null: number;
  /** The last layer's log probabilities of a start and of an end: (context's token, 2). */
  edges: Float32Array;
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

function layers({ data, dims }: Ort.Tensor): Float32Array[] {
  const size = data.length / dims[0];
  return Array.from({ length: dims[0] }, (_, n) =>
    (data as Float32Array).subarray(n * size, (n + 1) * size),
  );
}

export class Network {
  private constructor(
    private readonly ort: Runtime,
    private readonly segments: boolean,
    private readonly reading: Ort.InferenceSession,
    private readonly pairing: Ort.InferenceSession,
  ) {}

  static async create(ort: Runtime, settings: Settings, of: (kind: string) => Uint8Array[]) {
    const externalData = of("weights").map((data, number) => ({ path: String(number), data }));
    // The matrices stay 8-bit on purpose, so the runtime's warning about each is silenced.
    const options = { externalData, logSeverityLevel: 3 as const };
    const reading = await ort.InferenceSession.create(of("reading")[0], options);
    const pairing = await ort.InferenceSession.create(of("pair")[0]);
    return new Network(ort, settings.segments, reading, pairing);
  }

  /** The inputs are measure/signals.py's `Marks`, and `answering.word_table`. */
  async read({ pieces, muted }: Window, sentences: Span[]): Promise<Pass> {
    const head = pieces.findIndex(({ side }) => side === "context");
    const inContext = wholeWords(pieces).filter(({ side }) => side === "context");
    const table = inContext.flatMap(({ tokens, start, end }) => {
      return [tokens[0] - head, tokens[tokens.length - 1] - head, start, end];
    });
    const words = inContext.filter(({ tokens }) => pieces[tokens[0]].text);
    const texts = words.map(({ tokens }) => tokens.map((token) => pieces[token].text).join(""));
    const forms = texts.map((text) => text.toLowerCase());
    const edges = ({ start, end }: Span) => [start, end];
    const found = await this.reading.run({
      segments: this.int64(pieces.map(({ segment }) => (this.segments ? segment : 0))),
      muted: this.mask(pieces.map((_, token) => muted?.includes(token) ?? false)),
      words: this.int64(table, 4),
      every_word: this.pooling(wholeWords(pieces), pieces.length),
      mark_ids: this.int64(pieces.map(({ id }) => id)),
      mark_question: this.mask(pieces.map(({ side }) => side === "question")),
      mark_context: this.mask(pieces.map(({ side }) => side === "context")),
      mark_asking: this.mask(
        pieces.map((p) => ASKING_WORDS.has(p.text.toLowerCase()) && equal(p.span, p.word)),
      ),
      mark_wordy: this.mask(pieces.map(({ text }) => hasAlphanumeric(text))),
      mark_spans: this.int64(pieces.map(({ span }) => span).flatMap(edges), 2),
      mark_sentences: this.int64([...sentences, NOWHERE].flatMap(edges), 2),
      mark_pooling: this.pooling(words, pieces.length),
      mark_forms: this.int64(forms.map((form) => forms.indexOf(form))),
      mark_alphanumeric: this.mask(forms.map(isAlphanumeric)),
      mark_article: this.mask(forms.map((form) => ARTICLES.has(form))),
      mark_mention: this.int64(mentionNumbers(texts)),
    });
    return {
      states: found.states,
      gram: layers(found.gram),
      cosines: layers(found.cosines),
      signals: layers(found.signals),
      closeness: layers(found.closeness),
      spans: layers(found.spans).map((spans) => Array.from(spans, Number)),
      scores: layers(found.scores),
      logChances: layers(found.log_chances),
      null: Number(found.null.data[0]),
      edges: found.edges.data as Float32Array,
    };
  }

  /** Computes two passes' joint Gram matrices, and their matched tokens' drift in each layer. */
  async pair(before: Pass, after: Pass, fitted: boolean[], twins: [number, number][]) {
    const found = await this.pairing.run({
      before: before.states,
      after: after.states,
      fitted: this.mask(fitted),
      old: this.int64(twins.map(([old]) => old)),
      new: this.int64(twins.map(([, twin]) => twin)),
    });
    return { gram: layers(found.gram), drift: found.drift.data as Float32Array };
  }

  async release(): Promise<void> {
    await this.reading.release();
    await this.pairing.release();
  }

  private int64(values: number[], columns?: number): Ort.Tensor {
    const shape = columns ? [values.length / columns, columns] : [values.length];
    return new this.ort.Tensor("int64", BigInt64Array.from(values, BigInt), shape);
  }

  private mask(values: boolean[]): Ort.Tensor {
    return new this.ort.Tensor("bool", Uint8Array.from(values, Number));
  }

  /** The mean over each word's tokens: (word, token). */
  private pooling(words: WindowWord[], count: number): Ort.Tensor {
    const shares = new Float32Array(words.length * count);
    words.forEach(({ tokens }, row) => {
      for (const token of tokens) shares[row * count + token] = 1 / tokens.length;
    });
    return new this.ort.Tensor("float32", shares, [words.length, count]);
  }
}
