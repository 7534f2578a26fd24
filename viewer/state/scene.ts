// An analysis, prepared for drawing: its text by code point, its words and its groups.
import type {
  Analysis,
  Comparison,
  Group,
  Layer,
  Place,
  Span,
  Token,
} from "../generated/format.ts";
import { SETTINGS, type StyleName } from "../kit/settings.ts";
import { overlaps } from "../kit/spans.ts";
import { shorten } from "../kit/wording.ts";

const MINOR =
  /^(?:[^\p{L}\p{N}]*|the|a|an|of|in|on|at|to|and|is|was|it|its|that|by|for|as|with|s)$/iu;
const LONGEST_LABEL = 24;
const ADDED: Group = { id: "added", label: "Added", style: "added" };
const KNOWN: Group = { id: "known", label: "True answer", style: "known" };

export type ResultFile = Analysis | Comparison;
export type Side = "question" | "context";
type ChangeKind = "added" | "removed";

export interface Word extends Span {
  side: Side | "special";
  text: string;
  /** Whether the word is part of a true answer that the model missed. */
  known: boolean;
  changed: ChangeKind | null;
  group: string;
  style: StyleName;
  tokens: number[];
}

export interface SceneToken extends Omit<Token, "word"> {
  index: number;
  side: Word["side"];
  word: Word;
  label: string;
  /** Lower ones get their labels first. */
  priority: number;
}

export interface SceneGroup extends Group {
  members: number[];
}

/** A comparison's scene is that of its second side, with the first as `pair.before`. */
export interface Scene {
  result: ResultFile;
  analysis: Analysis;
  tokens: SceneToken[];
  words: Word[];
  /** Each text split into code points, because offsets count those and not UTF-16 units. */
  letters: Record<Side, string[]>;
  groups: SceneGroup[];
  legend: Group[];
  /** The model's layer at each stop of the slider. */
  numbers: number[];
  depth: number;
  /** Both sides of a comparison, which share a frame. */
  sides?: [Scene, Scene];
  pair?: Pair;
  /** If words are muted, this is the scene without muting, provided that the page has had it. */
  unmuted?: Scene;
}

export interface Pair {
  comparison: Comparison;
  before: Scene;
  /** `later` maps a first-side token to its match on the second side; `earlier` is the reverse. */
  later: Map<number, number>;
  earlier: Map<number, number>;
}

export function cut(
  { letters }: Pick<Scene, "letters">,
  side: Side,
  start: number,
  end: number,
): string {
  return letters[side].slice(Math.max(0, start), end).join("");
}

export function wordAt({ words }: Scene, { side, start, end }: Place): Word | undefined {
  return words.find((word) => word.side === side && word.start === start && word.end === end);
}

export function mutedWords(scene: Scene): Word[] {
  return scene.analysis.muting?.words.flatMap((place) => wordAt(scene, place) ?? []) ?? [];
}

export function createScene(result: ResultFile): Scene {
  if (result.task !== "comparison") return sceneOf(result, result);
  const { steps, twins } = result;
  const [before, after] = [result.before, result.after].map((analysis, side) => {
    // Both sides stop at the same steps, so a shallower model shows some layers twice.
    const numbers = steps.map((step) => step.layers[side]);
    const layers = steps.map((step, n) => ({
      ...analysis.layers[numbers[n]],
      points: step.points[side],
    }));
    const edit = side ? "added" : "removed";
    return { ...sceneOf(result, { ...analysis, layers }, result[edit], edit), numbers };
  });
  const sides: [Scene, Scene] = [before, after];
  const legend = new Map([...after.groups, ...before.groups].map((group) => [group.id, group]));
  const pair = {
    comparison: result,
    before: { ...before, sides },
    later: new Map(twins),
    earlier: new Map(twins.map(([i, j]) => [j, i])),
  };
  return { ...after, sides, legend: [...legend.values()], pair };
}

function sideOf({ role, start, end }: Token): Word["side"] {
  return role === "question" || (role === "special" && start === end) ? role : "context";
}

function sceneOf(
  result: ResultFile,
  analysis: Analysis,
  changes: Place[] = [],
  edit: ChangeKind | null = null,
): Scene {
  const letters = {
    question: Array.from(analysis.question),
    context: Array.from(analysis.context),
  };
  const styles = new Map([...analysis.groups, ADDED].map(({ id, style }) => [id, style]));
  const missed = analysis.verdict === "right" ? null : analysis.known_span;

  const words: Word[] = [];
  const tokens = analysis.tokens.map((token, index): SceneToken => {
    const side = sideOf(token);
    const { start, end } = token.word;
    const changed = changes.some((span) => span.side === side && overlaps(span, token.word))
      ? edit
      : null;
    const group = changed === "added" && token.role !== "answer" ? ADDED.id : token.group;
    let word = words.at(-1);
    if (side === "special" || word?.side !== side || word.start !== start || word.end !== end) {
      // A line break has a token, but no span.
      const text =
        side === "special" || start === end ? token.text : cut({ letters }, side, start, end);
      const known = side === "context" && missed !== null && overlaps(token.word, missed);
      const style = styles.get(group) ?? "context";
      word = { side, start, end, text, known, changed, group, style, tokens: [] };
      words.push(word);
    }
    word.tokens.push(index);
    const { rank } = SETTINGS.styles[word.known && token.role !== "answer" ? "known" : word.style];
    const minor = token.role !== "answer" && MINOR.test(word.text);
    const priority = rank + (minor ? 4 : 0);
    return {
      ...token,
      index,
      side,
      word,
      group,
      priority,
      label: shorten(word.text, LONGEST_LABEL),
    };
  });

  const belongs = (group: Group) => (token: SceneToken) =>
    group === KNOWN ? token.word.known : token.group === group.id;
  const last = analysis.groups.filter(({ id }) => id === "special");
  const groups = [
    ...analysis.groups.filter((group) => !last.includes(group)),
    ADDED,
    KNOWN,
    ...last,
  ]
    .map((group) => ({
      ...group,
      members: tokens.filter(belongs(group)).map(({ index }) => index),
    }))
    .filter(({ members }) => members.length);
  const numbers = analysis.layers.map((_, layer) => layer);
  return {
    result,
    analysis,
    tokens,
    words,
    letters,
    groups,
    legend: groups,
    numbers,
    depth: numbers.length - 1,
  };
}

export function titleOf({ analysis }: Scene): string {
  return analysis.question || shorten(analysis.context, 120);
}

/** Each sentence's place, from 1, when they are sorted by closeness to the question. */
export function sentenceRanks({ closeness }: Pick<Layer, "closeness">): number[] {
  return closeness.map((own) => 1 + closeness.filter((other) => other > own).length);
}
