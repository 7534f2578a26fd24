// From what earlier releases wrote to today's format: the twin of core/migration.py, which has the
// reasons. No other code of the viewer asks how old a file or a link is.
import type {
  Analysis,
  Comparison,
  Evidence,
  Input,
  Mark,
  Patching,
  Run,
} from "../generated/format.ts";

type Stored = Record<string, unknown>;
/** A document on its way to format 2. It is checked afterwards, so nothing here is certain. */
type Migrating<Kind> = Partial<Kind> & { retired?: Stored };
type OldAnalysis = Migrating<Analysis> & Pick<Analysis, "layers" | "tokens">;

/** The samples that the lesson once showed. They are still in the gallery. */
const FORMER_EXAMPLES = ["squad-curie", "lab-curie-meitner"];

/** A document's JSON in format 2. Data in any other format than 1 is returned as it is. */
export function migrate(stored: unknown): unknown {
  if ((stored as Stored | null)?.format !== 1) return stored;
  const data = structuredClone(stored) as Stored;
  try {
    if (data.task === "comparison") migrateComparison(data);
    else migrateAnalysis(data as unknown as OldAnalysis);
  } catch (cause) {
    throw new Error("it is not a whole analysis", { cause });
  }
  return { ...data, format: 2 };
}

/** A link's typed input, with today's keys. */
export function migrateInput(stored: unknown): unknown {
  if (typeof stored !== "object" || stored === null || !("cause" in stored)) return stored;
  const { cause, ...input } = stored;
  return { ...input, trace: cause };
}

/** A link's query. One to a step of the lesson follows that step to today's example. */
export function migrateQuery(stored: URLSearchParams): URLSearchParams {
  const query = new URLSearchParams(stored);
  if (query.has("lesson") && FORMER_EXAMPLES.includes(query.get("sample") ?? "")) {
    for (const key of ["sample", "layer", "pin", "mute", "why"]) query.delete(key);
  }
  return query;
}

/** An exercise's link once asserted the task's answer for the attacked text, which is dropped. */
export function migrateExerciseInput(input: Input): Input {
  return input.before ? { ...input, answer: "", marks: undefined } : input;
}

/** Moves the last key of `path` from `holder`, if it is there, to the document's `retired`. */
function retire(document: { retired?: Stored }, holder: object, path: string): void {
  const key = path.slice(path.lastIndexOf(".") + 1);
  if (!(key in holder)) return;
  (document.retired ??= {})[path] = (holder as Stored)[key];
  Reflect.deleteProperty(holder, key);
}

function migrateComparison(data: Migrating<Comparison>): void {
  data.before = migrate(data.before) as Analysis;
  data.after = migrate(data.after) as Analysis;
  retire(data, data, "cause");
  if ((data.verdict as string) === "gone") {
    retire(data, data, "verdict");
    data.verdict = null;
  }
  if (data.patching) retireEstimatedPatches(data, data.patching);
}

function retireEstimatedPatches(data: Migrating<Comparison>, patching: Patching): void {
  patching.unmeasured = patching.words.length;
  for (const key of ["words", "recovered", "exact"]) retire(data, patching, `patching.${key}`);
  patching.words = [];
  patching.recovered = [];
}

function migrateAnalysis(data: OldAnalysis): void {
  retire(data, data, "chance");
  data.abstained = (data.no_answer ?? 0) > 0.5;
  if (data.task !== "qa") return;
  deriveKnownAnswers(data);
  derivePhases(data);
  retireHiddenEvidence(data);
  retireEstimatedWhy(data);
  data.layers[data.layers.length - 1].no_answer = data.no_answer ?? null;
  if (data.abstained) unmarkBestSpan(data);
}

function deriveKnownAnswers(data: OldAnalysis): void {
  const { known_answer: known, verdict, answer } = data;
  if (verdict && !known) data.unanswerable = true;
  const isFirstRelease = !("phases" in data);
  if (isFirstRelease && verdict === "right" && known && answer && answer.text !== known) {
    data.also_accepted = [answer.text];
  }
}

function derivePhases(data: OldAnalysis): void {
  if (data.phases?.measured?.length) {
    retire(data, data.phases, "phases.cut");
    return;
  }
  retire(data, data, "phases");
  const phases = data.layers.map((layer): unknown => layer.phase);
  const runOf = (phase: number): Run | null =>
    phases.includes(phase)
      ? { start: phases.indexOf(phase), end: phases.lastIndexOf(phase) }
      : null;
  const measured = [false, false, false, false];
  const runs = [1, 2, 3, 4].map(runOf);
  data.phases = { runs, fitted: false, measured, per_text: true } as Analysis["phases"];
}

function retireHiddenEvidence(data: OldAnalysis): void {
  for (const [number, layer] of data.layers.entries()) {
    const kept: Evidence[] = [];
    const stored = (layer.evidence as Evidence[] | undefined) ?? [];
    for (const [place, evidence] of stored.entries()) {
      const path = `layers.${number}.evidence.${place}`;
      const isVisible = evidence.marks.every(
        (mark: Mark & { visible?: boolean }) => mark.visible ?? true,
      );
      if (isVisible && evidence.phase === layer.phase) {
        for (const [index, mark] of evidence.marks.entries()) {
          retire(data, mark, `${path}.marks.${index}.visible`);
        }
        kept.push(evidence);
      } else {
        (data.retired ??= {})[path] = evidence;
      }
    }
    layer.evidence = kept;
  }
}

function retireEstimatedWhy(data: OldAnalysis): void {
  for (const key of ["why", "why_known"] as const) {
    const why: Partial<NonNullable<Analysis["why"]>> | null | undefined = data[key];
    if (!why?.effects?.length && why?.words?.some((word) => word.weight)) retire(data, data, key);
  }
}

function unmarkBestSpan(data: OldAnalysis): void {
  retire(data, data, "paths");
  retire(data, data, "settled");
  data.settled = null;
  for (const [index, token] of data.tokens.entries()) {
    if (token.role !== "answer") continue;
    retire(data, token, `tokens.${index}.role`);
    retire(data, token, `tokens.${index}.group`);
    const facts = data.facts ?? [];
    const hop = 1 + facts.findIndex((fact) => fact.start < token.end && token.start < fact.end);
    token.role = hop ? "fact" : "context";
    token.group = hop > 1 ? `fact${hop}` : token.role;
  }
}
