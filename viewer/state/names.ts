// What the page and its figures call things.
import type { Analysis, Comparison, Place } from "../generated/format.ts";
import { shorten } from "../kit/wording.ts";
import { answerWithProbability, leaderAt, modelAnswer } from "./answer.ts";
import { modelInfo } from "./catalogue.ts";
import { cut, type Scene } from "./scene.ts";

/** Each projection's usual name. */
export const PROJECTIONS: Record<Analysis["projection"], string> = {
  pca: "PCA",
  ica: "ICA",
  tsne: "t-SNE",
  umap: "UMAP",
};

/** The tasks that read one text or two, and no question. */
export const TASKS: Record<
  Exclude<Analysis["task"], "qa">,
  { title: string; reads: string; hint: string }
> = {
  masked_word: {
    title: "Masked word",
    reads: "Guess",
    hint: "Watch the masked word move towards the words that explain it.",
  },
  tagging: {
    title: "Tagging",
    reads: "Names found",
    hint: "Watch the names gather by their type.",
  },
  classification: {
    title: "Classification",
    reads: "Label",
    hint: "Watch the label form as the words lose their own places.",
  },
  next_sentence: {
    title: "Next sentence",
    reads: "Label",
    hint: "Watch the two texts keep apart, or mix, as the model decides whether one follows the other.",
  },
  next_word: {
    title: "Next word",
    reads: "Next word",
    hint: "Watch the last token: the next word is read from it.",
  },
};

/** A built-in model for questions goes by its title, and any other by its id. */
export function modelName(model: string): string {
  const { title, text } = modelInfo(model);
  return text === false ? title : model;
}

/** A comparison's two sides: "Before" and "After", or the names of two models. */
export function sideNames({ before, after }: Comparison): string[] {
  if (before.model === after.model) return ["Before", "After"];
  return [before, after].map(({ model }) => shorten(modelName(model), 60));
}

/** What one side says: its answer, or for another task its best guess. */
function sideText(side: Analysis): string {
  if (side.task === "qa") {
    const said = modelAnswer(side);
    return said ? answerWithProbability(said, 70) : "it does not answer questions";
  }
  const task = TASKS[side.task].title.toLowerCase();
  const guess = leaderAt(side, side.layers.length - 1);
  return guess ? `${task}, ${answerWithProbability(guess, 70)}` : "it only reads the text";
}

/** What the model says on each side of a comparison. */
export function verdictText(comparison: Comparison): string {
  const [first, second] = sideNames(comparison);
  return `${first}: ${sideText(comparison.before)}. ${second}: ${sideText(comparison.after)}.`;
}

/** What a comparison's second side added to the text, and what it removed. */
export function editsOf({ pair, letters }: Scene): { verb: string; text: string }[] {
  if (!pair) return [];
  const words = (changes: Place[], text: Scene["letters"]) =>
    changes.map(({ side, start, end }) => cut({ letters: text }, side, start, end)).join(" … ");
  return [
    { verb: "Added", text: words(pair.comparison.added, letters) },
    { verb: "Removed", text: words(pair.comparison.removed, pair.before.letters) },
  ].flatMap(({ verb, text }) => (text ? { verb, text: shorten(text, 300) } : []));
}
