"""The questions that a job fits or measures on, and the model that it used."""

from collections.abc import Iterable
from pathlib import Path

from precompute.testsets import ATTACKED
from visbert import pipeline
from visbert.cli import shell
from visbert.core.sample import Sample, spread
from visbert.model.checkpoints import Checkpoint
from visbert.studies.result_types import Origin


def origin(checkpoint: Checkpoint) -> Origin:
    return Origin(method=pipeline.METHOD, model=checkpoint.name, revision=checkpoint.revision)


def answerable(files: Iterable[Path], limit: int | None) -> list[Sample]:
    """Each answerable question once, without AddSent's attacked copies."""
    samples = [sample for file in files for sample in shell.read_reporting(file).samples]
    usable = (s for s in samples if s.answers and ATTACKED not in s.id)
    return spread(list({(s.question, s.context): s for s in usable}.values()), limit)
