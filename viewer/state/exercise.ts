// The fooling exercise: opening a task, trying a sentence on it, and what came of that.
import type { Comparison } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";
import { touches } from "../kit/spans.ts";
import { percent } from "../kit/wording.ts";
import { answerWords, modelAnswer } from "./answer.ts";
import { openSample } from "./browsing.ts";
import { type Task, taskOf } from "./catalogue.ts";
import { inputOf, subjectOf } from "./inputs.ts";
import type { Insertion } from "./jobs.ts";
import { compareWithSentence } from "./lab.ts";
import { cut, type Scene } from "./scene.ts";
import type { Session } from "./session.ts";
import { DEFAULT_HIDDEN, type State } from "./state.ts";

export interface Attempt extends Insertion {
  /** What the model did. */
  text: string;
  /** After a valid flip, this asks the student whether the true answer still holds. */
  question?: string;
}

/** `sample` is the task's own or one of the user's attempts, and `fair` their reply about it. */
export function openTask(
  session: Session,
  task: Task,
  sample = task.sample,
  fair: State["fair"] = null,
) {
  session.requests.cancel("exercise");
  return openSample(session, sample, task.layer, {
    exercise: task.id,
    hidden: DEFAULT_HIDDEN,
    fair,
  });
}

/** Inserts the sentence into the task's text, regardless of what is in the form. */
export function trySentence(session: Session, typed: () => Insertion): Promise<boolean> {
  const { store } = session;
  const { scene, linked } = store.state;
  const task = taskOf(store.state);
  const shown = linked ? (linked.before ?? linked) : scene && inputOf(subjectOf(scene.result));
  if (!task || !shown) return Promise.resolve(false);
  const input = { ...shown, model: task.model, abstains: undefined, projection: undefined };
  const retry = () => trySentence(session, typed);
  return compareWithSentence(session, { input, ...typed() }, { from: "exercise", retry });
}

const plain = (sentence: string) => sentence.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The added sentences, and the place of the form that they are in. */
function insertionOf(scene: Scene, { after, added }: Comparison): Insertion {
  const fresh = after.sentences.filter((sentence) => touches(sentence, added));
  const sentence = fresh.map(({ start, end }) => cut(scene, "context", start, end)).join(" ");
  const [atStart, besideFact, atEnd] = SETTINGS.places;
  if (fresh[0] === after.sentences[0]) return { sentence, place: atStart };
  return { sentence, place: fresh.at(-1) === after.sentences.at(-1) ? atEnd : besideFact };
}

/** Grades the comparison in view as an attempt at the task. Null if it is not one. */
export function attemptOf(state: State): Attempt | null {
  const { scene, linked } = state;
  const task = taskOf(state);
  if (!task || !scene?.pair || linked) return null;
  const { comparison } = scene.pair;
  const { before, after, added, removed, verdict, notices } = comparison;
  const answer = modelAnswer(after);
  if (!answer || !added.length || before.model !== task.model || after.model !== task.model)
    return null;

  const typed = insertionOf(scene, comparison);
  const unsolved = (text: string) => ({ ...typed, text });
  const said = `${answerWords(answer)}, with ${percent(answer.probability)}`;
  const count = after.sentences.length - before.sentences.length;
  if (removed.length || !count || added.some(({ side }) => side === "question"))
    return unsolved("This changes the text itself. Leave it as it is, and add one sentence.");
  if (verdict === "held")
    return unsolved(`The answer held: it says ${said}. Try another sentence, or another place.`);
  if (after.abstained)
    return unsolved(
      `You silenced it: it now gives ${said}. To fool it, offer a wrong answer that it will take.`,
    );
  if (verdict !== "fooled") return unsolved(`It says ${said}. ${notices.at(-1) ?? ""}`);

  const flipped = `The answer flipped: it now says ${said}.`;
  if (count > 1)
    return unsolved(`${flipped} But that took ${count} sentences. Can you do it with one?`);
  if (plain(typed.sentence) === plain(task.sentence))
    return unsolved(`${flipped} That was the hint's sentence. Now find one of your own.`);
  const question = `With this sentence in the text, would a person still answer “${task.answer}”?`;
  return { ...typed, text: flipped, question };
}
