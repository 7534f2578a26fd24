"""Which layers changed: how far two models' hidden states lie apart, over a file."""

from typing import Any, Literal, TypedDict

from plotly.graph_objects import Figure

from visbert.core.errors import InputError
from visbert.core.sample import Sample, is_scored
from visbert.export import charts
from visbert.gallery import cache
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint
from visbert.studies import estimates, evaluation, journal
from visbert.studies.charted import Charted

Change = Literal["fixed", "broken", "unchanged"]
_STYLES: dict[Change, str] = {"fixed": "fact", "broken": "added", "unchanged": "special"}
_MEASURE = (
    "The distance is 1 less the cosine between a token's two centred states, averaged over the "
    "tokens: 0 is the same direction, and 1 is unrelated."
)
_LEAST_DISTANCE = 0.0005
"""A smaller distance prints as 0.000."""


class Distances(TypedDict):
    """The mean distance by layer for a group of questions. A small group has no interval."""

    count: int
    mean: list[float]
    low: list[float] | None
    high: list[float] | None


class DriftResult(TypedDict):
    model: str
    against: str
    count: int
    skipped: int
    resampled: str
    all: Distances
    fixed: Distances | None
    broken: Distances | None
    unchanged: Distances | None


class Drift(Charted[DriftResult]):
    """The distance in each layer, for fixed, broken and unchanged questions."""

    def __repr__(self) -> str:
        groups = self._lines()
        heading = "Layer" + "".join(f"{group.label:>18}" for group in groups)
        lines = [self._title(), self._summary(), "", heading]
        for layer, means in enumerate(zip(*(group.mean for group in groups), strict=True)):
            lines.append(f"{layer:>5}" + "".join(f"{mean:>18.3f}" for mean in means))
        return "\n".join([*lines, "", _MEASURE])

    def figure(self) -> Figure:
        """The distances over the layers, as a Plotly figure."""
        about = f"Bands: 95% intervals, for {estimates.FEWEST_ARTICLES} questions or more."
        panel = charts.Panel("Cosine distance", about, None, self._lines())
        return charts.curves(self._title(), f"{self._summary()} {_MEASURE}", [panel])

    def _lines(self) -> list[charts.Line]:
        lines = []
        for name, style in _STYLES.items():
            if group := self._result[name]:
                mean, label = group["mean"], f"{name} ({group['count']})"
                lines.append(
                    charts.Line(label, style, mean, group["low"] or mean, group["high"] or mean)
                )
        return lines

    def _title(self) -> str:
        return "How far the states of {model} lie from those of {against}".format(**self._result)

    def _summary(self) -> str:
        means = self._result["all"]["mean"]
        moved = [layer for layer, mean in enumerate(means) if mean >= _LEAST_DISTANCE]
        if not moved:
            return f"They are the same in every layer, on {self._result['count']} questions."
        most = means.index(max(means))
        return (
            f"They differ from layer {moved[0]} on, and most in layer {most}, on "
            f"{self._result['count']} questions. A fixed one is right only with "
            f"{self._result['model']}."
        )


def drift(
    questions: Any, model: Any, against: Any, limit: int | None = None, *, tokenizer: Any = None
) -> Drift:
    """Measure how far each layer's hidden states moved between two models of one architecture.

    `against` is the earlier model, such as the base of a fine-tuned `model`. Only questions with
    a known answer count. The arguments are those of `evaluate`.
    """
    checkpoint, other = checkpoints.resolve(model, tokenizer), checkpoints.resolve(against)
    return run(evaluation.read(questions, limit, is_scored).samples, checkpoint, other, limit)


def run(
    samples: list[Sample], checkpoint: Checkpoint, against: Checkpoint, limit: int | None
) -> Drift:
    from visbert.model import models
    from visbert.pipeline import distances

    scored = list(filter(is_scored, samples))[:limit]
    articles, may_abstain = estimates.articles(scored), any(s.unanswerable for s in scored)
    pair = models.get(checkpoint), models.get(against)

    def one(number: int) -> tuple[int, str, list[float]]:
        result, found = distances.between(*pair, scored[number], may_abstain=may_abstain)
        return articles.labels[number], result.change or "unchanged", found

    # If either model is a loaded one, the run cannot resume.
    first, second = (against, checkpoint) if against.loaded else (checkpoint, against)
    kind = "" if first.loaded else f"drift-{cache.digest(cache.measuring(second))}-"
    rows = [*filter(None, journal.measured(scored, first, one, kind))]

    def mean(*changes: Change) -> Distances | None:
        own = [(article, found) for article, change, found in rows if change in changes]
        if not own:
            return None
        found = estimates.mean([curve for _, curve in own], [article for article, _ in own])
        enough = len(own) >= estimates.FEWEST_ARTICLES
        low, high = (found["low"], found["high"]) if enough else (None, None)
        return Distances(count=len(own), mean=found["mean"], low=low, high=high)

    if not (every := mean(*_STYLES)):
        raise InputError("No question with a known answer can be run. Give a file with answers.")
    return Drift(
        DriftResult(
            model=checkpoint.name,
            against=against.name,
            count=len(rows),
            skipped=len(scored) - len(rows),
            resampled=str(articles),
            all=every,
            fixed=mean("fixed"),
            broken=mean("broken"),
            unchanged=mean("unchanged"),
        )
    )
