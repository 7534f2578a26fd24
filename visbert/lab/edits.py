"""What changed between two texts, and where the unchanged words went."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import pairwise
from typing import TypeVar

import regex
from rapidfuzz.distance import LCSseq

from visbert.core.sentences import around, sentences
from visbert.core.text import Span

WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+|\X")
MOST_PAIRS = 100_000_000
"""Aligning takes time for each pair of words. With more pairs, the words count as changed."""

_Item = TypeVar("_Item")
Matches = dict[Span, Span]
"""For a sentence or a word of the old text, its place in the new one."""


class Edit:
    """Whole sentences are matched first, even if they moved; then the words of the others."""

    def __init__(self, before: str, after: str) -> None:
        self._before = before
        self._after = after
        self.sentences = sentences(after)
        old_sentences = sentences(before)

        intact = self._same_sentences(old_sentences)
        self.untouched = set(intact.values())
        """The sentences of the new text that the old one has too."""
        places = [intact[sentence] for sentence in old_sentences if sentence in intact]
        self.only_adds = len(places) == len(old_sentences) and places == sorted(places)
        """Whether every old sentence is still there, unchanged and in its order."""

        old = _without(old_sentences, intact.keys())
        new = _without(self.sentences, self.untouched)
        old_words = set(self._same_words(old, new).values())
        self.inserted = {sentence for sentence in new if _mostly_new(after, sentence, old_words)}
        """The inserted sentences. A sentence that is neither untouched nor inserted was edited."""

        kept = self._same_words(old, _without(new, self.inserted))
        self.removed = _joined(before, _without(_words(before, old), kept.keys()))
        self.added = _joined(after, _without(_words(after, new), set(kept.values())))
        self._kept = sorted((intact | kept).items())

    def _same_sentences(self, old: list[Span]) -> Matches:
        old_texts = [span.cut(self._before) for span in old]
        new_texts = [span.cut(self._after) for span in self.sentences]
        pairs = _aligned(old_texts, new_texts)
        old_rest = _without(range(len(old_texts)), {i for i, _ in pairs})
        new_rest = _without(range(len(new_texts)), {j for _, j in pairs})
        pairs += _paired(old_rest, new_rest, old_texts, new_texts)
        return {old[i]: self.sentences[j] for i, j in pairs}

    def _same_words(self, old: list[Span], new: list[Span]) -> Matches:
        """A word that gains or loses its capital at the start of a sentence is the same word."""
        old_words = _words(self._before, old)
        new_words = _words(self._after, new)
        old_keys = [word.cut(self._before).lower() for word in old_words]
        new_keys = [word.cut(self._after).lower() for word in new_words]
        old_starts = {sentence.start for sentence in old}
        new_starts = {sentence.start for sentence in new}

        pairs = _aligned(old_keys, new_keys)
        matches = {}
        for i, j in pairs + _moves(pairs, old_keys, new_keys):
            opens = old_words[i].start in old_starts or new_words[j].start in new_starts
            skipped = 1 if opens else 0
            if old_words[i].cut(self._before)[skipped:] == new_words[j].cut(self._after)[skipped:]:
                matches[old_words[i]] = new_words[j]
        return matches

    def _place(self, offset: int) -> int | None:
        at = bisect_right(self._kept, offset, key=lambda pair: pair[0].start) - 1
        if at < 0 or offset >= self._kept[at][0].end:
            return None
        old, new = self._kept[at]
        return offset + new.start - old.start

    def moved(self, span: Span) -> Span | None:
        """Return a span's place in the new text, or None unless both its ends were kept."""
        first = self._place(span.start)
        last = self._place(span.end - 1)
        if first is None or last is None or last < first:
            return None
        return Span(first, last + 1)

    def grown(self, span: Span) -> Span | None:
        """Return the new sentences around a span's kept words, or None unless most were kept."""
        words = _words(self._before, [span])
        left = sorted(filter(None, map(self.moved, words)))
        if 2 * len(left) <= len(words):
            return None
        return around(Span(left[0].start, left[-1].end), self.sentences)


def _aligned(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The index pairs of a longest common subsequence. difflib takes cubic time on repeats."""
    if len(old) * len(new) > MOST_PAIRS:
        return []
    blocks = LCSseq.editops(old, new).as_matching_blocks()
    return [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]


def _moves(pairs: list[tuple[int, int]], old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Match words that were cut and pasted elsewhere. Words that swap places count as changed."""
    cut: list[int] = []
    pasted: list[int] = []
    for left, right in pairwise([(-1, -1), *pairs, (len(old), len(new))]):
        old_gap = range(left[0] + 1, right[0])
        new_gap = range(left[1] + 1, right[1])
        if len(old_gap) > 2 * len(new_gap):
            cut += old_gap
        elif len(new_gap) > 2 * len(old_gap):
            pasted += new_gap
    return _paired(cut, pasted, old, new)


def _paired(
    old_indices: list[int], new_indices: list[int], old: list[str], new: list[str]
) -> list[tuple[int, int]]:
    """Pair each old index with the first unused new index that holds the same item."""
    unused = defaultdict(list)
    for j in reversed(new_indices):
        unused[new[j]].append(j)
    return [(i, unused[old[i]].pop()) for i in old_indices if unused[old[i]]]


def _mostly_new(text: str, sentence: Span, kept: set[Span]) -> bool:
    """Whether at most a quarter of a sentence's words are old, not counting its full stop."""
    words = _words(text, [sentence])
    words = words[:-1] or words
    return 4 * sum(word in kept for word in words) <= len(words)


def _without(items: Iterable[_Item], taken: Container[_Item]) -> list[_Item]:
    return [item for item in items if item not in taken]


def _words(text: str, spans: list[Span]) -> list[Span]:
    found = (match for span in spans for match in WORD.finditer(text, *span))
    return [Span(*match.span()) for match in found if not match[0].isspace()]


def _joined(text: str, spans: list[Span]) -> list[Span]:
    runs: list[Span] = []
    for span in spans:
        if runs and not text[runs[-1].end : span.start].strip():
            runs[-1] = Span(runs[-1].start, span.end)
        else:
            runs.append(span)
    return runs
