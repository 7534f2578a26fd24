// Chooses the words to label, and the order in which their labels are placed.
import { mean } from "../kit/lists.ts";
import { SETTINGS } from "../kit/settings.ts";
import { cut, type Scene, type SceneToken, type Word } from "../state/scene.ts";
import { apart, type Disc } from "./collisions.ts";
import type { Font } from "./fonts.ts";

/** Words of an answer whose markers are closer than this share a label. */
const JOINED = 30;
/** The most characters in a shared label, in a large plot and in a small one. */
const LONGEST_JOINED = [34, 18];

export interface Marker extends Disc {
  token: SceneToken;
  /** The word in lower case: a label is true of every marker that reads the same. */
  form: string;
  marked: boolean;
}

export interface LabelRequest {
  text: string;
  font: Font;
  /** One for each word. */
  markers: Marker[];
  needed: boolean;
}

const isWord = ({ label }: SceneToken) => /[\p{L}\p{N}\p{S}]/u.test(label);
export const inAnswer = ({ role, word }: SceneToken) => role === "answer" || word.known;

/** Answer words and marked words are prominent, so they are always labelled. */
export const standsOut = ({ token, marked }: Marker) => marked || inAnswer(token);

function requestFor(marker: Marker, small: boolean, needed: boolean): LabelRequest {
  const { role, word, label } = marker.token;
  const plain = word.style === "context" && !word.known;
  let font = plain ? { size: 11, weight: 400 } : { size: small ? 11 : 12, weight: 600 };
  if (marker.marked) font = { size: small ? 12 : 13, weight: 700 };
  if (role === "answer") font = { size: small ? 13 : 15, weight: 700 };
  return { text: label, font, markers: [marker], needed };
}

/** The answers' words and the marked ones, in the order of the text. */
function requiredLabels(scene: Scene, markers: Marker[], small: boolean): LabelRequest[] {
  const all = markers.filter(standsOut);
  const hasWords = all.some(({ token }) => token.role === "answer" && isWord(token));
  const firsts = new Map<Word, Marker>();
  for (const marker of all) {
    const { token, marked } = marker;
    const named = marked || isWord(token) || (token.role === "answer" && !hasWords);
    if (named && !firsts.has(token.word)) firsts.set(token.word, marker);
  }

  /** Returns a label's text extended to the answer's next word, or null if they cannot join. */
  function joined({ markers: own }: LabelRequest, { token }: Marker): string | null {
    const [first, last] = [own[0].token, own[own.length - 1].token];
    const run = scene.tokens.slice(last.index, token.index + 1);
    const between = run.filter(({ word }) => word !== last.word && word !== token.word);
    if (!run.every((other) => inAnswer(other) && other.role === token.role)) return null;
    const text = cut(scene, "context", first.word.start, token.word.end).replace(/\s+/g, " ");
    return between.some(isWord) || text.length > LONGEST_JOINED[Number(small)] ? null : text;
  }

  const names: LabelRequest[] = [];
  for (const marker of firsts.values()) {
    const close = (name: LabelRequest) =>
      name.markers.every((other) => apart(other, marker) < JOINED);
    const last = names.at(-1);
    const text = last && close(last) && joined(last, marker);
    const same = names.find((name) => name.text.toLowerCase() === marker.form && close(name));
    if (last && text) Object.assign(last, { text, markers: [...last.markers, marker] });
    else if (same) same.markers.push(marker);
    else names.push(requestFor(marker, small, true));
  }
  return names;
}

/** Each piece of a word is a candidate, until one has room. Punctuation is not a candidate. */
export function labelRequests(scene: Scene, markers: Marker[], small: boolean): LabelRequest[] {
  // At equal priority, tokens far from the centre are labelled first.
  const [cx, cy] = [mean(markers.map(({ x }) => x)), mean(markers.map(({ y }) => y))];
  const remoteness = ({ x, y }: Marker) => (x - cx) ** 2 + (y - cy) ** 2;
  const others = markers
    .filter(({ token }) => isWord(token))
    .sort((a, b) => a.token.priority - b.token.priority || remoteness(b) - remoteness(a))
    .map((marker) => requestFor(marker, small, false));
  const rank = ({ markers: [{ token }] }: LabelRequest) => SETTINGS.styles[token.word.style].rank;
  return [...requiredLabels(scene, markers, small).sort((a, b) => rank(a) - rank(b)), ...others];
}
