"""The questions that a job fits or measures on."""

from collections.abc import Iterable
from pathlib import Path

from precompute.testsets import ATTACKED
from visbert.cli import shell
from visbert.core.sample import Sample, spread


def distinct(files: Iterable[Path]) -> list[Sample]:
    """Each question of the files once, without AddSent's attacked copies."""
    by_text = {}
    for file in files:
        for sample in shell.read_reporting(file).samples:
            if ATTACKED not in sample.id:
                by_text[sample.question, sample.context] = sample
    return list(by_text.values())


def answerable(files: Iterable[Path], limit: int | None) -> list[Sample]:
    """At most `limit` questions that have an answer, evenly spread."""
    return spread([sample for sample in distinct(files) if sample.answers], limit)


def scored(files: Iterable[Path], limit: int | None) -> list[Sample]:
    """Like `answerable`, with the questions that are known to have no answer too."""
    return spread([sample for sample in distinct(files) if sample.is_known], limit)
