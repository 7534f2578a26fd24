// From a sample to the token windows that the model reads, as in model/encoding.py.
import type { Span } from "../generated/format.ts";
import { present, sum } from "../kit/lists.ts";
import { cut, equal, NOWHERE, span, touches } from "../kit/spans.ts";
import { BadInput } from "../state/jobs.ts";
import type { Settings } from "./manifest.ts";
import { fill, Pattern, RULES } from "./rules.ts";
import { keepParts, type Sample } from "./sample.ts";
import { insideWord, stripped } from "./text.ts";
import { WordPiece } from "./wordpiece.ts";

export type TokenSide = "question" | "context" | "special";

/** One token. Its spans are offsets into the question or the context, as `side` says. */
export interface Piece {
  id: number;
  segment: number;
  side: TokenSide;
  text: string;
  span: Span;
  word: Span;
}

/** One model input: the whole question and a stretch of the context. */
export interface Window {
  pieces: Piece[];
  /** The context's pieces, and the text that they cover. */
  body: Piece[];
  span: Span;
  /** The pieces that no token may attend to. */
  muted?: number[];
  /** The score of "no answer" in the context's other windows, if it is lower than in this one. */
  nullElsewhere?: number;
}

const GRAPHEME = new Pattern(RULES.encoding.GRAPHEME);
const SIDES = ["question", "context"] as const;

export class Encoder {
  private readonly tokenizer: WordPiece;

  constructor(private readonly settings: Settings) {
    this.tokenizer = new WordPiece(settings.vocabulary);
  }

  /** Shortens a data set's context to one window, dropping the parts that `sample.drop` allows. */
  fit(sample: Sample): Sample {
    if (sample.drop === "nothing") return sample;
    return keepParts(sample, sample.drop === "oldest" ? this.latest(sample) : this.thinned(sample));
  }

  /** The last parts that fit. There is at least one. */
  private latest(sample: Sample): Span[] {
    let room = this.roomForContext(sample);
    const kept: Span[] = [];
    for (const part of [...sample.parts].reverse()) {
      room -= this.count(cut(sample.context, part));
      if (room < 0 && kept.length > 0) break;
      kept.push(part);
    }
    return kept;
  }

  /** The parts with a fact or the answer, and then each other one that fits. */
  private thinned(sample: Sample): Span[] {
    const cost = (part: Span) => this.count(cut(sample.context, part));
    const needed = [...(sample.facts ?? []), sample.answerSpan].filter(present);
    const kept = sample.parts.filter((part) => touches(part, needed));
    let room = this.roomForContext(sample) - sum(kept.map(cost));
    for (const part of sample.parts) {
      if (kept.includes(part) || (cost(part) > room && kept.length > 0)) continue;
      kept.push(part);
      room -= cost(part);
    }
    return kept;
  }

  private count(text: string): number {
    return this.tokenizer.encode(text).length;
  }

  private roomForContext({ question }: Sample): number {
    const { size, vocabulary } = this.settings;
    const specials = vocabulary.frame.filter(({ sequence }) => sequence === null);
    return size - specials.length - this.count(question);
  }

  /** Overlapping windows that cover the context, cut between words. */
  windows(sample: Sample): Window[] {
    const { size, reach } = this.settings;
    const pieces = this.framedPieces(sample);
    const asked = pieces.filter(({ side }) => side === "question").length;
    const body = pieces.filter(({ side }) => side === "context");
    const limit = Math.min(RULES.sample.MAX_QUESTION_TOKENS, Math.floor(size / 2));
    if (asked > limit) throw new BadInput(fill(RULES.encoding.LONG_QUESTION, { asked, limit }));
    if (asked === 0 || body.length === 0)
      throw new BadInput(fill(RULES.encoding.UNREADABLE, { side: asked ? "context" : "question" }));

    const head = pieces.slice(0, pieces.indexOf(body[0]));
    const tail = pieces.slice(head.length + body.length);
    const room = size - head.length - tail.length;
    const unreached = sample.drop === "nothing" ? size - reach : 0;
    return stretches(body, room, room - unreached).map((stretch) => ({
      pieces: [...head, ...stretch, ...tail],
      body: stretch,
      span: span(stretch[0].span.start, stretch[stretch.length - 1].span.end),
    }));
  }

  /** The question and the whole context, with their special tokens. */
  private framedPieces(sample: Sample): Piece[] {
    return this.settings.vocabulary.frame.flatMap(({ id, text, segment, sequence }): Piece[] => {
      if (sequence === null)
        return [{ id, segment, side: "special", text, span: NOWHERE, word: NOWHERE }];
      const side = SIDES[sequence];
      return this.pieces(sample[side], side, segment);
    });
  }

  private pieces(text: string, side: TokenSide, segment: number): Piece[] {
    const units = this.tokenizer.encode(text);
    const trimmed = units.map((unit) => stripped(text, unit));
    const spans = /[^ -~]/.test(text) ? wholeGraphemes(text, trimmed) : trimmed;
    const words = wordOfEach(text, spans);
    return units.map(({ id }, at) => {
      return { id, segment, side, text: cut(text, spans[at]), span: spans[at], word: words[at] };
    });
  }
}

/** Overlapping runs of up to `room` pieces. Each piece is among the first `reach` of one. */
function stretches(body: Piece[], room: number, reach: number): Piece[][] {
  const overlap = Math.min(RULES.encoding.OVERLAP_TOKENS, Math.floor(reach / 3));
  const found = [];
  let start = 0;
  while (true) {
    const isLast = start + room >= body.length;
    const end = isLast ? body.length : wordStart(body, start + room, start + Math.floor(room / 2));
    found.push(body.slice(start, end));
    if (start + reach >= body.length) return found;
    start = wordStart(body, Math.min(end, start + reach) - overlap, start + Math.floor(reach / 8));
  }
}

/** The first piece of the word at `at`. A word that reaches back to `after` is cut at `at`. */
function wordStart(body: Piece[], at: number, after: number): number {
  for (let start = at; start > after; start--)
    if (!equal(body[start].word, body[start - 1].word)) return start;
  return at;
}

/** Grows the spans, because the tokenizer drops accents. */
function wholeGraphemes(text: string, spans: Span[]): Span[] {
  const graphemeAt = GRAPHEME.all(text).flatMap((grapheme) =>
    Array<Span>(grapheme.end - grapheme.start).fill(grapheme),
  );
  return spans.map(({ start, end }) => {
    if (start >= end) return span(start, end);
    return stripped(text, span(graphemeAt[start].start, graphemeAt[end - 1].end));
  });
}

/** For each token's span, that of the word which it is a piece of. */
function wordOfEach(text: string, spans: Span[]): Span[] {
  const words: Span[][] = [];
  spans.forEach((piece, at) => {
    const continues = at > 0 && (piece.start < spans[at - 1].end || insideWord(text, piece.start));
    if (continues) words[words.length - 1].push(piece);
    else words.push([piece]);
  });
  return words.flatMap((pieces) => {
    const word = span(pieces[0].start, pieces[pieces.length - 1].end);
    return pieces.map(() => word);
  });
}
