// What changed between two texts, and where the unchanged words went. As in lab/edits.py.
import type { Span } from "../generated/format.ts";
import { present, range } from "../kit/lists.ts";
import { byPlace, cut, slice, span, spanOf } from "../kit/spans.ts";
import { aligned, moves, paired } from "./matching.ts";
import { Pattern, RULES } from "./rules.ts";
import { around, sentences } from "./sentences.ts";
import { strip } from "./text.ts";

const WORD = new Pattern(RULES.edits.WORD);

/** Maps spans of the old text to spans of the new. The keys are compared by object identity. */
type Matches = Map<Span, Span>;

/** Whole sentences are matched first, even if they moved; then the words of the others. */
export class Edit {
  readonly sentences: Span[];
  /** The sentences of the new text that the old one has too. */
  readonly untouched: Set<Span>;
  /** The new sentences. Any that are neither untouched nor inserted were edited. */
  readonly inserted: Set<Span>;
  /** Whether every old sentence is still there, unchanged and in its order. */
  readonly onlyAdds: boolean;
  readonly removed: Span[];
  readonly added: Span[];
  private readonly kept: [Span, Span][];

  constructor(
    private readonly before: string,
    private readonly after: string,
  ) {
    this.sentences = sentences(after);
    const oldSentences = sentences(before);

    const intact = this.sameSentences(oldSentences);
    this.untouched = new Set(intact.values());
    const starts = oldSentences.map((sentence) => intact.get(sentence)?.start ?? -1);
    this.onlyAdds = starts.every((start, at) => start > (starts[at - 1] ?? -1));

    const old = without(oldSentences, intact).map((sentence) => words(before, sentence));
    const newSentences = without(this.sentences, this.untouched);
    const fresh = newSentences.map((sentence) => words(after, sentence));
    const oldWords = new Set(this.sameWords(old, fresh).values());
    this.inserted = new Set(newSentences.filter((_, n) => mostlyNew(fresh[n], oldWords)));

    const edited = fresh.filter((_, n) => !this.inserted.has(newSentences[n]));
    const kept = this.sameWords(old, edited);
    this.removed = joined(before, without(old.flat(), kept));
    this.added = joined(after, without(fresh.flat(), new Set(kept.values())));
    this.kept = [...intact, ...kept].sort(([a], [b]) => byPlace(a, b));
  }

  private sameSentences(old: Span[]): Matches {
    const oldTexts = old.map((sentence) => cut(this.before, sentence));
    const newTexts = this.sentences.map((sentence) => cut(this.after, sentence));
    const pairs = aligned(oldTexts, newTexts);
    const oldRest = without(range(oldTexts.length), new Set(pairs.map(([i]) => i)));
    const newRest = without(range(newTexts.length), new Set(pairs.map(([, j]) => j)));
    pairs.push(...paired(oldRest, newRest, oldTexts, newTexts));
    return new Map(pairs.map(([i, j]) => [old[i], this.sentences[j]]));
  }

  /** Matches words, given by sentence. A sentence's first word may differ in capitalisation. */
  private sameWords(old: Span[][], fresh: Span[][]): Matches {
    const oldWords = old.flat();
    const newWords = fresh.flat();
    const oldKeys = oldWords.map((word) => cut(this.before, word).toLowerCase());
    const newKeys = newWords.map((word) => cut(this.after, word).toLowerCase());
    const firsts = new Set([...old, ...fresh].map(([first]) => first));

    const pairs = aligned(oldKeys, newKeys);
    const matches: Matches = new Map();
    for (const [i, j] of [...pairs, ...moves(pairs, oldKeys, newKeys)]) {
      const skipped = firsts.has(oldWords[i]) || firsts.has(newWords[j]) ? 1 : 0;
      const oldText = slice(cut(this.before, oldWords[i]), skipped);
      const newText = slice(cut(this.after, newWords[j]), skipped);
      if (oldText === newText) matches.set(oldWords[i], newWords[j]);
    }
    return matches;
  }

  private place(offset: number): number | null {
    const pair = this.kept.findLast(([old]) => old.start <= offset);
    return pair && offset < pair[0].end ? offset + pair[1].start - pair[0].start : null;
  }

  /** Where a span's first and last characters now stand, if both were kept. */
  moved({ start, end }: Span): Span | null {
    const first = this.place(start);
    const last = this.place(end - 1);
    return first === null || last === null || last < first ? null : span(first, last + 1);
  }

  /** Returns the new sentences that hold a span's words, or null unless most of them were kept. */
  grown(old: Span): Span | null {
    const found = words(this.before, old);
    const left = found
      .map((word) => this.moved(word))
      .filter(present)
      .sort(byPlace);
    if (2 * left.length <= found.length) return null;
    return around(span(left[0].start, left[left.length - 1].end), this.sentences);
  }
}

/** Whether at most a quarter of a sentence's words are old. Its full stop is not counted. */
function mostlyNew(sentence: Span[], kept: Set<Span>): boolean {
  const counted = sentence.length > 1 ? sentence.slice(0, -1) : sentence;
  return 4 * counted.filter((word) => kept.has(word)).length <= counted.length;
}

function without<Item>(items: Item[], taken: { has: (item: Item) => boolean }): Item[] {
  return items.filter((item) => !taken.has(item));
}

function words(text: string, within: Span): Span[] {
  return WORD.all(text, within)
    .filter((word) => strip(word.text))
    .map(spanOf);
}

function joined(text: string, parts: Span[]): Span[] {
  const runs: Span[] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (last && !strip(slice(text, last.end, part.start))) last.end = part.end;
    else runs.push(spanOf(part));
  }
  return runs;
}
