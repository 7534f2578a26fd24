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
import { verdictOf } from "./answer.ts";

const MINOR =
  /^(?:[^\p{L}\p{N}]*|the|a|an|of|in|on|at|to|and|is|was|it|its|that|by|for|as|with|s)$/iu;
const MINOR_PENALTY = 4;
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

/** A part of the question or the context, by code points. */
export function cut(
  { letters }: Pick<Scene, "letters">,
  side: Side,
  start: number,
  end: number,
): string {
  return letters[side].slice(Math.max(0, start), end).join("");
}

/** The word that lies exactly at a place. Undefined outside the drawn part of a long context. */
export function wordAt({ words }: Scene, { side, start, end }: Place): Word | undefined {
  return words.find((word) => word.side === side && word.start === start && word.end === end);
}

/** The words that no token may attend to in this picture. */
export function mutedWords(scene: Scene): Word[] {
  return scene.analysis.muting?.words.flatMap((place) => wordAt(scene, place) ?? []) ?? [];
}

/** Prepares an analysis or a comparison for drawing. */
export function createScene(result: ResultFile): Scene {
  if (result.task !== "comparison") return sceneOf(result, result);
  const before = comparedScene(result, 0);
  const after = comparedScene(result, 1);
  const sides: [Scene, Scene] = [before, after];
  const legend = new Map([...after.groups, ...before.groups].map((group) => [group.id, group]));
  const pair = {
    comparison: result,
    before: { ...before, sides },
    later: new Map(result.twins),
    earlier: new Map(result.twins.map(([first, second]) => [second, first])),
  };
  return { ...after, sides, legend: [...legend.values()], pair };
}

/** One side of a comparison. Both stop at the same steps, so a shallower model repeats layers. */
function comparedScene(comparison: Comparison, side: 0 | 1): Scene {
  const analysis = side === 0 ? comparison.before : comparison.after;
  const numbers = comparison.steps.map((step) => step.layers[side]);
  const layers = comparison.steps.map((step) => ({
    ...analysis.layers[step.layers[side]],
    points: step.points[side],
  }));
  const edit = side === 0 ? "removed" : "added";
  return { ...sceneOf(comparison, { ...analysis, layers }, comparison[edit], edit), numbers };
}

function sideOf({ role, start, end }: Token): Word["side"] {
  return role === "question" || (role === "special" && start === end) ? role : "context";
}

/** The order in which labels are placed: by the word's style, with minor words last. */
function labelPriority({ role }: Token, word: Word): number {
  if (role === "answer") return SETTINGS.styles[word.style].rank;
  const { rank } = SETTINGS.styles[word.known ? "known" : word.style];
  return MINOR.test(word.text) ? rank + MINOR_PENALTY : rank;
}

/** The groups that have tokens, in the legend's order, which ends with the special tokens. */
function groupsOf(analysis: Analysis, tokens: SceneToken[]): SceneGroup[] {
  const special = analysis.groups.filter(({ id }) => id === "special");
  const ordinary = analysis.groups.filter(({ id }) => id !== "special");
  const withMembers = (group: Group): SceneGroup => {
    const belongs = (token: SceneToken) =>
      group === KNOWN ? token.word.known : token.group === group.id;
    return { ...group, members: tokens.filter(belongs).map(({ index }) => index) };
  };
  return [...ordinary, ADDED, KNOWN, ...special]
    .map(withMembers)
    .filter(({ members }) => members.length);
}

/** `changes` are the places that a comparison's edit added or removed, as `edit` says. */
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
  const missed = verdictOf(analysis) === "right" ? null : analysis.known_span;

  const words: Word[] = [];
  const tokens: SceneToken[] = [];
  for (const [index, token] of analysis.tokens.entries()) {
    const side = sideOf(token);
    const { start, end } = token.word;
    const isChanged = changes.some((span) => span.side === side && overlaps(span, token.word));
    const changed = isChanged ? edit : null;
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
    const label = shorten(word.text, LONGEST_LABEL);
    const priority = labelPriority(token, word);
    tokens.push({ ...token, index, side, word, group, priority, label });
  }

  const groups = groupsOf(analysis, tokens);
  const numbers = analysis.layers.map((_, layer) => layer);
  const depth = numbers.length - 1;
  return { result, analysis, tokens, words, letters, groups, legend: groups, numbers, depth };
}

/** The question, or the beginning of the text or of both texts. */
export function titleOf({ analysis: { task, question, context } }: Scene): string {
  if (task === "qa") return question;
  return question ? `${shorten(question, 60)} / ${shorten(context, 60)}` : shorten(context, 120);
}

/** Each sentence's place, from 1, when they are sorted by closeness to the question. */
export function sentenceRanks({ closeness }: Pick<Layer, "closeness">): number[] {
  return closeness.map((own) => 1 + closeness.filter((other) => other > own).length);
}
