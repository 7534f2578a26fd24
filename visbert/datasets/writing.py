"""Questions as rows that the readers take back as the same questions."""

import json
from collections.abc import Sequence
from typing import Any

from visbert.core.answers import mentions
from visbert.core.sample import Sample
from visbert.datasets import marks


def json_lines(samples: Sequence[Sample]) -> str:
    """A file of these questions, with one JSON object on each line."""
    columns: dict[str, list[Any]] = {
        "id": [sample.id for sample in samples],
        "title": [sample.topic for sample in samples],
        "question": [sample.question for sample in samples],
        "answers": [sample.answers for sample in samples],
        "unanswerable": [sample.unanswerable for sample in samples],
        **places(samples),
        "context": [sample.context for sample in samples],
    }
    lines = []
    for cells in zip(*columns.values(), strict=True):
        row = dict(zip(columns, cells, strict=True))
        lines.append(json.dumps(row, ensure_ascii=False) + "\n")
    return "".join(lines)


def places(samples: Sequence[Sample]) -> dict[str, list[Any]]:
    """The columns that say where in its context each question's answer and facts stand."""
    columns: dict[str, list[Any]] = {"answer_start": list(map(_answer_start, samples))}
    cells = list(map(marks.to_cell, samples))
    if any(cells):
        columns[marks.COLUMN] = cells
    return columns


def _answer_start(sample: Sample) -> int | None:
    """None unless the span is of the first answer, which is the one that a reader looks for."""
    if not sample.answer or not sample.answer_span:
        return None
    start = sample.answer_span.start
    if sample.context.startswith(sample.answer, start):
        return start
    respelt = any(span.start == start for span in mentions(sample.answer, sample.context))
    return start if respelt else None
