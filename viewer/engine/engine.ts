// One model in the browser. It answers the jobs of ui/jobs.py that need only a forward pass.
import type { Analysis, Comparison, Input } from "../generated/format.ts";
import { BadInput, type Jobs, type Report } from "../state/jobs.ts";
import { analyse, type Analysed } from "./analysis.ts";
import { compare } from "./comparison.ts";
import { Encoder } from "./encoder.ts";
import { inserted } from "./inserting.ts";
import type { Manifest, Settings } from "./manifest.ts";
import { type Files, filesOf, Network, type Runtime } from "./network.ts";
import type { Model } from "./reading.ts";
import { RULES } from "./rules.ts";
import { check, type Sample, typed } from "./sample.ts";

type Asking<Job extends keyof Jobs> = { job: Job } & Jobs[Job]["asks"];
type Request = Asking<"analyze"> | Asking<"insert">;

/** So that trying one sentence after another reads the original only once. */
const REMEMBERED = 2;

export class Engine {
  private queue: Promise<unknown> = Promise.resolve();
  private readonly remembered = new Map<string, Analysed>();

  private constructor(private readonly model: Model) {}

  /** `files` are by their names in the manifest. They are not needed afterwards. */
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
    this.remembered.clear();
    await this.model.network.release();
  }

  private async answer(request: Request, report: Report) {
    const { job, input } = request;
    const lacking = ["analyze", "insert"].includes(job) ? lacks(input) : "do this";
    if (lacking)
      throw new BadInput(
        `The model in your browser cannot ${lacking}. That needs the VisBERT app.`,
      );
    if (request.job !== "insert") return this.analyze(input, report);
    const { sentence, place } = request;
    if (!RULES.probes.PLACES.includes(place))
      throw new BadInput(`There is no place “${place}”. Use ${RULES.probes.PLACES.join(", ")}.`);
    const sample = check(input);
    const checked = (context: string) =>
      typed(sample.question, context, "", RULES.sample.MAX_CONTEXT_CHARACTERS).context;
    checked(`${sample.context} ${sentence}`);
    const { analysis } = await this.analysed(sample, input.abstains, report);
    const context = checked(inserted(analysis, sentence, place));
    return { question: analysis.question, context, answer: "" };
  }

  private async analyze(input: Input, report: Report): Promise<Analysis | Comparison> {
    const sample = check(input);
    const analysed = (one: Sample) => this.analysed(one, input.abstains, report);
    if (!input.before) return (await analysed(sample)).analysis;
    return compare(this.model, [check(input.before), sample], analysed);
  }

  private async analysed(sample: Sample, abstains: Input["abstains"], report: Report) {
    const settings = { ...this.model.settings, abstains: abstains ?? this.model.settings.abstains };
    const key = JSON.stringify([sample, settings.abstains]);
    const found =
      this.remembered.get(key) ?? (await analyse({ ...this.model, settings }, sample, report));
    this.remembered.delete(key);
    this.remembered.set(key, found);
    for (const old of [...this.remembered.keys()].slice(0, -REMEMBERED))
      this.remembered.delete(old);
    return found;
  }
}

function lacks(input: Input): string | null {
  const { question, before, model, cause, projection = "pca" } = input;
  if (question === null || before?.question === null) return "read a text without a question";
  if (before && (before.model !== model || (before.abstains ?? null) !== (input.abstains ?? null)))
    return "be compared with another";
  if (before && cause) return "trace the cause";
  return before || projection === "pca" ? null : "draw another projection than PCA";
}
