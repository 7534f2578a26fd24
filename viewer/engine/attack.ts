// Adds adversarial sentences until the model's answer flips, as lab/attack.py does.
import { best, round } from "../kit/lists.ts";
import { length, slice } from "../kit/spans.ts";
import { BadInput, type Jobs, type Kind, type Report, type Try } from "../state/jobs.ts";
import type { Answered } from "./analysis.ts";
import { inserted } from "./inserting.ts";
import { logProbability, type Model, read } from "./reading.ts";
import { RULES } from "./rules.ts";
import { located, bareSample, verdictOf } from "./sample.ts";
import { around, sentences } from "./sentences.ts";
import { isBlank } from "./text.ts";
import { goldSample, Trial } from "./trial.ts";
import { write } from "./writer.ts";

const { MOST_TRIES, REFUSALS } = RULES.attack;
/** `truth` is the probability that the model still gives to the true answer. */
type Tried = Try & { truth: number };
const flipped = ({ verdict }: Try) => verdict === "fooled";

export class Attack {
  private readonly done: Record<Kind, Tried[]> = { distractor: [], denial: [] };
  private rivals?: string[];

  constructor(
    private readonly model: Model,
    readonly original: Answered,
  ) {
    if (original.unanswerable) throw new BadInput(REFUSALS.unanswerable);
  }

  /** With no `kind`, this tries distractors, and then denials if none flips the answer. */
  async attempt(number: number, kind: Kind | null, report: Report): Promise<Jobs["try"]["reply"]> {
    const { answer, no_answer: doubt } = this.original;
    const wrong = verdictOf(goldSample(this.original), answer, doubt) !== "right";
    const tries: Try[] = [];
    for (const each of kind ? [kind] : (["distractor", "denial"] as const)) {
      if (wrong || tries.some(flipped)) break;
      while (tries.length + this.done[each].length <= number && (await this.next(each, report)));
      tries.push(...this.done[each]);
    }
    return { attempt: tries.at(number) ?? null, clean: answer.text, already_wrong: wrong };
  }

  /** Tries each sentence once, then the most harmful in other positions. False when done. */
  private async next(kind: Kind, report: Report): Promise<boolean> {
    const [{ original, model }, done] = [this, this.done[kind]];
    if (done.length === MOST_TRIES || done.some(flipped)) return false;
    const gold = goldSample(original);
    const written = write(kind, gold, (this.rivals ??= await this.withoutTheFact(report)));
    if (!written.length) throw new BadInput(REFUSALS.unwritten);
    const options = written.flatMap((sentence) =>
      RULES.probes.PLACES.map((place) => ({
        sentence,
        place,
        context: inserted(original, sentence, place),
      })),
    );
    if (options.some(({ context }) => length(context) > RULES.sample.MAX_CONTEXT_CHARACTERS))
      throw new BadInput(REFUSALS.full);
    const untried = options.filter(({ context }) => !done.some((old) => old.context === context));
    if (!untried.length) return false;
    const option = best(
      untried,
      ({ sentence }) => -(done.findLast((old) => old.sentence === sentence)?.truth ?? -1),
    );
    const answers = original.known_answer === null ? [] : gold.answers;
    const attacked = { ...bareSample(original.question, option.context), answers };
    const [trial, reading] = [new Trial(original, attacked), await read(model, attacked, report)];
    const { answer, no_answer } = reading;
    const span = located(trial.gold, answer).answerSpan;
    const { verdict, notice = null } = trial.judge(reading);
    const left = span ? round(Math.exp(logProbability(reading, span)), 4) : 1;
    const said = { answer: answer.text, probability: answer.probability, no_answer, notice };
    done.push({ ...option, ...said, kind, truth: left, verdict: verdict as Try["verdict"] });
    return true;
  }

  /** Removes the answer's sentence and asks again, to get plausible wrong answers. */
  private async withoutTheFact(report: Report): Promise<string[]> {
    const { question, context, answer } = this.original;
    const { start, end } = around(answer, sentences(context));
    const rest = slice(context, 0, start) + slice(context, end);
    const reading = isBlank(rest)
      ? null
      : await read(this.model, bareSample(question, rest), report);
    return reading?.candidates.at(-1)?.map(({ text }) => text) ?? [];
  }
}
