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
type Moves = Map<Span, Span>;
type Both = [Span[], Span[]];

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
    const all: Both = [sentences(before), (this.sentences = sentences(after))];
    const intact = this.sameSentences(all);
    this.untouched = new Set(intact.values());
    const starts = all[0].map((sentence) => intact.get(sentence)?.start ?? -1);
    this.onlyAdds = starts.every((start, at) => start > (starts[at - 1] ?? -1));
    const [old, fresh] = unmatched(all, intact);
    const [a, b] = [old.map((s) => words(before, s)), fresh.map((s) => words(after, s))];
    const found = new Set(this.sameWords(a, b).values());
    this.inserted = new Set(fresh.filter((_, n) => mostlyNew(b[n], found)));
    const edited = b.filter((_, n) => !this.inserted.has(fresh[n]));
    const kept = new Map([...intact, ...this.sameWords(a, edited)]);
    const [removed, added] = unmatched([a.flat(), b.flat()], kept);
    [this.removed, this.added] = [joined(before, removed), joined(after, added)];
    this.kept = [...kept].sort(([x], [y]) => byPlace(x, y));
  }

  private texts([old, fresh]: Both): string[][] {
    return [old.map((part) => cut(this.before, part)), fresh.map((part) => cut(this.after, part))];
  }

  private sameSentences(all: Both): Moves {
    const [a, b] = this.texts(all);
    const pairs = aligned(a, b);
    const [left, spare] = all.map((list, side) => {
      const taken = new Set(pairs.map((pair) => pair[side]));
      return range(list.length).filter((at) => !taken.has(at));
    });
    return new Map(
      [...pairs, ...paired(left, spare, a, b)].map(([i, j]) => [all[0][i], all[1][j]]),
    );
  }

  /** Matches words, given by sentence. A sentence's first word may differ in capitalisation. */
  private sameWords(old: Span[][], fresh: Span[][]): Moves {
    const all: Both = [old.flat(), fresh.flat()];
    const [a, b] = this.texts(all);
    const [x, y] = [a, b].map((list) => list.map((word) => word.toLowerCase()));
    const pairs = aligned(x, y);
    const firsts = new Set([...old, ...fresh].map(([first]) => first));
    const alike = [...pairs, ...moves(pairs, x, y)].filter(([i, j]) => {
      const opens = firsts.has(all[0][i]) || firsts.has(all[1][j]);
      return a[i] === b[j] || (opens && slice(a[i], 1) === slice(b[j], 1));
    });
    return new Map(alike.map(([i, j]) => [all[0][i], all[1][j]]));
  }

  private place(offset: number): number | null {
    const pair = this.kept.findLast(([old]) => old.start <= offset);
    return pair && offset < pair[0].end ? offset + pair[1].start - pair[0].start : null;
  }

  /** Where a span's first and last characters now stand, if both were kept. */
  moved({ start, end }: Span): Span | null {
    const [first, last] = [this.place(start), this.place(end - 1)];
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

function unmatched([old, fresh]: Both, kept: Moves): Both {
  const taken = new Set(kept.values());
  return [old.filter((part) => !kept.has(part)), fresh.filter((part) => !taken.has(part))];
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
