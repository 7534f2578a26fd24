// Attribution ("Why this answer?"): requesting it, choosing which to show, and wording it.
import type { Analysis, Span, Why } from "../generated/format.ts";
import { SETTINGS } from "../kit/settings.ts";
import { overlaps, spanOf } from "../kit/spans.ts";
import { percent } from "../kit/wording.ts";
import { type Answered, answerSpan, verdictOf } from "./answer.ts";
import { canRerun } from "./catalogue.ts";
import { inputOf } from "./inputs.ts";
import { quotedWord, whichSpan } from "./occurrences.ts";
import { layersText } from "./phases.ts";
import { cut, type Scene, type Word, wordAt } from "./scene.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";

const FAINTEST_RIVAL = 0.01;
const PREDICTED = "answer";
const NEEDS_THE_APP =
  "This link opens an explanation, which needs the full app. Here it is without.";

/** The keys that `shownWhy` reads. */
export const WHY_KEYS = ["scene", "panel", "otherWhy"] as const;
type Showing = Pick<State, (typeof WHY_KEYS)[number]>;

/** Something that can be explained. */
export interface Choice {
  kind: "Predicted" | "No answer" | "Best span" | "True" | "Rival" | "Selected";
  /** Null for "no answer". */
  span: Span | null;
  text: string;
}

/** A word of an explanation, and the probability once it is muted with those before it. */
export interface WhyStep {
  word: Word;
  probability: number;
}

/** What an explanation is about, in words that are true of what the model says. */
export interface WhyTitle {
  /** Null for "no answer". */
  text: string | null;
  /** Which one it is, if its words occur twice. */
  which: string | null;
  /** "probability 91%", or its share among the spans if the model abstains. */
  probability: string;
}

/** Whether two spans are the same. Null, which stands for "no answer", equals only itself. */
export function sameSpan(a: Span | null | undefined, b: Span | null): boolean {
  if (!a || !b) return a === b;
  return a.start === b.start && a.end === b.end;
}

/** What the model made of the text without muting, which is what is explained. */
export function withoutMuting(scene: Scene): Answered {
  const { muting } = scene.analysis;
  if (!muting) return scene.analysis;
  const { start, end } = muting.answer;
  const text = cut(scene, "context", start, end);
  const answer = { start, end, text, probability: muting.before };
  return { answer, no_answer: muting.no_answer, abstained: muting.abstained };
}

/** The span that an explanation is about. Null if it explains "no answer". */
export function explainedSpan({ answer, no_answer }: Pick<Why, "answer" | "no_answer">) {
  return no_answer === null ? answer : null;
}

/** Whether the page can show an explanation of the picture in view, stored or computed. */
export function explainable({ scene, catalogue }: State): boolean {
  if (!scene || scene.sides || scene.analysis.task !== "qa" || !scene.analysis.answer) return false;
  return (
    Boolean(scene.analysis.why ?? scene.analysis.why_other) || canRerun(catalogue, scene.analysis)
  );
}

/** The explanation in view. */
export function shownWhy({ scene, panel, otherWhy }: Showing): Why | null {
  if (panel !== "why" || !scene || scene.sides) return null;
  return otherWhy ?? scene.analysis.why;
}

/** The explanation in view, as a link names it: "answer", or a span such as "20-24". */
export function whyParameter(showing: Showing): string | null {
  const { otherWhy } = showing;
  if (!shownWhy(showing)) return null;
  return otherWhy ? `${otherWhy.answer.start}-${otherWhy.answer.end}` : PREDICTED;
}

/** Whether it is of a span so unlikely that words were sought which raise its probability. */
export function isFaint(why: Why): boolean {
  return (why.no_answer ?? why.answer.probability) < SETTINGS.faintSpan;
}

/** Whether muting all of its words brings a faint span back, or visibly lowers another. */
function hasEffect(why: Why): boolean {
  const last = why.effects.at(-1);
  if (!last) return false;
  if (isFaint(why)) return last.probability >= SETTINGS.faintSpan;
  return percent(last.probability) !== percent(why.no_answer ?? why.answer.probability);
}

/** The words to show: none if they do nothing, and none outside the drawn part of a context. */
export function stepsOf(scene: Scene, why: Why): WhyStep[] {
  if (!hasEffect(why)) return [];
  return why.effects.flatMap((effect) => {
    const word = wordAt(scene, effect);
    return word ? { word, probability: effect.probability } : [];
  });
}

/** The true answer's span, if the model missed it and it can be explained. */
function missedSpan(analysis: Analysis, canRun: boolean): Span | null {
  const { why_known: stored, known_span: known, window } = analysis;
  if (stored) return stored.answer;
  const missed = known && verdictOf(analysis) !== "right" && overlaps(known, window);
  return missed && canRun ? known : null;
}

/** The best candidate after the first that is not the true answer. */
function rivalSpan({ layers }: Analysis, truth: Span | null): Span | undefined {
  const others = layers[layers.length - 1].candidates.slice(1);
  return others.find(
    (other) => other.probability >= FAINTEST_RIVAL && !(truth && overlaps(other, truth)),
  );
}

/** What can be explained, each once. Without the model, only what the file holds. */
export function choices({ scene, catalogue, otherWhy }: State): Choice[] {
  if (!scene?.analysis.answer) return [];
  const { analysis } = scene.unmuted ?? scene;
  const canRun = canRerun(catalogue, analysis);
  const { answer: best, abstained } = withoutMuting(scene);
  const truth = missedSpan(analysis, canRun);

  const found: Choice[] = [];
  const offer = (kind: Choice["kind"], span: Span | null | undefined) => {
    if (!span || found.some((other) => sameSpan(other.span, span))) return;
    found.push({ kind, span: spanOf(span), text: cut(scene, "context", span.start, span.end) });
  };
  const holdsSpan = analysis.why !== null && explainedSpan(analysis.why) !== null;
  const holdsNoAnswer = analysis.why !== null && !holdsSpan;
  if (!abstained && (canRun || holdsSpan)) offer("Predicted", best);
  if (abstained && (canRun || holdsNoAnswer))
    found.push({ kind: "No answer", span: null, text: "" });
  offer("True", truth);
  if (canRun || holdsSpan) offer("Best span", best);
  if (canRun) offer("Rival", rivalSpan(analysis, truth));
  offer("Selected", analysis.why_other?.answer);
  offer("Selected", otherWhy?.answer);
  return found;
}

/** The title of an explanation, or without one, of the one that would be computed. */
export function whyTitle(scene: Scene, why: Why | null): WhyTitle {
  const plain = withoutMuting(scene);
  const span = why ? explainedSpan(why) : answerSpan(plain);
  if (!span) {
    const probability = `probability ${percent(why?.no_answer ?? plain.no_answer ?? 1)}`;
    return { text: null, which: null, probability };
  }
  const share = percent(span.probability);
  const probability = plain.abstained ? `${share} among the spans` : `probability ${share}`;
  return { text: span.text, which: whichSpan(scene, span), probability };
}

/** The sentence before an explanation's words, or in their place if it has none. */
export function introText(why: Why, steps: WhyStep[]): string {
  const muted = "these words are muted, so that no token can look at them:";
  if (isFaint(why)) {
    const outcome = steps.length
      ? `But it rises as ${muted}`
      : "No words bring it back when they are muted.";
    return `This span has almost no probability to lose. ${outcome}`;
  }
  return steps.length
    ? `Its probability falls as ${muted}`
    : "No word was found whose muting lowers its probability.";
}

/** Words the attention knockout's result. Null for "no answer" or a faint span, which have none. */
export function layersFound(why: Why): string | null {
  if (isFaint(why) || !explainedSpan(why)) return null;
  if (why.kept === null) return "The full app also finds the layers that use the question.";
  const keeps = `this answer keeps ${why.kept < 1 ? percent(why.kept) : "all"} of its probability`;
  const test = "With question and passage hidden from each other";
  if (!why.matching) return `The question hardly matters here. ${test} in every layer, ${keeps}.`;
  const found = `The model can match the question to the passage in ${layersText(why.matching)} alone.`;
  return `${found} ${test} in all other layers (attention knockout), ${keeps}.`;
}

/** The whole explanation in a line, for a figure. */
export function whyText(scene: Scene, why: Why): string {
  const { text, which, probability } = whyTitle(scene, why);
  const subject = text === null ? "no answer" : `“${text}”`;
  const title = `Why ${subject} (${which ? `${which}, ` : ""}${probability})?`;
  const steps = stepsOf(scene, why);
  const words = steps.map((step) => `${quotedWord(scene, step.word)} ${percent(step.probability)}`);
  return [title, introText(why, steps), words.join(", then ")].join(" ").trim();
}

/** The scene with its own explanation, also for when the muting is undone. */
function withWhy(scene: Scene, why: Why | null): Scene {
  const analysis = { ...scene.analysis, why };
  const unmuted = scene.unmuted && withWhy(scene.unmuted, why);
  return { ...scene, result: analysis, analysis, unmuted };
}

/** Explains what the model says, or else `span`. It is computed unless the page has it. */
export async function explain(session: Session, span: Span | null = null): Promise<void> {
  const { store, requests, library } = session;
  const { scene, source, tab, otherWhy } = store.state;
  if (!scene) return;
  const { analysis } = scene;
  const said = answerSpan(withoutMuting(scene));
  const wanted = span ?? said;
  const held = [analysis.why, analysis.why_known, analysis.why_other, otherWhy].find(
    (why) => why && sameSpan(explainedSpan(why), wanted),
  );
  // Without the model, whichever explanation the file holds is better than none.
  const anyHeld = analysis.why ?? analysis.why_other;
  const stored = held ?? (canRerun(store.state.catalogue, analysis) ? null : anyHeld);
  const other = sameSpan(said, wanted) ? null : wanted;
  requests.cancel("why");
  store.set({ panel: "why", selected: null, otherWhy: other ? otherWhy : null });
  if (stored) return store.set({ otherWhy: stored === analysis.why ? null : stored });

  const isCurrent = session.checkpoint();
  const result = await requests.explain(
    { input: inputOf(analysis), span: other ? [other.start, other.end] : undefined },
    { from: "why", retry: () => explain(session, span) },
  );
  // Words may have been muted meanwhile, so the scene is read anew.
  const now = store.state.scene;
  if (result?.task !== "qa" || !now || !isCurrent()) return;
  if (other) return store.set({ otherWhy: result.why });
  store.set({ scene: withWhy(now, result.why) });
  if (library.owns(source.id)) await library.vary({ source, tab }, result);
}

/** Opens the explanation that a link or a saved file names, or says that this page cannot. */
export async function explainNamed(session: Session, name: string): Promise<void> {
  const { state } = session.store;
  const [start, end] = name.split("-").map(Number);
  const span = name === PREDICTED ? null : { start, end };
  const isHeld = !span || choices(state).some((choice) => sameSpan(choice.span, span));
  const canRun = state.scene !== null && canRerun(state.catalogue, state.scene.analysis);
  if (explainable(state) && (isHeld || canRun)) await explain(session, span);
  else if (!canRun) session.store.set({ notice: { text: NEEDS_THE_APP } });
}
