// A window as the tensors that the traced graph takes. hosting/engine/graphs.py names them.
import type * as Ort from "onnxruntime-web";
import type { Span } from "../generated/format.ts";
import { equal, NOWHERE } from "../kit/spans.ts";
import type { Piece, Window } from "./encoder.ts";
import { hasAlphanumeric, isAlphanumeric } from "./text.ts";
import { ARTICLES, ASKING_WORDS, mentionNumbers, wholeWords, type WindowWord } from "./words.ts";

type Tensors = Record<string, Ort.Tensor>;

/** What a pass that opens the layers needs beside the window. */
export interface Opening {
  /** (layer, token). */
  points: [number, number][][];
  /** The tokens on which an answer, or "no answer", may start and end. */
  eligible: boolean[];
}

/** A row of `answering.word_table`. Its tokens count from the context's first. */
export interface ContextWord extends Span {
  firstToken: number;
  lastToken: number;
  /** Whether it counts towards an answer's length, as punctuation does not. */
  counts: boolean;
}

export function contextWords({ body }: Window): ContextWord[] {
  return wholeWords(body).map(({ tokens, start, end }) => ({
    firstToken: tokens[0],
    lastToken: tokens[tokens.length - 1],
    start,
    end,
    counts: tokens.some((token) => hasAlphanumeric(body[token].text)),
  }));
}

const edges = ({ start, end }: Span) => [start, end];

function isAskingWord({ text, span, word }: Piece): boolean {
  return ASKING_WORDS.has(text.toLowerCase()) && equal(span, word);
}

export class Feeds {
  constructor(
    private readonly Tensor: typeof Ort.Tensor,
    private readonly usesSegments: boolean,
  ) {}

  /** The graph wants all its inputs, also those of the branch that does not run. */
  ofWindow(window: Window, sentences: Span[], opening?: Opening): Tensors {
    const { pieces, muted = [] } = window;
    const table = contextWords(window).flatMap((word) => {
      return [word.firstToken, word.lastToken, word.start, word.end, Number(word.counts)];
    });
    const points = opening?.points ?? [[[0, 0]]];
    return {
      segments: this.int64(pieces.map(({ segment }) => (this.usesSegments ? segment : 0))),
      muted: this.mask(pieces.map((_, token) => muted.includes(token))),
      word_table: this.int64(table, 5),
      every_word: this.pooling(wholeWords(pieces), pieces.length),
      ...this.ofTokens(pieces, sentences),
      ...this.ofWords(pieces),
      open: this.mask([opening !== undefined]),
      fitted: this.mask(pieces.map(({ side }) => side !== "special")),
      eligible: this.mask(opening?.eligible ?? [false]),
      points: new this.Tensor("float32", points.flat(2), [points.length, points[0].length, 2]),
    };
  }

  /** As `text_tensors` in measure/signals.py. */
  private ofTokens(pieces: Piece[], sentences: Span[]): Tensors {
    const spans = pieces.map(({ span }) => span);
    return {
      ids: this.int64(pieces.map(({ id }) => id)),
      question: this.mask(pieces.map(({ side }) => side === "question")),
      context: this.mask(pieces.map(({ side }) => side === "context")),
      asking: this.mask(pieces.map(isAskingWord)),
      wordy: this.mask(pieces.map(({ text }) => hasAlphanumeric(text))),
      spans: this.int64(spans.flatMap(edges), 2),
      sentences: this.int64([...sentences, NOWHERE].flatMap(edges), 2),
    };
  }

  /** As `word_tensors` in measure/entities.py. */
  private ofWords(pieces: Piece[]): Tensors {
    const words = wholeWords(pieces).filter(
      ({ side, tokens }) => side === "context" && pieces[tokens[0]].text,
    );
    const texts = words.map(({ tokens }) => tokens.map((token) => pieces[token].text).join(""));
    const forms = texts.map((text) => text.toLowerCase());
    return {
      pooling: this.pooling(words, pieces.length),
      forms: this.int64(forms.map((form) => forms.indexOf(form))),
      alphanumeric: this.mask(forms.map(isAlphanumeric)),
      article: this.mask(forms.map((form) => ARTICLES.has(form))),
      mention: this.int64(mentionNumbers(texts)),
    };
  }

  int64(values: number[], columns?: number): Ort.Tensor {
    const shape = columns ? [values.length / columns, columns] : [values.length];
    return new this.Tensor("int64", BigInt64Array.from(values, BigInt), shape);
  }

  mask(values: boolean[]): Ort.Tensor {
    return new this.Tensor("bool", Uint8Array.from(values, Number));
  }

  /** The mean over each word's tokens: (word, token). */
  private pooling(words: WindowWord[], count: number): Ort.Tensor {
    const shares = new Float32Array(words.length * count);
    words.forEach(({ tokens }, row) => {
      for (const token of tokens) shares[row * count + token] = 1 / tokens.length;
    });
    return new this.Tensor("float32", shares, [words.length, count]);
  }
}
