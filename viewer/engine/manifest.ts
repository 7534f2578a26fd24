// What visbert/hosting/engine/ exports of one model.
import type { Phases } from "../generated/format.ts";

export interface Manifest {
  model: string;
  revision: string;
  title: string;
  /** Whose weights these are, and their licence, which is empty if none is stated. */
  source: string;
  licence: string;
  /** Of all files together. */
  bytes: number;
  files: { name: string; bytes: number; sha256: string }[];
}

/** Characters, in hexadecimal: "30-39 5f-5f". */
export type Ranges = string;

export interface Vocabulary {
  ids: Record<string, number>;
  unknown: number;
  /** Of a piece that continues a word. */
  prefix: string;
  /** A word with more characters is unknown. */
  longest: number;
  /** Typed characters that the tokenizer passes over, and those that it reads as others. */
  dropped: Ranges;
  spelt: Record<string, string>;
  /** Of the characters that it reads: those between words, and those that are a word each. */
  spaces: Ranges;
  alone: Ranges;
  /** The special tokens, around the question (sequence 0) and the context (1). */
  frame: { id: number; text: string; segment: number; sequence: 0 | 1 | null }[];
}

export interface Settings {
  model: string;
  revision: string;
  abstains: boolean;
  /** Whether that is its one language. */
  english: boolean;
  readout: "fitted" | "own";
  phases: Phases;
  /** The tokens of a window, and how many of them the model was trained on. */
  size: number;
  reach: number;
  segments: boolean;
  vocabulary: Vocabulary;
}
