// What visbert/hosting/engine/ exports of one model.
import type { Phases } from "../generated/format.ts";

export interface Manifest {
  model: string;
  revision: string;
  title: string;
  /** Where the weights come from, and their licence, which is empty if none is stated. */
  source: string;
  licence: string;
  /** The total size of the files. */
  bytes: number;
  files: { name: string; bytes: number; sha256: string }[];
}

/** Ranges of code points in hexadecimal, such as "30-39 5f-5f". */
export type Ranges = string;

export interface Vocabulary {
  ids: Record<string, number>;
  unknown: number;
  /** The prefix of a piece that continues a word, such as "##". */
  prefix: string;
  /** A word with more characters is unknown. */
  longest: number;
  /** The characters that the tokenizer ignores, and those that it normalises to others. */
  dropped: Ranges;
  spelt: Record<string, string>;
  /** After normalisation, `spaces` separate words and each of `alone` is a word by itself. */
  spaces: Ranges;
  alone: Ranges;
  /** The special tokens, around the question (sequence 0) and the context (1). */
  frame: { id: number; text: string; segment: number; sequence: 0 | 1 | null }[];
}

export interface Settings {
  model: string;
  revision: string;
  abstains: boolean;
  /** The ISO 639-1 codes that its card names. */
  languages: string[];
  readout: "fitted" | "own";
  phases: Phases;
  /** How many layers a picture has, the embeddings included, and how many heads a block has. */
  layers: number;
  heads: number;
  /** The tokens of a window, and how many of them the model was trained on. */
  size: number;
  reach: number;
  segments: boolean;
  vocabulary: Vocabulary;
}
