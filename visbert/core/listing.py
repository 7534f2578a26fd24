"""A Listing: a file's questions, as the page's table gets them from an upload or a collection."""

from dataclasses import dataclass
from typing import NamedTuple

from visbert.core.inputs import Marks
from visbert.core.results import Extra, Result, Summary
from visbert.core.schema import Index, json_object


@dataclass(frozen=True, kw_only=True)
class Question:
    id: str
    topic: str
    question: str
    question_word: str
    context: str
    answer: str
    marks: Marks
    extra: Extra
    article: Index | None
    """The cluster that it belongs to in the bootstrap. Null without a known answer."""
    sample: str | None = None
    """Its id in the gallery. Null until it is precomputed."""
    result: Result | None = None
    """The precomputed result, or the one that an uploaded results table holds."""


@json_object
class Omission(NamedTuple):
    """A record that was skipped."""

    where: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Listing:
    name: str
    """The file's name."""
    samples: tuple[Question, ...]
    may_abstain: bool
    resampled: str
    """The unit that the bootstrap resamples: articles, contexts or questions."""
    skipped: tuple[Omission, ...]
    more_skipped: Index
    """How many were skipped besides those."""
    report: tuple[str, ...]
    """Warnings about the file as a whole."""
    model: str | None = None
    """The model that precomputed the results."""
    summary: Summary | None = None
