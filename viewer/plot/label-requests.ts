// Chooses the words to label, and the order in which their labels are placed.
import { mean } from "../kit/lists.ts";
import { SETTINGS } from "../kit/settings.ts";
import { cut, type Scene, type SceneToken, type Word } from "../state/scene.ts";
import { apart, type Disc } from "./collisions.ts";
import type { Font } from "./fonts.ts";

/** Words of an answer whose markers are closer than this share a label. */
const JOINED = 30;
/** The most characters in a shared label. */
const LONGEST_JOINED = { large: 34, small: 18 };

export interface Marker extends Disc {
  token: SceneToken;
  /** The word in lower case: a label is true of every marker that reads the same. */
  form: string;
  /** Whether the token is highlighted, pinned, selected, or tied to the selected one. */
  marked: boolean;
}

export interface LabelRequest {
  text: string;
  font: Font;
  /** One for each word. */
  markers: Marker[];
  needed: boolean;
}

function isWord({ label }: SceneToken): boolean {
  return /[\p{L}\p{N}\p{S}]/u.test(label);
}

/** Whether the token is part of the model's answer, or of a true answer that it missed. */
export function inAnswer({ role, word }: SceneToken): boolean {
  return role === "answer" || word.known;
}

/** Answer words and marked words are prominent, so they are always labelled. */
export function standsOut({ token, marked }: Marker): boolean {
  return marked || inAnswer(token);
}

function fontOf({ token, marked }: Marker, small: boolean): Font {
  if (token.role === "answer") return { size: small ? 13 : 15, weight: 700 };
  if (marked) return { size: small ? 12 : 13, weight: 700 };
  if (token.word.style === "context" && !token.word.known) return { size: 11, weight: 400 };
  return { size: small ? 11 : 12, weight: 600 };
}

function requestFor(marker: Marker, small: boolean, needed: boolean): LabelRequest {
  return { text: marker.token.label, font: fontOf(marker, small), markers: [marker], needed };
}

/** One marker for each word that must be labelled: its marked piece, or else its first. */
function requiredMarkers(markers: Marker[]): Marker[] {
  const prominent = markers.filter(standsOut);
  const answerHasWords = prominent.some(({ token }) => token.role === "answer" && isWord(token));
  const byWord = new Map<Word, Marker>();
  for (const marker of prominent) {
    const { token, marked } = marker;
    const isBarePunctuation = token.role === "answer" && !answerHasWords;
    if (!marked && !isWord(token) && !isBarePunctuation) continue;
    const earlier = byWord.get(token.word);
    if (!earlier || (marked && !earlier.marked)) byWord.set(token.word, marker);
  }
  return [...byWord.values()];
}

/** A label's text extended to the answer's next word, or null if they cannot share a label. */
function joinedText(scene: Scene, request: LabelRequest, next: SceneToken): string | null {
  const first = request.markers[0].token;
  const last = request.markers[request.markers.length - 1].token;
  const run = scene.tokens.slice(last.index, next.index + 1);
  if (!run.every((token) => inAnswer(token) && token.role === next.role)) return null;
  const skipped = run.filter(({ word }) => word !== last.word && word !== next.word);
  if (skipped.some(isWord)) return null;
  return cut(scene, "context", first.word.start, next.word.end).replace(/\s+/g, " ");
}

/** The answers' words and the marked ones, in the order of the text. */
function requiredLabels(scene: Scene, markers: Marker[], small: boolean): LabelRequest[] {
  const longest = small ? LONGEST_JOINED.small : LONGEST_JOINED.large;
  const requests: LabelRequest[] = [];
  for (const marker of requiredMarkers(markers)) {
    const isClose = (request: LabelRequest) =>
      request.markers.every((other) => apart(other, marker) < JOINED);

    const previous = requests.at(-1);
    const text = previous && isClose(previous) && joinedText(scene, previous, marker.token);
    if (previous && text && text.length <= longest) {
      previous.text = text;
      previous.markers.push(marker);
      continue;
    }
    const same = requests.find(
      (other) => other.text.toLowerCase() === marker.form && isClose(other),
    );
    if (same) same.markers.push(marker);
    else requests.push(requestFor(marker, small, true));
  }
  return requests;
}

/** Each piece of a word is a candidate, until one has room. Punctuation is not a candidate. */
function optionalLabels(markers: Marker[], small: boolean): LabelRequest[] {
  // At equal priority, tokens far from the centre are labelled first.
  const centreX = mean(markers.map(({ x }) => x));
  const centreY = mean(markers.map(({ y }) => y));
  const remoteness = ({ x, y }: Marker) => (x - centreX) ** 2 + (y - centreY) ** 2;
  return markers
    .filter(({ token }) => isWord(token))
    .sort((a, b) => a.token.priority - b.token.priority || remoteness(b) - remoteness(a))
    .map((marker) => requestFor(marker, small, false));
}

/** The labels to place, with the most important first. */
export function labelRequests(scene: Scene, markers: Marker[], small: boolean): LabelRequest[] {
  const rank = (request: LabelRequest) => SETTINGS.styles[request.markers[0].token.word.style].rank;
  const required = requiredLabels(scene, markers, small).sort((a, b) => rank(a) - rank(b));
  return [...required, ...optionalLabels(markers, small)];
}
