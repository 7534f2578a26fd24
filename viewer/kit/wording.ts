// Numbers and long text, as the page prints them.

export function percent(share: number): string {
  if (share > 0.995) return ">99%";
  return share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}

/** Formats a share for use in a sentence, such as "about 40%" or "over 99%". */
export function roughly(share: number): string {
  return percent(share).replace(/^\d/, "about $&").replace(">", "over ").replace("<", "under ");
}

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 1e6)} MB`;
}

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

export function signed(gap: number): string {
  const size = Math.abs(gap).toFixed(1);
  return size === "0.0" ? size : `${gap < 0 ? "−" : "+"}${size}`;
}

/** For searching: without case and accents. */
export function fold(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function shorten(text: string, most: number): string {
  const letters = Array.from(text.replace(/\s+/g, " "));
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}
