// Judges whether an edit fooled the model, without guessing the new truth. See lab/trial.py.
import type { Comparison } from "../generated/format.ts";
import { present } from "../kit/lists.ts";
import { cut, equal, length, overlaps, slice, spanOf, touches } from "../kit/spans.ts";
import type { Answered } from "./analysis.ts";
import { abstains, occurrences, same } from "./answers.ts";
import { Edit } from "./edits.ts";
import { fill, RULES } from "./rules.ts";
import { isKnown, located, bareSample, type Sample, verdictOf } from "./sample.ts";
import { split } from "./text.ts";

export interface Judgement {
  verdict: Comparison["verdict"];
  condition?: string;
  notice?: string;
}

const { SAID, LONGEST_QUOTE } = RULES.trial;

const isGraded = (analysis: Answered) => analysis.known_answer !== null || analysis.unanswerable;

/** Returns the sample with its true answer located. If none is known, the prediction stands in. */
export function goldSample(analysis: Answered): Sample {
  const { question, context, known_answer: known, unanswerable, answer, facts } = analysis;
  const gold = isGraded(analysis)
    ? {
        answers: [known, ...analysis.also_accepted].filter(present),
        answerSpan: analysis.known_span,
        facts: facts.length ? facts : null,
        unanswerable,
      }
    : { answers: [answer.text], answerSpan: spanOf(answer) };
  return located({ ...bareSample(question, context), ...gold }, answer);
}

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
    const { question, context, answers, unanswerable } = (this.before = goldSample(original));
    this.edit = new Edit(context, edited.context);
    const asksAlike = split(question).join(" ") === split(edited.question).join(" ");
    this.assumed = asksAlike && this.edit.onlyAdds && !isKnown(edited);
    this.gold = this.carryOver(this.assumed ? { ...edited, answers, unanswerable } : edited);
    const facts = this.assumed && isGraded(original) ? this.gold.facts : null;
    this.sample = isKnown(edited) ? this.gold : { ...edited, facts };
  }

  /** Carries the answer's span and the facts over the edit, if a fact still holds the answer. */
  private carryOver(edited: Sample): Sample {
    const { before, edit } = this;
    const { context } = edited;
    if (!edited.answers.length || edited.facts) return edited;
    const alike = before.answers.length > 0 && same(edited.answers[0], before.answers[0]);
    const answers = [...new Set([...edited.answers, ...(alike ? before.answers.slice(1) : [])])];
    const facts = (before.facts ?? [])
      .map((fact) => edit.grown(fact))
      .filter(present)
      .filter((fact, at, all) => all.findIndex((other) => equal(other, fact)) === at);
    const moved = before.answerSpan && edit.moved(before.answerSpan);
    const answerSpan =
      moved && answers.some((answer) => same(cut(context, moved), answer))
        ? moved
        : occurrences(answers[0], context).find((place) => touches(place, facts));
    return { ...edited, answers, ...(answerSpan && facts.length > 0 && { answerSpan, facts }) };
  }

  judge(said: Pick<Answered, "answer" | "no_answer">): Judgement {
    const [{ answer }, { original }] = [said, this];
    const agreement = same(answer.text, original.answer.text) ? "agree" : "differ";
    if (!isKnown(this.gold)) return { verdict: agreement };
    const [gold, condition] = [located(this.gold, answer), this.condition()];
    const found = verdictOf(gold, answer, said.no_answer);
    const right = found === "right";
    if (verdictOf(this.before, original.answer, original.no_answer) !== "right")
      return { verdict: right ? "mended" : "wrong", condition };
    if (right) return { verdict: "held", condition };
    if (gold.answers.length && !gold.answerSpan) return { verdict: null, notice: SAID.absent };
    if (found === "partly" || (gold.answerSpan && overlaps(answer, gold.answerSpan)))
      return { verdict: null, notice: SAID.overlap };
    return { verdict: "fooled", condition };
  }

  private condition(): string | undefined {
    if (!this.assumed) return undefined;
    const whole = this.gold.answers.at(0);
    if (whole === undefined) return SAID.none;
    const answer = slice(whole, 0, LONGEST_QUOTE) + (length(whole) > LONGEST_QUOTE ? "…" : "");
    return fill(isGraded(this.original) ? SAID.still : SAID.own, { answer });
  }

  /** Whether the answer changed, and where the new one stands. */
  facts({ answer, no_answer }: Answered): string {
    const { sentences, untouched, inserted } = this.edit;
    const touched = sentences.filter((s) => overlaps(s, answer) && !untouched.has(s));
    const edited = touched.length ? SAID.edited : SAID.untouched;
    const place = touched.some((sentence) => inserted.has(sentence)) ? SAID.inserted : edited;
    const sentence = same(answer.text, this.original.answer.text) ? SAID.same : SAID.changed;
    return fill(abstains(no_answer) ? `${sentence} ${SAID.doubts}` : sentence, { place });
  }
}
