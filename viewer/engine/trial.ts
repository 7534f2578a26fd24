// Judges whether an edit fooled the model, without guessing the new truth. See lab/trial.py.
import type { Comparison, Span } from "../generated/format.ts";
import { present } from "../kit/lists.ts";
import { cut, equal, length, overlaps, slice, spanOf, touches } from "../kit/spans.ts";
import { occurrences, same } from "./answers.ts";
import { Edit } from "./edits.ts";
import type { Answered } from "./reading.ts";
import { fill, RULES } from "./rules.ts";
import { bareSample, isKnown, located, type Sample, verdictOf } from "./sample.ts";
import { split } from "./text.ts";

export interface Judgement {
  verdict: Comparison["verdict"];
  condition?: string;
  notice?: string;
}

type Prediction = Pick<Answered, "answer" | "no_answer" | "abstained">;

const { SAID, LONGEST_QUOTE } = RULES.trial;

const isGraded = (analysis: Answered) => analysis.known_answer !== null || analysis.unanswerable;

/** Returns the sample with its true answer located. If none is known, the model's stands in. */
export function goldSample(analysis: Answered): Sample {
  const { question, context, answer, facts } = analysis;
  const sample = bareSample(question, context);
  if (isGraded(analysis)) {
    sample.answers = [analysis.known_answer, ...analysis.also_accepted].filter(present);
    sample.answerSpan = analysis.known_span;
    sample.facts = facts.length > 0 ? facts : null;
    sample.unanswerable = analysis.unanswerable;
  } else if (!analysis.abstained) {
    sample.answers = [answer.text];
    sample.answerSpan = spanOf(answer);
  }
  return located(sample, answer);
}

function agree(a: Prediction, b: Prediction): boolean {
  if (a.abstained || b.abstained) return a.abstained === b.abstained;
  return same(a.answer.text, b.answer.text);
}

/** An original and its edit, ready to judge what the model makes of the edit. */
export class Trial {
  readonly edit: Edit;
  /** The edited sample with its true answer, where that is known or assumed. */
  readonly gold: Sample;
  /** The edited sample to analyse. It has a true answer only if the caller supplied one. */
  readonly sample: Sample;
  private readonly before: Sample;
  private readonly assumed: boolean;

  constructor(
    private readonly original: Answered,
    edited: Sample,
  ) {
    this.before = goldSample(original);
    const { question, context, answers, unanswerable } = this.before;
    this.edit = new Edit(context, edited.context);
    const asksAlike = split(question).join(" ") === split(edited.question).join(" ");
    this.assumed = asksAlike && this.edit.onlyAdds && !isKnown(edited);
    this.gold = this.withOldFacts(this.assumed ? { ...edited, answers, unanswerable } : edited);
    const facts = this.assumed && isGraded(original) ? this.gold.facts : null;
    this.sample = isKnown(edited) ? this.gold : { ...edited, facts };
  }

  /** Carries the answer's span and the facts over the edit, if a fact still holds the answer. */
  private withOldFacts(given: Sample): Sample {
    if (given.answers.length === 0 || given.facts) return given;
    const { answers: old, facts: oldFacts } = this.before;
    const isSame = old.length > 0 && same(given.answers[0], old[0]);
    const accepted = isSame ? [...given.answers, ...old.slice(1)] : given.answers;
    const edited = { ...given, answers: [...new Set(accepted)] };
    const facts = (oldFacts ?? [])
      .map((fact) => this.edit.grown(fact))
      .filter(present)
      .filter((fact, at, all) => all.findIndex((other) => equal(other, fact)) === at);
    const answerSpan = this.answerSpan(edited, facts);
    return answerSpan && facts.length > 0 ? { ...edited, answerSpan, facts } : edited;
  }

  private answerSpan({ context, answers }: Sample, facts: Span[]): Span | undefined {
    const moved = this.before.answerSpan && this.edit.moved(this.before.answerSpan);
    if (moved && answers.some((answer) => same(cut(context, moved), answer))) return moved;
    return occurrences(answers[0], context).find((place) => touches(place, facts));
  }

  /** The verdict on what the model made of the edited sample. */
  judge(after: Prediction): Judgement {
    const { original } = this;
    if (!isKnown(this.gold)) return { verdict: agree(original, after) ? "agree" : "differ" };

    const gold = located(this.gold, after.answer);
    const grade = verdictOf(gold, after.answer, after.no_answer);
    const condition = this.condition();
    const earlier = verdictOf(this.before, original.answer, original.no_answer);
    if (isGraded(original) && earlier !== "right")
      return { verdict: grade === "right" ? "mended" : "wrong", condition };
    if (grade === "right") return { verdict: "held", condition };
    if (gold.answers.length > 0 && !gold.answerSpan) return { verdict: null, notice: SAID.absent };
    if (after.abstained && original.abstained) return { verdict: null, notice: SAID.missed };
    if (after.abstained) return { verdict: "silenced", condition };
    if (grade === "partly" || (gold.answerSpan && overlaps(after.answer, gold.answerSpan)))
      return { verdict: null, notice: SAID.overlap };
    return { verdict: "fooled", condition };
  }

  private condition(): string | undefined {
    if (!this.assumed) return undefined;
    const whole = this.gold.answers.at(0);
    if (whole === undefined) return SAID.none;
    const answer = length(whole) > LONGEST_QUOTE ? `${slice(whole, 0, LONGEST_QUOTE)}…` : whole;
    return fill(isGraded(this.original) ? SAID.still : SAID.own, { answer });
  }

  /** A sentence on whether the answer changed, and where the new one stands. */
  change(after: Prediction): string {
    const { original } = this;
    if (after.abstained) return original.abstained ? SAID.silent : SAID.lost;
    const place = this.place(after.answer);
    if (original.abstained) return fill(SAID.found, { place });
    return fill(agree(original, after) ? SAID.same : SAID.changed, { place });
  }

  private place(answer: Span): string {
    const { sentences, untouched, inserted } = this.edit;
    const around = sentences.filter((sentence) => overlaps(sentence, answer));
    if (around.some((sentence) => inserted.has(sentence))) return SAID.inserted;
    return around.every((sentence) => untouched.has(sentence)) ? SAID.untouched : SAID.edited;
  }
}
