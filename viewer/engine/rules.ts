// The patterns, word lists, thresholds and wording that Python states. viewer/rules.py writes them.
import type { Span } from "../generated/format.ts";
import rules from "../generated/rules.json";
import { pointAt, unitAt } from "../kit/spans.ts";
import type { Ranges } from "./manifest.ts";

export const RULES = rules;

export const wordList = (words: string): ReadonlySet<string> => new Set(words.split(" "));

/** Fills in a template that was written for Python's `str.format`. */
export function fill(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)(:,)?\}/g, (_, name: string, grouped?: string) =>
    grouped ? values[name].toLocaleString("en") : String(values[name]),
  );
}

/** The source of a character class, such as "[\\u{30}-\\u{39}]". */
export function characterClass(ranges: Ranges): string {
  return `[${ranges.replace(/\w+/g, "\\u{$&}").replaceAll(" ", "")}]`;
}

export interface Match extends Span {
  text: string;
  /** The capture groups. A group that did not match is the empty string. */
  groups: string[];
}

export type PatternSource = Record<"source" | "flags", string>;

/** A regular expression exported from Python. Its offsets count code points. */
export class Pattern {
  private readonly anywhere: RegExp;
  private readonly here: RegExp;
  private readonly entire: RegExp;

  constructor({ source, flags }: PatternSource) {
    const sets: Record<string, Ranges> = RULES.sets;
    const spelt = source.replace(/⟦(.*?)⟧/gs, (_, name: string) => characterClass(sets[name]));
    this.anywhere = new RegExp(spelt, `gu${flags}`);
    this.here = new RegExp(spelt, `yu${flags}`);
    this.entire = new RegExp(`^(?:${spelt})$`, `u${flags}`);
  }

  /** Finds all matches, as if the text ended with `within`. The pattern must not match "". */
  all(text: string, within?: Span): Match[] {
    const part = within ? text.slice(0, unitAt(text, within.end)) : text;
    const found = [];
    this.anywhere.lastIndex = within ? unitAt(text, within.start) : 0;
    let match = this.anywhere.exec(part);
    while (match) {
      found.push(placed(text, match));
      match = this.anywhere.exec(part);
    }
    return found;
  }

  texts(text: string): string[] {
    return this.all(text).map((match) => match.text);
  }

  test(text: string): boolean {
    return text.search(this.anywhere) >= 0;
  }

  is(text: string): boolean {
    return this.entire.test(text);
  }

  /** The groups, if it matches all of the text. */
  whole(text: string): string[] | null {
    const match = this.entire.exec(text);
    return match && placed(text, match).groups;
  }

  /** Returns the first group of the first match, or "" if there is none. */
  group(text: string): string {
    return this.all(text).at(0)?.groups[0] ?? "";
  }

  at(text: string, offset = 0): Match | null {
    this.here.lastIndex = unitAt(text, offset);
    const match = this.here.exec(text);
    return match && placed(text, match);
  }

  replace(text: string, by: (found: string) => string = () => ""): string {
    return text.replace(this.anywhere, (found) => by(found));
  }
}

function placed(text: string, match: RegExpExecArray): Match {
  return {
    start: pointAt(text, match.index),
    end: pointAt(text, match.index + match[0].length),
    text: match[0],
    groups: match.slice(1).map((group = "") => group),
  };
}

/** Those of a module's constants that are patterns, compiled. */
export function patterns<Module extends object>(module: Module) {
  const sources = Object.entries(module).filter(([, value]) =>
    Object.hasOwn(Object(value) as object, "source"),
  );
  const compiled = sources.map(([name, source]) => [name, new Pattern(source as PatternSource)]);
  return Object.fromEntries(compiled) as {
    [Name in keyof Module as Module[Name] extends PatternSource ? Name : never]: Pattern;
  };
}
