"""How a sentence for the reader quotes the text and states a probability."""

from collections.abc import Iterable
from textwrap import shorten

from visbert.core.analysis import Analysis

FAINT = 0.1
"""A leading candidate with less probability than this is too weak to count as a preference."""
LONGEST_QUOTE = 44


def quoted(text: str) -> str:
    if text.isalnum() and len(text) <= LONGEST_QUOTE:  # the common case, and `shorten` is slow
        return f"“{text}”"
    return f"“{shorten(text, LONGEST_QUOTE, placeholder='…').lstrip('…') or text[:40] + '…'}”"


def quoted_words(analysis: Analysis, tokens: Iterable[int]) -> list[str]:
    """Quote the whole word that each token belongs to."""
    return [
        quoted(token.word.cut(analysis.question if token.role == "question" else analysis.context))
        for token in map(analysis.tokens.__getitem__, tokens)
    ]


def listed(parts: Iterable[str]) -> str:
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def percent(probability: float) -> str:
    if probability > 0.995:
        return "over 99%"
    return f"{probability:.0%}" if probability > 0.005 else "under 1%"
