"""A file's questions for the page's table, and the scores of what the page made of them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from visbert.core.inputs import Marks
from visbert.core.listing import Listing, Omission, Question
from visbert.core.results import Result, Summary
from visbert.core.sample import is_scored
from visbert.core.schema import Index, Share
from visbert.core.text import question_word
from visbert.datasets import Dataset
from visbert.studies import estimates, summary

MOST_SKIPPED = 1000


def of(dataset: Dataset, name: str) -> Listing:
    articles = estimates.articles(list(filter(is_scored, dataset.samples)))
    labels = iter(articles.labels)
    samples = tuple(
        Question(
            id=sample.id,
            topic=sample.topic,
            question=sample.question,
            question_word=question_word(sample.question),
            context=sample.context,
            answer=sample.answer or "",
            marks=Marks.of(sample),
            extra=extra,
            article=next(labels) if is_scored(sample) else None,
        )
        for sample, extra in zip(dataset.samples, dataset.extras, strict=True)
    )
    # Damaged records come first, because those are the ones that the user can fix.
    named = sorted(dataset.skipped, key=lambda record: not record.damaged)[:MOST_SKIPPED]
    return Listing(
        name=_encodable(name),
        samples=samples,
        may_abstain=any(sample.unanswerable for sample in dataset.samples),
        resampled=articles.unit,
        skipped=tuple(
            Omission(_encodable(record.where), _encodable(record.reason)) for record in named
        ),
        more_skipped=len(dataset.skipped) - len(named),
        report=tuple(map(_encodable, dataset.doubts)),
    )


def _encodable(text: str) -> str:
    """Replace lone surrogates, which a reason may quote from the file and UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()


class Scores(NamedTuple):
    """What the page sends back of one question."""

    article: Index
    by_model: tuple[tuple[Literal[0, 1], Share], ...]
    """Exact match and F1, of the model and then of the one that it is set against."""


def summarize(scores: Sequence[Scores], unit: str) -> Summary:
    rows = []
    for question in scores:
        row, *others = (_row(exact, f1) for exact, f1 in question.by_model)
        rows.append(row.against(others[0]) if others else row)
    labels = [question.article for question in scores]
    return summary.of_scored(rows, estimates.Articles(unit, labels))


def _row(exact: Literal[0, 1], f1: float) -> Result:
    return Result(
        id="",
        question="",
        question_word="",
        answers=(),
        unanswerable=False,
        prediction="",
        exact_match=exact,
        f1=f1,
        confidence=0,
    )
