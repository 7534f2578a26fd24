"""A file's questions for the page's table."""

from visbert.core.inputs import Marks
from visbert.core.listing import Listing, Omission, Question
from visbert.core.results import Extra
from visbert.core.sample import Sample, is_scored
from visbert.core.text import encodable, question_word
from visbert.datasets import Dataset
from visbert.datasets.records import Skipped
from visbert.studies import estimates

MOST_SKIPPED = 1000


def of(dataset: Dataset, name: str) -> Listing:
    """List a file's questions, before any model has answered them."""
    articles = estimates.articles(list(filter(is_scored, dataset.samples)))
    labels = iter(articles.labels)
    questions = []
    for sample, extra in zip(dataset.samples, dataset.extras, strict=True):
        article = next(labels) if is_scored(sample) else None
        questions.append(_question(sample, extra, article))
    # Damaged records come first, because those are the ones that the user can fix.
    named = sorted(dataset.skipped, key=lambda record: not record.damaged)[:MOST_SKIPPED]
    return Listing(
        name=encodable(name),
        samples=tuple(questions),
        may_abstain=dataset.has_unanswerable,
        resampled=articles.unit,
        skipped=tuple(map(_omission, named)),
        more_skipped=len(dataset.skipped) - len(named),
        report=tuple(map(encodable, dataset.doubts)),
    )


def _question(sample: Sample, extra: Extra, article: int | None) -> Question:
    return Question(
        id=sample.id,
        topic=sample.topic,
        question=sample.question,
        question_word=question_word(sample.question),
        context=sample.context,
        answer=sample.answer or "",
        marks=Marks.of(sample),
        extra=extra,
        article=article,
    )


def _omission(record: Skipped) -> Omission:
    return Omission(encodable(record.where), encodable(record.reason))
