"""Does the picture warn of an attack? Flips, beside added sentences that the model withstood."""

from collections.abc import Sequence
from typing import NamedTuple

from research.attack_claims import Attack
from visbert import pipeline
from visbert.core.analysis import Analysis
from visbert.core.sample import Sample
from visbert.lab.edits import Edit
from visbert.lab.tries import Try
from visbert.model.checkpoints import Checkpoint
from visbert.studies import estimates, journal
from visbert.studies.estimates import Estimate

_TIMES = 2
"""A warning must be this many times as common on flips as on sentences that were withstood."""


class Row(NamedTuple):
    """One attacked text."""

    article: int
    fooled: bool
    closest: list[bool]
    """For each layer, whether the added sentence is the closest to the question."""

    @property
    def named(self) -> bool:
        """The same at five sixths of the depth. Above that, the answer distorts closeness."""
        depth = len(self.closest) - 1
        return self.closest[depth * 5 // 6]


def added_is_closest(clean_context: str, attacked: Analysis) -> list[bool]:
    """For each layer. Nothing here looks at the verdict, so the control can show it too."""
    added = Edit(clean_context, attacked.context).added
    is_added = [any(map(sentence.overlaps, added)) for sentence in attacked.sentences]
    return [is_added[layer.closeness.index(max(layer.closeness))] for layer in attacked.layers]


def run(cases: Sequence[tuple[Sample, Sequence[Try]]], checkpoint: Checkpoint) -> Attack:
    """Each case is a question with one attack's tries. Its flip and its last held try count."""
    articles = estimates.articles([sample for sample, _ in cases]).labels
    chosen: list[tuple[int, Try]] = []
    for number, (_, tries) in enumerate(cases):
        latest = {attempt.verdict: attempt for attempt in tries}
        chosen += [(number, latest[verdict]) for verdict in ("fooled", "held") if verdict in latest]
    texts = [Sample(cases[number][0].question, attempt.context) for number, attempt in chosen]

    def measure(index: int) -> list[bool]:
        clean, _ = cases[chosen[index][0]]
        return added_is_closest(clean.context, pipeline.analyze_sample(texts[index], checkpoint))

    measures = journal.measured(texts, checkpoint, measure, "warnings")
    rows = [
        Row(articles[number], attempt.flipped, closest)
        for (number, attempt), closest in zip(chosen, measures, strict=True)
        if closest
    ]
    return summary(rows)


def summary(rows: list[Row]) -> Attack:
    """How common the warning is on flips and on their controls."""
    named = [row.named for row in rows]
    fooled = [row.fooled for row in rows]
    articles = [row.article for row in rows]
    return Attack(
        fooled=_means([row for row in rows if row.fooled]),
        held=_means([row for row in rows if not row.fooled]),
        named_margin=estimates.contrast(named, fooled, articles, _TIMES),
    )


def _means(rows: list[Row]) -> dict[str, Estimate]:
    if not rows:
        return {}
    articles = [row.article for row in rows]
    return {
        "closest": estimates.mean([row.closest for row in rows], articles),
        "named": estimates.mean([row.named for row in rows], articles),
    }
