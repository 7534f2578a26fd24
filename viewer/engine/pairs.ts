// The pairs of words that show phases 1 to 3 best. measure/pairs.py explains the constants.
import type { Analysis, Mark } from "../generated/format.ts";
import { clamp, round } from "../kit/lists.ts";
import { cut } from "../kit/spans.ts";
import type { Window } from "./encoder.ts";
import type { Point } from "./pictures.ts";
import type { WindowPass } from "./reading.ts";
import { patterns, RULES, wordList } from "./rules.ts";
import { casefold, isAlphanumeric, STOP_WORDS } from "./text.ts";
import { ASKING_WORDS, mentionNumbers, wholeWords, type WindowWord } from "./words.ts";

const { LEAST, APART, SHORTLIST, BOTH_MENTIONS, SEEN_BEFORE, PER_DISTANCE, ALIKE } = RULES.pairs;
const { ENDING, INSIDE_NUMBER } = patterns(RULES.pairs);
const PRONOUNS = wordList(RULES.pairs.PRONOUNS);

export type PairPhase = 1 | 2 | 3;

/** What the rules ask of a word that is worth marking. */
interface Word {
  /** Its index among all words of the window. */
  place: number;
  firstToken: number;
  ids: number[];
  /** Equal for the forms of one word. */
  stem: string;
  inQuestion: boolean;
  isPronoun: boolean;
  isContent: boolean;
  isPassageContent: boolean;
  isMention: boolean;
  /** A mention, or a pronoun of the passage. */
  isEntity: boolean;
}

type Pair = [Word, Word];

const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Chooses each layer's pairs for one window. */
export class Pairs {
  private readonly allowed: Record<PairPhase, Pair[]>;
  private readonly cosines: Float32Array[];
  private readonly wordCount: number;

  constructor(
    private readonly analysis: Analysis,
    { window, pass }: WindowPass,
  ) {
    this.allowed = allowedPairs(markableWords(analysis, window));
    this.cosines = pass.cosines;
    this.wordCount = Math.sqrt(pass.cosines[0].length);
  }

  /** The layer's best pairs for a phase. `before` are the marks of the layer before. */
  marks(phase: PairPhase, layer: number, before: Mark[]): Mark[] {
    const chosen: Pair[] = [];
    for (const pair of this.shortlist(phase, layer, before)) {
      if (!chosen.some((taken) => this.resemble(pair, taken))) chosen.push(pair);
      if (chosen.length === RULES.evidence.MOST_MARKS) break;
    }
    const staying = before.flatMap((mark) => chosen.filter((pair) => isMarked(pair, mark)));
    const added = chosen.filter((pair) => !staying.includes(pair));
    return [...staying, ...added].map((pair) => ({
      kind: "pair",
      tokens: pair.map(({ firstToken }) => firstToken),
      value: round(this.cosine(layer, ...pair), 2),
      at_first: round(this.cosine(0, ...pair), 2),
    }));
  }

  /** The pairs that are strong enough and drawn near enough, the best first. */
  private shortlist(phase: PairPhase, layer: number, before: Mark[]): Pair[] {
    const { points } = this.analysis.layers[layer];
    const fitted = points.filter((_, token) => this.analysis.tokens[token].role !== "special");
    const near = nearDistance(fitted);
    const scored = [];
    for (const pair of this.allowed[phase]) {
      const [one, other] = pair;
      const baseline = phase === 1 ? 0 : Math.max(0, this.cosine(0, one, other));
      const strength = this.cosine(layer, one, other) - baseline;
      if (strength < LEAST[phase]) continue;
      const apart = distance(points[one.firstToken], points[other.firstToken]);
      if (apart > near) continue;
      let score = strength - PER_DISTANCE * apart;
      if (phase === 2 && one.isEntity && other.isEntity) score += BOTH_MENTIONS;
      if (before.some((mark) => isMarked(pair, mark))) score += SEEN_BEFORE;
      scored.push({ pair, score });
    }
    scored.sort((a, b) => b.score - a.score);
    return scored.slice(0, SHORTLIST).map(({ pair }) => pair);
  }

  /** Whether a pair would add nothing to another, like a second pair of years. */
  private resemble(pair: Pair, taken: Pair): boolean {
    const alike = (a: Word, b: Word) => a.stem === b.stem || this.cosine(0, a, b) >= ALIKE;
    return pair.some((word) => taken.some((old) => alike(word, old)));
  }

  private cosine(layer: number, a: Word, b: Word): number {
    return clamp(this.cosines[layer][a.place * this.wordCount + b.place], -1, 1);
  }
}

function isMarked([one, other]: Pair, { tokens }: Mark): boolean {
  return tokens[0] === one.firstToken && tokens[1] === other.firstToken;
}

function isWorthMarking(text: string, word: WindowWord): boolean {
  const form = casefold(cut(text, word));
  if (PRONOUNS.has(form) || ASKING_WORDS.has(form)) return true;
  if (!isAlphanumeric(form) || STOP_WORDS.has(form) || /^\w$/.test(form)) return false;
  return !INSIDE_NUMBER.at(text, word.start) && !INSIDE_NUMBER.at(text, word.end);
}

function stemOf(form: string): string {
  return /^\d+$/.test(form) ? form : [...ENDING.replace(form)].slice(0, 6).join("");
}

function markableWords(analysis: Analysis, { pieces }: Window): Word[] {
  const words = wholeWords(pieces);
  const texts = words.map((word) => cut(analysis[word.side], word));
  const mentions = mentionNumbers(texts);
  return words.flatMap((word, place) => {
    if (!isWorthMarking(analysis[word.side], word)) return [];
    const form = casefold(texts[place]);
    const inQuestion = word.side === "question";
    const isPronoun = PRONOUNS.has(form);
    const isContent = !isPronoun && !ASKING_WORDS.has(form);
    const isPassageContent = isContent && !inQuestion;
    const isMention = isPassageContent && mentions[place] >= 0;
    return {
      place,
      firstToken: word.tokens[0],
      ids: word.tokens.map((token) => pieces[token].id),
      stem: stemOf(form),
      inQuestion,
      isPronoun,
      isContent,
      isPassageContent,
      isMention,
      isEntity: isMention || (isPronoun && !inQuestion),
    };
  });
}

/** Which pairs may show each phase. */
function allowedPairs(words: Word[]): Record<PairPhase, Pair[]> {
  const every = words.flatMap((one) => words.map((other): Pair => [one, other]));
  const different = every.filter(([a, b]) => {
    const shareAToken = a.ids.some((id) => b.ids.includes(id));
    return a.place < b.place && a.stem !== b.stem && !shareAToken;
  });
  // Two words count as apart only if no occurrences of them are close, unlike "Mont Blanc".
  const stems = ([a, b]: Pair) => `${a.stem} ${b.stem}`;
  const close = new Set(every.filter(([a, b]) => Math.abs(a.place - b.place) < APART).map(stems));
  const askedStems = new Set(words.filter((word) => word.inQuestion).map((word) => word.stem));

  const showsATopic = ([a, b]: Pair) =>
    a.isContent && b.isPassageContent && !close.has(stems([a, b]));
  const showsARelation = ([a, b]: Pair) =>
    (a.isPassageContent && b.isPassageContent) ||
    (a.isMention && b.isEntity) ||
    (a.isEntity && b.isMention);
  const showsAMatch = ([a, b]: Pair) =>
    a.inQuestion && !a.isPronoun && b.isPassageContent && !askedStems.has(b.stem);
  return {
    1: different.filter(showsATopic),
    2: different.filter(showsARelation),
    3: every.filter(showsAMatch),
  };
}

/** The median distance between the points, clamped to the range `NEAR`. */
function nearDistance(points: Point[]): number {
  const step = 1 + Math.floor(points.length / RULES.pairs.ENOUGH_FOR_A_MEDIAN);
  const sampled = points.filter((_, at) => at % step === 0);
  const distances = sampled.flatMap((a, at) => sampled.slice(0, at).map((b) => distance(a, b)));
  const sorted = Float64Array.from(distances).sort();
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  const [least, most] = RULES.pairs.NEAR;
  return clamp(median, least, most);
}
