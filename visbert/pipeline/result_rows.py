"""Turning samples into rows of a results table. A sample that cannot be run gives its error.

No row is made with a look at the supporting facts: a HotpotQA context is read whole.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from visbert.core import results
from visbert.core.analysis import Answer
from visbert.core.errors import InputError, ModelError
from visbert.core.progress import Progress, silent
from visbert.core.results import Result
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.datasets import paragraphs
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import diagnosis

if TYPE_CHECKING:
    from visbert.model.models import Model


class _Tokenized(NamedTuple):
    sample: Sample
    windows: list[Window]


def for_file(checkpoint: Checkpoint, *, may_abstain: bool) -> Checkpoint:
    """The model as it answers a file, for the rows and their pictures alike.

    It may abstain only on a file that has unanswerable questions.
    """
    return checkpoint if may_abstain else replace(checkpoint, abstains_override=False)


def scored(
    samples: Sequence[Sample], checkpoint: Checkpoint, *, may_abstain: bool
) -> list[Result | InputError]:
    """Make rows with scores and the kind of each miss. The answers equal those of an analysis,
    but nothing is measured inside the model."""
    from visbert.model import models

    return scored_by(models.get(checkpoint), samples, may_abstain=may_abstain)


def scored_by(
    model: "Model", samples: Sequence[Sample], *, may_abstain: bool
) -> list[Result | InputError]:
    """Like `scored`, for a model that is at hand, such as one in training."""
    from visbert.model import answering, batches

    found: dict[int, Result | InputError] = {}
    tokenized: dict[int, _Tokenized] = {}
    for number, given in enumerate(samples):
        try:
            sample = model.encoder.fit(paragraphs.whole(given))
            tokenized[number] = _Tokenized(sample, model.encoder.windows(sample))
        except InputError as error:
            found[number] = error

    model.load()
    if model.task != "qa":
        raise results.no_head(model.checkpoint.name)
    every_window = [window for each in tokenized.values() for window in each.windows]
    logits = iter(batches.logits(model, every_window))

    for number, (sample, windows) in tokenized.items():
        choice = answering.Choice(model, sample.context)
        for window, values in zip(windows, islice(logits, len(windows)), strict=True):
            choice.offer(window, values)
        answer, no_answer = choice.made()
        found[number] = _row(sample, answer, no_answer if may_abstain else None)
    return [found[number] for number in range(len(samples))]


def _row(sample: Sample, answer: Answer, no_answer: float | None) -> Result:
    row = results.of_answer(sample, answer, no_answer)
    if not row.missed:
        return row
    whole = Span(0, len(sample.context))
    findings = diagnosis.of_miss(sample.located(answer.span), answer, no_answer, whole)
    return replace(row, diagnosis=findings[0].kind if findings else None)


def diagnosed(
    samples: Sequence[Sample],
    checkpoint: Checkpoint,
    progress: Progress = silent,
    *,
    may_abstain: bool,
) -> Iterator[Result | InputError]:
    """Yield rows that include the diagnosis, each as soon as it is computed."""
    from visbert.model import models
    from visbert.pipeline import questions

    model = models.get(for_file(checkpoint, may_abstain=may_abstain))
    for sample in map(paragraphs.whole, samples):
        try:
            analysis = questions.undrawn(model, sample, progress)
        except ModelError:
            raise
        except InputError as error:
            yield error
        else:
            yield results.of_analysis(sample, analysis)
