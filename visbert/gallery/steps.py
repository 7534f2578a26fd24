"""A step of a lesson, and what the lessons share to read their words and figures from samples."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from visbert.core.analysis import Analysis, Token
from visbert.core.comparison import Comparison
from visbert.core.text import STOP_WORDS, keywords
from visbert.pipeline.wording import listed, quoted

Load = Callable[[str], Analysis | Comparison | None]
"""Gives a sample of the gallery by its id, or None."""
_Found = TypeVar("_Found")


@dataclass(frozen=True, kw_only=True)
class View:
    """A state of the page. What is None does not matter."""

    layer: int | None = None
    token: int | None = None
    """The selected token. In a comparison it counts in the second side."""
    view: Literal["move", "attention", "weights", "heads", "neighbours", "scores"] | None = None
    head: int | None = None
    """From 1."""


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """The one thing that a step has the student do."""

    text: str
    goal: View
    """It is done once the page shows this."""
    result: str
    """What there is to see then."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """One card of a lesson, with the sample and the layer that it shows."""

    id: str
    """Links refer to a step by this id, so it must never change."""
    course: Literal["phases", "how"]
    title: str
    sample: str
    layer: int
    text: tuple[str, ...]
    """Each item is one paragraph."""
    opens: View | None = None
    task: Assignment | None = None


class MissingEvidence(Exception):
    """The samples do not show what a step is about, so its lesson is not offered."""


def required(value: _Found | None) -> _Found:
    """The value. Raises MissingEvidence if there is none."""
    if value is None:
        raise MissingEvidence
    return value


def best(candidates: Iterable[_Found], key: Callable[[_Found], object]) -> _Found:
    """The first candidate with the highest key. Raises MissingEvidence if there is none."""
    return required(max(candidates, key=key, default=None))  # type: ignore[arg-type]


def load_analysis(load: Load, id: str) -> Analysis:
    """Raises MissingEvidence unless the gallery has this analysis."""
    document = load(id)
    return required(document if isinstance(document, Analysis) else None)


def load_comparison(load: Load, id: str) -> Comparison:
    """Raises MissingEvidence unless the gallery has this comparison."""
    document = load(id)
    return required(document if isinstance(document, Comparison) else None)


def is_content_word(token: Token) -> bool:
    """Whether a token is a whole word, and neither a stop word nor punctuation."""
    is_whole = token.role != "special" and token.word == (token.start, token.end)
    return is_whole and bool(keywords(token.text) - STOP_WORDS)


def echoed(question: str, sentence: str) -> str:
    """The question's keywords that the sentence has too, quoted in the question's order."""
    shared = (keywords(question) & keywords(sentence)) - STOP_WORDS
    in_order = sorted(required(shared or None), key=question.casefold().index)
    return listed(map(quoted, in_order))
