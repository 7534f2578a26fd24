"""Swapping one name, number or word of a text for another that fits in the same place."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from visbert.core.text import STOP_WORDS
from visbert.lab import words

WORD = regex.compile(r"\p{L}+")
NUMBER = regex.compile(r"(?<![\p{L}\d.,:])([1-9]\d{0,3})(st|nd|rd|th|s)?(?![\p{L}\d])")
NAME = regex.compile(r"\b\p{Lu}\p{L}+(?:(?: \p{Lu}\.)?[ \-]\p{Lu}\p{L}+)*")
NUMBERED = regex.compile(r" (?:\d{1,3}|[IVXL]{2,})\b")
BEFORE_A_PLACE = regex.compile(r"(?i)\b(?:in|at|from|near|across|(?:university|city) of) $")
AFTER_A_DETERMINER = regex.compile(r"(?<=(?:\b[Tt]he|\ban?|'s) )\p{L}+\b(?! that| which)")
AFTER_THE = regex.compile(r"(?i)\bthe $")
A_PEOPLE = regex.compile(r"\p{L}+[^aiosu]s")
ARTICLE = regex.compile(r"\b([Aa])n? $")
VOWEL = regex.compile(r"(?i)[aeiou]|8|1[18]\b")
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def pick(options: Sequence[str], text: str, turn: int) -> str:
    """Pick an option that is not in the text, if there is one. Each `turn` picks the next."""
    fresh = [option for option in options if option.lower() not in text.lower()] or options
    return fresh[(len(text) + turn) % len(fresh)]


def replaced(text: str, start: int, end: int, new: str) -> str:
    """Replace a span with `new`, and correct an "a" or "an" before it."""
    before = ARTICLE.sub(r"\1n " if VOWEL.match(new) else r"\1 ", text[:start])
    return before + new + text[end:]


def other_numbers(text: str, turn: int) -> list[str]:
    """The text once for each of its numbers, with that number changed."""
    return [
        replaced(text, *found.span(), _other_number(int(found[1]), found[2] or "", turn))
        for found in NUMBER.finditer(text)
    ]


def renumbered(text: str, turn: int) -> list[str]:
    """The text with all of its numbers changed, if it has any."""
    changed = NUMBER.sub(lambda found: _other_number(int(found[1]), found[2] or "", turn), text)
    return [changed] if changed != text else []


def _other_number(value: int, ending: str, turn: int) -> str:
    """Choose another number, smaller if possible, so that a day, year or percentage stays valid."""
    step = turn % 3
    if ending == "s":
        return f"{abs(value - 20 - 10 * step)}s"
    if value > 999:
        return str(value - 13 - 8 * step)
    new = value + 3 + step if value < 8 else value - max(3, value // 4) - step
    ordinal = "th" if new % 100 // 10 == 1 else _ENDINGS.get(new % 10, "th")
    return f"{new}{ordinal if ending else ''}"


def next_in_series(text: str, passage: str, turn: int, but: Sequence[str] = ()) -> list[str]:
    """The text once for each word of a series, such as a month or a colour, with it swapped."""
    return [
        replaced(text, *found.span(), pick([w for w in series if w != found[0]], passage, turn))
        for found in WORD.finditer(text)
        for series in words.SERIES
        if found[0] in series and series is not but
    ]


def opposites(text: str, *, anywhere: bool) -> list[str]:
    """The text once per word with an opposite. Unless `anywhere`, it must follow a determiner."""
    return [
        replaced(text, *found.span(), words.OPPOSITES[found[0]])
        for found in (WORD if anywhere else AFTER_A_DETERMINER).finditer(text)
        if found[0] in words.OPPOSITES and words.OPPOSITES[found[0]] not in text
    ]


@lru_cache(maxsize=1)
def _words_of(passage: str) -> frozenset[str]:
    return frozenset(WORD.findall(passage))


def is_name(word: str, passage: str) -> bool:
    """Whether a capitalised word is a proper name, as far as the lists and the passage show."""
    listed = any(word in each for each in (words.COMMON_NOUNS, words.OPPOSITES, *words.SERIES))
    return not listed and word.lower() not in STOP_WORDS and word.lower() not in _words_of(passage)


def other_names(text: str, passage: str, turn: int, start: int = 0) -> list[str]:
    """The text once for each name from `start` on, with one word of that name changed.

    A numbered name such as "Voyager 1" is skipped, since its number can be changed instead.
    """
    changed = []
    for name in NAME.finditer(text, start):
        word = next((w for w in WORD.finditer(text, *name.span()) if is_name(w[0], passage)), None)
        if word and not NUMBERED.search(text, name.start(), name.end() + 6):
            options = _replacements(word[0], text[: word.start()], alone=word[0] == name[0])
            changed += (
                [replaced(text, *word.span(), pick(options, passage, turn))] if options else []
            )
    return changed


def _replacements(word: str, before: str, *, alone: bool) -> list[str]:
    """Return names of the same kind, or none if the kind is unclear, as for "the Rhine"."""
    if word.isupper():
        return words.ACRONYMS
    if alone and AFTER_THE.search(before):
        return words.GROUPS if A_PEOPLE.fullmatch(word) else []
    return words.PLACES if alone and BEFORE_A_PLACE.search(before) else words.SURNAMES
