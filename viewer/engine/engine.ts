// One model in the browser. It answers the jobs of ui/jobs.py that need only forward passes.
import type { Input } from "../generated/format.ts";
import { span } from "../kit/spans.ts";
import { BadInput, type Insertion, type Jobs, type Report } from "../state/jobs.ts";
import { analyse, type Analysed, muted } from "./analysis.ts";
import { Attack } from "./attack.ts";
import { explain } from "./attribution.ts";
import { compare } from "./comparison.ts";
import { Encoder } from "./encoder.ts";
import { inserted } from "./inserting.ts";
import type { Manifest, Settings } from "./manifest.ts";
import { type Files, filesOf, Network, type Runtime } from "./network.ts";
import type { Model } from "./reading.ts";
import { RULES } from "./rules.ts";
import { check, type Sample, fromText } from "./sample.ts";

const JOBS = ["analyze", "explain", "insert", "try"] as const;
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
    const of = (kind: string) => filesOf(manifest, files, kind);
    const settings = JSON.parse(new TextDecoder().decode(of("settings")[0])) as Settings;
    const network = await Network.create(ort, settings, of);
    return new Engine({ settings, encoder: new Encoder(settings), network });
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

  private async answer(request: Request, report: Report) {
    const { job, input } = request;
    const lacking = JOBS.includes(job) ? unsupportedFeature(input) : "do this";
    if (lacking)
      throw new BadInput(
        `The model in your browser cannot ${lacking}. That needs the VisBERT app.`,
      );
    const abstains = input.abstains ?? this.model.settings.abstains;
    const model = { ...this.model, settings: { ...this.model.settings, abstains } };
    const [sample, analysed] = [check(input), (one: Sample) => this.analysed(model, one, report)];
    if (job === "insert") return insert(sample, request, analysed);
    if (input.before) return compare(model, [check(input.before), sample], analysed);
    const plain = await analysed(sample);
    if (job === "try") {
      if (this.attack?.original !== plain.analysis) this.attack = new Attack(model, plain.analysis);
      return this.attack.attempt(request.number, request.kind, report);
    }
    if (job === "analyze")
      return input.mute?.length ? muted(model, sample, plain, input.mute, report) : plain.analysis;
    const asked = request.span ? span(request.span[0], request.span[1]) : plain.analysis.answer;
    return { ...plain.analysis, why: await explain(model, plain, asked, report) };
  }

  private async analysed(model: Model, sample: Sample, report: Report) {
    const key = JSON.stringify([sample, model.settings.abstains]);
    const found = this.cache.get(key) ?? (await analyse(model, sample, report));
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
) {
  if (!RULES.probes.PLACES.includes(place))
    throw new BadInput(`There is no place “${place}”. Use ${RULES.probes.PLACES.join(", ")}.`);
  const checked = (context: string) =>
    fromText(sample.question, context, "", RULES.sample.MAX_CONTEXT_CHARACTERS).context;
  checked(`${sample.context} ${sentence}`);
  const { analysis } = await analysed(sample);
  return {
    question: analysis.question,
    context: checked(inserted(analysis, sentence, place)),
    answer: "",
  };
}

function unsupportedFeature(input: Input): string | null {
  const { question, before, model, cause, projection = "pca" } = input;
  if (question === null || before?.question === null) return "read a text without a question";
  if (before && (before.model !== model || (before.abstains ?? null) !== (input.abstains ?? null)))
    return "be compared with another";
  if (before && cause) return "trace the cause";
  return before || projection === "pca" ? null : "draw another projection than PCA";
}
