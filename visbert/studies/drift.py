"""Which layers changed: how far two models' hidden states lie apart, over a file."""

import logging
from collections.abc import Iterator
from typing import Any

from tqdm import tqdm

from visbert.core.errors import InputError, ModelError
from visbert.core.results import is_scored
from visbert.core.sample import Sample
from visbert.export import charts
from visbert.gallery import cache
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint
from visbert.studies import checks, estimates, evaluation, journal
from visbert.studies.charted import Charted

_STYLES = {"fixed": "fact", "broken": "added", "unchanged": "special"}
_MEASURE = (
    "The distance is 1 less the cosine between a token's two centred states, averaged over the "
    "tokens: 0 is the same direction, and 1 is unrelated."
)
_STILL = 0.0005
"""A smaller distance prints as 0.000."""


class Drift(Charted):
    """The distance in each layer, for fixed, broken and unchanged questions."""

    def __repr__(self) -> str:
        groups = self._groups()
        lines = [self._title(), self._summary(), "", "Layer" + "".join(f"{n:>18}" for n in groups)]
        for layer, means in enumerate(zip(*(g["mean"] for g in groups.values()), strict=True)):
            lines.append(f"{layer:>5}" + "".join(f"{mean:>18.3f}" for mean in means))
        return "\n".join([*lines, "", _MEASURE])

    def _groups(self) -> dict[str, estimates.Estimate]:
        found = {name: self._result[name] for name in _STYLES}
        return {f"{name} ({group['count']})": group for name, group in found.items() if group}

    def _title(self) -> str:
        return "How far the states of {model} lie from those of {against}".format(**self._result)

    def _summary(self) -> str:
        means = self._result["all"]["mean"]
        moved = [layer for layer, mean in enumerate(means) if mean >= _STILL]
        if not moved:
            return f"They are the same in every layer, on {self._result['count']} questions."
        most = means.index(max(means))
        return (
            f"They differ from layer {moved[0]} on, and most in layer {most}, on "
            f"{self._result['count']} questions. A fixed one is right only with "
            f"{self._result['model']}."
        )

    def _chart(self) -> charts.Curves:
        lines = [
            checks.line(label, _STYLES[label.split()[0]], group)
            | {end: group[end] or group["mean"] for end in ("low", "high")}
            for label, group in self._groups().items()
        ]
        about = f"Bands: 95% intervals, for {estimates.FEWEST_ARTICLES} questions or more."
        panel = charts.Panel("Cosine distance", about, None, lines)
        return charts.Curves(self._title(), f"{self._summary()} {_MEASURE}", [panel])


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
    scored = list(filter(is_scored, samples))[:limit]
    articles = estimates.articles(scored)
    rows = [(articles.labels[n], *row) for n, row in _rows(scored, checkpoint, against) if row]
    if not rows:
        raise InputError("No question with a known answer can be run. Give a file with answers.")

    def mean(*changes: str) -> estimates.Estimate | None:
        own = [(article, distances) for article, change, distances in rows if change in changes]
        if not own:
            return None
        labels, distances = zip(*own, strict=True)
        found = estimates.mean(distances, labels)
        too_few = len(own) < estimates.FEWEST_ARTICLES
        ends = {end: None if too_few else found[end] for end in ("low", "high")}
        return {"count": len(own), "mean": found["mean"], **ends}

    about = {"model": checkpoint.name, "against": against.name, "count": len(rows)}
    counts = {"skipped": len(scored) - len(rows), "resampled": str(articles)}
    return Drift(about | counts | {"all": mean(*_STYLES)} | {name: mean(name) for name in _STYLES})


def _rows(
    samples: list[Sample], checkpoint: Checkpoint, against: Checkpoint
) -> Iterator[tuple[int, tuple[str, list[float]] | None]]:
    """Each sample's number, with its change and its distances if it can be read. It resumes."""
    from visbert.model import models
    from visbert.pipeline import distances

    model, other = models.get(checkpoint), models.get(against)
    may_abstain = any(sample.unanswerable for sample in samples)
    kept = None
    if not (checkpoint.loaded or against.loaded):  # nothing tells a loaded model's weights apart
        kind = f"drift-{cache.digest(cache.measuring(against))}-"
        kept = journal.of_study(samples, checkpoint, kind)
    for number, sample in enumerate(tqdm(samples, unit="question", disable=None)):
        if kept and number in kept.rows:
            yield number, kept.rows[number]
            continue
        try:
            result, found = distances.between(model, other, sample, may_abstain=may_abstain)
        except ModelError:
            raise
        except InputError as error:
            logging.getLogger("visbert").warning("Skipped id %s: %s", sample.id, error)
            yield number, None
            continue
        row = result.change or "unchanged", found
        if kept:
            kept.add(number, row)
        yield number, row
