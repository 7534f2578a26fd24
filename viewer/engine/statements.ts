// States an answer in a plain sentence, by the forms of lab/statements.py.
import { cut, shifted, slice } from "../kit/spans.ts";
import { fill, Pattern, patterns, type PatternSource, RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";
import { around, sentences } from "./sentences.ts";
import { isOrdinary, kindOf, replaced } from "./substitutes.ts";
import { split, STOP_WORDS } from "./text.ts";

const { OPEN_END, SIMPLE, DEPENDENT } = patterns(RULES.statements);
const PAST: Partial<Record<string, string>> = RULES.statements.PAST;
const FORMS = (RULES.statements.FORMS as [PatternSource, PatternSource, string][]).map(
  ([asks, fits, form]) => ({ asks: new Pattern(asks), fits: new Pattern(fits), form }),
);

/** Such as "the capital of Italy is Rome". Null unless the question has one of a few forms. */
export function fromQuestion(question: string, answer: string): string | null {
  if (OPEN_END.test(question)) return null;
  for (const { asks, fits, form } of FORMS) {
    const groups = asks.whole(question);
    if (!groups || !fits.is(answer)) continue;
    const past = PAST[groups[1]] ?? "";
    return fill(form, { ...Object.fromEntries(groups.entries()), answer, past });
  }
  return null;
}

/** The supporting fact with another answer in it. Null unless it is a simple sentence. */
export function fromFact({ answerSpan, answers, context }: Sample, answer: string): string | null {
  if (!answerSpan || cut(context, answerSpan) !== answers[0]) return null;
  const place = around(answerSpan, sentences(context));
  const fact = cut(context, place);
  if (!SIMPLE.is(fact) || DEPENDENT.test(fact) || answerSpan.end === place.end) return null;
  const before = split(slice(context, place.start, answerSpan.start));
  const after = split(slice(context, answerSpan.end, place.end - 1));
  if (before.length > 0 && after.length > RULES.statements.MOST_WORDS_AFTER) return null;
  if (answer.startsWith("the ") !== answers[0].toLowerCase().startsWith("the ")) return null;
  return uncapitalised(replaced(fact.slice(0, -1), shifted(answerSpan, -place.start), answer));
}

function uncapitalised(statement: string): string | null {
  const [first] = split(statement);
  if (first === "I" || kindOf(first)) return statement;
  if (STOP_WORDS.has(first.toLowerCase())) return statement[0].toLowerCase() + statement.slice(1);
  return isOrdinary(first) ? null : statement;
}
