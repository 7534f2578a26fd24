// BERT's tokenizer, with each token's place in the text as it was typed.
import type { Span } from "../generated/format.ts";
import type { Ranges, Vocabulary } from "./manifest.ts";
import { characterClass } from "./rules.ts";

export interface Unit extends Span {
  id: number;
}

interface Letter {
  normalised: string;
  /** The offset of the typed character that it came from. */
  at: number;
}

const anyOf = (ranges: Ranges) => new RegExp(characterClass(ranges), "u");

function unit(id: number, letters: Letter[]): Unit {
  return { id, start: letters[0].at, end: letters[letters.length - 1].at + 1 };
}

export class WordPiece {
  private readonly ids: Map<string, number>;
  private readonly dropped: RegExp;
  private readonly spaces: RegExp;
  private readonly alone: RegExp;

  constructor(private readonly vocabulary: Vocabulary) {
    this.ids = new Map(Object.entries(vocabulary.ids));
    this.dropped = anyOf(vocabulary.dropped);
    this.spaces = anyOf(vocabulary.spaces);
    this.alone = anyOf(vocabulary.alone);
  }

  /** The text's tokens, without special ones. */
  encode(text: string): Unit[] {
    const words: Letter[][] = [[]];
    [...text].forEach((typed, at) => {
      if (this.dropped.test(typed)) return;
      for (const normalised of this.vocabulary.spelt[typed] ?? typed) {
        if (this.spaces.test(normalised)) words.push([]);
        else if (this.alone.test(normalised)) words.push([{ normalised, at }], []);
        else words[words.length - 1].push({ normalised, at });
      }
    });
    return words.flatMap((word) => this.pieces(word));
  }

  /** Greedily takes the longest known piece. If none matches, the whole word is unknown. */
  private pieces(word: Letter[]): Unit[] {
    const { prefix, longest, unknown } = this.vocabulary;
    if (word.length > longest) return [unit(unknown, word)];
    const found: Unit[] = [];
    let rest = word;
    while (rest.length > 0) {
      const piece = this.longestPiece(found.length > 0 ? prefix : "", rest);
      if (!piece) return [unit(unknown, word)];
      found.push(unit(piece.id, rest.slice(0, piece.length)));
      rest = rest.slice(piece.length);
    }
    return found;
  }

  private longestPiece(prefix: string, letters: Letter[]) {
    const spelling = letters.map(({ normalised }) => normalised);
    for (let length = letters.length; length > 0; length--) {
      const id = this.ids.get(prefix + spelling.slice(0, length).join(""));
      if (id !== undefined) return { id, length };
    }
    return null;
  }
}
