// The lab: attacking the current input, and perturbing it.
import type { Input } from "../generated/format.ts";
import { showResult } from "./analyzing.ts";
import { currentInput } from "./draft.ts";
import { against, sameText } from "./inputs.ts";
import type { Insertion, Jobs, Kind, Obstacle, Try } from "./jobs.ts";
import type { Caller } from "./requests.ts";
import type { Session } from "./session.ts";

/** Clears the attack and cancels lab requests when the form's text, answer or model changes. */
export function dropStaleResults({ store, requests }: Session): void {
  let last = store.state.draft;
  store.watch(["draft"], ({ draft, status }) => {
    const text = sameText(last, draft) && last.unconfirmed === draft.unconfirmed;
    const truth = Boolean(last.unanswerable) === Boolean(draft.unanswerable);
    const model = last.model === draft.model && last.abstains === draft.abstains;
    last = draft;
    if (text && truth && model) return;
    store.set({ attack: null });
    requests.cancel(
      "lab",
      status.lab?.busy ? "Stopped, because the text or the model changed." : undefined,
    );
  });
}

/** Compares `before` with its edit. If the user navigates away first, it only offers the result. */
async function compare(
  session: Session,
  before: Input,
  change: Promise<Partial<Input> | null> | Partial<Input>,
  caller: Caller,
  isCurrent = session.checkpoint(),
): Promise<boolean> {
  const changed = await change;
  if (!changed) return false;
  const input = against(before, { ...before, marks: undefined, ...changed });
  const made = session.requests.analyze(input, caller);
  return showResult(session, input, made, caller.from, undefined, isCurrent);
}

/** Compares the form's text with one of the ready-made edits of it. */
export function probe(session: Session, name: string): Promise<boolean> {
  const input = currentInput(session.store.state);
  const caller: Caller = { from: "lab", retry: () => probe(session, name) };
  return compare(
    session,
    input,
    session.requests.run("probe", { input, probe: name }, caller),
    caller,
  );
}

/** Compares a text with itself and one more sentence. */
export function compareWithSentence(
  session: Session,
  asks: Jobs["insert"]["asks"],
  caller: Caller,
): Promise<boolean> {
  return compare(session, asks.input, session.requests.run("insert", asks, caller), caller);
}

/** `typed` reads the sentence and its place, anew for each try. */
export function addSentence(session: Session, typed: () => Insertion): Promise<boolean> {
  const asks = { input: currentInput(session.store.state), ...typed() };
  return compareWithSentence(session, asks, {
    from: "lab",
    retry: () => addSentence(session, typed),
  });
}

/** Opens one try of an attack as a comparison. */
export function compareTry(
  session: Session,
  input: Input,
  attempt: Try,
  isCurrent?: () => boolean,
): Promise<boolean> {
  const retry = () => compareTry(session, input, attempt);
  return compare(session, input, { context: attempt.context }, { from: "lab", retry }, isCurrent);
}

/** What came of an attack in which no try fooled the model. */
function summary(tries: Try[]): string {
  const kinds = (["distractor", "denial"] as const).flatMap((kind) => {
    const count = tries.filter((attempt) => attempt.kind === kind).length;
    return count ? `${count} with a ${kind}` : [];
  });
  const held = tries.filter(({ verdict }) => verdict === "held").length;
  const silenced = tries.filter(({ verdict }) => verdict === "silenced").length;
  const sentences = [
    `No try fooled it: ${kinds.join(" and ")}.`,
    `The answer held against ${held} of ${tries.length}.`,
  ];
  if (silenced > 0) sentences.push(`In ${silenced} it was silenced: it said “no answer”.`);
  if (held + silenced < tries.length) sentences.push("In the rest, only its edges moved.");
  return `${sentences.join(" ")} Edit one, or write your own.`;
}

function obstacleText(obstacle: Obstacle, clean: string, kind: Kind | null): string {
  if (obstacle === "abstains")
    return "There is nothing to flip: the model says that there is no answer.";
  if (obstacle === "wrong")
    return `There is nothing to flip: the model's answer, “${clean}”, is not the known one. Clear the known answer to attack it anyway.`;
  return `No sensible ${kind ?? "sentence"} could be written for this question, so write your own. Take the sentence with the answer, make it about someone or something else, and change the answer.`;
}

/** Sends one request per try, so cancelling just ends the loop. A null `kind` tries both kinds. */
export async function attack(session: Session, kind: Kind | null = null): Promise<boolean> {
  const { store, requests } = session;
  const input = currentInput(store.state);
  const isCurrent = session.checkpoint();
  const retry = () => attack(session, kind);
  let tries: Try[] = [];
  store.set({ attack: { input, tries } });
  for (;;) {
    const made = `${tries.length} ${tries.length === 1 ? "try" : "tries"}`;
    const cancelled = `Cancelled after ${made}. The attack is unfinished.`;
    const asks = { input, number: tries.length, kind };
    const reply = await requests.run("try", asks, { from: "lab", retry, cancelled });
    if (!reply) return false;
    const { attempt, clean, obstacle } = reply;
    if (!attempt) {
      const ending = obstacle ? obstacleText(obstacle, clean, kind) : summary(tries);
      store.set({ attack: { input, tries, ending, unwritten: obstacle === "unwritten" } });
      return false;
    }
    tries = [...tries, attempt];
    store.set({ attack: { input, tries } });
    if (attempt.verdict === "fooled") return compareTry(session, input, attempt, isCurrent);
  }
}
