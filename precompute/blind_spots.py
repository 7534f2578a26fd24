"""Score `squad` against its plain checkpoint on each form of question, with abstaining allowed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import visbert
from precompute import variations
from precompute.mending import CHECKPOINT, as_row
from visbert import datasets
from visbert.core.sample import Sample
from visbert.studies import estimates

STUDENT_PARAGRAPHS = Path(__file__).parent / "lists" / "student-paragraphs.jsonl"
_HEADER = (
    "| Exact match | Questions | The checkpoint | `squad` | Difference |\n|---|---|---|---|---|"
)
_UNANSWERABLE = as_row(Sample("Who sang?", "It rained.", unanswerable=True))


def groups(samples: Sequence[Sample], limit: int) -> dict[str, list[Sample]]:
    """The questions of each row. A rewritten form has half as many as `limit`."""
    answerable = [sample for sample in samples if sample.answer_span]
    Random(0).shuffle(answerable)
    others = [sample for sample in answerable if not variations.opens_with_answer(sample)]
    few = answerable[: limit // 2]
    natural = filter(variations.answer_opens_its_sentence, answerable)
    return {
        "Cut to open with the answer": [variations.first_word(sample) for sample in few],
        "A whole sentence opens with it": [variations.first_sentence(each) for each in natural],
        "Other answerable questions": others[:limit],
        "Unanswerable questions": [sample for sample in samples if sample.unanswerable][:limit],
        "The answer is the last word": [variations.last_word(sample) for sample in few],
        "All in lower case": [variations.short_in_lower_case(sample) for sample in few],
        "No question mark": [variations.short_without_question_mark(sample) for sample in few],
        "Our paragraphs, written as students write": datasets.read(STUDENT_PARAGRAPHS).samples,
    }


def table(rows: dict[str, list[Sample]]) -> Iterator[str]:
    """A Markdown table, line by line as it is measured."""
    yield _HEADER
    for name, samples in rows.items():
        yield f"| {name} | {len(samples)} | {' | '.join(_scores(samples))} |"


def _scores(samples: list[Sample]) -> list[str]:
    # A file is scored with abstaining only if it has an unanswerable question, so one is added.
    rows = [*map(as_row, samples), _UNANSWERABLE]
    results = visbert.evaluate(rows, "squad", against=CHECKPOINT, diagnose=False).rows[:-1]
    before = [bool(result.against_exact_match) for result in results]
    after = [bool(result.exact_match) for result in results]
    labels = estimates.articles(samples).labels
    return [
        _percent(estimates.mean(before, labels), "{:.0f}"),
        _percent(estimates.mean(after, labels), "{:.0f}"),
        _percent(estimates.difference(after, before, labels), "{:+.1f}"),
    ]


def _percent(estimate: estimates.Estimate, style: str) -> str:
    mean, low, high = (style.format(100 * share) for share in estimates.first(estimate))
    return f"{mean} ({low} to {high})"
