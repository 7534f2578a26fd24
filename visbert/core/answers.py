"""Decide whether two answers are the same, and find where an answer occurs in a text.

Both compare normalised words, and ignore case, punctuation, a leading article, accents on Latin
letters, ligatures, hyphenation at a line's end, and number formats (1,200 equals 1200.0). A sign
that changes a number's meaning, such as $, % or <, counts as a word. Reported scores use the
official SQuAD metric in `scoring.py` instead.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple
from unicodedata import normalize

import regex

from visbert.core.text import LETTER, UNSPACED, Span

Verdict = Literal["right", "partly", "wrong"]

_LINE_BREAK = r"[\-\u2010\u00ad][ \t]*\r?\n[ \t]*"
_INSIDE = rf"[\p{{M}}[\p{{Cf}}--\u200b]]|(?<=\d)[.,](?=\d)|(?<=\p{{L}}){_LINE_BREAK}(?=\p{{Ll}})"
_SIGN = r"(?<![^\s(])[\-−](?=\.?\d)"
_POINT = r"(?<![^\s(\-−<>\p{Sc}])\.(?=\d)"
WORD = regex.compile(
    rf"(?V1)(?:{_SIGN})?(?:{_POINT})?{LETTER}(?:{LETTER}|{_INSIDE})*(?:(?<=\p{{L}})[+#]+(?!\w))?"
    rf"|(?=[{UNSPACED}\p{{So}}\p{{Sc}}%‰≤≥±])\X|[<>](?= ?[\-−\p{{Sc}}]?\.?\d)"
)
UNSPOKEN = regex.compile(
    rf"{_LINE_BREAK}|\p{{Cf}}|(?<=\d),(?=\d{{3}}(?!\d))|(?<=^[\d,\-−]+)\.0+$|(?<=^[\-−]?)0(?=\.0*[1-9])"
)
ACCENTS = regex.compile(r"(?<=\p{Latin})\p{M}+")
PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "%": "percent"}
ARTICLES = ("a", "an", "the")
HANGUL = regex.compile(r"\p{Hangul}")


class _Word(NamedTuple):
    text: str
    """The word in normalised spelling, with its case kept."""
    span: Span


def _words(text: str) -> list[_Word]:
    return [
        _Word(normalize("NFKC", UNSPOKEN.sub("", found[0])).replace("−", "-"), Span(*found.span()))
        for found in WORD.finditer(text)
    ]


def _folded(word: str) -> str:
    letters = ACCENTS.sub("", normalize("NFD", word.casefold()))
    return "".join(PLAIN.get(letter, letter) for letter in letters)


def _keys(words: Sequence[str]) -> list[str]:
    """Keys to concatenate. Numbers end in a space, so U.S. equals US but 1-0 is not 10."""
    return [f"{word} " if word[-1].isdigit() else word for word in map(_folded, words)]


def _content_words(answer: str) -> list[str]:
    """The answer's normalised words without articles, except a final one, as in "vitamin A"."""
    words = [_folded(word.text) for word in _words(answer)] or answer.split()
    return [word for word in words[:-1] if word not in ARTICLES] + words[-1:]


def same(a: str, b: str) -> bool:
    return "".join(_keys(_content_words(a))) == "".join(_keys(_content_words(b)))


def verdict(prediction: str, answers: Sequence[str]) -> Verdict:
    """A prediction is partly right if it is a true answer with a few words added or missing.

    F1 alone would call "Marie Curie" a near miss for "Pierre Curie".
    """
    if any(same(prediction, answer) for answer in answers):
        return "right"
    said = Counter(_content_words(prediction))
    for answer in answers:
        less, more = sorted((said, Counter(_content_words(answer))), key=Counter.total)
        if less <= more and more.total() <= 3 * less.total():  # an F1 of at least a half
            return "partly"
    return "wrong"


def abstains(no_answer: float | None) -> bool:
    """Whether a model says that there is no answer, given its probability for that."""
    return no_answer is not None and no_answer > 0.5


def mentions(answer: str, text: str) -> list[Span]:
    """Every place where the answer stands as whole words, however it is spelt there."""
    return [span for span, _ in _search(answer, text)]


def occurrences(answer: str, text: str) -> list[Span]:
    """The `mentions` whose spelling is closest to the answer's."""
    found = list(_search(answer, text))
    best = max((likeness for _, likeness in found), default=None)
    return [span for span, likeness in found if likeness == best]


def _search(answer: str, text: str) -> Iterator[tuple[Span, tuple[bool, ...]]]:
    answer = answer.strip()
    wanted = _words(answer)
    if not wanted:  # such as "?"
        found = regex.finditer(regex.escape(answer), text) if answer else ()
        yield from ((Span(*match.span()), ()) for match in found)
        return
    if wanted[1:] and wanted[0].text.casefold() in ARTICLES:
        del wanted[0]
    before, after = answer[: wanted[0].span.start], answer[wanted[-1].span.end :]
    spelt = [word.text for word in wanted]
    for words in _matching_runs(spelt, _words(text)):
        start, end = words[0].span.start, words[-1].span.end
        # The answer's own article, quotes or currency sign belong to it, where the text has them.
        opens = text[max(0, start - len(before)) : start].casefold() == before.casefold()
        closes = text.startswith(after, end)
        there = [word.text for word in words]
        likeness = (
            not (start and HANGUL.match(text, start - 1)),  # prefer a match at a word's start
            len(there) == len(spelt),
            opens and (closes or text.startswith(after.rstrip(".,;:!?"), end)),
            there == spelt,
        )
        yield Span(start - opens * len(before), end + closes * len(after)), likeness


def _matching_runs(wanted: list[str], words: list[_Word]) -> Iterator[list[_Word]]:
    keys = _keys([word.text for word in words])
    edges = {offset: n for n, offset in enumerate(accumulate(map(len, keys), initial=0))}
    needle, haystack = "".join(_keys(wanted)), "".join(keys)
    at = haystack.find(needle)
    while at >= 0:
        end = at + len(needle)
        if whole := at in edges and end in edges:
            yield words[edges[at] : edges[end]]
        at = haystack.find(needle, end if whole else at + 1)
