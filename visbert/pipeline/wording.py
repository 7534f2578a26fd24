"""How a sentence for the reader quotes the text and states a probability."""

from collections.abc import Iterable
from textwrap import shorten

from visbert.core.analysis import Analysis

FAINT = 0.1
"""A leading candidate with less probability than this is too weak to count as a preference."""
LONGEST_QUOTE = 44


def quoted(text: str) -> str:
    """The text in quotation marks, cut short between words if it is long."""
    if text.isalnum() and len(text) <= LONGEST_QUOTE:  # the common case, and `shorten` is slow
        return f"“{text}”"
    short = shorten(text, LONGEST_QUOTE, placeholder="…").lstrip("…")
    if not short:  # its first word alone is too long
        short = f"{text[:40]}…"
    return f"“{short}”"


def quoted_words(analysis: Analysis, tokens: Iterable[int]) -> list[str]:
    """Quote the whole word that each token belongs to."""
    words = []
    for number in tokens:
        token = analysis.tokens[number]
        text = analysis.question if token.role == "question" else analysis.context
        words.append(quoted(token.word.cut(text)))
    return words


def listed(parts: Iterable[str]) -> str:
    """Join one or more parts as "a, b and c"."""
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def percent(probability: float) -> str:
    """A probability as a whole percentage, which never claims 0% or 100%."""
    if probability > 0.995:
        return "over 99%"
    return f"{probability:.0%}" if probability > 0.005 else "under 1%"
