// Numbers and long text, as the page prints them.

/** A share as a whole percentage that never claims 0% or 100%. */
export function percent(share: number): string {
  if (share > 0.995) return ">99%";
  return share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** 1st, 2nd, 3rd and so on. */
export function ordinal(number: number): string {
  return `${number}${ENDINGS[ORDINALS.select(number)] ?? "th"}`;
}

/** A size in whole megabytes, rounded up. */
export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 1e6)} MB`;
}

/** "1 question", or "1,200 questions". */
export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

/** A difference to one decimal, with its sign unless it rounds to zero. */
export function signed(gap: number): string {
  const size = Math.abs(gap).toFixed(1);
  return size === "0.0" ? size : `${gap < 0 ? "−" : "+"}${size}`;
}

/** For searching: without case and accents. */
export function fold(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The text on one line, cut to `most` code points with an ellipsis. */
export function shorten(text: string, most: number): string {
  const letters = Array.from(text.replace(/\s+/g, " "));
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}
