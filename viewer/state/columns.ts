// A results table's rows, and the ways to read them: columns, outcomes and groups.
import type { Listing, Question, Result } from "../generated/format.ts";

export interface Row {
  question: Question;
  /** In a two-model table, this gains the second model's columns once both have answered. */
  result: Result | null;
  /** Why a model could not read it. */
  refused: string | null;
}

export type Cell = string | number | boolean | null;

export interface Column {
  key: string;
  title: string;
  /** The heading's tooltip. */
  about?: string;
  look: "id" | "question" | "words" | "answer" | "score" | "share" | "change" | "layer" | "note";
  value: (row: Row) => Cell;
}

const DIAGNOSES = new Map([
  ["same_kind", "Same kind of thing"],
  ["wrong_kind", "Wrong kind of thing"],
  ["abstained", "Gave no answer"],
  ["answered", "Answered anyway"],
]);

function diagnosisOf({ result }: Row): string | null {
  const kind = result?.diagnosis;
  if (!kind) return null;
  return DIAGNOSES.get(kind) ?? kind[0].toUpperCase() + kind.slice(1).replaceAll("_", " ");
}

/** A question's accepted answers. */
export function answersOf({ answer, marks }: Question): string[] {
  return answer ? [answer, ...(marks.also ?? [])] : [];
}

/** The headings of the user's own columns, as they first occur. */
export function extraHeadings({ samples }: Pick<Listing, "samples">): string[] {
  return [...new Set(samples.flatMap(({ extra }) => Object.keys(extra)))];
}

/** A question's value in one of the user's own columns. */
export function extraCell({ extra }: Question, heading: string): Cell {
  return Object.hasOwn(extra, heading) ? extra[heading] : null;
}

const MOST_EXTRAS_SHOWN = 30;

function extraColumns(listing: Listing): Column[] {
  return extraHeadings(listing)
    .slice(0, MOST_EXTRAS_SHOWN)
    .map((title) => ({
      key: `extra:${title}`,
      title,
      look: "words",
      value: ({ question }) => extraCell(question, title),
    }));
}

type Field = { [Key in keyof Result]: Result[Key] extends Cell ? Key : never }[keyof Result];

function field(key: Field, title: string, look: Column["look"], about?: string): Column {
  return { key, title, look, about, value: ({ result }) => result?.[key] ?? null };
}

/** A table's columns. `names` are those of the two models, if there are two. */
export function columnsOf(listing: Listing, names: [string, string] | null): Column[] {
  return [
    { key: "id", title: "Id", look: "id", value: ({ question }) => question.id },
    { key: "question", title: "Question", look: "question", value: (row) => row.question.question },
    {
      key: "answers",
      title: "Known answers",
      look: "words",
      value: ({ question }) =>
        question.marks.unanswerable ? "" : [...new Set(answersOf(question))].join(" | ") || null,
    },
    field("prediction", names?.[0] ?? "Prediction", "answer"),
    field("f1", "F1", "score", names ? `F1 of ${names[0]}` : undefined),
    ...(names
      ? [
          field("against_prediction", names[1], "answer"),
          field("against_f1", "F1", "score", `F1 of ${names[1]}`),
          field("change", "Change", "change"),
        ]
      : []),
    field("confidence", "Confidence", "share", "The model's probability for what it says"),
    { key: "diagnosis", title: "Diagnosis", look: "note", value: diagnosisOf },
    field("settled", "★", "layer", "The layer where the answer settles"),
    ...extraColumns(listing),
  ];
}

export type Tone = "good" | "warn" | "bad" | "soft" | "faint";

export interface Outcome {
  name: string;
  tone: Tone;
}

const BY_VERDICT: Record<NonNullable<Result["verdict"]>, Outcome> = {
  right: { name: "Right", tone: "good" },
  partly: { name: "Partly right", tone: "warn" },
  wrong: { name: "Wrong", tone: "bad" },
};
const BY_CHANGE = {
  fixed: { name: "Fixed", tone: "good" },
  broken: { name: "Broken", tone: "bad" },
  both: { name: "Both right", tone: "faint" },
  neither: { name: "Neither", tone: "soft" },
} satisfies Record<string, Outcome>;

/** The outcomes that a table's rows can have, with one model or with two. */
export function outcomesOf(paired: boolean): Outcome[] {
  return Object.values(paired ? BY_CHANGE : BY_VERDICT);
}

/** One model's mark in a row, which is the verdict of the row's picture. */
export function outcomeOfVerdict(verdict: Result["verdict"]): Outcome | null {
  return verdict && BY_VERDICT[verdict];
}

/** A row's outcome. Null without a known answer, and until every model has answered. */
export function outcomeOf({ result }: Row, paired: boolean): Outcome | null {
  if (!result) return null;
  if (!paired) return outcomeOfVerdict(result.verdict);
  if (result.against_verdict === null) return null;
  if (result.change) return BY_CHANGE[result.change];
  return result.verdict === "right" ? BY_CHANGE.both : BY_CHANGE.neither;
}

export interface Facet {
  title: string;
  value: (row: Row) => string;
  /** Whether its groups are listed by name, not by size. */
  ordered?: boolean;
}

const MOST_GROUPS = 60;
const NONE = "(none)";

/** Bins confidence into fifths, so that the bins' exact match shows the model's calibration. */
function confidenceOf({ result }: Row): string {
  if (!result) return NONE;
  const from = 20 * Math.min(4, Math.floor(5 * result.confidence));
  return `${from}–${from + 20}%`;
}

/** The question word, the confidence, the diagnosis, and each column of the user's that has few values. */
export function facetsOf(listing: Listing): Facet[] {
  const own = (title: string, cell: (question: Question) => Cell): Facet[] => {
    const name = (question: Question) => String(cell(question) ?? "") || NONE;
    const { size } = new Set(listing.samples.map(name));
    const useful = size > 1 && size <= MOST_GROUPS && size < listing.samples.length;
    return useful ? [{ title, value: ({ question }) => name(question) }] : [];
  };
  const headings = extraHeadings(listing).slice(0, MOST_EXTRAS_SHOWN);
  return [
    { title: "question word", value: ({ question }) => question.question_word },
    { title: "confidence", value: confidenceOf, ordered: true },
    { title: "diagnosis", value: (row) => diagnosisOf(row) ?? NONE },
    ...(headings.includes("title") ? [] : own("topic", ({ topic }) => topic)),
    ...headings.flatMap((heading) => own(heading, (question) => extraCell(question, heading))),
  ];
}
