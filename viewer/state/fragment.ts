// Typed text, compressed into a link's fragment, which browsers never send to a server.
import type { Input } from "../generated/format.ts";
import { fromBase64, inflate } from "../kit/bytes.ts";
import { need } from "../kit/errors.ts";
import { SETTINGS } from "../kit/settings.ts";
import { checkInput } from "./checks.ts";
import type { Insertion } from "./jobs.ts";

/** The id prefix of the user's own results, which are in no gallery. */
export const TYPED = "typed";
const INPUT = "#q=";
const SOLUTIONS = "#solutions=";
const BROKEN = "it is broken or cut off";
// JSON spends at most six bytes on a character, and a comparison has two inputs.
const MOST_BYTES =
  12 * (SETTINGS.limits.question + SETTINGS.limits.context + SETTINGS.limits.answer) + 20000;

/** A student's sentences for the fooling exercise, by task id. */
export type Solutions = ReadonlyMap<string, Insertion>;

/** The solutions that a link hands in, and that link's fragment. */
export interface HandIn {
  solutions: Solutions;
  fragment: string;
}

async function pack(data: unknown): Promise<string> {
  const stream = new Blob([JSON.stringify(data)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const binary = Array.from(packed, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed: string): Promise<unknown> {
  const encoded = packed.replaceAll("-", "+").replaceAll("_", "/");
  let data: unknown;
  try {
    const json =
      encoded.length > MOST_BYTES ? null : await inflate(fromBase64(encoded), MOST_BYTES);
    if (json !== null) data = JSON.parse(await json.text());
  } catch {
    throw new Error(BROKEN);
  }
  need(data !== undefined, "its text is past the input limits");
  return data;
}

/** The fragment, with its "#q=", from which `unpackInput` reads this input again. */
export async function packInput(input: Input): Promise<string> {
  return INPUT + (await pack(input));
}

/** The input that a fragment holds, or null if it is some other fragment. Throws if it is broken. */
export async function unpackInput(fragment: string): Promise<Input | null> {
  if (!fragment.startsWith(INPUT)) return null;
  return checkInput(await unpack(fragment.slice(INPUT.length)));
}

/** Whether stored or linked data is a sentence with one of the places that it can go. */
export function isInsertion(data: unknown): data is Insertion {
  const { sentence, place } = (data ?? {}) as Record<string, unknown>;
  return typeof sentence === "string" && SETTINGS.places.some((known) => known === place);
}

/** The hand-in of these solutions, which `unpackHandIn` reads from its fragment. */
export async function packHandIn(solutions: Solutions): Promise<HandIn> {
  return { solutions, fragment: SOLUTIONS + (await pack(Object.fromEntries(solutions))) };
}

/** The hand-in that a fragment holds, or null if it is some other fragment. Throws if broken. */
export async function unpackHandIn(fragment: string): Promise<HandIn | null> {
  if (!fragment.startsWith(SOLUTIONS)) return null;
  const data = await unpack(fragment.slice(SOLUTIONS.length));
  const solutions = new Map<string, Insertion>();
  for (const [task, solution] of Object.entries(data ?? {})) {
    need(isInsertion(solution), BROKEN);
    solutions.set(task, { sentence: solution.sentence, place: solution.place });
  }
  need(solutions.size > 0, BROKEN);
  return { solutions, fragment };
}
