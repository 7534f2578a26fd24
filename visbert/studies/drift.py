"""Which layers changed: how far two models' hidden states lie apart, over a file."""

from itertools import groupby
from typing import Any, Literal, NamedTuple, TypedDict

from plotly.graph_objects import Figure

from visbert import datasets
from visbert.core.errors import InputError
from visbert.core.sample import is_scored
from visbert.datasets import paragraphs
from visbert.export import charts
from visbert.gallery.keys import digest, measuring
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import result_rows
from visbert.pipeline.wording import listed
from visbert.studies import estimates, journal, selection
from visbert.studies.charted import Charted

Change = Literal["fixed", "broken", "unchanged"]
_STYLES: dict[Change, str] = {"fixed": "fact", "broken": "added", "unchanged": "special"}
_OWN = "A layer's own change: both models' block on the same input. An untrained one has 0."
_ACCUMULATED = "Accumulated: each model on its own states, so the changes below a layer add up."
_MEASURE = (
    "A distance is 1 less the cosine between a token's two centred states, averaged over the "
    "tokens: 0 is the same direction, and 1 is unrelated."
)
_OWN_DECIMALS = 9
"""A short training changes a layer by very little, and that must not round to 0."""


class Group(TypedDict):
    """The mean distances by layer for a group of questions. A small group has no interval."""

    count: int
    own: list[float]
    own_low: list[float] | None
    own_high: list[float] | None
    mean: list[float]
    """The accumulated distance."""
    low: list[float] | None
    high: list[float] | None


class DriftResult(TypedDict):
    model: str
    against: str
    count: int
    skipped: int
    sampled_from: int | None
    abstaining_off: bool
    resampled: str
    all: Group
    fixed: Group | None
    broken: Group | None
    unchanged: Group | None


class _Row(NamedTuple):
    article: int
    change: Change
    accumulated: list[float]
    own: list[float]


class Drift(Charted[DriftResult]):
    """Each layer's own change, and the distance that has built up by that layer."""

    def __repr__(self) -> str:
        result = self._result
        groups = self._accumulated()
        lines = [self._title(), self._summary(), ""]
        lines.append(f"{'':<17}Accumulated")
        lines.append("Layer  Own change" + "".join(f"{group.label:>18}" for group in groups))
        for layer, own in enumerate(result["all"]["own"]):
            means = "".join(f"{group.mean[layer]:>18.3f}" for group in groups)
            lines.append(f"{layer:>5}{own:>12.2g}{means}")
        lines += ["", _OWN, _ACCUMULATED, _MEASURE]
        lines.append(f"A fixed question is right only with {result['model']}.")
        lines += selection.notes(result["sampled_from"], abstaining_off=result["abstaining_off"])
        return "\n".join(lines)

    def figure(self) -> Figure:
        """The distances over the layers, as a Plotly figure."""
        panels = [
            charts.Panel("Own change", _OWN, None, self._own()),
            charts.Panel("Accumulated distance", _ACCUMULATED, None, self._accumulated()),
        ]
        bands = f"Bands are 95% intervals, for {estimates.FEWEST_ARTICLES} questions or more."
        return charts.curves(self._title(), f"{self._summary()} {_MEASURE} {bands}", panels)

    def _own(self) -> list[charts.Line]:
        return [
            _line(change, group, group["own"], group["own_low"], group["own_high"])
            for change, group in self._groups().items()
        ]

    def _accumulated(self) -> list[charts.Line]:
        return [
            _line(change, group, group["mean"], group["low"], group["high"])
            for change, group in self._groups().items()
        ]

    def _groups(self) -> dict[Change, Group]:
        return {change: group for change in _STYLES if (group := self._result[change])}

    def _title(self) -> str:
        return "How far the states of {model} lie from those of {against}".format(**self._result)

    def _summary(self) -> str:
        own = self._result["all"]["own"]
        questions = f"on {self._result['count']} questions"
        changed = [layer for layer, change in enumerate(own) if change]
        if not changed:
            return f"They are the same in every layer, {questions}."
        sizes = [own[layer] for layer in changed]
        size = f"{min(sizes):.2g} to {max(sizes):.2g}" if len(sizes) > 1 else f"{sizes[0]:.2g}"
        others = "" if len(changed) == len(own) else " No other layer did."
        return f"{_layers(changed)} changed, by {size}, {questions}.{others}"


def _line(
    change: Change,
    group: Group,
    mean: list[float],
    low: list[float] | None,
    high: list[float] | None,
) -> charts.Line:
    label = f"{change} ({group['count']})"
    return charts.Line(label, _STYLES[change], mean, low or mean, high or mean)


def _layers(numbers: list[int]) -> str:
    """Name these layers, with each run of neighbours as a range."""
    ranges = []
    for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        layers = [layer for _, layer in run]
        ranges.append(f"{layers[0]}–{layers[-1]}" if len(layers) > 1 else str(layers[0]))
    return f"{'Layers' if len(numbers) > 1 else 'Layer'} {listed(ranges)}"


def drift(
    questions: Any, model: Any, against: Any, limit: int | None = None, *, tokenizer: Any = None
) -> Drift:
    """Measure how much each layer changed between two models of one architecture.

    `against` is the earlier model, such as the base of a fine-tuned `model`. Only questions with
    a known answer count. The arguments are those of `evaluate`.
    """
    checkpoint = checkpoints.resolve(model, tokenizer)
    other = checkpoints.resolve(against)
    return run(selection.read(questions, limit), checkpoint, other, limit)


def run(
    dataset: datasets.Dataset, checkpoint: Checkpoint, against: Checkpoint, limit: int | None
) -> Drift:
    """Run both models on the questions that can be scored."""
    from visbert.model import models
    from visbert.pipeline import distances

    chosen = selection.select(dataset, limit, is_scored)
    samples = list(map(paragraphs.whole, chosen.samples))
    ours = result_rows.for_file(checkpoint, may_abstain=dataset.has_unanswerable)
    theirs = result_rows.for_file(against, may_abstain=dataset.has_unanswerable)
    model = models.get(ours)
    other = models.get(theirs)

    def measure(number: int) -> tuple[str, list[float], list[float]]:
        found = distances.between(model, other, samples[number])
        return found.result.change or "unchanged", found.accumulated, found.own

    if theirs.loaded or ours.loaded:  # then nothing is kept, as the run cannot resume
        measured = journal.measured(samples, theirs if theirs.loaded else ours, measure)
    else:
        kind = f"drift-{digest(measuring(theirs))}"
        measured = journal.measured(samples, ours, measure, kind)

    articles = estimates.articles(samples)
    rows: list[_Row] = []
    for article, found in zip(articles.labels, measured, strict=True):
        if found:
            rows.append(_Row._make([article, *found]))
    if not rows:
        raise InputError("No question with a known answer can be run. Give a file with answers.")

    def group_of(change: Change) -> Group | None:
        own = [row for row in rows if row.change == change]
        return _group(own) if own else None

    result = DriftResult(
        model=checkpoint.name,
        against=against.name,
        count=len(rows),
        skipped=len(samples) - len(rows),
        sampled_from=chosen.sampled_from,
        abstaining_off=selection.is_abstaining_off(dataset, [checkpoint, against]),
        resampled=str(articles),
        all=_group(rows),
        fixed=group_of("fixed"),
        broken=group_of("broken"),
        unchanged=group_of("unchanged"),
    )
    return Drift(result)


def _group(rows: list[_Row]) -> Group:
    articles = [row.article for row in rows]
    own = estimates.mean([row.own for row in rows], articles, _OWN_DECIMALS)
    accumulated = estimates.mean([row.accumulated for row in rows], articles)
    enough = len(rows) >= estimates.FEWEST_ARTICLES
    return Group(
        count=len(rows),
        own=own["mean"],
        own_low=own["low"] if enough else None,
        own_high=own["high"] if enough else None,
        mean=accumulated["mean"],
        low=accumulated["low"] if enough else None,
        high=accumulated["high"] if enough else None,
    )
