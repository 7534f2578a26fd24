// Finds whole names in a text, and other names of the same kind. As in lab/names.py.
import type { Span } from "../generated/format.ts";
import { cut, length, slice, span, spanOf } from "../kit/spans.ts";
import { patterns, RULES } from "./rules.ts";
import { examples, isOrdinary, kindOf, substitutes } from "./substitutes.ts";
import { STOP_WORDS, startsUpper } from "./text.ts";

const IS = patterns(RULES.names);
const { GIVEN, PERSONAL, TAKE_THE, MOST_WORDS } = RULES.names;

export const isName = (text: string) => IS.NAME.is(text);

/** Every run of capitalised words, without a word such as "When" that opens its sentence. */
export function names(text: string): Span[] {
  return IS.NAME.all(text).flatMap((match) => {
    const [first] = match.text.split(" ");
    if (!STOP_WORDS.has(first.toLowerCase())) return [spanOf(match)];
    const rest = span(match.start + length(first) + 1, match.end);
    return startsUpper(cut(text, rest)) ? [rest] : [];
  });
}

/** Whether nothing in the name says that it is a place, a company or another thing. */
export function couldBeAPerson(name: string): boolean {
  const words = name.split(" ");
  const ends = [words[0], words[words.length - 1]];
  if (words.length > MOST_WORDS || ["of", "for", "&"].some((link) => words.includes(link)))
    return false;
  if (!ends.every((word) => IS.PERSONS_WORD.is(word))) return false;
  const kinds = words.map(kindOf);
  if (kinds.some((kind) => kind && !PERSONAL.includes(kind))) return false;
  if (words.length === 3 && GIVEN.includes(kinds[0]) && kinds[1]) return true;
  return ends.every((word) => kindOf(word) || !isOrdinary(word));
}

function isFullName(name: string): boolean {
  const words = name.split(" ");
  return words.length > 1 && GIVEN.includes(kindOf(words[0])) && couldBeAPerson(name);
}

/** Names of other people, in the form of this one: a full name, or a single word. */
export function otherPeople(name: string, passage: string): string[] {
  const words = name.split(" ");
  const last = words[words.length - 1];
  const isSurname = kindOf(last) === "surname";
  const surnames = isSurname ? substitutes(last, passage) : some("surname", passage);
  const isGiven = GIVEN.includes(kindOf(words[0]));
  const given = isGiven ? substitutes(words[0], passage) : some(sex(passage), passage);
  if (words.length === 1) return isGiven ? given : surnames;
  return given.slice(0, surnames.length).map((first, n) => `${first} ${surnames[n]}`);
}

/** The kind of given name that fits the passage's pronouns, and so its people. */
const sex = (passage: string) => (IS.SHE.test(passage) ? "woman" : "man");

function some(kind: string, passage: string): string[] {
  const options = examples(kind, passage);
  const first = length(passage) % Math.max(1, options.length);
  return [...options.slice(first), ...options.slice(0, first)];
}

/** Whole names that could stand at `place` of `text`. Empty unless the name's kind is clear. */
export function otherNames(text: string, place: Span, passage: string): string[] {
  const name = cut(text, place);
  const before = slice(text, 0, place.start);
  const kind = kindOf(name);
  if (IS.BEFORE_A_TITLE.test(before) || IS.AFTER_A_TITLE.at(text, place.end)) return [];
  if (IS.AFTER_THE.test(before) && !TAKE_THE.includes(kind)) return [];
  if (kind && !PERSONAL.includes(kind)) return substitutes(name, passage);
  return isAPerson(name, passage) ? otherPeople(name, passage) : [];
}

function isAPerson(name: string, passage: string): boolean {
  const places = names(passage);
  const own = places.filter((place) => cut(passage, place) === name);
  if (own.some(({ start }) => IS.BEFORE_A_PLACE.test(slice(passage, 0, start)))) return false;
  if (PERSONAL.includes(kindOf(name)) || isFullName(name)) return true;
  return places.some((place) => showsAPerson(name, place, passage));
}

/** Whether another mention does: a full name, a surname alone, or words such as "Kofi lives". */
function showsAPerson(name: string, place: Span, passage: string): boolean {
  const other = cut(passage, place);
  if (other.endsWith(` ${name}`) && isFullName(other)) return true;
  if (name.endsWith(` ${other}`) && !IS.AFTER_THE.test(slice(passage, 0, place.start)))
    return couldBeAPerson(name);
  const isNamed = [other, ...other.split(" ")].includes(name);
  return isNamed && IS.AFTER_A_PERSON.at(passage, place.end) !== null && couldBeAPerson(other);
}
