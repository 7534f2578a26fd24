// The role and colour of each token, and the legend. As in pipeline/labels.py.
import type { Group, Span, Token } from "../generated/format.ts";
import { overlaps } from "../kit/spans.ts";
import type { Window } from "./encoder.ts";
import { RULES } from "./rules.ts";

const GROUPS = RULES.groups;

/** `said` is null if the model gives no answer. */
export function labelledTokens({ pieces }: Window, said: Span | null, facts: Span[]): Token[] {
  return pieces.map(({ side, text, span, word }) => {
    const token = { text, ...span, role: side, group: side, word };
    if (side !== "context") return token;
    if (said && overlaps(said, span)) return { ...token, role: "answer", group: "answer" };
    const hop = facts.findIndex((fact) => overlaps(fact, span));
    return hop < 0 ? token : { ...token, role: "fact", group: GROUPS.facts[hop].id };
  });
}

/** The groups of a picture with so many supporting facts. */
export function legend(hops: number, abstained: boolean): Group[] {
  const [question, ...others] = abstained ? GROUPS.abstained : GROUPS.answered;
  const facts = hops === 1 ? [GROUPS.onlyFact] : GROUPS.facts.slice(0, hops);
  return [question, ...facts, ...others] as Group[];
}
