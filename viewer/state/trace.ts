// Activation patching of the comparison in view: whether there is a harm to trace, and tracing it.
import type { Analysis, Comparison } from "../generated/format.ts";
import { present, sum } from "../kit/lists.ts";
import { SETTINGS } from "../kit/settings.ts";
import { answerSpan } from "./answer.ts";
import { inputOf } from "./inputs.ts";
import type { Caller } from "./requests.ts";
import type { Session } from "./session.ts";

/** The probability of the span between two tokens. Null for a file that has no scores. */
function probabilityOf({ tokens, scores }: Analysis, first: number, last: number): number | null {
  if (!scores) return null;
  const inContext = (token: number) => !["question", "special"].includes(tokens[token].role);
  const share = (logits: number[], token: number) =>
    1 / sum(logits.filter((_, n) => inContext(n)).map((logit) => Math.exp(logit - logits[token])));
  return share(scores.start, first) * share(scores.end, last);
}

/** Whether the edit changed words, kept those of the answer, and took enough of its probability. */
export function hasHarm({ before, after, twins, added, removed, verdict }: Comparison): boolean {
  const answer = answerSpan(before);
  if (before.task !== "qa" || before.model !== after.model || !answer) return false;
  if (added.length === 0 && removed.length === 0) return false;
  const twinOf = new Map(twins);
  const own = before.tokens.flatMap(({ role }, n) => (role === "answer" ? [twinOf.get(n)] : []));
  const kept = own.filter(present);
  if (kept.length === 0 || kept.length < own.length) return false;
  const left = probabilityOf(after, kept[0], kept[kept.length - 1]);
  if (left === null) return verdict === "fooled";
  return left <= SETTINGS.patching.most_left * answer.probability;
}

/** Measures the groups and a few words, or a few more words. Each row is drawn as it arrives. */
export async function trace(session: Session): Promise<void> {
  const { store, requests, library } = session;
  const shown = store.state.scene?.pair?.comparison;
  if (!shown) return;
  const input = { ...inputOf(shown), trace: false };
  const caller: Caller = { from: "trace", retry: () => trace(session) };
  let isCurrent = session.checkpoint();
  // A stored comparison may be of other weights than the app's, so it is made again.
  const comparison = await requests.analyze(input, caller);
  if (comparison?.task !== "comparison") return;

  const measured = shown.patching?.words.length ?? 0;
  const first = measured === 0 ? 0 : measured + 1;
  for (let words = first; words <= measured + SETTINGS.patching.words && isCurrent(); words++) {
    const patching = await requests.run("trace", { input, words }, caller);
    if (!patching || !isCurrent()) return;
    const entry = await library.vary(store.state, { ...comparison, patching });
    if (!isCurrent()) return;
    const { layer, view, selected, playing, lesson } = store.state;
    session.show(entry, layer, { view, selected, playing, lesson });
    isCurrent = session.checkpoint();
    if (patching.unmeasured === 0) return;
  }
}
