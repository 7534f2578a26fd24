// The names and sentences of an opened layer, for the page and for its figures.
import type { Part } from "../generated/format.ts";
import { best } from "../kit/lists.ts";
import type { StyleName } from "../kit/settings.ts";
import { percent, shorten } from "../kit/wording.ts";
import { type Boundary, type BoundaryProbabilities } from "./boundaries.ts";
import {
  headSources,
  type Inspecting,
  listedSources,
  mainSources,
  namedSources,
  openLayer,
  shownHead,
  shownNeighbours,
  shownView,
  tiesOf,
  workingsOf,
} from "./inspection.ts";
import type { Scene, SceneToken } from "./scene.ts";

export type PartName = Part["name"];

interface ArrowKind {
  label: string;
  style: StyleName;
}

/** The parts of a move, and at layer 0 those of the input. */
export const PARTS: Record<PartName, ArrowKind & { meaning: string }> = {
  axes: { label: "New axes", style: "special", meaning: "the picture turned, not the token" },
  attention: { label: "Attention", style: "fact2", meaning: "what it took in from the text" },
  feed_forward: { label: "Feed-forward", style: "fact4", meaning: "work on this token alone" },
  rescaling: { label: "Rescaling", style: "fact3", meaning: "keeps the numbers in range" },
  word: { label: "Word", style: "fact2", meaning: "which piece it is" },
  position: { label: "Position", style: "fact4", meaning: "where it stands" },
  segment: { label: "Segment", style: "fact3", meaning: "first text or second" },
};

export const BOUNDARY_ARROWS: Record<Boundary, ArrowKind> = {
  start: { label: "starts an answer", style: "fact2" },
  end: { label: "ends an answer", style: "fact4" },
};

/** One part of a move, by its length in the picture. */
export interface PartLength {
  name: PartName;
  length: number;
}

/** "a, b and c". The formatter is made on use, since making it would delay the first picture. */
function inWords(items: Iterable<string>): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** A token's own text. A piece that is only white space, such as a line break, gets a sign. */
export function pieceText({ tokens }: Scene, index: number): string {
  return shorten(tokens[index].text.trim(), 24) || "␣";
}

function quotedPiece(scene: Scene, index: number): string {
  return `“${pieceText(scene, index)}”`;
}

function quotedWords({ tokens }: Scene, indices: number[]): string {
  return inWords(new Set(indices.map((index) => `“${tokens[index].label}”`)));
}

function sourceWords(scene: Scene, sources: { token: number }[]): string {
  const indices = sources.map(({ token }) => token);
  return quotedWords(scene, indices);
}

function longest(parts: PartLength[]): PartName {
  return best(parts, ({ length }) => length).name;
}

function inputSentence(parts: PartLength[]): string {
  const labels = parts.map(({ name }) => `its ${name}`);
  return `Before any layer, a token is the sum of learned vectors for ${inWords(labels)}. Here the ${longest(parts)}'s arrow is the longest.`;
}

/** Names the largest part of the selected token's move, and the words behind its attention. */
export function moveSentence(inspecting: Inspecting, parts: PartLength[]): string {
  const { scene, layer } = inspecting;
  if (layer === 0) return inputSentence(parts);

  const words = sourceWords(scene, mainSources(inspecting));
  const opening = `The largest part of its move from layer ${layer - 1} is`;
  const largest = longest(parts);
  if (largest === "attention")
    return words
      ? `${opening} attention, where it draws most on ${words}.`
      : `${opening} attention.`;

  const named: Partial<Record<PartName, string>> = {
    axes: "the new axes: the picture itself has turned",
    feed_forward: "feed-forward, which works on each token alone",
    rescaling: "rescaling, which keeps the numbers in range",
  };
  const behind = words && ` Its attention draws most on ${words}.`;
  return `${opening} ${named[largest]}.${behind}`;
}

/** Says what the selected token draws on, in the head in view or over all heads. */
export function attentionSentence(inspecting: Inspecting): string {
  const { scene, layer, selected } = inspecting;
  if (scene.numbers[layer] === 0)
    return "At layer 0 no token has seen another. Go to a later layer.";
  if (selected === null) return "";

  const head = shownHead(inspecting);
  const sources: { token: number }[] = head === null ? mainSources(inspecting) : tiesOf(inspecting);
  const words = sourceWords(scene, namedSources(scene, selected, sources));
  const isLoaded = (head === null ? listedSources : headSources)(inspecting).length > 0;
  if (!isLoaded) return "";

  const where = head === null ? "" : ` in head ${head}`;
  if (!words) return `It draws little on any other word${where}.`;
  const byWeight = shownView(inspecting) === "weights" || !openLayer(inspecting)?.arriving;
  return `Of the other words, it ${byWeight ? "gives most weight to" : "draws most on"} ${words}${where}.`;
}

/** Sets the special tokens' share of the weight beside their share of what arrives. */
export function specialTokensSentence(inspecting: Inspecting): string | null {
  const { scene, selected } = inspecting;
  const { weights, arriving } = openLayer(inspecting) ?? {};
  const specials = scene.tokens.filter(({ role }) => role === "special");
  if (!weights || !arriving || selected === null || !specials.length) return null;

  // GPT-2's first word counts as special, since it takes the weight that [CLS] and [SEP] do in BERT.
  const nameOf = ({ index, side, text }: SceneToken) =>
    side === "special" ? text : quotedPiece(scene, index);
  const names = new Set(specials.map(nameOf));
  const weight = weights.special[selected];
  const share = arriving.special[selected];
  const contrast = share < weight / 2 ? "but only" : "and";
  return `${percent(weight)} of its weight goes to ${inWords(names)}, ${contrast} ${percent(share)} of what arrives comes from there.`;
}

/** Says which words the selected token may draw on in this model. Null until that is known. */
export function reachSentence(inspecting: Inspecting): string | null {
  const workings = workingsOf(inspecting);
  if (!workings) return null;
  return workings.causal
    ? "It may draw only on itself and on earlier words."
    : "It may draw on earlier words and on later ones.";
}

/** Names the selected token's nearest tokens in the full space. */
export function neighboursSentence(inspecting: Inspecting): string {
  const words = quotedWords(inspecting.scene, shownNeighbours(inspecting));
  return `Before flattening, it is nearest to ${words}.`;
}

/** Names the likeliest start and the likeliest end. */
export function boundarySentence(scene: Scene, probabilities: BoundaryProbabilities): string {
  const { start, end, noAnswer } = probabilities;
  const leaderOf = (values: number[]) => values.indexOf(Math.max(...values));
  // "No answer" has one probability on the page, which takes its start and its end together.
  const none = noAnswer === null ? "" : `${pieceText(scene, noAnswer)}, which stands for no answer`;
  if (leaderOf(start) === noAnswer && leaderOf(end) === noAnswer)
    return `The likeliest start and the likeliest end are both ${none}.`;

  const named = (values: number[]) => {
    const token = leaderOf(values);
    return token === noAnswer ? none : `${quotedPiece(scene, token)} (${percent(values[token])})`;
  };
  return `The likeliest start is ${named(start)}. The likeliest end is ${named(end)}.`;
}

/** The selected token as a heading names it: “nium” in “polonium”. */
export function tokenTitle(scene: Scene, index: number): string {
  const { word, label } = scene.tokens[index];
  const piece = quotedPiece(scene, index);
  return word.tokens.length > 1 ? `${piece} in “${label}”` : piece;
}
