"""Which of a file's questions a command runs, and under which rule of abstaining."""

import hashlib
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from visbert import datasets
from visbert.core.errors import InputError, warn
from visbert.core.results import Extra
from visbert.core.sample import Sample
from visbert.model.checkpoints import Checkpoint

NO_ABSTAINING = (
    "Abstaining is off: the file has no unanswerable question, so the best span is always the "
    "answer, as in SQuAD 1.1."
)
_MOST_REPORTED = 10


@dataclass(frozen=True)
class Selection:
    """The questions to run, in the file's order."""

    samples: list[Sample]
    extras: list[Extra]
    numbers: list[int]
    """Each one's place in the data set."""
    sampled_from: int | None
    """How many questions they stand for. None if they are all that the command can use."""


def read(questions: Any, limit: int | None) -> datasets.Dataset:
    """Read a path or objects for one of the Python functions, and log any problems."""
    if limit is not None and not (hasattr(limit, "__index__") and limit > 0):
        raise InputError(f"limit is {limit!r:.40}. Give a whole number above 0, or leave it out.")
    if isinstance(questions, str | os.PathLike):
        dataset = datasets.read(os.fspath(questions))
    else:
        dataset = datasets.of_objects(questions, limit)
    for line in dataset.report(_MOST_REPORTED):
        warn(line)
    return dataset


def select(
    dataset: datasets.Dataset, limit: int | None, wanted: Callable[[Sample], object] = bool
) -> Selection:
    """The `wanted` questions, or a random sample of `limit` of them from the whole file.

    Each question draws a lot that depends on itself alone, and the lowest lots are taken. So a
    larger sample holds a smaller one, and every command takes the same questions.
    """
    usable = [number for number, sample in enumerate(dataset.samples) if wanted(sample)]
    numbers = usable
    if limit is not None and limit < len(usable):
        drawn = sorted(usable, key=lambda number: _lot(dataset.samples[number]))
        numbers = sorted(drawn[:limit])
    return Selection(
        samples=[dataset.samples[number] for number in numbers],
        extras=[dataset.extras[number] for number in numbers],
        numbers=numbers,
        sampled_from=len(usable) if len(numbers) < len(usable) else None,
    )


def _lot(sample: Sample) -> bytes:
    return hashlib.sha256(f"{sample.id}\n{sample.question}".encode()).digest()


def is_abstaining_off(dataset: datasets.Dataset, checkpoints: Iterable[Checkpoint | None]) -> bool:
    """Whether one of these models can say "no answer", and this file does not let it."""
    from visbert.model import models

    if dataset.has_unanswerable:
        return False
    return any(models.get(each).checkpoint.abstains for each in checkpoints if each)


def notes(sampled_from: int | None, *, abstaining_off: bool) -> list[str]:
    """What a report says about how its questions were chosen and run."""
    lines = []
    if sampled_from:
        lines.append(f"The questions are a seeded random sample of the file's {sampled_from:,}.")
    if abstaining_off:
        lines.append(NO_ABSTAINING)
    return lines
