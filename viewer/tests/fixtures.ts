// Small fixed results, and a session with a fake server and model that the test controls.
import { setImmediate } from "node:timers/promises";
import type { Analysis, Comparison, Input, Token } from "../generated/format.ts";
import { loadCatalogue, openLink } from "../state/browsing.ts";
import type { Catalogue } from "../state/catalogue.ts";
import { checkResult } from "../state/checks.ts";
import { HttpError, Server } from "../state/server.ts";
import { Session } from "../state/session.ts";

export const QUESTION = "Who won?";
export const CONTEXT = "Ivo sold the bread. Mira won the race.";

function tokensOf(text: string, role: "question" | "context"): Token[] {
  return [...text.matchAll(/\S+/gu)].map((match) => {
    const start = Array.from(text.slice(0, match.index)).length;
    const word = { start, end: start + Array.from(match[0]).length };
    return { text: match[0], ...word, role, group: role, word };
  });
}

/** A token for each word. In layer `n`, token `i` stands at (i, n × i). */
export function analysis(fields: Partial<Analysis> = {}): Analysis {
  const { question = QUESTION, context = CONTEXT, no_answer = 0.01 } = fields;
  const tokens = [...tokensOf(question, "question"), ...tokensOf(context, "context")];
  const layers = [0, 1, 2].map((layer) => ({
    points: tokens.map((_, i) => [i, layer * i]),
    variance_kept: 0.5,
    neighbours_kept: 0.25,
    neighbours: tokens.map(() => [0, 1]),
    clusters: tokens.map(() => 0),
  }));
  return checkResult({
    ...{ format: 2, task: "qa", model: "squad", revision: "", projection: "pca" },
    ...{ question, context, tokens, layers, window: { start: 0, end: Array.from(context).length } },
    groups: (["question", "context"] as const).map((id) => ({ id, label: id, style: id })),
    answer: { text: "Ivo", start: 0, end: 3, probability: 0.9 },
    no_answer,
    abstained: (no_answer ?? 0) > 0.5,
    ...fields,
  }) as Analysis;
}

export function comparison(
  before: Analysis,
  after: Analysis,
  fields: Partial<Comparison> = {},
): Comparison {
  const steps = [0, 1, 2].map((n) => ({
    layers: [n, n],
    points: [before.layers[n].points, after.layers[n].points],
    ...{ drift: null, fact: null, distractor: null },
  }));
  const alike = { verdict: "held", twins: [[0, 0]], removed: [], added: [] };
  return checkResult({
    format: 2,
    task: "comparison",
    before,
    after,
    steps,
    ...alike,
    ...fields,
  }) as Comparison;
}

/** What the live app would make of an input. */
export function resultOf({
  question,
  context,
  answer,
  model,
  projection = "pca",
  abstains,
  before,
}: Input): Analysis | Comparison {
  const after = analysis({
    question: question ?? "",
    context,
    model,
    projection,
    known_answer: answer || null,
    no_answer: abstains === false ? null : 0.01,
  });
  return before ? comparison(resultOf(before) as Analysis, after) : after;
}

export const SAMPLES: Record<string, Analysis> = {
  race: analysis({
    known_answer: "Mira",
    also_accepted: ["Mira Lund"],
    known_span: { start: 20, end: 24 },
  }),
  rain: analysis({ question: "When did it rain?", context: "It rained on Monday." }),
  tea: analysis({ question: "What is hot?", context: "Tea is hot." }),
};

export const CATALOGUE: Catalogue = {
  tabs: ["squad", "lab", "tasks"].map((id) => ({ id, title: id, model: "squad" })),
  samples: Object.keys(SAMPLES).map((id) => ({
    id,
    tab: "squad",
    topic: id,
    question: id,
    verdict: "",
    listed: true,
  })),
  tables: [],
  lesson: [],
  live: {
    served: [],
    models: [],
    hub: true,
    hub_switch: "",
    projections: ["pca", "ica"],
    upload_bytes: 1e6,
  },
};

export class Host extends Server {
  /** Fetching a file that is named here waits until its promise resolves. */
  readonly delayed = new Map<string, Promise<unknown>>();

  override async json(name: string): Promise<unknown> {
    await this.delayed.get(name);
    const file =
      name === "gallery.json" ? CATALOGUE : SAMPLES[/samples\/(.+)\.json/.exec(name)?.[1] ?? ""];
    if (!file) throw new HttpError(404, null);
    return file;
  }
}

export interface Asked {
  request: { job: string; input: Input; span?: number[] };
  signal: AbortSignal;
  reply(value?: unknown): void;
  fail(error: Error): void;
}

/** A session that has opened `address`. `asked` collects what it sends to the model. */
export async function opened(search = "?sample=race", hash = "") {
  const [host, asked] = [new Host("http://host.invalid/", ""), [] as Asked[]];
  const session = new Session(host, (sent, _, signal) => {
    const request = sent as Asked["request"];
    return new Promise((resolve, fail) => {
      asked.push({
        request,
        signal,
        fail,
        reply: (value) => resolve(value ?? resultOf(request.input)),
      });
    });
  });
  await loadCatalogue(session);
  await openLink(session, { search, hash });
  /** Replies to the latest request that the work made, and waits for the work to end. */
  const answered = <Value>(work: Promise<Value>) => {
    asked[asked.length - 1].reply();
    return work;
  };
  return { session, store: session.store, host, asked, answered };
}

export async function until(condition: () => unknown): Promise<void> {
  while (!condition()) await setImmediate();
}
