"""Decide whether two answers are the same, and find where an answer occurs in a text.

Both compare normalised words, and ignore case, punctuation, a leading article, accents on Latin
letters, ligatures, hyphenation at a line's end, and number formats (1,200 equals 1200.0). A sign
that changes a number's meaning, such as $, % or <, counts as a word. Reported scores use the
official SQuAD metric in `scoring.py` instead.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple
from unicodedata import normalize

import regex

from visbert.core.text import LETTER, UNSPACED, Span

Verdict = Literal["right", "partly", "wrong"]
MAX_ANSWER_WORDS = 30
"""No longer span is read from a model. Punctuation does not count."""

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
PREFIX = regex.compile(
    r"(?:[وف]\p{M}*)?(?:[بكل]\p{M}*)?(?:ا?ل\p{M}*)?"
    r"|(?:ו\p{M}*)?(?:(?:כ\p{M}*)?ש\p{M}*)?(?:[בכלמ]\p{M}*)?(?:ה\p{M}*)?"
)
"""Arabic and Hebrew join "and", "in", "to", "the" and the like to the front of the next word."""


class _Word(NamedTuple):
    text: str
    """The word in normalised spelling, with its case kept."""
    span: Span


class _Likeness(NamedTuple):
    """How well a mention fits its answer. The earlier fields count for more."""

    starts_a_word: bool = True
    has_as_many_words: bool = True
    has_its_edges: bool = True
    is_spelt_alike: bool = True


class _Mention(NamedTuple):
    span: Span
    likeness: _Likeness


def _words(text: str) -> list[_Word]:
    words = []
    for found in WORD.finditer(text):
        spelling = normalize("NFKC", UNSPOKEN.sub("", found[0])).replace("−", "-")
        words.append(_Word(spelling, Span(*found.span())))
    return words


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


def _key(answer: str) -> str:
    return "".join(_keys(_content_words(answer)))


def same(a: str, b: str) -> bool:
    """Whether two answers differ only in spelling."""
    return _key(a) == _key(b)


def verdict(prediction: str, answers: Sequence[str]) -> Verdict:
    """A prediction is partly right if it is a true answer with a few words added or missing.

    F1 alone would call "Marie Curie" a near miss for "Pierre Curie".
    """
    if any(same(prediction, answer) for answer in answers):
        return "right"
    for answer in answers:
        if _differs_by_a_few_words(prediction, answer) or _adds_a_prefix(prediction, answer):
            return "partly"
    return "wrong"


def _differs_by_a_few_words(prediction: str, answer: str) -> bool:
    said = Counter(_content_words(prediction))
    true = Counter(_content_words(answer))
    less, more = sorted((said, true), key=Counter.total)
    return less <= more and more.total() <= 3 * less.total()  # an F1 of at least a half


def _adds_a_prefix(prediction: str, answer: str) -> bool:
    said = _key(prediction)
    true = _key(answer)
    return said.endswith(true) and PREFIX.fullmatch(said.removesuffix(true)) is not None


def abstains(no_answer: float | None) -> bool:
    """Whether a model says that there is no answer, given its probability for that."""
    return no_answer is not None and no_answer > 0.5


def mentions(answer: str, text: str) -> list[Span]:
    """Every place where the answer stands as whole words, however it is spelt there."""
    return [mention.span for mention in _search(answer, text)]


def occurrences(answer: str, text: str) -> list[Span]:
    """The `mentions` whose spelling is closest to the answer's."""
    found = list(_search(answer, text))
    best = max((mention.likeness for mention in found), default=None)
    return [mention.span for mention in found if mention.likeness == best]


def _search(answer: str, text: str) -> Iterator[_Mention]:
    answer = answer.strip()
    if not answer:
        return
    wanted = _words(answer)
    if not wanted:  # such as "?"
        for match in regex.finditer(regex.escape(answer), text):
            yield _Mention(Span(*match.span()), _Likeness())
        return
    if len(wanted) > 1 and wanted[0].text.casefold() in ARTICLES:
        del wanted[0]
    # The answer's own article, quotes or currency sign belong to it, where the text has them.
    before = answer[: wanted[0].span.start]
    after = answer[wanted[-1].span.end :]
    spelt = [word.text for word in wanted]
    for words, prefix in _matching_runs(spelt, _words(text)):
        if not text.startswith(prefix, words[0].span.start):
            continue
        start = words[0].span.start + len(prefix)
        end = words[-1].span.end
        opens = text[max(0, start - len(before)) : start].casefold() == before.casefold()
        closes = text.startswith(after, end)
        follows_hangul = start > 0 and HANGUL.match(text, start - 1)
        there = [word.text for word in words]
        likeness = _Likeness(
            starts_a_word=not prefix and not follows_hangul,
            has_as_many_words=len(there) == len(spelt),
            has_its_edges=opens and text.startswith(after.rstrip(".,;:!?"), end),
            is_spelt_alike=there == spelt,
        )
        if opens:
            start -= len(before)
        if closes:
            end += len(after)
        yield _Mention(Span(start, end), likeness)


def _matching_runs(wanted: list[str], words: list[_Word]) -> Iterator[tuple[list[_Word], str]]:
    """The runs of words that spell `wanted`, each with the `PREFIX` that its first word adds."""
    keys = _keys([word.text for word in words])
    edges = list(accumulate(map(len, keys), initial=0))
    needle = "".join(_keys(wanted))
    haystack = "".join(keys)
    at = haystack.find(needle)
    while at >= 0:
        end = at + len(needle)
        first = bisect_right(edges, at) - 1
        stop = bisect_left(edges, end)
        if edges[stop] == end and PREFIX.fullmatch(haystack, edges[first], at):
            yield words[first:stop], haystack[edges[first] : at]
            at = haystack.find(needle, end)
        else:
            at = haystack.find(needle, at + 1)
