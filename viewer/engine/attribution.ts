// Attribution: finds the words whose muting lowers a span's probability most. model/attribution.py
// ranks words by gradient. The browser has none, so it mutes sentences and then their halves.
import type { Span, Why } from "../generated/format.ts";
import { best, round, sum } from "../kit/lists.ts";
import { cut, equal, holds, length, overlaps, span } from "../kit/spans.ts";
import { BadInput, type Report } from "../state/jobs.ts";
import type { Analysed } from "./analysis.ts";
import { logProbability, type Model, pass } from "./reading.ts";
import { fill, RULES } from "./rules.ts";
import { bareSample } from "./sample.ts";
import { around, sentences } from "./sentences.ts";
import { hasAlphanumeric, stripped } from "./text.ts";
import { placeOf, wholeWords, type WindowWord } from "./words.ts";

const { TRIES, GONE, BACK } = RULES.attribution;
const { REFUSALS } = RULES.explanation;
const GROUP_PASSES = 14;
/** The context outside the span's sentence starts out split into at most this many groups. */
const OTHER_GROUPS = 3;

export async function explain(
  model: Model,
  { analysis, reading }: Analysed,
  asked: Span,
  report: Report,
): Promise<Why> {
  const { question, context } = analysis;
  if (asked.end > length(context))
    throw new BadInput(fill(REFUSALS.outside, { end: asked.end, length: length(context) }));
  const windows = model.encoder.windows(bareSample(question, context));
  const trimmed = stripped(context, asked);
  const own = windows
    .flatMap(({ body }) => body.map(({ word }) => word))
    .filter((word) => overlaps(word, trimmed));
  if (!own.length) throw new BadInput(REFUSALS.empty);
  const target = span(Math.min(...own.map((w) => w.start)), Math.max(...own.map((w) => w.end)));
  const window = [reading.window, ...windows].find((each) => holds(each.span, target));
  if (!window) throw new BadInput(REFUSALS.long);
  const every = wholeWords(window.pieces).filter((word) =>
    hasAlphanumeric(cut(analysis[word.side], word)),
  );

  const known = new Map(window === reading.window ? [["", logProbability(reading, target)]] : []);
  const measure = async (words: WindowWord[]) => {
    const muted = words.flatMap(({ tokens }) => tokens);
    const done = known.size / (1 + GROUP_PASSES + sum(TRIES));
    const value =
      known.get(muted.join()) ??
      logProbability(
        await pass(model, { ...window, muted }, [], () =>
          report("Muting words to see which matter", done),
        ),
        target,
      );
    known.set(muted.join(), value);
    return value;
  };
  const whole = await measure([]);
  const faint = Math.exp(whole) < RULES.analysis.FAINT_SPAN;
  const loss = async (words: WindowWord[]) => (whole - (await measure(words))) * (faint ? -1 : 1);
  const others = every.filter((word) => word.side === "question" || !overlaps(word, target));
  let proposed = await proposals(grouped(others, around(target, sentences(context))), loss);

  const [found, effects]: [WindowWord[], Why["effects"]] = [[], []];
  let lost = 0;
  for (const tries of TRIES) {
    if (faint ? whole + lost > BACK : -lost < GONE) break;
    const tried = [];
    for (const word of proposed.slice(0, tries))
      tried.push({ word, loss: await loss([...found, word]) });
    // Words that increased the loss stay candidates for the next round, the strongest first.
    const helped = tried.filter((each) => each.loss > lost).sort((a, b) => b.loss - a.loss);
    proposed = [...helped.slice(1).map(({ word }) => word), ...proposed.slice(tries)];
    if (!helped.length) continue;
    lost = helped[0].loss;
    found.push(helped[0].word);
    effects.push({
      ...placeOf(helped[0].word),
      probability: round(Math.exp(await measure(found)), 6),
    });
  }
  const left = [
    1,
    ...(faint ? [] : effects.map(({ probability }) => Math.min(1, probability / Math.exp(whole)))),
  ];
  const weight = (n: number) =>
    faint || n < 0 ? 0 : Math.max(round(left[n] - left[n + 1], 6), 1e-6);
  const measured = {
    ...target,
    text: cut(context, target),
    probability: round(Math.exp(whole), 6),
  };
  return {
    answer: equal(target, analysis.answer) ? analysis.answer : measured,
    words: every.map((word) => ({ ...placeOf(word), weight: weight(found.indexOf(word)) })),
    effects,
    left: round(left[left.length - 1], 4),
    matching: null,
    kept: null,
  };
}

function grouped(words: WindowWord[], fact: Span): WindowWord[][] {
  const asked = words.filter(({ side }) => side === "question");
  const near = words.filter((word) => word.side === "context" && overlaps(word, fact));
  const rest = words.filter((word) => !asked.includes(word) && !near.includes(word));
  return [asked, near, ...parts(rest, OTHER_GROUPS)].filter((group) => group.length);
}

function parts(words: WindowWord[], count: number): WindowWord[][] {
  const edge = (n: number) => Math.round((n * words.length) / count);
  return Array.from({ length: count }, (_, n) => words.slice(edge(n), edge(n + 1)));
}

/** Ranks words by repeatedly halving the group whose muting has the largest loss per word. */
async function proposals(first: WindowWord[][], loss: (words: WindowWord[]) => Promise<number>) {
  const groups: { words: WindowWord[]; meanLoss: number }[] = [];
  for (let [fresh, passes] = [first, 0]; (passes += fresh.length) <= GROUP_PASSES;) {
    for (const words of fresh) groups.push({ words, meanLoss: (await loss(words)) / words.length });
    const divisible = groups.filter(({ words }) => words.length > 1);
    if (!divisible.length || passes + 2 > GROUP_PASSES) break;
    const [halved] = groups.splice(groups.indexOf(best(divisible, ({ meanLoss }) => meanLoss)), 1);
    fresh = parts(halved.words, 2);
  }
  return groups.sort((a, b) => b.meanLoss - a.meanLoss).flatMap(({ words }) => words);
}
