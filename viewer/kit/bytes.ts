// Reading what was packed into text: a link's input, an analysis's cosines.

/** The bytes of base64 text. Throws if it is none. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Returns null beyond `most` bytes. Feeding small slices stops a decompression bomb early. */
export async function inflate(packed: Uint8Array<ArrayBuffer>, most: number): Promise<Blob | null> {
  const slices = new ReadableStream<BufferSource>({
    start(source) {
      for (let at = 0; at < packed.length; at += 512) source.enqueue(packed.subarray(at, at + 512));
      source.close();
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= most;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  return null;
}
