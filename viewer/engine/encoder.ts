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
}

const GRAPHEME = new Pattern(RULES.encoding.GRAPHEME);
const half = (count: number) => Math.floor(count / 2);

export class Encoder {
  private readonly tokenizer: WordPiece;

  constructor(private readonly settings: Settings) {
    this.tokenizer = new WordPiece(settings.vocabulary);
  }

  /** Truncates a data set's context to one window, dropping parts as `sample.drop` says. */
  fit(sample: Sample): Sample {
    if (sample.drop === "nothing") return sample;
    const count = (text: string) => this.tokenizer.encode(text).length;
    const cost = (part: Span) => count(cut(sample.context, part));
    const specials = this.settings.vocabulary.frame.filter(({ sequence }) => sequence === null);
    const oldest = sample.drop === "oldest";
    const needed = [...(sample.facts ?? []), sample.answerSpan].filter(present);
    const kept = oldest ? [] : sample.parts.filter((part) => touches(part, needed));
    let room = this.settings.size - specials.length - count(sample.question) - sum(kept.map(cost));
    for (const part of oldest ? [...sample.parts].reverse() : sample.parts) {
      if (kept.includes(part)) continue;
      if (cost(part) <= room || !kept.length) {
        kept.push(part);
        room -= cost(part);
      } else if (oldest) break;
    }
    return keepParts(sample, kept);
  }

  /** Overlapping windows that cover the context, cut between words. */
  windows(sample: Sample): Window[] {
    const { size, vocabulary } = this.settings;
    const sides = ["question", "context"] as const;
    const runs = vocabulary.frame.map(({ id, text, segment, sequence }): Piece[] =>
      sequence === null
        ? [{ id, segment, side: "special", text, span: NOWHERE, word: NOWHERE }]
        : this.pieces(sample[sides[sequence]], sides[sequence], segment),
    );
    const [first, second] = [0, 1].map((n) => vocabulary.frame.findIndex((f) => f.sequence === n));
    const [asked, body] = [runs[first].length, runs[second]];
    const limit = Math.min(RULES.sample.MAX_QUESTION_TOKENS, half(size));
    if (asked > limit) throw new BadInput(fill(RULES.encoding.LONG_QUESTION, { asked, limit }));
    if (!asked || !body.length)
      throw new BadInput(fill(RULES.encoding.UNREADABLE, { side: sides[asked ? 1 : 0] }));
    const [head, tail] = [runs.slice(0, second).flat(), runs.slice(second + 1).flat()];
    const room = size - head.length - tail.length;
    const reach = room - (sample.drop === "nothing" ? size - this.settings.reach : 0);

    const wordStart = (at: number, after: number) => {
      for (let i = at; i > after; i--) if (!equal(body[i].word, body[i - 1].word)) return i;
      return at;
    };

    const windows = [];
    for (let start = 0; ;) {
      const last = start + room >= body.length;
      const end = last ? body.length : wordStart(start + room, start + half(room));
      const part = body.slice(start, end);
      const covered = span(body[start].span.start, body[end - 1].span.end);
      windows.push({ pieces: [...head, ...part, ...tail], body: part, span: covered });
      if (start + reach >= body.length) return windows;
      const overlap = Math.min(RULES.encoding.OVERLAP_TOKENS, Math.floor(reach / 3));
      start = wordStart(Math.min(end, start + reach) - overlap, start + Math.floor(reach / 8));
    }
  }

  /** Token spans are trimmed and widened to whole graphemes, as the tokenizer drops accents. */
  private pieces(text: string, side: TokenSide, segment: number): Piece[] {
    const graphemes = /[^ -~]/.test(text)
      ? GRAPHEME.all(text).flatMap((found) => Array<Span>(found.end - found.start).fill(found))
      : null;
    const words: Piece[][] = [];
    for (const unit of this.tokenizer.encode(text)) {
      let place = stripped(text, unit);
      if (graphemes && place.start < place.end)
        place = stripped(text, span(graphemes[place.start].start, graphemes[place.end - 1].end));
      const piece = {
        id: unit.id,
        segment,
        side,
        text: cut(text, place),
        span: place,
        word: place,
      };
      const word = words.at(-1);
      if (word && (place.start < word[word.length - 1].span.end || insideWord(text, place.start)))
        word.push(piece);
      else words.push([piece]);
    }
    return words.flatMap((pieces) => {
      const word = span(pieces[0].span.start, pieces[pieces.length - 1].span.end);
      return pieces.map((piece) => ({ ...piece, word }));
    });
  }
}
