// The colours of a picture: for a light page, a dark one, and print without colour.
import { SETTINGS, type StyleName } from "../kit/settings.ts";

export interface Inks {
  paper: string;
  ink: string;
  /** For leader lines, and the labels of plain context words. */
  soft: string;
  /** Behind the evidence, and behind the words of an explanation. */
  highlight: string;
  explaining: string;
  fill: (style: StyleName) => string;
  rim: (style: StyleName) => string;
  text: (style: StyleName) => string;
}

function coloured(mode: "light" | "dark", plain: Omit<Inks, "fill" | "rim" | "text">): Inks {
  const fill = (style: StyleName) => SETTINGS.styles[style][mode];
  const text = (style: StyleName) => (style === "context" ? plain.soft : fill(style));
  return { ...plain, fill, text, rim: () => plain.paper };
}

/** Shapes tell the groups apart. The greys only order them: black answer, hollow question. */
const GREYS: Partial<Record<StyleName, string>> = {
  answer: "#000000",
  known: "#000000",
  added: "#000000",
  question: "#ffffff",
  context: "#b0b0b0",
};

export const INKS = {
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
  } as Inks,
};
