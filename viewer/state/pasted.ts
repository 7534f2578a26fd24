// Text pasted from a PDF, whose words are broken at the ends of lines and spelt with ligatures.

const BROKEN = /(?<!\p{L})(\p{L}+)[-\u2010\u00ad][ \t]*\r?\n[ \t]*(\p{Ll}\p{L}*)/gu;

/** Mends such text. A hyphen stays where the text also has the word with one, as in "well-known". */
export function joinWords(text: string): string {
  const plain = text.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"));
  return plain
    .replace(BROKEN, (_, head: string, tail: string) =>
      plain.includes(`${head}-${tail}`) ? `${head}-${tail}` : head + tail,
    )
    .replaceAll("\u00ad", "");
}
