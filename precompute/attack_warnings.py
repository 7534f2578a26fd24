"""Does the picture warn of an attack? Flips, beside added sentences that the model withstood."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from tqdm import tqdm

from visbert import pipeline
from visbert.core.analysis import Analysis
from visbert.core.sample import Sample
from visbert.lab.edits import Edit
from visbert.lab.trial import Original, Trial
from visbert.lab.tries import Try
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline.diagnosis import SIGNS
from visbert.studies import estimates
from visbert.studies.estimates import Estimate
from visbert.studies.result_types import Attack
from visbert.studies.statistics import SIGN_TIMES

_DOUBTS = ("rival", "late")
Measured = tuple[int, bool, dict[str, Any]]
"""One attacked text: its question's article, whether it fooled the model, and its measures."""


def measured(clean: Analysis, attacked: Analysis) -> dict[str, Any]:
    """Nothing here looks at the verdict, so the control can show each sign too."""
    assert attacked.answer
    added = Edit(clean.context, attacked.context).added
    is_added = [any(map(sentence.overlaps, added)) for sentence in attacked.sentences]
    closest = [max(zip(row.closeness, is_added, strict=True))[1] for row in attacked.layers]
    signs = {kind: sign.find(attacked, attacked.answer) for kind, sign in SIGNS.items()}
    return {
        "closest": closest,
        "named": bool((sign := signs["wrong_sentence"]) and closest[sign[1]]),
        "doubted": any(signs[kind] for kind in _DOUBTS),
        "chance": attacked.chance or 0.0,
        "chance_before": clean.chance or 0.0,
        "likely": (attacked.chance or 0.0) > 0.5,
    }


def run(
    cases: Sequence[tuple[Sample, Mapping[str, Sequence[Try]]]], checkpoint: Checkpoint
) -> dict[str, Attack]:
    """Each case is a question with each attack's tries. Its flip and its last held try count."""
    articles = estimates.articles([sample for sample, _ in cases]).labels
    rows: dict[str, list[Measured]] = defaultdict(list)
    for article, (sample, attacks) in zip(articles, tqdm(cases, disable=None), strict=True):
        clean = pipeline.analyze_sample(sample, checkpoint)
        for name, tries in attacks.items():
            latest = {attempt.verdict: attempt for attempt in tries}
            for attempt in filter(None, [latest.get("fooled"), latest.get("held")]):
                edited = Sample(sample.question, attempt.context, sample.answers[:1])
                known = Trial(Original.of(clean), edited).sample
                row = measured(clean, pipeline.analyze_sample(known, checkpoint))
                rows[name].append((article, attempt.flipped, row))
    return {name: summary(found) for name, found in rows.items()}


def summary(rows: list[Measured]) -> Attack:
    articles, fooled, measures = zip(*rows, strict=True)

    def means(flipped: bool) -> dict[str, Estimate]:
        own = [(article, row) for article, outcome, row in rows if outcome == flipped]
        return {
            key: estimates.mean([row[key] for _, row in own], [article for article, _ in own])
            for key in (measures[0] if own else ())
        }

    def margin(key: str) -> Estimate:
        return estimates.contrast([row[key] for row in measures], fooled, articles, SIGN_TIMES)

    chances, held = [row["chance"] for row in measures], [not flipped for flipped in fooled]
    return Attack(
        fooled=means(flipped=True),
        held=means(flipped=False),
        named_margin=margin("named"),
        doubted_margin=margin("doubted"),
        auroc=estimates.auroc(chances, held, articles),
    )
