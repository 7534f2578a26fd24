// Finds the words that illustrate each layer's phase, as pipeline/find_evidence.py does.
import type { Evidence, Mark, Span } from "../generated/format.ts";
import { clamp, mean, round } from "../kit/lists.ts";
import { cut, overlaps } from "../kit/spans.ts";
import type { Answered } from "./analysis.ts";
import { same } from "./answers.ts";
import type { BestWindow } from "./reading.ts";
import { fill, patterns, RULES, wordList } from "./rules.ts";
import { casefold, isAlphanumeric, keywords, quoted, split, STOP_WORDS } from "./text.ts";
import { ASKING_WORDS, mentionNumbers, wholeWords } from "./words.ts";

const [PAIRS, SAID, IS] = [RULES.pairs, RULES.find_evidence, patterns(RULES.pairs)];
const PRONOUNS = wordList(PAIRS.PRONOUNS);
const apart = (a: number[], b: number[]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function evidence(analysis: Answered, reading: BestWindow): Evidence[][] {
  const pairsAt = pairFinder(analysis, reading);
  let marks: Mark[] = [];
  return analysis.layers.map(({ phase }, layer): Evidence[] => {
    if (!phase || phase === 4) return ofAnswer(analysis, reading, layer);
    marks = pairsAt(phase, layer, marks);
    if (!marks.length) return [];
    const words = marks.map(({ tokens }) => tokens.map((at) => analysis.tokens[at]));
    const [[one, other], ...rest] = words.map((pair) =>
      pair.map(({ role, word }) =>
        quoted(cut(analysis[role === "question" ? role : "context"], word)),
      ),
    );
    const more = rest.map((pair) => `,${pair === rest.at(-1) ? " and" : ""} ${pair.join(" to ")}`);
    return [
      { phase, text: fill(SAID.PAIRS[phase], { 0: one, 1: other, more: more.join("") }), marks },
    ];
  });
}

function markable(analysis: Answered, { window }: BestWindow) {
  const every = wholeWords(window.pieces);
  const mentions = mentionNumbers(every.map((word) => cut(analysis[word.side], word)));
  return every.flatMap(({ side, tokens, start, end }, at) => {
    const form = casefold(cut(analysis[side], { start, end }));
    const [asked, pronoun] = [side === "question", PRONOUNS.has(form)];
    const content = !pronoun && !ASKING_WORDS.has(form);
    const inNumber = [start, end].some((edge) => IS.INSIDE_NUMBER.at(analysis[side], edge));
    const dull = !isAlphanumeric(form) || STOP_WORDS.has(form) || /^\w$/.test(form) || inNumber;
    if (content && dull) return [];
    const stem = /^\d+$/.test(form) ? form : [...IS.ENDING.replace(form)].slice(0, 6).join("");
    const inPassage = content && !asked;
    const mention = inPassage && mentions[at] >= 0;
    const [first, ids] = [tokens[0], tokens.map((token) => window.pieces[token].id)];
    return {
      at,
      first,
      ids,
      stem,
      asked,
      pronoun,
      content,
      inPassage,
      mention,
      entity: mention || (pronoun && !asked),
    };
  });
}

/** Finds word pairs that are both similar in the full space and close in the projection. */
function pairFinder(analysis: Answered, reading: BestWindow) {
  const [words, { cosines }] = [markable(analysis, reading), reading.pass];
  type Word = (typeof words)[number];
  const count = Math.sqrt(cosines[0].length);
  const cosine = (layer: number, a: Word, b: Word) =>
    clamp(cosines[layer][a.at * count + b.at], -1, 1);
  const every = words.flatMap((a) => words.map((b) => [a, b]));
  const key = (a: Word, b: Word) => `${a.stem} ${b.stem}`;
  const beside = new Set(
    every.filter(([a, b]) => Math.abs(a.at - b.at) < PAIRS.APART).map(([a, b]) => key(a, b)),
  );
  const repeated = new Set(words.filter(({ asked }) => asked).map(({ stem }) => stem));
  const different = every.filter(
    ([a, b]) => a.at < b.at && a.stem !== b.stem && !a.ids.some((id) => b.ids.includes(id)),
  );
  const allowed = {
    1: different.filter(([a, b]) => a.content && b.inPassage && !beside.has(key(a, b))),
    2: different.filter(
      ([a, b]) =>
        (a.inPassage && b.inPassage) || (a.entity && b.entity && (a.mention || b.mention)),
    ),
    3: every.filter(([a, b]) => a.asked && !a.pronoun && b.inPassage && !repeated.has(b.stem)),
  };
  return (phase: 1 | 2 | 3, layer: number, before: Mark[]): Mark[] => {
    const { points } = analysis.layers[layer];
    const near = nearness(points.filter((_, token) => analysis.tokens[token].role !== "special"));
    const earlier = ([a, b]: Word[]) =>
      before.findIndex(({ tokens }) => tokens[0] === a.first && tokens[1] === b.first);
    const fit = allowed[phase].flatMap((pair) => {
      const [a, b] = pair;
      const strength = cosine(layer, a, b) - (phase > 1 ? Math.max(0, cosine(0, a, b)) : 0);
      const distance =
        strength < PAIRS.LEAST[phase] ? Infinity : apart(points[a.first], points[b.first]);
      if (distance > near) return [];
      const bonus =
        PAIRS.BOTH_MENTIONS * +(phase === 2 && a.entity && b.entity) +
        PAIRS.SEEN_BEFORE * +(earlier(pair) >= 0);
      return { pair, merit: strength + bonus - PAIRS.PER_DISTANCE * distance };
    });
    const chosen: Word[][] = [];
    // Near-duplicates are skipped, since three pairs of years would make the same point thrice.
    const isNew = (word: Word) =>
      chosen.flat().every((old) => old.stem !== word.stem && cosine(0, word, old) < PAIRS.ALIKE);
    for (const { pair } of fit.sort((a, b) => b.merit - a.merit).slice(0, PAIRS.SHORTLIST))
      if (chosen.length < RULES.evidence.MOST_MARKS && pair.every(isNew)) chosen.push(pair);
    const rank = (pair: Word[]) => (earlier(pair) < 0 ? RULES.evidence.MOST_MARKS : earlier(pair));
    return chosen
      .sort((a, b) => rank(a) - rank(b))
      .map(([a, b]) => {
        const [value, at_first] = [layer, 0].map((n) => round(cosine(n, a, b), 2));
        return { kind: "pair", tokens: [a.first, b.first], value, at_first, visible: true };
      });
  };
}

/** Returns the median distance between projected points, clamped to `PAIRS.NEAR`. */
function nearness(points: number[][]): number {
  const step = 1 + Math.floor(points.length / PAIRS.ENOUGH_FOR_A_MEDIAN);
  const some = points.filter((_, n) => n % step === 0);
  const all = Float64Array.from(
    some.flatMap((a, n) => some.slice(0, n).map((b) => apart(a, b))),
  ).sort();
  return clamp(
    (all[all.length >> 1] + all[(all.length - 1) >> 1]) / 2,
    PAIRS.NEAR[0],
    PAIRS.NEAR[1],
  );
}

function ofAnswer(analysis: Answered, reading: BestWindow, layer: number): Evidence[] {
  const { answer } = analysis;
  const about = ({ text }: typeof answer, { value }: Mark) => ({
    answer: quoted(text),
    times: value.toFixed(1),
  });
  const mark = outlier(analysis, reading, answer, layer);
  if (!mark) return [];
  const [second] = analysis.layers[layer].candidates.flatMap((rival) => {
    const short =
      split(rival.text).length <= SAID.RIVAL_WORDS &&
      [...keywords(rival.text)].some((word) => !STOP_WORDS.has(word));
    const own =
      short &&
      !overlaps(rival, answer) &&
      !same(rival.text, answer.text) &&
      outlier(analysis, reading, rival, layer);
    return own ? { own, text: fill(SAID.RIVAL, about(rival, own)) } : [];
  }) as ({ own: Mark; text: string } | undefined)[];
  const text = fill(SAID.ANSWER, { ...about(answer, mark), rival: second?.text ?? "" });
  return [{ phase: 4, text, marks: second ? [mark, second.own] : [mark] }];
}

/** A mark for a span that lies far outside the other tokens, in the full space and in the picture. */
function outlier(
  { tokens, layers }: Answered,
  { window, pass }: BestWindow,
  span: Span,
  layer: number,
) {
  const every = wholeWords(window.pieces);
  const own = every.filter((word) => word.side === "context" && overlaps(word, span));
  const [inside, others] = [own, every.filter((word) => !own.includes(word))].map((words) =>
    words.flatMap((word) => word.tokens),
  );
  if (!own.length || others.length < 2) return null;
  const reach = (n: number, token: number) =>
    Math.sqrt(Math.max(0, pass.gram[n][token * (tokens.length + 1)]));
  const [first, now] = [0, layer].map((n) => {
    const [ours, crowd] = [mean(inside.map((t) => reach(n, t))), others.map((t) => reach(n, t))];
    const usual = Math.max(mean(crowd), 1e-6);
    const deviation = Math.sqrt(mean(crowd.map((value) => (value - usual) ** 2)));
    return {
      outside: (ours - usual) / Math.max(deviation, 0.01 * usual),
      ratio: round(ours / usual, 1),
    };
  });
  if (now.outside - Math.max(first.outside, 0) < RULES.outliers.LEAST || now.ratio <= 1)
    return null;
  const farthest = own
    .map((word) => word.tokens[0])
    .sort((a, b) => reach(layer, b) - reach(layer, a));
  const marked = farthest.slice(0, RULES.evidence.MOST_WORDS).sort((a, b) => a - b);
  const drawn = (token: number) => Math.hypot(...layers[layer].points[token]);
  const edge = mean(marked.map(drawn));
  if (mean(others.map((token) => +(drawn(token) < edge))) < RULES.outliers.OUTER) return null;
  return {
    kind: "group",
    tokens: marked,
    value: now.ratio,
    at_first: first.ratio,
    visible: true,
  } as Mark;
}
