"""Reading a HotpotQA context whole, with no look at its supporting facts.

A question needs two of ten paragraphs, and a model sees about four at a time. It can join the two
only if they share a window. So the paragraphs that look most relevant are put first.
"""

import re
from collections import Counter
from dataclasses import replace
from math import log
from typing import NamedTuple

from visbert.core.sample import Sample
from visbert.core.text import STOP_WORDS, Span, keywords

_FITS_A_WINDOW = 1500
"""A context of so many characters keeps its order."""
_MOST_RANKED = 50
_SEPARATOR = "\n\n"
_TITLE = re.compile(r"(.{1,200}?)(?: \([^()]*\))?: ")
"""A paragraph begins with its title. A remark in brackets is not how other texts name it."""

# What a paragraph's relevance is made of. The weights were chosen on HotpotQA's fit side.
_NAMED_BY_QUESTION = 0.5
_NAMED_BY_CHOSEN = 0.5
_NAMES_A_CHOSEN = 0.2
_WORD_FOUND_ALREADY = 0.5
"""A word of the question counts this much once a chosen paragraph has it."""


class _Paragraph(NamedTuple):
    span: Span
    words: set[str]
    title_words: set[str]

    def is_named_by(self, words: set[str]) -> bool:
        return bool(self.title_words) and self.title_words <= words


def whole(sample: Sample) -> Sample:
    """The sample as it is scored: with all of its paragraphs, the most relevant first.

    Any sample that would not be cut around its supporting facts comes back as it is.
    """
    if sample.drop != "distractors":
        return sample
    uncut = replace(sample, drop="nothing")
    if len(sample.context) <= _FITS_A_WINDOW or len(sample.parts) > _MOST_RANKED:
        return uncut
    return _reordered(uncut, ranked(sample.question, sample.context, sample.parts))


def ranked(question: str, context: str, parts: tuple[Span, ...]) -> list[Span]:
    """The parts, each chosen as the most relevant to the question and to those before it."""
    left = [_paragraph(part, context) for part in parts]
    asked = keywords(question) - STOP_WORDS
    frequency = Counter(word for paragraph in left for word in paragraph.words & asked)
    idf = {word: log(1 + len(parts) / count) for word, count in frequency.items()}
    total = sum(sorted(idf.values()))
    weights = {word: value / total for word, value in idf.items()}
    chosen: list[_Paragraph] = []

    def relevance(paragraph: _Paragraph) -> float:
        score = sum(sorted(weights[word] for word in paragraph.words & asked))
        if paragraph.is_named_by(asked):
            score += _NAMED_BY_QUESTION
        # The second hop is often a paragraph that the first one names.
        if any(paragraph.is_named_by(first.words - asked) for first in chosen[:2]):
            score += _NAMED_BY_CHOSEN
        if any(first.is_named_by(paragraph.words) for first in chosen[:2]):
            score += _NAMES_A_CHOSEN
        return score

    while left:
        best = max(left, key=relevance)
        left.remove(best)
        chosen.append(best)
        for word in best.words & asked:
            weights[word] *= _WORD_FOUND_ALREADY
    return [paragraph.span for paragraph in chosen]


def _paragraph(part: Span, context: str) -> _Paragraph:
    text = part.cut(context)
    title = _TITLE.match(text)
    title_words = keywords(title[1]) - STOP_WORDS if title else set()
    return _Paragraph(part, keywords(text), title_words)


def _reordered(sample: Sample, parts: list[Span]) -> Sample:
    """The sample with its parts in this order, and its answer and facts moved along."""
    padded = sample.context + _SEPARATOR  # the last part ends in one that the context has lost
    context = ""
    shifts: dict[Span, int] = {}
    for part in parts:
        shifts[part] = len(context) - part.start
        context += part.cut(padded)

    def moved(span: Span) -> Span:
        return next((span.shifted(by) for part, by in shifts.items() if part.holds(span)), span)

    return replace(
        sample,
        context=context.rstrip(),
        answer_span=sample.answer_span and moved(sample.answer_span),
        facts=sample.facts and tuple(map(moved, sample.facts)),
        parts=tuple(map(moved, parts)),
    )
