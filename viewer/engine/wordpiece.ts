// BERT's tokenizer, with each token's place in the text as it was typed.
import type { Span } from "../generated/format.ts";
import type { Vocabulary } from "./manifest.ts";
import { characterClass } from "./rules.ts";

export interface Unit extends Span {
  id: number;
}

/** A normalised character, and the offset of the original character that it came from. */
type Letter = [string, number];

export class WordPiece {
  private readonly ids: Map<string, number>;
  private readonly dropped: RegExp;
  private readonly spaces: RegExp;
  private readonly alone: RegExp;

  constructor(private readonly vocabulary: Vocabulary) {
    this.ids = new Map(Object.entries(vocabulary.ids));
    const { dropped, spaces, alone } = vocabulary;
    [this.dropped, this.spaces, this.alone] = [dropped, spaces, alone].map(
      (ranges) => new RegExp(characterClass(ranges), "u"),
    );
  }

  encode(text: string): Unit[] {
    const words: Letter[][] = [[]];
    [...text].forEach((typed, at) => {
      if (this.dropped.test(typed)) return;
      for (const letter of this.vocabulary.spelt[typed] ?? typed) {
        if (this.spaces.test(letter)) words.push([]);
        else if (this.alone.test(letter)) words.push([[letter, at]], []);
        else words[words.length - 1].push([letter, at]);
      }
    });
    return words.flatMap((word) => this.pieces(word));
  }

  /** Greedily takes the longest known piece. If none matches, the whole word is unknown. */
  private pieces(word: Letter[]): Unit[] {
    const { prefix, longest, unknown } = this.vocabulary;
    const unit = (id: number, first: number, stop: number) => ({
      id,
      start: word[first][1],
      end: word[stop - 1][1] + 1,
    });
    if (word.length > longest) return [unit(unknown, 0, word.length)];
    const letters = word.map(([letter]) => letter);
    const found = [];
    for (let first = 0, stop = word.length; first < word.length;) {
      const id = this.ids.get((first ? prefix : "") + letters.slice(first, stop).join(""));
      if (id !== undefined) {
        found.push(unit(id, first, stop));
        [first, stop] = [stop, word.length];
      } else if (--stop === first) return [unit(unknown, 0, word.length)];
    }
    return found;
  }
}
