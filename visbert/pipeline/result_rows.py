"""Turning samples into rows of a results table. A sample that cannot be run gives its error."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from visbert.core import results
from visbert.core.analysis import Answer
from visbert.core.errors import InputError, ModelError
from visbert.core.progress import Progress, silent
from visbert.core.results import Result
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import misses


def scored(
    samples: Sequence[Sample], checkpoint: Checkpoint, *, may_abstain: bool
) -> list[Result | InputError]:
    """Make rows with scores and the kind of each miss. The answers equal those of an analysis,
    but nothing is measured inside the model."""
    from visbert.model import answering, batches, models

    model = models.get(checkpoint)
    found: dict[int, Result | InputError] = {}
    fitted: dict[int, tuple[Sample, list[Window]]] = {}
    for number, whole in enumerate(samples):
        try:
            sample = model.encoder.fit(whole)
            fitted[number] = sample, model.encoder.windows(sample)
        except InputError as error:
            found[number] = error
    model.load()
    if model.task != "qa":
        raise results.no_head(checkpoint.name)
    logits = iter(batches.logits(model, [w for _, windows in fitted.values() for w in windows]))
    for number, (sample, windows) in fitted.items():
        choice = answering.Choice(model, sample.context)
        for window, values in zip(windows, islice(logits, len(windows)), strict=True):
            choice.offer(window, values)
        found[number] = _row(sample, *choice.made(), may_abstain=may_abstain)
    return [found[number] for number in range(len(samples))]


def _row(sample: Sample, answer: Answer, no_answer: float | None, *, may_abstain: bool) -> Result:
    row = results.of_answer(sample, answer, no_answer if may_abstain else None)
    if row.exact_match != 0:
        return row
    if not row.prediction or sample.unanswerable:
        return replace(row, diagnosis="answered" if row.prediction else "abstained")
    gold = sample.located(answer.span)
    verdict = gold.verdict(answer.text, answer.span, no_answer)
    whole = Span(0, len(gold.context))
    facts = misses.facts(gold, answer, verdict, whole) if verdict and verdict != "right" else []
    return replace(row, diagnosis=facts[0][0] if facts else None)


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

    model = models.get(checkpoint)
    for sample in samples:
        try:
            analysis = questions.undrawn(model, sample, progress)
        except ModelError:
            raise
        except InputError as error:
            yield error
        else:
            yield results.of_analysis(sample, analysis)
