// Muting reruns the model with no token allowed to attend to some words. pins.ts defines their ids.
import type { Answer, Span, Why } from "../generated/format.ts";
import { sum } from "../kit/lists.ts";
import { overlaps } from "../kit/spans.ts";
import { percent } from "../kit/wording.ts";
import { answerSpan, answerWords, NO_ANSWER } from "./answer.ts";
import { canRerun } from "./catalogue.ts";
import { inputOf } from "./inputs.ts";
import { whichSpan } from "./occurrences.ts";
import { createScene, type Scene } from "./scene.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";
import { explainedSpan, sameSpan, withoutMuting } from "./why.ts";

const NEEDS_THE_APP = "This link mutes some words, which needs the full app. Here it is without.";
const NEEDS_A_QUESTION =
  "Words can be muted only where one model answers a question. Here it is without.";

/** The ids of the words that are muted in a picture. */
export function mutedPlaces(scene: Scene | null): string[] {
  if (!scene?.analysis.muting || scene.sides) return [];
  return scene.analysis.muting.words.map(({ side, start }) => `${side[0]}${start}`);
}

/** The words that the user wants muted: those of a request that runs or waits, else the picture's. */
export function wantedPlaces({ scene, status, muteRequested }: State): string[] {
  const isPending = status.mute?.action !== undefined;
  return isPending ? muteRequested : mutedPlaces(scene);
}

/** Whether this host can mute words in the picture in view. */
export function canMute({ scene, catalogue }: State): boolean {
  if (!scene || scene.sides || !canRerun(catalogue, scene.analysis)) return false;
  return scene.analysis.task === "qa" && scene.analysis.answer !== null;
}

/** The softmax of `logits` over the tokens in `among`, at one of them. */
function softmaxAt(logits: number[], among: number[], token: number): number {
  return 1 / sum(among.map((other) => Math.exp(logits[other] - logits[token])));
}

/** A span's share among the spans in a muted picture, as in model/answering.py. Null if unknown. */
function mutedProbability({ analysis, tokens }: Scene, span: Span): number | null {
  const { muting, scores } = analysis;
  if (muting && sameSpan(muting.answer, span)) return muting.after;
  const context = tokens.filter(({ side }) => side === "context");
  const inside = context.filter((token) => overlaps(token, span));
  if (!scores || !inside.length) return null;
  const among = context.map(({ index }) => index);
  const starts = softmaxAt(scores.start, among, inside[0].index);
  const ends = softmaxAt(scores.end, among, inside[inside.length - 1].index);
  return starts * ends;
}

function named(scene: Scene, span: Answer): string {
  const which = whichSpan(scene, span);
  return answerWords({ span }) + (which ? ` (${which})` : "");
}

/** What the model says with the words muted. `subject` is the span that the sentence began with. */
function outcome(scene: Scene, subject: Span | null): string {
  const before = answerSpan(withoutMuting(scene));
  const now = answerSpan(scene.analysis);
  const still = sameSpan(before, now) ? "still" : "now";
  if (!now) return `the model ${still} gives no answer`;
  if (sameSpan(subject, now)) return `it is ${still} the answer`;
  return `the model ${still} says ${named(scene, now)}`;
}

/** What muting did: to the span that `why` explains, if there is one, else to what the model said. */
export function mutingText(scene: Scene, why: Why | null = null): string | null {
  const { muting, abstained, no_answer: noAnswer } = scene.analysis;
  if (!muting) return null;
  const explained = why && explainedSpan(why);
  const after = explained && mutedProbability(scene, explained);
  if (explained && after !== null) {
    const condition = muting.abstained || abstained ? "Among the spans, " : "";
    const change = `${percent(explained.probability)} → ${percent(after)}`;
    return `${condition}${named(scene, explained)}: ${change}; ${outcome(scene, explained)}.`;
  }
  const said = answerSpan(withoutMuting(scene));
  if (!said) {
    const change = `${percent(muting.no_answer ?? 1)} → ${percent(noAnswer ?? 0)}`;
    return `${NO_ANSWER}: ${change}; ${outcome(scene, null)}.`;
  }
  // Beside "no answer", the span's share among the spans would read as a rival probability.
  const change = abstained
    ? ` had ${percent(muting.before)}`
    : `: ${percent(muting.before)} → ${percent(muting.after)}`;
  return `${named(scene, said)}${change}; ${outcome(scene, said)}.`;
}

/** Shows the picture with exactly these words muted. The sample keeps its link and its place. */
export async function mute(session: Session, places: string[]): Promise<void> {
  const { store, requests } = session;
  const { scene, catalogue } = store.state;
  requests.cancel("mute");
  if (!scene || !(places.length || scene.analysis.muting)) return;
  if (!canMute(store.state)) {
    const text = canRerun(catalogue, scene.analysis) ? NEEDS_A_QUESTION : NEEDS_THE_APP;
    return store.set({ notice: { text } });
  }
  if (!places.length && scene.unmuted) return store.set({ scene: scene.unmuted });

  const isCurrent = session.checkpoint();
  store.set({ muteRequested: places });
  const result = await requests.analyze(
    { ...inputOf(scene.result), mute: places },
    { from: "mute", retry: () => mute(session, places) },
  );
  // An explanation may have arrived meanwhile, so the scene is read anew.
  const now = store.state.scene;
  if (result?.task !== "qa" || !now || !isCurrent()) return;
  const { why, why_known } = now.analysis;
  const unmuted = now.analysis.muting ? now.unmuted : now;
  store.set({ scene: { ...createScene({ ...result, why, why_known }), unmuted } });
}

/** Mutes one more word, or unmutes it. The words of a request that still runs are kept. */
export function toggleMute(session: Session, place: string): Promise<void> {
  const wanted = wantedPlaces(session.store.state);
  const others = wanted.filter((other) => other !== place);
  return mute(session, wanted.includes(place) ? others : [...others, place]);
}
