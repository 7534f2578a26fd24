// The lab: attacking the current input, and perturbing it.
import type { Input } from "../generated/format.ts";
import { showResult } from "./analyzing.ts";
import { currentInput } from "./draft.ts";
import { against, sameText } from "./inputs.ts";
import type { Insertion, Jobs, Kind, Try } from "./jobs.ts";
import type { Caller } from "./requests.ts";
import type { Session } from "./session.ts";

/** Clears the attack and cancels lab requests when the form's text, answer or model changes. */
export function dropStaleResults({ store, requests }: Session): void {
  let last = store.state.draft;
  store.watch(["draft"], ({ draft, status }) => {
    const text = sameText(last, draft) && last.unconfirmed === draft.unconfirmed;
    const model = last.model === draft.model && last.abstains === draft.abstains;
    last = draft;
    if (text && model) return;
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

export function compareTry(
  session: Session,
  input: Input,
  attempt: Try,
  isCurrent?: () => boolean,
): Promise<boolean> {
  const retry = () => compareTry(session, input, attempt);
  return compare(session, input, { context: attempt.context }, { from: "lab", retry }, isCurrent);
}

function summary(tries: Try[]): string {
  const kinds = (["distractor", "denial"] as const).flatMap((kind) => {
    const count = tries.filter((attempt) => attempt.kind === kind).length;
    return count ? `${count} with a ${kind}` : [];
  });
  const held = tries.filter(({ verdict }) => verdict === "held").length;
  const rest = held < tries.length ? " In the rest, only its edges moved." : "";
  return `No try fooled it: ${kinds.join(" and ")}. The answer held against ${held} of ${tries.length}.${rest}`;
}

/** Sends one request per try, so cancelling just ends the loop. A null `kind` tries both kinds. */
export async function attack(session: Session, kind: Kind | null = null): Promise<boolean> {
  const { store, requests } = session;
  const input = currentInput(store.state);
  const isCurrent = session.checkpoint();
  let tries: Try[] = [];
  const note = (ending?: string) => store.set({ attack: { input, tries, ending } });
  for (note(); ;) {
    const cancelled = `Cancelled after ${tries.length} ${tries.length === 1 ? "try" : "tries"}. The attack is unfinished.`;
    const reply = await requests.run(
      "try",
      { input, number: tries.length, kind },
      { from: "lab", retry: () => attack(session, kind), cancelled },
    );
    if (!reply) return false;
    const { attempt, clean, already_wrong: wrong } = reply;
    if (!attempt) {
      note(
        wrong
          ? `There is nothing to flip: the model's answer, “${clean}”, is not the known one. Clear the known answer to attack it anyway.`
          : `${summary(tries)} Edit one, or write your own.`,
      );
      return false;
    }
    tries = [...tries, attempt];
    note();
    if (attempt.verdict === "fooled") return compareTry(session, input, attempt, isCurrent);
  }
}
