// Opens the layers of an analysis, as pipeline/workings.py does. The graph does all the arithmetic.
import type * as Ort from "onnxruntime-web";
import type { LayerWorkings, Part, Picture, Ranking, Workings } from "../generated/format.ts";
import { pairwise, range, round } from "../kit/lists.ts";
import { BadInput, type Report } from "../state/jobs.ts";
import { withMuted, wordsAt } from "./muting.ts";
import type { OpenedPass } from "./network.ts";
import type { Point } from "./pictures.ts";
import { type Model, yieldToMessages } from "./reading.ts";
import { RULES } from "./rules.ts";
import type { Sample } from "./sample.ts";

const { BLOCK_PARTS, EMBEDDING_PARTS, DECIMALS, SHARE_DECIMALS } = RULES.workings;
const { PICTURE_TOLERANCE, OTHER_PICTURE, OTHER_TEXT } = RULES.workings;
const CLS = 0;

export async function workings(
  { settings, encoder, network }: Model,
  sample: Sample,
  picture: Picture,
  mute: string[],
  report: Report,
): Promise<Workings> {
  const tokens = picture.fitted.length;
  const window = encoder
    .windows(sample)
    .find(({ span, pieces }) => span.start === picture.start && pieces.length === tokens);
  if (!window) throw new BadInput(OTHER_TEXT);
  const muted = withMuted(window, wordsAt(window, mute));
  const eligible = window.pieces.map(({ side }) => side === "context");
  eligible[CLS] = settings.abstains;
  const hasTheShape =
    picture.points?.length === settings.layers &&
    picture.points.every((layer) => layer.length === tokens);
  const blank = range(settings.layers).map(() => range(tokens).map((): Point => [0, 0]));
  const points = hasTheShape && picture.points ? picture.points : blank;

  await yieldToMessages();
  report("Opening the layers", null);
  const layers = layersOf(await network.open(muted, { points, eligible }));
  const hasMoves = hasTheShape && endAtThePoints(layers, points);
  return {
    layers: hasMoves ? layers : layers.map((layer) => ({ ...layer, parts: [] })),
    heads: settings.heads,
    causal: false,
    no_answer_token: settings.abstains ? CLS : null,
    notice: picture.points && !hasMoves ? OTHER_PICTURE : null,
  };
}

/** A tensor as nested lists of rounded numbers. */
function listed<Nested>({ data, dims }: Ort.Tensor, decimals = DECIMALS): Nested {
  let items: unknown[] = Array.from(data as Float32Array, (n) => round(Number(n), decimals));
  for (const length of dims.slice(1).reverse()) {
    const flat = items;
    items = range(flat.length / length).map((row) => flat.slice(row * length, (row + 1) * length));
  }
  return items as Nested;
}

function layersOf(opened: OpenedPass): LayerWorkings[] {
  const blockArrows = listed<Point[][][]>(opened.block_arrows);
  const arrows = [listed<Point[][]>(opened.embedding_arrows), ...blockArrows];
  const rankings = rankingsOf(opened);
  return listed<Point[][]>(opened.probabilities).map((probabilities, layer) => {
    const names = (layer === 0 ? EMBEDDING_PARTS : BLOCK_PARTS) as Part["name"][];
    return {
      parts: names.map((name, part) => ({ name, arrows: arrows[layer][part] })),
      arriving: layer === 0 ? null : rankings[2 * layer - 2],
      weights: layer === 0 ? null : rankings[2 * layer - 1],
      start: { probabilities: probabilities.map(([start]) => start) },
      end: { probabilities: probabilities.map(([, end]) => end) },
    };
  });
}

function rankingsOf(opened: OpenedPass): Ranking[] {
  const shares = listed<number[][][]>(opened.source_shares, SHARE_DECIMALS);
  const weights = listed<number[][][]>(opened.source_weights, SHARE_DECIMALS);
  const special = listed<number[][]>(opened.special_shares, SHARE_DECIMALS);
  return listed<number[][][]>(opened.source_tokens).map((tokens, n) => ({
    tokens,
    shares: shares[n],
    weights: weights[n],
    special: special[n],
  }));
}

/** False for a picture that other weights made, such as a starter's or a saved one. */
function endAtThePoints(layers: LayerWorkings[], points: Point[][]): boolean {
  const centre = points[0].map((): Point => [0, 0]);
  return pairwise([centre, ...points]).every(([starts, ends], layer) =>
    ends.every((end, token) => {
      let [x, y] = starts[token];
      for (const { arrows } of layers[layer].parts) {
        x += arrows[token][0];
        y += arrows[token][1];
      }
      const allowed = PICTURE_TOLERANCE * Math.max(1, Math.hypot(...end));
      return Math.hypot(x - end[0], y - end[1]) <= allowed;
    }),
  );
}
