// Notices text in a language that the model was not trained on, as pipeline/language.py does and
// with the same identifier, which hosting/engine/languages.py packs.
import { sum } from "../kit/lists.ts";
import { fill, RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";

const { FOREIGN, ENOUGH_CHARACTERS, RULED_OUT, LIKELY, MOST_NAMED } = RULES.language;
const LINE_BREAK = 10;

interface Header {
  /** The code of each column of the table. A language with two scripts has two. */
  languages: string[];
  priors: number[];
  /** An n-gram's log probability is its language's floor, plus `step` times the table's byte. */
  floors: number[];
  step: number;
  ngrams: string[];
}

/** A naive Bayes classifier of languages, over the n-grams of a text's UTF-8 bytes. */
export class LanguageIdentifier {
  private readonly rows = new Map<string, number>();
  private longest = 0;

  private constructor(
    private readonly header: Header,
    private readonly table: Uint8Array,
  ) {
    for (const [row, ngram] of header.ngrams.entries()) {
      this.rows.set(ngram, row);
      this.longest = Math.max(this.longest, ngram.length);
    }
  }

  static async unpack(packed: Uint8Array): Promise<LanguageIdentifier> {
    const stream = new Blob([packed.slice()]).stream();
    const inflated = new Response(stream.pipeThrough(new DecompressionStream("deflate")));
    const data = new Uint8Array(await inflated.arrayBuffer());
    const end = data.indexOf(LINE_BREAK);
    const header = JSON.parse(new TextDecoder().decode(data.subarray(0, end))) as Header;
    return new LanguageIdentifier(header, data.subarray(end + 1));
  }

  /** The probability of each language, by its code. */
  probabilities(text: string): Map<string, number> {
    const { languages, priors, floors, step } = this.header;
    const isUpperCase = text === text.toUpperCase();
    const bytes = new TextEncoder().encode((isUpperCase ? text.toLowerCase() : text).normalize());
    const counts = this.countNgrams(String.fromCharCode(...bytes));

    const scores = priors.map((prior) => (counts.size ? prior : 0));
    for (const [row, count] of counts) {
      const weight = Math.log1p(count);
      for (let column = 0; column < scores.length; column++)
        scores[column] +=
          weight * (floors[column] + step * this.table[row * scores.length + column]);
    }

    // The softmax's temperature grows with the text, so that a long one is not overconfident.
    const temperature = Math.sqrt(bytes.length || 1);
    const highest = Math.max(...scores);
    const odds = scores.map((score) => Math.exp((score - highest) / temperature));
    const total = sum(odds);
    const found = new Map<string, number>();
    for (const [column, code] of languages.entries())
      found.set(code, (found.get(code) ?? 0) + odds[column] / total);
    return found;
  }

  /** By row of the table. At each byte, only the longest n-gram that ends there counts. */
  private countNgrams(bytes: string): Map<number, number> {
    const counts = new Map<number, number>();
    for (let end = 1; end <= bytes.length; end++) {
      for (let start = Math.max(0, end - this.longest); start < end; start++) {
        const row = this.rows.get(bytes.slice(start, end));
        if (row === undefined) continue;
        counts.set(row, (counts.get(row) ?? 0) + 1);
        break;
      }
    }
    return counts;
  }
}

function isForeign(identifier: LanguageIdentifier, text: string, languages: string[]): boolean {
  const chances = identifier.probabilities([...text].slice(0, ENOUGH_CHARACTERS).join(""));
  const own = sum(languages.map((code) => chances.get(code) ?? 1)); // "multilingual" covers all text
  return own < RULED_OUT && Math.max(...chances.values()) > LIKELY;
}

/** `languages` are the model's codes. A model that names none has no identifier, and no notice. */
export function languageNotices(
  identifier: LanguageIdentifier | null,
  { question, context }: Pick<Sample, "question" | "context">,
  languages: string[],
): string[] {
  if (!identifier) return [];
  if (![question, context].some((text) => isForeign(identifier, text, languages))) return [];
  const own = languages.join() === "en" ? "English" : languages.slice(0, MOST_NAMED).join(", ");
  return [fill(FOREIGN, { language: own })];
}
