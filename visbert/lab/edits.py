"""What changed between two texts, and where the unchanged words went."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

import regex

from visbert.core.sentences import around, sentences
from visbert.core.text import Span

WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+|\X")
MOST_PAIRS = 100_000_000
"""Aligning takes one bit for each pair of words. With more pairs, the words count as changed."""


class Edit:
    """Whole sentences are matched first, even if they moved; then the words of the others."""

    def __init__(self, before: str, after: str) -> None:
        self._texts = before, after
        old, self.sentences = sentences(before), sentences(after)
        intact = self._same_sentences(old)
        self.untouched = set(intact.values())
        """The sentences of the new text that the old one has too."""
        places = [intact[sentence] for sentence in old if sentence in intact]
        self.only_adds = len(places) == len(old) and places == sorted(places)
        """Whether every old sentence is still there, unchanged and in its order."""
        old, new = _unmatched(old, self.sentences, intact)
        found = set(self._same_words(old, new).values())
        self.inserted = {s for s in new if _mostly_new(after, s, found)}
        """The inserted sentences. A sentence that is neither untouched nor inserted was edited."""
        kept = intact | self._same_words(old, [s for s in new if s not in self.inserted])
        removed, added = _unmatched(_words(before, old), _words(after, new), kept)
        self.removed, self.added = _joined(before, removed), _joined(after, added)
        self._kept = sorted(kept.items())

    def _same_sentences(self, old: list[Span]) -> dict[Span, Span]:
        (before, after), new = self._texts, self.sentences
        pairs = _aligned([s.cut(before) for s in old], [s.cut(after) for s in new])
        intact = {old[i]: new[j] for i, j in pairs}
        old, new = _unmatched(old, new, intact)
        spare = defaultdict(list)
        for span in reversed(new):
            spare[span.cut(after)].append(span)
        return intact | {s: spare[s.cut(before)].pop() for s in old if spare[s.cut(before)]}

    def _same_words(self, old: list[Span], new: list[Span]) -> dict[Span, Span]:
        """A word that gains or loses its capital at the start of a sentence is the same word."""
        before, after = self._texts
        a, b = _words(before, old), _words(after, new)
        keys = [s.cut(before).lower() for s in a], [s.cut(after).lower() for s in b]
        pairs = _aligned(*keys)
        old_starts, new_starts = ({s.start for s in side} for side in (old, new))
        return {
            a[i]: b[j]
            for i, j in pairs + _moves(pairs, *keys)
            if a[i].cut(before) == b[j].cut(after)
            or (
                (a[i].start in old_starts or b[j].start in new_starts)
                and a[i].cut(before)[1:] == b[j].cut(after)[1:]
            )
        }

    def _place(self, offset: int) -> int | None:
        at = bisect_right(self._kept, offset, key=lambda pair: pair[0].start) - 1
        if at < 0 or offset >= self._kept[at][0].end:
            return None
        old, new = self._kept[at]
        return offset + new.start - old.start

    def moved(self, span: Span) -> Span | None:
        """Return a span's place in the new text, or None unless both its ends were kept."""
        first, last = self._place(span.start), self._place(span.end - 1)
        return None if first is None or last is None or last < first else Span(first, last + 1)

    def grown(self, span: Span) -> Span | None:
        """Return the new sentences around a span's kept words, or None unless most were kept."""
        words = _words(self._texts[0], [span])
        left = sorted(filter(None, map(self.moved, words)))
        if 2 * len(left) <= len(words):
            return None
        return around(Span(left[0].start, left[-1].end), self.sentences)


def _aligned(a: list[str], b: list[str]) -> list[tuple[int, int]]:
    """The places of a longest common subsequence, by the bit-parallel method of Hyyrö (2004).

    difflib takes cubic time on repeated words. Bit k of `rows[n]` is set if the last n items of
    `a` share no more with the last k + 1 items of `b` than with the last k.
    """
    if len(a) * len(b) > MOST_PAIRS:
        return []
    masks = dict.fromkeys(a, 0)
    for bit, item in enumerate(reversed(b)):
        if item in masks:
            masks[item] |= 1 << bit
    rows = [(1 << len(b)) - 1]
    for item in reversed(a):
        matches = rows[-1] & masks[item]
        rows.append(((rows[-1] + matches) | (rows[-1] - matches)) & rows[0])
    pairs, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        if a[i] == b[j]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif rows[len(a) - i] >> (len(b) - 1 - j) & 1:
            j += 1
        else:
            i += 1
    return pairs


def _moves(pairs: list[tuple[int, int]], a: list[str], b: list[str]) -> list[tuple[int, int]]:
    """Match words that were cut and pasted elsewhere. Words that swap places count as changed."""
    cut: list[int] = []
    pasted: list[int] = []
    for (i, j), (k, m) in pairwise([(-1, -1), *pairs, (len(a), len(b))]):
        old, new = range(i + 1, k), range(j + 1, m)
        cut += old if len(old) > 2 * len(new) else ()
        pasted += new if len(new) > 2 * len(old) else ()
    spare = defaultdict(list)
    for j in reversed(pasted):
        spare[b[j]].append(j)
    return [(i, spare[a[i]].pop()) for i in cut if spare[a[i]]]


def _mostly_new(text: str, sentence: Span, kept: set[Span]) -> bool:
    """Whether at most a quarter of a sentence's words are old, not counting its full stop."""
    words = _words(text, [sentence])
    words = words[:-1] or words
    return 4 * sum(word in kept for word in words) <= len(words)


def _unmatched(
    old: list[Span], new: list[Span], kept: dict[Span, Span]
) -> tuple[list[Span], list[Span]]:
    taken = set(kept.values())
    return [s for s in old if s not in kept], [s for s in new if s not in taken]


def _words(text: str, spans: list[Span]) -> list[Span]:
    found = (m for span in spans for m in WORD.finditer(text, *span))
    return [Span(*match.span()) for match in found if not match[0].isspace()]


def _joined(text: str, spans: list[Span]) -> list[Span]:
    runs: list[Span] = []
    for span in spans:
        if runs and not text[runs[-1].end : span.start].strip():
            runs[-1] = Span(runs[-1].start, span.end)
        else:
            runs.append(span)
    return runs
