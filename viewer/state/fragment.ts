// Typed input, compressed into a link's fragment, which browsers never send to a server.
import type { Input } from "../generated/format.ts";
import { fromBase64, inflate } from "../kit/bytes.ts";
import { need } from "../kit/errors.ts";
import { SETTINGS } from "../kit/settings.ts";
import { checkInput } from "./checks.ts";

/** The id prefix of the user's own results, which are in no gallery. */
export const TYPED = "typed";
const PREFIX = "#q=";
// JSON spends at most six bytes on a character, and a comparison has two inputs.
const MOST_BYTES =
  12 * (SETTINGS.limits.question + SETTINGS.limits.context + SETTINGS.limits.answer) + 20000;

/** The fragment, with its "#q=", from which `unpackInput` reads this input again. */
export async function packInput(input: Input): Promise<string> {
  const stream = new Blob([JSON.stringify(input)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const binary = Array.from(packed, (byte) => String.fromCharCode(byte)).join("");
  return PREFIX + btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The input that a fragment holds, or null if it is some other fragment. Throws if it is broken. */
export async function unpackInput(fragment: string): Promise<Input | null> {
  if (!fragment.startsWith(PREFIX)) return null;
  const encoded = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  let data: unknown;
  try {
    const json =
      encoded.length > MOST_BYTES ? null : await inflate(fromBase64(encoded), MOST_BYTES);
    if (json !== null) data = JSON.parse(await json.text());
  } catch {
    throw new Error("it is broken or cut off");
  }
  need(data !== undefined, "its text is past the input limits");
  return checkInput(data);
}
