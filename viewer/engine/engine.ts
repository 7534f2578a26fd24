// One model in the browser. It answers the jobs of ui/jobs.py that need only forward passes.
import type { Input } from "../generated/format.ts";
import { span } from "../kit/spans.ts";
import { BadInput, type Insertion, type Jobs, type Report } from "../state/jobs.ts";
import { analyse } from "./analysis.ts";
import { Attack } from "./attack.ts";
import { explain } from "./attribution.ts";
import { compare } from "./comparison.ts";
import { Encoder } from "./encoder.ts";
import { inserted } from "./inserting.ts";
import { LanguageIdentifier } from "./language.ts";
import type { Manifest, Settings } from "./manifest.ts";
import { muted } from "./muting.ts";
import { type Files, filesOf, Network, type Runtime } from "./network.ts";
import type { Analysed, Model } from "./reading.ts";
import { RULES } from "./rules.ts";
import { check, fromText, type Sample } from "./sample.ts";
import { workings } from "./workings.ts";

const JOBS = ["analyze", "explain", "workings", "insert", "try"] as const;
type Job = (typeof JOBS)[number];
type Request = { [Name in Job]: { job: Name } & Jobs[Name]["asks"] }[Job];

/** Recent analyses are cached, so that successive edits run the original text only once. */
const CACHE_SIZE = 2;

export class Engine {
  private queue: Promise<unknown> = Promise.resolve();
  private readonly cache = new Map<string, Analysed>();
  private attack?: Attack;

  private constructor(private readonly model: Model) {}

  /** `files` is keyed by the manifest's file names. The caller may free it afterwards. */
  static async create(ort: Runtime, manifest: Manifest, files: Files): Promise<Engine> {
    const filesOfKind = (kind: string) => filesOf(manifest, files, kind);
    const settings = JSON.parse(new TextDecoder().decode(filesOfKind("settings")[0])) as Settings;
    const network = await Network.create(ort, settings, filesOfKind);
    const languages = filesOfKind("languages").at(0);
    const identifier = languages ? await LanguageIdentifier.unpack(languages) : null;
    return new Engine({ settings, encoder: new Encoder(settings), network, identifier });
  }

  /** `report` is called before each pass of the model, and may throw to cancel the job. */
  run(request: object, report: Report = () => {}): Promise<unknown> {
    const reply = this.queue.then(() => this.answer(request as Request, report));
    this.queue = reply.catch(() => null);
    return reply;
  }

  async release(): Promise<void> {
    await this.queue;
    this.cache.clear();
    await this.model.network.release();
  }

  private async answer(request: Request, report: Report): Promise<unknown> {
    const { input } = request;
    const lacking = JOBS.includes(request.job) ? unsupportedFeature(input) : "do this";
    if (lacking)
      throw new BadInput(
        `The model in your browser cannot ${lacking}. That needs the VisBERT app.`,
      );
    const abstains = input.abstains ?? this.model.settings.abstains;
    const model = { ...this.model, settings: { ...this.model.settings, abstains } };
    const sample = check(input);
    const mute = input.mute ?? [];
    const analysed = (one: Sample) => this.analysed(model, one, report);

    switch (request.job) {
      case "analyze": {
        if (input.before) return compare(model, [check(input.before), sample], analysed);
        const plain = await analysed(sample);
        return mute.length > 0 ? muted(model, sample, plain, mute, report) : plain.analysis;
      }
      case "explain": {
        const plain = await analysed(sample);
        const asked = request.span ? span(request.span[0], request.span[1]) : null;
        return { ...plain.analysis, why: await explain(model, plain, asked, report) };
      }
      case "workings":
        return workings(model, sample, request.picture, mute, report);
      case "insert":
        return insert(sample, request, analysed);
      case "try": {
        const { analysis } = await analysed(sample);
        if (this.attack?.original !== analysis) this.attack = new Attack(model, analysis);
        return this.attack.attempt(request.number, request.kind, report);
      }
    }
  }

  private async analysed(model: Model, sample: Sample, report: Report): Promise<Analysed> {
    const key = JSON.stringify([sample, model.settings.abstains]);
    const found = this.cache.get(key) ?? (await analyse(model, sample, report));
    // A Map keeps the order of insertion, so the least recently used come first.
    this.cache.delete(key);
    this.cache.set(key, found);
    for (const old of [...this.cache.keys()].slice(0, -CACHE_SIZE)) this.cache.delete(old);
    return found;
  }
}

async function insert(
  sample: Sample,
  { sentence, place }: Insertion,
  analysed: (sample: Sample) => Promise<Analysed>,
): Promise<Jobs["insert"]["reply"]> {
  if (!RULES.probes.PLACES.includes(place))
    throw new BadInput(`There is no place “${place}”. Use ${RULES.probes.PLACES.join(", ")}.`);
  const checked = (context: string) =>
    fromText(sample.question, context, "", RULES.sample.MAX_CONTEXT_CHARACTERS).context;
  checked(`${sample.context} ${sentence}`); // refuses a text that is too long, before any pass
  const { analysis } = await analysed(sample);
  return {
    question: analysis.question,
    context: checked(inserted(analysis, sentence, place)),
    answer: "",
  };
}

/** What the input asks for that the browser cannot do, as the end of a sentence. */
function unsupportedFeature(input: Input): string | null {
  const { before, projection = "pca" } = input;
  if (input.question === null || before?.question === null) return "read a text without a question";
  if (!before) return projection === "pca" ? null : "draw another projection than PCA";
  const abstainAlike = (before.abstains ?? null) === (input.abstains ?? null);
  if (before.model !== input.model || !abstainAlike) return "be compared with another";
  return input.trace ? "trace the cause" : null;
}
