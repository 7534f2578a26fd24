// Attribution ("Why this answer?"): requesting it, choosing which to show, and wording it.
import type { Analysis, Answer, Span, Why } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";
import { overlaps, spanOf } from "../kit/spans.ts";
import { percent } from "../kit/wording.ts";
import { canRerun } from "./catalogue.ts";
import { inputOf } from "./inputs.ts";
import { layersText } from "./phases.ts";
import { cut, type Scene, type Word, wordAt } from "./scene.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";

const MOST_WORDS = 5;
const FAINTEST_RIVAL = 0.01;
const PREDICTED = "answer";

/** The keys that `shownWhy` reads. */
export const WHY_KEYS = ["scene", "panel", "otherWhy"] as const;
type Showing = Pick<State, (typeof WHY_KEYS)[number]>;

export interface Choice extends Span {
  kind: "Predicted" | "True" | "Rival" | "Selected";
  text: string;
}

/** A word of an explanation, and the span's probability once it is muted with those before it. */
export interface WhyStep {
  word: Word;
  /** This is null in files saved by earlier versions. */
  probability: number | null;
}

export function sameSpan(a: Span | null | undefined, b: Span): boolean {
  return a?.start === b.start && a.end === b.end;
}

/** The answer without muting, which is the one that is explained. */
export function plainAnswer(scene: Scene): Answer | null {
  const { answer, muting } = scene.analysis;
  if (!muting) return answer;
  const { start, end } = muting.answer;
  return { start, end, text: cut(scene, "context", start, end), probability: muting.before };
}

export function explainable({ scene, catalogue }: State): boolean {
  if (!scene || scene.sides || scene.analysis.task !== "qa" || !scene.analysis.answer) return false;
  return scene.analysis.why !== null || canRerun(catalogue, scene.analysis);
}

export function shownWhy({ scene, panel, otherWhy }: Showing): Why | null {
  return panel === "why" && scene && !scene.sides ? (otherWhy ?? scene.analysis.why) : null;
}

/** The explanation in view, as a link names it: "answer", or a span such as "20-24". */
export function whyParameter(showing: Showing): string | null {
  const { otherWhy } = showing;
  if (!shownWhy(showing)) return null;
  return otherWhy ? `${otherWhy.answer.start}-${otherWhy.answer.end}` : PREDICTED;
}

export function isFaint({ answer }: Why): boolean {
  return answer.probability < SETTINGS.faintSpan;
}

/** Lists the attribution's words, except those outside the drawn part of a long context. */
export function stepsOf(scene: Scene, why: Why): WhyStep[] {
  const heaviest = why.words.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  const places = why.effects.length
    ? why.effects
    : heaviest.slice(0, MOST_WORDS).map((place) => ({ ...place, probability: null }));
  return places.flatMap((place) => {
    const word = wordAt(scene, place);
    return word ? { word, probability: place.probability } : [];
  });
}

/** The spans that can be explained. Without the model, only those that the file holds. */
export function choices({ scene, catalogue, otherWhy }: State): Choice[] {
  if (!scene?.analysis.answer) return [];
  const { analysis } = scene.unmuted ?? scene;
  const { known_span: known, why_known: stored, verdict, window, layers } = analysis;
  const live = canRerun(catalogue, analysis) || null;
  const missed = verdict !== "right" && known && overlaps(known, window) ? known : null;
  const truth = stored?.answer ?? (live && missed);
  const rival = layers[scene.depth].candidates
    .slice(1)
    .find((other) => other.probability >= FAINTEST_RIVAL && !(truth && overlaps(other, truth)));
  const spans: [Choice["kind"], Span | null | undefined][] = [
    ["Predicted", plainAnswer(scene)],
    ["True", truth],
    ["Rival", live && rival],
    ["Selected", otherWhy?.answer],
  ];
  return spans.flatMap(([kind, span], n) => {
    if (!span || spans.slice(0, n).some(([, other]) => sameSpan(other, span))) return [];
    return [{ kind, ...spanOf(span), text: cut(scene, "context", span.start, span.end) }];
  });
}

export function introText(why: Why, steps: WhyStep[]): string {
  const muting = "muted, so that no token can look at them";
  const faint = "This span has almost no probability to lose.";
  if (!steps.length)
    return isFaint(why)
      ? `${faint} No word was found whose muting raises it.`
      : "No word was found whose muting lowers its probability.";
  if (!why.effects.length)
    return `An earlier version picked these words. With all of them ${muting}, ${percent(why.left)} of its probability is left.`;
  return isFaint(why)
    ? `${faint} But it rises as these words are ${muting}:`
    : `Its probability falls as these words are ${muting}:`;
}

/** Words the attention knockout's result. Null if the span has almost no probability. */
export function layersFound(why: Why): string | null {
  if (isFaint(why)) return null;
  if (why.kept === null) return "The full app also finds the layers that use the question.";
  const keeps = `the answer keeps ${why.kept < 1 ? percent(why.kept) : "all"} of its probability`;
  return why.matching
    ? `When is the question used? Let it and the passage see each other only in ${layersText(why.matching)}, and ${keeps}. This test is called attention knockout.`
    : `The question hardly matters here: even if it and the passage never see each other, ${keeps}.`;
}

/** The whole explanation in a line, for a figure. */
export function whyText(scene: Scene, why: Why): string {
  const steps = stepsOf(scene, why);
  const words = steps.map(({ word, probability }) =>
    probability === null ? `“${word.text}”` : `“${word.text}” ${percent(probability)}`,
  );
  const title = `Why “${why.answer.text}” (${percent(why.answer.probability)})?`;
  return [title, introText(why, steps), words.join(", then ")].join(" ");
}

/** Shows the attribution for the prediction or for `span`, computing it if necessary. */
export async function explain(session: Session, span?: Span): Promise<void> {
  const { store, requests, library } = session;
  const { scene, source, tab } = store.state;
  if (!scene) return;
  const { analysis } = scene;
  const other = span && !sameSpan(plainAnswer(scene), span) ? span : null;
  const stored = other
    ? [analysis.why_known, store.state.otherWhy].find((why) => sameSpan(why?.answer, other))
    : analysis.why;
  requests.cancel("why");
  store.set({ panel: "why", selected: null, ...(!other && { otherWhy: null }) });
  if (stored) return store.set({ otherWhy: other && stored });

  const result = await requests.explain(
    { input: inputOf(analysis), ...(other && { span: [other.start, other.end] }) },
    { from: "why", retry: () => explain(session, span) },
  );
  if (result?.task !== "qa" || store.state.scene !== scene) return;
  if (other) return store.set({ otherWhy: result.why });
  const explained = (old: Scene): Scene => {
    const whole: Analysis = { ...old.analysis, why: result.why };
    return {
      ...old,
      result: whole,
      analysis: whole,
      unmuted: old.unmuted && explained(old.unmuted),
    };
  };
  store.set({ scene: explained(scene) });
  if (library.owns(source.id)) await library.vary({ source, tab }, result);
}

/** Open the explanation that a link or a saved file names, if this page can show it. */
export async function explainNamed(session: Session, name: string): Promise<void> {
  const { state } = session.store;
  const [start, end] = name.split("-").map(Number);
  const span = name === PREDICTED ? undefined : { start, end };
  const held = !span || choices(state).some((choice) => sameSpan(choice, span));
  if (
    explainable(state) &&
    (held || (state.scene && canRerun(state.catalogue, state.scene.analysis)))
  )
    await explain(session, span);
}
