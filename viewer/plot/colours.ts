// The colours of a picture: for a light page, a dark one, and print without colour.
import { SETTINGS, type StyleName } from "../kit/settings.ts";

export interface Colours {
  paper: string;
  ink: string;
  /** For leader lines, and the labels of plain context words. */
  soft: string;
  /** The highlights behind evidence words, and behind the words of an attribution. */
  highlight: string;
  explaining: string;
  fill: (style: StyleName) => string;
  rim: (style: StyleName) => string;
  text: (style: StyleName) => string;
}

function coloured(mode: "light" | "dark", plain: Omit<Colours, "fill" | "rim" | "text">): Colours {
  const fill = (style: StyleName) => SETTINGS.styles[style][mode];
  const text = (style: StyleName) => (style === "context" ? plain.soft : fill(style));
  return { ...plain, fill, text, rim: () => plain.paper };
}

/** In print, shapes identify the groups. The answer is black and the question is hollow. */
const GREYS: Partial<Record<StyleName, string>> = {
  answer: "#000000",
  known: "#000000",
  added: "#000000",
  question: "#ffffff",
  context: "#b0b0b0",
};

export const COLOURS = {
  light: coloured("light", {
    paper: "#ffffff",
    ink: "#1b2130",
    soft: "#626c7d",
    highlight: "#b5e2ff",
    explaining: "#ffd95e",
  }),
  dark: coloured("dark", {
    paper: "#151a26",
    ink: "#e8ebf2",
    soft: "#9aa4b5",
    highlight: "#24557d",
    explaining: "#8f6a00",
  }),
  print: {
    paper: "#ffffff",
    ink: "#000000",
    soft: "#555555",
    highlight: "#dcdcdc",
    explaining: "#dcdcdc",
    fill: (style) => GREYS[style] ?? "#555555",
    rim: (style) => (style === "question" ? "#000000" : "#ffffff"),
    text: (style) => (style === "context" ? "#555555" : "#000000"),
  } as Colours,
};

/** A `#rrggbb` colour thinned with the paper's. It stays opaque, so the animation can copy it. */
export function faded(colour: string, { paper }: Colours, kept: number): string {
  const channels = [1, 3, 5].map((at) => {
    const own = parseInt(colour.slice(at, at + 2), 16);
    const behind = parseInt(paper.slice(at, at + 2), 16);
    return Math.round(behind + kept * (own - behind));
  });
  return `rgb(${channels.join()})`;
}
