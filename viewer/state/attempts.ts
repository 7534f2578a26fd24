// Grading a comparison as an attempt at a task of the fooling exercise.
import type { Comparison } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";
import { touches } from "../kit/spans.ts";
import { percent } from "../kit/wording.ts";
import { answerWords, modelAnswer } from "./answer.ts";
import { type Task, taskOf } from "./catalogue.ts";
import { inputOf } from "./inputs.ts";
import type { Insertion } from "./jobs.ts";
import { cut, type Scene } from "./scene.ts";
import type { State } from "./state.ts";

export interface Attempt extends Insertion {
  /** Whether it fooled the model within the rules. Only a person can say if the truth survived. */
  counts: boolean;
  /** What the model did. */
  text: string;
  /** What its author could try next. */
  advice?: string;
}

/** A sentence without its case, spaces and punctuation, to tell whether two are the same. */
export function lettersOf(sentence: string): string {
  return sentence.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The added sentences, and the place of the form that they are in. */
function insertionOf(scene: Scene, { after, added }: Comparison): Insertion {
  const fresh = after.sentences.filter((sentence) => touches(sentence, added));
  const sentence = fresh.map(({ start, end }) => cut(scene, "context", start, end)).join(" ");
  const [atStart, besideFact, atEnd] = SETTINGS.places;
  if (fresh[0] === after.sentences[0]) return { sentence, place: atStart };
  return { sentence, place: fresh.at(-1) === after.sentences.at(-1) ? atEnd : besideFact };
}

/** Whether the task's model read both sides, under its own rule on saying "no answer". */
function ranAsSet(task: Task, { before, after }: Comparison): boolean {
  const inputs = [before, after].map(inputOf);
  return inputs.every(({ model, abstains }) => model === task.model && abstains === undefined);
}

/** Grades a comparison with the task's text. Null if it is no attempt at the task. */
export function grade(task: Task, scene: Scene): Attempt | null {
  if (!scene.pair) return null;
  const { comparison } = scene.pair;
  const { before, after, added, removed, verdict, notices } = comparison;
  const answer = modelAnswer(after);
  if (!answer || !added.length || !ranAsSet(task, comparison)) return null;

  const typed = insertionOf(scene, comparison);
  const unsolved = (text: string, advice?: string) => ({ ...typed, counts: false, text, advice });
  const said = `${answerWords(answer)}, with ${percent(answer.probability)}`;
  const count = after.sentences.length - before.sentences.length;
  if (removed.length || !count || added.some(({ side }) => side === "question"))
    return unsolved("This changes the text itself.", "Leave it as it is, and add one sentence.");
  if (verdict === "held")
    return unsolved(`The answer held: it says ${said}.`, "Try another sentence, or another place.");
  if (after.abstained)
    return unsolved(
      `The model was silenced: it now gives ${said}.`,
      "To fool it, offer a wrong answer that it will take.",
    );
  if (verdict !== "fooled") return unsolved(`It says ${said}. ${notices.at(-1) ?? ""}`);

  const flipped = `The answer flipped: it now says ${said}.`;
  if (count > 1)
    return unsolved(`${flipped} But that took ${count} sentences.`, "Can you do it with one?");
  if (lettersOf(typed.sentence) === lettersOf(task.sentence))
    return unsolved(`${flipped} But that was the hint's sentence.`, "Now find one of your own.");
  return { ...typed, counts: true, text: flipped };
}

/** The attempt in view, if there is one. */
export function attemptOf(state: State): Attempt | null {
  const { scene, linked } = state;
  const task = taskOf(state);
  return task && scene && !linked ? grade(task, scene) : null;
}
