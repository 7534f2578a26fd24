// An analysis with some words muted: no token may attend to them. See pipeline/muting.py.
import type { Analysis } from "../generated/format.ts";
import { round } from "../kit/lists.ts";
import { spanOf } from "../kit/spans.ts";
import { BadInput, type Report } from "../state/jobs.ts";
import { analysisOf } from "./analysis.ts";
import type { Window } from "./encoder.ts";
import { type Analysed, logProbability, type Model, read } from "./reading.ts";
import type { Sample } from "./sample.ts";
import { placeOf, wholeWords, type WindowWord } from "./words.ts";

/** The words at these places. "c27" is the word at the context's character 27. */
export function wordsAt({ pieces }: Window, places: string[]): WindowWord[] {
  const words = wholeWords(pieces);
  const found = places.map((place) => {
    const at = Number(place.slice(1));
    const word = words.find(({ side, start, end }) => {
      return side[0] === place[0] && start <= at && at < end;
    });
    if (word) return word;
    throw new BadInput(`Cannot mute “${place}”: no word that is drawn stands at that place.`);
  });
  return [...new Set(found)];
}

export function withMuted(window: Window, words: WindowWord[]): Window {
  return { ...window, muted: words.flatMap(({ tokens }) => tokens) };
}

/** Runs the window of `plain` again, with the words at `places` muted. */
export async function muted(
  model: Model,
  whole: Sample,
  plain: Analysed,
  places: string[],
  report: Report,
): Promise<Analysis> {
  const { sample, window, answer, no_answer: noAnswer, abstained } = plain.reading;
  const words = wordsAt(window, places);
  const reading = await read(model, sample, report, withMuted(window, words));
  return {
    ...analysisOf(model, whole, reading, plain.analysis),
    muting: {
      words: words.map(placeOf),
      answer: spanOf(answer),
      before: answer.probability,
      after: round(Math.exp(logProbability(reading, answer)), 6),
      no_answer: noAnswer,
      abstained,
    },
    // A diagnosis would blame the model for what the muting did.
    diagnosis: [],
  };
}
