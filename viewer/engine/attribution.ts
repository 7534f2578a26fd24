// Attribution: finds the words whose muting lowers an answer's probability most. model/attribution.py
// ranks words by gradient. The browser has none, so it mutes sentences and then their halves.
import type { Answer, Span, Why } from "../generated/format.ts";
import { best, range, round, sum } from "../kit/lists.ts";
import { cut, equal, holds, length, overlaps, span } from "../kit/spans.ts";
import { BadInput, type Report } from "../state/jobs.ts";
import type { Window } from "./encoder.ts";
import { withMuted } from "./muting.ts";
import {
  type Analysed,
  logProbability,
  type Model,
  noAnswerLogProbability,
  pass,
  type WindowPass,
} from "./reading.ts";
import { fill, RULES } from "./rules.ts";
import { bareSample } from "./sample.ts";
import { around, sentences } from "./sentences.ts";
import { hasAlphanumeric, stripped } from "./text.ts";
import { placeOf, wholeWords, type WindowWord } from "./words.ts";

const { TRIES, GONE, BACK } = RULES.attribution;
const { REFUSALS } = RULES.explanation;
const { FAINT_SPAN } = RULES.analysis;
const GROUP_PASSES = 14;
const MOST_PASSES = 1 + GROUP_PASSES + sum(TRIES);
/** The context outside the span's sentence starts out split into at most this many groups. */
const OTHER_GROUPS = 3;

/** The answer's log probability with these words muted. */
type Measure = (muted: WindowWord[]) => Promise<number>;

/** What a search found. The numbers are log probabilities. */
interface Search {
  /** With no word muted. */
  plain: number;
  /** The chosen words in order, each with the value once it and those before it are muted. */
  steps: { word: WindowWord; value: number }[];
}

const probability = (logValue: number) => round(Math.exp(logValue), 6);

/** Explains the span `asked`, or without one what the model says, be that "no answer". */
export async function explain(
  model: Model,
  analysed: Analysed,
  asked: Span | null,
  report: Report,
): Promise<Why> {
  const { analysis } = analysed;
  if (!asked && analysis.abstained) return ofAbstention(model, analysed, report);
  return ofSpan(model, analysed, asked ?? analysis.answer, report);
}

async function ofAbstention(model: Model, analysed: Analysed, report: Report): Promise<Why> {
  const { answer, context } = analysed.analysis;
  const { window } = analysed.reading;
  const words = withoutPunctuation(analysed, window);
  const measure = measuring(model, analysed, window, noAnswerLogProbability, report);
  const found = await search(grouped(words, around(answer, sentences(context))), measure);
  return { ...ofLowering(answer, words, found), no_answer: probability(found.plain) };
}

async function ofSpan(model: Model, analysed: Analysed, asked: Span, report: Report): Promise<Why> {
  const { analysis, reading } = analysed;
  const { context } = analysis;
  const windows = model.encoder.windows(bareSample(analysis.question, context));
  const target = grownToWords(windows, asked, context);
  const window = [reading.window, ...windows].find((each) => holds(each.span, target));
  if (!window) throw new BadInput(REFUSALS.long);

  const words = withoutPunctuation(analysed, window);
  const others = words.filter((word) => word.side === "question" || !overlaps(word, target));
  const measure = measuring(model, analysed, window, (run) => logProbability(run, target), report);
  const found = await search(grouped(others, around(target, sentences(context))), measure);
  const answer = equal(target, analysis.answer)
    ? analysis.answer
    : { ...target, text: cut(context, target), probability: probability(found.plain) };
  return isFaint(found.plain) ? ofRaising(answer, words, found) : ofLowering(answer, words, found);
}

function grownToWords(windows: Window[], asked: Span, context: string): Span {
  if (asked.end > length(context))
    throw new BadInput(fill(REFUSALS.outside, { end: asked.end, length: length(context) }));
  const trimmed = stripped(context, asked);
  const words = windows.flatMap(({ body }) => body.map(({ word }) => word));
  const touched = words.filter((word) => overlaps(word, trimmed));
  if (touched.length === 0) throw new BadInput(REFUSALS.empty);
  const starts = touched.map(({ start }) => start);
  const ends = touched.map(({ end }) => end);
  return span(Math.min(...starts), Math.max(...ends));
}

function withoutPunctuation({ analysis }: Analysed, { pieces }: Window): WindowWord[] {
  return wholeWords(pieces).filter((word) => hasAlphanumeric(cut(analysis[word.side], word)));
}

/** A `Measure` that runs each set of words once, and not at all if the analysis has run it. */
function measuring(
  model: Model,
  { reading }: Analysed,
  window: Window,
  value: (run: WindowPass) => number,
  report: Report,
): Measure {
  const known = new Map<string, number>();
  if (window === reading.window) known.set("", value(reading));
  const tell = () => report("Muting words to see which matter", known.size / MOST_PASSES);
  return async (words) => {
    const key = words.flatMap(({ tokens }) => tokens).join();
    const measured = known.get(key) ?? value(await pass(model, withMuted(window, words), [], tell));
    known.set(key, measured);
    return measured;
  };
}

const isFaint = (logValue: number) => Math.exp(logValue) < FAINT_SPAN;

/** Greedily chooses words that lower the probability, or that raise it if it is faint. */
async function search(groups: WindowWord[][], measure: Measure): Promise<Search> {
  const plain = await measure([]);
  const raising = isFaint(plain);
  const gain = (value: number) => (raising ? value - plain : plain - value);
  let proposed = await proposals(groups, async (words) => gain(await measure(words)));
  const steps: Search["steps"] = [];
  for (const tries of TRIES) {
    const now = steps.at(-1)?.value ?? plain;
    const isDone = raising ? now > BACK : now - plain < GONE;
    if (isDone) break;
    const muted = steps.map(({ word }) => word);
    const tried = [];
    for (const word of proposed.slice(0, tries))
      tried.push({ word, value: await measure([...muted, word]) });
    // Words that had the wanted effect remain candidates, the strongest first.
    const helpful = tried.filter(({ value }) => gain(value) > gain(now));
    helpful.sort((a, b) => gain(b.value) - gain(a.value));
    const chosen = helpful.shift();
    if (chosen) steps.push(chosen);
    proposed = [...helpful.map(({ word }) => word), ...proposed.slice(tries)];
  }
  return { plain, steps };
}

function ofLowering(answer: Answer, words: WindowWord[], { plain, steps }: Search): Why {
  const weights = new Map<WindowWord, number>();
  let left = 1;
  for (const { word, value } of steps) {
    const before = left;
    left = Math.exp(value - plain);
    weights.set(word, Math.max(round(before - left, 6), 1e-6));
  }
  return {
    answer,
    no_answer: null,
    words: words.map((word) => ({ ...placeOf(word), weight: weights.get(word) ?? 0 })),
    effects: effectsOf(steps),
    left: round(left, 4),
    matching: null,
    kept: null,
  };
}

/** Words that leave a faint span faint explain nothing, so they are not listed. */
function ofRaising(answer: Answer, words: WindowWord[], { plain, steps }: Search): Why {
  const isBack = !isFaint(steps.at(-1)?.value ?? plain);
  const unweighted = ofLowering(answer, words, { plain, steps: [] });
  return isBack ? { ...unweighted, effects: effectsOf(steps) } : unweighted;
}

function effectsOf(steps: Search["steps"]): Why["effects"] {
  return steps.map(({ word, value }) => ({ ...placeOf(word), probability: probability(value) }));
}

/** The question, the sentence `fact`, and the rest of the context in a few parts. */
function grouped(words: WindowWord[], fact: Span): WindowWord[][] {
  const asked = words.filter(({ side }) => side === "question");
  const near = words.filter((word) => word.side === "context" && overlaps(word, fact));
  const rest = words.filter((word) => !asked.includes(word) && !near.includes(word));
  return [asked, near, ...inParts(rest, OTHER_GROUPS)].filter((group) => group.length > 0);
}

function inParts(words: WindowWord[], count: number): WindowWord[][] {
  const edge = (part: number) => Math.round((part * words.length) / count);
  return range(count).map((part) => words.slice(edge(part), edge(part + 1)));
}

/** Ranks words by repeatedly halving the group whose muting gains most per word. */
async function proposals(first: WindowWord[][], gain: Measure): Promise<WindowWord[]> {
  const groups: { words: WindowWord[]; gainPerWord: number }[] = [];
  const add = async (words: WindowWord[]) => {
    groups.push({ words, gainPerWord: (await gain(words)) / words.length });
  };
  for (const words of first) await add(words);
  for (let passes = first.length; passes + 2 <= GROUP_PASSES; passes += 2) {
    const divisible = groups.filter(({ words }) => words.length > 1);
    if (divisible.length === 0) break;
    const strongest = best(divisible, ({ gainPerWord }) => gainPerWord);
    groups.splice(groups.indexOf(strongest), 1);
    for (const half of inParts(strongest.words, 2)) await add(half);
  }
  return groups.sort((a, b) => b.gainPerWord - a.gainPerWord).flatMap(({ words }) => words);
}
