// Adds adversarial sentences until the model's answer flips, as lab/attack.py does.
import { best, round } from "../kit/lists.ts";
import { length } from "../kit/spans.ts";
import { BadInput, type Jobs, type Kind, type Report, type Try } from "../state/jobs.ts";
import { inserted } from "./inserting.ts";
import { type Answered, logProbability, type Model, read } from "./reading.ts";
import { RULES } from "./rules.ts";
import { bareSample, located, verdictOf } from "./sample.ts";
import { goldSample, Trial } from "./trial.ts";
import { write } from "./writer.ts";

const { MOST_TRIES, REFUSALS } = RULES.attack;

type Reply = Jobs["try"]["reply"];
/** A sentence in one place of the context, before the model has read it. */
type Candidate = Pick<Try, "kind" | "sentence" | "place" | "context">;
/** `truth` is the probability that the model still gives to the true answer. */
type Tried = Try & { truth: number };

/** It remembers each try, so going through the tries again runs the model only for new ones. */
export class Attack {
  private readonly tried = new Map<string, Tried>();

  constructor(
    private readonly model: Model,
    readonly original: Answered,
  ) {
    if (original.unanswerable) throw new BadInput(REFUSALS.unanswerable);
  }

  /** Try `number`, or null past the last. With no `kind`, distractors come before denials. */
  async attempt(number: number, kind: Kind | null, report: Report): Promise<Reply> {
    const kinds: Kind[] = kind ? [kind] : ["distractor", "denial"];
    const obstacle = this.obstacle(kinds);
    const reply = { attempt: null, clean: this.original.answer.text, obstacle };
    if (obstacle) return reply;
    let count = 0;
    for (const each of kinds) {
      for await (const attempt of this.triesOf(each, report)) {
        if (count === number) return { ...reply, attempt };
        if (attempt.verdict === "fooled") return reply;
        count++;
      }
    }
    return reply;
  }

  private obstacle(kinds: Kind[]): Reply["obstacle"] {
    const { answer, no_answer, abstained } = this.original;
    if (abstained) return "abstains";
    const gold = goldSample(this.original);
    if (verdictOf(gold, answer, no_answer) !== "right") return "wrong";
    return kinds.some((kind) => write(kind, gold).length > 0) ? null : "unwritten";
  }

  /** Tries each sentence once, and then the most harmful one in its other places. */
  private async *triesOf(kind: Kind, report: Report): AsyncGenerator<Try> {
    let candidates = this.candidates(kind);
    const truthLeft = new Map<string, number>();
    for (let count = 0; count < MOST_TRIES && candidates.length > 0; count++) {
      const chosen = best(candidates, ({ sentence }) => -(truthLeft.get(sentence) ?? -1));
      candidates = candidates.filter((candidate) => candidate !== chosen);
      const attempt = this.tried.get(chosen.context) ?? (await this.run(chosen, report));
      this.tried.set(chosen.context, attempt);
      truthLeft.set(chosen.sentence, attempt.truth);
      yield attempt;
    }
  }

  /** Each sentence in each place. Two places that give the same text count as one. */
  private candidates(kind: Kind): Candidate[] {
    const byContext = new Map<string, Candidate>();
    for (const sentence of write(kind, goldSample(this.original))) {
      for (const place of RULES.probes.PLACES) {
        const context = inserted(this.original, sentence, place);
        if (length(context) > RULES.sample.MAX_CONTEXT_CHARACTERS)
          throw new BadInput(REFUSALS.full);
        if (!byContext.has(context)) byContext.set(context, { kind, sentence, place, context });
      }
    }
    return [...byContext.values()];
  }

  private async run(candidate: Candidate, report: Report): Promise<Tried> {
    const { original } = this;
    const answers = original.known_answer === null ? [] : goldSample(original).answers;
    const attacked = { ...bareSample(original.question, candidate.context), answers };
    const reading = await read(this.model, attacked, report);
    const trial = new Trial(original, attacked);
    const { verdict, notice = null } = trial.judge(reading);
    const trueSpan = located(trial.gold, reading.answer).answerSpan;
    return {
      ...candidate,
      answer: reading.answer.text,
      probability: reading.answer.probability,
      no_answer: reading.no_answer,
      abstained: reading.abstained,
      truth: trueSpan ? round(Math.exp(logProbability(reading, trueSpan)), 4) : 1,
      verdict: verdict as Try["verdict"],
      notice,
    };
  }
}
