"""Changing the numbers of a text, so that a day, a year or a percentage stays valid."""

import regex

from visbert.core.text import Span
from visbert.lab.substitutes import replaced

NUMBER = regex.compile(
    r"(?<![\p{L}\d.,:/]|\p{L}-)(?!(?<!\p{Lu}\p{L}* )1 \p{Ll})"
    r"([1-9]\d{0,3})(st|nd|rd|th|s)?(?![\p{L}\d/'’]|-\p{L})"
)
"""A number that stands alone. Before a noun, 1 is left, since another would need the plural."""
VARIANTS = 3
SMALL = 8
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def renumbered(text: str) -> list[str]:
    """A few variants of the text with all of its numbers changed. Empty if it has no number."""
    numbers = list(NUMBER.finditer(text))
    if not numbers or _is_unsafe_range([int(found[1]) for found in numbers]):
        return []
    variants = []
    for step in range(VARIANTS):
        variant = text
        for found in reversed(numbers):
            other = _other_number(int(found[1]), found[2] or "", step)
            variant = replaced(variant, Span(*found.span()), other)
        variants.append(variant)
    return variants


def _is_unsafe_range(values: list[int]) -> bool:
    """Small numbers rise and the others fall, which could turn "7 to 10" round."""
    return min(values) < SMALL <= max(values) < 100


def _other_number(value: int, ending: str, step: int) -> str:
    """A smaller number if there is room, since a larger one may be no day or no percentage."""
    if ending == "s":  # a decade
        return f"{abs(value - 20 - 10 * step)}s"
    if value > 999 and not ending:
        return str(value - 13 - 8 * step)
    other = value + 3 + step if value < SMALL else value - max(3, value // 4) - step
    if not ending:
        return str(other)
    is_teen = other % 100 // 10 == 1
    return f"{other}{'th' if is_teen else _ENDINGS.get(other % 10, 'th')}"
