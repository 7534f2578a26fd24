// Two analyses side by side, before and after an edit. As in lab/comparing.py, for one model.
import type { Analysis, Place, Comparison, Token } from "../generated/format.ts";
import { clamp, trueIndices, present, round } from "../kit/lists.ts";
import { touches } from "../kit/spans.ts";
import { Edit } from "./edits.ts";
import { pictures } from "./pictures.ts";
import type { Analysed, Model } from "./reading.ts";
import { located, type Sample } from "./sample.ts";
import { Trial } from "./trial.ts";

type Edits = Record<Place["side"], Edit>;
const SIDES = ["question", "context"] as const;

/** Analyses both samples, and pairs them. */
export async function compare(
  { network }: Model,
  [first, second]: [Sample, Sample],
  analyse: (sample: Sample) => Promise<Analysed>,
): Promise<Comparison> {
  const { analysis: before, reading: old } = await analyse(first);
  // Truncating a data set's context to fit the model does not count as an edit.
  const unedited = first.context === second.context && first.context !== before.context;
  const fittedSample = { ...second, context: before.context, answerSpan: null, facts: null };
  const trial = new Trial(before, unedited ? fittedSample : second);
  const { analysis: after, reading: fresh } = await analyse(unedited ? second : trial.sample);
  const edits: Edits = {
    question: new Edit(before.question, after.question),
    context:
      trial.gold.context === after.context ? trial.edit : new Edit(before.context, after.context),
  };
  const changes = (kind: "added" | "removed") =>
    SIDES.flatMap((side) => edits[side][kind].map((change) => ({ side, ...change })));
  const twins = twinsOf(before, after, edits);
  const fitted = [...before.tokens, ...after.tokens].map(({ role }) => role !== "special");
  const { gram, drift } = await network.pair(
    old.pass,
    fresh.pass,
    fitted,
    twins.length ? twins : [[0, 0]],
  );

  const trueSpan = after.known_span ?? located(trial.gold, after.answer).answerSpan;
  const facts = [...after.facts, trueSpan].filter(present);
  const real = after.sentences.map((sentence) => touches(sentence, facts));
  const added = after.sentences.map((s, n) => touches(s, edits.context.added) && !real[n]);
  const closest = (layer: number, mask: boolean[]) =>
    mask.includes(true)
      ? Math.max(...after.layers[layer].closeness.filter((_, n) => mask[n]))
      : null;

  const { verdict, condition = null, notice } = trial.judge(after);
  return {
    format: 2,
    task: "comparison",
    before,
    after,
    verdict,
    condition,
    notices: [trial.change(after), notice].filter(present),
    twins,
    removed: changes("removed"),
    added: changes("added"),
    steps: pictures(gram, trueIndices(fitted)).map(({ points }, layer) => ({
      layers: [layer, layer],
      points: [points.slice(0, before.tokens.length), points.slice(before.tokens.length)],
      drift: twins.length > 2 ? round(clamp(drift[layer], 0, 2), 4) : null,
      fact: closest(layer, real),
      distractor: closest(layer, added),
    })),
    patching: null,
    retired: {},
  };
}

const sideOf = ({ role }: Token) => (role === "question" || role === "special" ? role : "context");

/** Pairs the tokens ("twins") that begin at the same character of the same unchanged word. */
function twinsOf(before: Analysis, after: Analysis, edits: Edits): [number, number][] {
  const free: (Token | null)[] = after.tokens.map((token) => (token.text ? token : null));
  return before.tokens.flatMap((token, old): [number, number][] => {
    const side = sideOf(token);
    const place = side === "special" ? null : edits[side].moved(token);
    const twin = free.findIndex((t) => t && t.start === place?.start && sideOf(t) === side);
    if (twin < 0) return [];
    free[twin] = null;
    return [[old, twin]];
  });
}
