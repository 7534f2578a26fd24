// Lets Python call the engine, for the parity tests and benchmarks: `tsx bridge.ts FOLDER` takes a
// line of JSON, [name, ...arguments], and answers with one, {reply}, {refusal} or {fault}.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as ort from "onnxruntime-web";
import { mentions, occurrences, verdict } from "../engine/answers.ts";
import { Edit } from "../engine/edits.ts";
import { Encoder } from "../engine/encoder.ts";
import { Engine } from "../engine/engine.ts";
import { inserted } from "../engine/inserting.ts";
import { LanguageIdentifier, languageNotices } from "../engine/language.ts";
import { misses } from "../engine/misses.ts";
import type { Manifest, Settings } from "../engine/manifest.ts";
import { filesOf } from "../engine/network.ts";
import type { Answered } from "../engine/reading.ts";
import { check } from "../engine/sample.ts";
import { sentences } from "../engine/sentences.ts";
import { Trial } from "../engine/trial.ts";
import { write } from "../engine/writer.ts";
import type { Analysis, Answer, Input, Span } from "../generated/format.ts";
import { BadInput, type Kind } from "../state/jobs.ts";
import { pictureOf } from "../state/workings.ts";

ort.env.wasm.numThreads = 1;
const read = (name: string) => readFileSync(join(process.argv[2], name));
const manifest = JSON.parse(String(read("manifest.json"))) as Manifest;
const files = new Map(manifest.files.map(({ name }) => [name, read(name)]));
const [stored] = filesOf(manifest, files, "settings");
const settings = JSON.parse(new TextDecoder().decode(stored)) as Settings;
const encoder = new Encoder(settings);
let engine: Engine | undefined;
let bare: ort.InferenceSession | undefined;

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

async function run(request: object): Promise<unknown> {
  engine ??= await Engine.create(ort, manifest, files);
  return engine.run(request);
}

const calls = {
  run,
  sentences,
  inserted,
  misses: (gold: Input, answer: Answer, verdict: Analysis["verdict"], drawn: Span) =>
    misses(check(gold), answer, verdict, drawn),
  /** The notices on each question and context, by the identifier that is packed in a file. */
  async foreign(file: string, languages: string[], texts: [string, string][]) {
    const identifier = await LanguageIdentifier.unpack(readFileSync(file));
    return texts.map(([question, context]) =>
      languageNotices(identifier, { question, context }, languages),
    );
  },
  write: (kind: Kind, input: Input) => write(kind, check(input)),
  windows: (input: Input) => encoder.windows(encoder.fit(check(input))).map((w) => w.pieces),
  found: (answer: string, text: string) => [
    mentions(answer, text),
    occurrences(answer, text),
    verdict(text, [answer]),
  ],
  trial(original: Answered, edited: Input, replies: Answered[]) {
    const trial = new Trial(original, check(edited));
    const judgements = replies.map((reply) => trial.judge(reply));
    return { sample: trial.sample, judgements, facts: replies.map((r) => trial.change(r)) };
  },
  edit(before: string, after: string) {
    const { removed, added, onlyAdds } = new Edit(before, after);
    return { removed, added, onlyAdds };
  },

  /** Loads a graph with only the forward pass in float32, from a file beside the model's. */
  async loadBare(graph: string) {
    bare = await ort.InferenceSession.create(read(graph));
  },
  /** The processor's seconds for that graph over every window, for the analysis, and to open it. */
  async timed(input: Input) {
    const feeds = calls.windows(input).map((pieces) => {
      const column = (key: "id" | "segment") =>
        new ort.Tensor(
          "int64",
          BigInt64Array.from(pieces, (piece) => BigInt(piece[key])),
        );
      return { ids: column("id"), segments: column("segment") };
    });
    const bareSeconds = await seconds(async () => {
      for (const feed of feeds) await bare?.run(feed);
    });
    const analysis = await seconds(() => run({ job: "analyze", input }));
    const picture = pictureOf((await run({ job: "analyze", input })) as Analysis); // from its cache
    const opening = await seconds(() => run({ job: "workings", input, picture }));
    return { bare: bareSeconds, analysis, opening };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line) as [keyof typeof calls, ...unknown[]];
  try {
    const reply = await (calls[name] as (...given: unknown[]) => unknown)(...given);
    console.log(JSON.stringify({ reply: reply ?? null }));
  } catch (error) {
    const fault = error instanceof Error ? error.stack : String(error);
    console.log(JSON.stringify(error instanceof BadInput ? { refusal: error.message } : { fault }));
  }
}
