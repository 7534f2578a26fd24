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

/** A built-in model for texts is described by its architecture first: "GPT-2 small, 12 layers". */
function shortName(model: string): string {
  const { text, about } = modelInfo(model);
  return text && about ? about.split(",")[0] : modelName(model);
}

/** A comparison's two sides: "Before" and "After", or the names of two models. */
export function sideNames({ before, after }: Comparison): string[] {
  if (before.model === after.model) return ["Before", "After"];
  const models = [before.model, after.model];
  const short = models.map(shortName);
  const names = short[0] === short[1] ? models.map(modelName) : short;
  return names.map((name) => shorten(name, 60));
}

/** What one side says. For a language model, what sets it apart: the words that it may draw on. */
function sideText(side: Analysis): string {
  if (side.task === "next_word") return "a word draws only on itself and those before it";
  if (side.task === "masked_word") return "a word draws on both sides";
  const said = side.task === "qa" ? modelAnswer(side) : leaderAt(side, side.layers.length - 1);
  return said ? answerWithProbability(said, 70) : "it only reads the text";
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
