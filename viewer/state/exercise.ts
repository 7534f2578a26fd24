// The fooling exercise: opening a task, trying a sentence on it, and what came of that.
import { SETTINGS } from "../kit/settings.ts";
import { touches } from "../kit/spans.ts";
import { percent, shorten } from "../kit/wording.ts";
import { openSample } from "./browsing.ts";
import { type Task, taskOf } from "./catalogue.ts";
import { inputOf, subjectOf } from "./inputs.ts";
import type { Insertion } from "./jobs.ts";
import { compareWithSentence } from "./lab.ts";
import { cut } from "./scene.ts";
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
  const [task, { scene, linked }] = [taskOf(store.state), store.state];
  const shown = linked ? (linked.before ?? linked) : scene && inputOf(subjectOf(scene.result));
  if (!task || !shown) return Promise.resolve(false);
  const input = { ...shown, model: task.model, abstains: undefined, projection: undefined };
  const retry = () => trySentence(session, typed);
  return compareWithSentence(session, { input, ...typed() }, { from: "exercise", retry });
}

const plain = (sentence: string) => sentence.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Grades the comparison in view as an attempt at the task. Null if it is not one. */
export function attemptOf(state: State): Attempt | null {
  const [task, { scene, linked }] = [taskOf(state), state];
  if (!task || !scene?.pair || linked) return null;
  const { before, after, added, removed, verdict, notices } = scene.pair.comparison;
  const models = [before.model, after.model];
  if (!after.answer || !added.length || models.some((model) => model !== task.model)) return null;
  const fresh = after.sentences.filter((sentence) => touches(sentence, added));
  const sentence = fresh.map(({ start, end }) => cut(scene, "context", start, end)).join(" ");
  const said = `“${shorten(after.answer.text, 60)}”, with ${percent(after.answer.probability)}`;
  const [first, middle, last] = SETTINGS.places;
  const inner = fresh.at(-1) === after.sentences.at(-1) ? last : middle;
  const typed = { sentence, place: fresh[0] === after.sentences[0] ? first : inner };
  const unsolved = (text: string) => ({ ...typed, text });
  const count = after.sentences.length - before.sentences.length;
  if (removed.length || !count || added.some(({ side }) => side === "question"))
    return unsolved("This changes the text itself. Leave it as it is, and add one sentence.");
  if (verdict === "held")
    return unsolved(`The answer held: it says ${said}. Try another sentence, or another place.`);
  if (verdict !== "fooled") return unsolved(`It says ${said}. ${notices.at(-1) ?? ""}`);
  const doubts = (after.no_answer ?? 0) > 0.5;
  const flipped = `The answer flipped: ${doubts ? "its best span is now" : "it now says"} ${said}.`;
  if (count > 1)
    return unsolved(`${flipped} But that took ${count} sentences. Can you do it with one?`);
  if (plain(sentence) === plain(task.sentence))
    return unsolved(`${flipped} That was the hint's sentence. Now find one of your own.`);
  const question = `With this sentence in the text, would a person still answer “${task.answer}”?`;
  return { ...typed, text: flipped, question };
}
