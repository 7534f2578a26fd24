// Text pasted from a PDF, whose words are broken at the ends of lines and spelt with ligatures.

const SOFT_HYPHEN = "\u00ad";
const LIGATURE = /[\ufb00-\ufb06]/g;
/** A hyphen at a line's end, with the letters before it and the lower-case word after it. */
const BREAK = /(?<!\p{L})(\p{L}+)([-\u2010\u00ad])[ \t]*\r?\n[ \t]*(?=(\p{Ll}\p{L}*))/gu;
const WORD = /\p{L}+(?:[-\u2010]\p{L}+)*/gu;
const INNER_HYPHEN = /^[-\u2010]\p{L}/u;
const CAPITALS = /^\p{Lu}+$/u;
/** A shorter part is more often a syllable than a word of a compound. */
const SHORTEST_PART = 3;

/** Whether `joinWords` would change the text. */
export function isBroken(text: string): boolean {
  return text.includes(SOFT_HYPHEN) || text.search(LIGATURE) >= 0 || text.search(BREAK) >= 0;
}

function withoutLigatures(text: string): string {
  return text.replace(LIGATURE, (ligature) => ligature.normalize("NFKC"));
}

/** The spellings that decide whether a line's last hyphen belongs to its word. */
export class Spellings {
  /** The passage's unbroken words, in lower case. A compound counts as one. */
  private readonly own: ReadonlySet<string>;

  /** `dictionary` holds common words in lower case. */
  constructor(
    private readonly dictionary: ReadonlySet<string>,
    passage: string,
  ) {
    const plain = withoutLigatures(passage).toLowerCase().replaceAll("\u2010", "-");
    this.own = new Set(plain.match(WORD));
  }

  /** Whether `head` and `tail` are a compound, such as "well-known" or "NP-hard". */
  isCompound(head: string, tail: string): boolean {
    const parts = [head.toLowerCase(), tail.toLowerCase()];
    if (this.own.has(parts.join("-"))) return true;
    if (this.own.has(parts.join("")) || this.dictionary.has(parts.join(""))) return false;
    if (CAPITALS.test(head)) return true;
    return parts.every((part) => part.length >= SHORTEST_PART && this.dictionary.has(part));
  }
}

/** Joins the broken words, and spells out ligatures. A compound keeps its hyphen. */
export function joinWords(text: string, spellings: Spellings): string {
  const plain = withoutLigatures(text);
  function join(found: string, head: string, hyphen: string, tail: string, at: number): string {
    // Typesetters break a word that has hyphens, such as "state-of-the-art", only at one of them.
    const end = at + found.length + tail.length;
    const sides = [plain.charAt(at - 1) + head, plain.slice(end, end + 2)];
    const hasHyphens = sides.some((side) => INNER_HYPHEN.test(side));
    const keeps = hasHyphens || spellings.isCompound(head, tail);
    return keeps ? head + hyphen : head;
  }
  return plain.replace(BREAK, join).replaceAll(SOFT_HYPHEN, "");
}
