"""Words that can stand in another's place: Germany for Italy, silver for copper.

precompute/substitutes.py writes the table from the word vectors of `squad`. Every model is attacked
with it, so that all get the same sentences, whatever their tokenizers. For each of its `kinds` it
has the `members` with their substitutes, some `examples`, and the nouns that it is `asked_by`.
`ordinary` holds the lower-case words of the vocabulary.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import normalize

import regex

from visbert.core.text import Span

TABLE = Path(__file__).with_name("substitutes.json")
ACCENT = regex.compile(r"\p{M}")
ARTICLE = regex.compile(r"\b([Aa])n? $")
VOWEL = regex.compile(r"(?i)[aeiou]|8|1[18]\b")


@cache
def _table() -> Any:
    return json.loads(TABLE.read_text(encoding="utf-8"))


@cache
def ordinary_words() -> frozenset[str]:
    """The lower-case words of the vocabulary."""
    return frozenset(_table()["ordinary"].split())


def _unaccented(word: str) -> str:
    return ACCENT.sub("", normalize("NFD", word))


def is_ordinary(word: str) -> bool:
    """Whether the word is also written in lower case, as "Street" is and "Curie" is not."""
    return word.lower() in ordinary_words()


def kind_of(word: str) -> str | None:
    """Such as "country" for Italy. None if the word vectors do not tell."""
    key = _unaccented(word)
    return next((name for name, kind in _table()["kinds"].items() if key in kind["members"]), None)


def kind_asked_by(noun: str) -> str | None:
    """Such as "city" for the noun of "Which town…?"."""
    kinds = _table()["kinds"].items()
    return next((name for name, kind in kinds if noun in kind["asked_by"]), None)


def substitutes(word: str, passage: str) -> list[str]:
    """Other words of the word's kind that the passage does not have, the nearest first."""
    kind = kind_of(word)
    if kind is None:
        return []
    return absent(_table()["kinds"][kind]["members"][_unaccented(word)].split(), passage)


def examples(kind: str, passage: str) -> list[str]:
    """Members of a kind that the passage does not have."""
    return absent(_table()["kinds"][kind]["examples"], passage)


def absent(options: Iterable[str], passage: str) -> list[str]:
    """The options whose last word the passage does not have."""
    text = _unaccented(passage).lower()
    return [option for option in options if option.split()[-1].lower() not in text]


def replaced(text: str, span: Span, new: str) -> str:
    """Replace a span with `new`, and correct an "a" or "an" before it."""
    before = ARTICLE.sub(r"\1n " if VOWEL.match(new) else r"\1 ", text[: span.start])
    return before + new + text[span.end :]
