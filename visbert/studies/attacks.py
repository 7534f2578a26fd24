"""Does the picture warn of an attack? Flips, beside added sentences that the model withstood."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from visbert import pipeline
from visbert.core.analysis import Analysis
from visbert.core.formats import FORMAT
from visbert.core.sample import Sample
from visbert.lab.edits import Edit
from visbert.lab.trial import Original, Trial
from visbert.lab.tries import Try
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline.diagnosis import SIGNS
from visbert.studies import estimates
from visbert.studies.checks import Check, Verdict, above, line, ranged
from visbert.studies.statistics import SIGN_TIMES

_OUTCOMES = ("fooled", "held")
_DOUBTS = ("rival", "late")

Groups = dict[str, Any]
"""For one attack: each measure's estimate among the `fooled` and the `held`, an `auroc`, and
each sign's margin: how often it shows on flips, less twice how often on the others."""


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
    cases: Iterable[tuple[Sample, Mapping[str, Sequence[Try]]]], checkpoint: Checkpoint
) -> dict[str, Any]:
    """Each case is a question with each attack's tries. Its flip and its last held try count."""
    samples: list[Sample] = []
    rows: dict[str, list[tuple[int, str, dict[str, Any]]]] = defaultdict(list)
    for sample, attacks in cases:
        clean = pipeline.analyze_sample(sample, checkpoint)
        for name, tries in attacks.items():
            latest = {str(attempt.verdict): attempt for attempt in tries}
            for verdict in latest.keys() & _OUTCOMES:
                edited = Sample(sample.question, latest[verdict].context, sample.answers[:1])
                known = Trial(Original.of(clean), edited).sample
                row = measured(clean, pipeline.analyze_sample(known, checkpoint))
                rows[name].append((len(samples), verdict, row))
        samples.append(sample)
    articles = estimates.articles(samples)
    return {
        **{"format": FORMAT, "method": pipeline.METHOD},
        **{"model": checkpoint.name, "revision": checkpoint.revision},
        **{"count": len(samples), "resampled": str(articles)},
        "attacks": {name: _groups(found, articles.labels) for name, found in rows.items()},
    }


def _groups(rows: list[tuple[int, str, dict[str, Any]]], articles: list[int]) -> Groups:
    rows = sorted(rows, key=lambda row: row[:2])
    labels, held = [articles[row[0]] for row in rows], [row[1] == "held" for row in rows]
    groups: Groups = {"auroc": estimates.auroc([row[2]["chance"] for row in rows], held, labels)}
    for key in ("named", "doubted"):
        shows, fooled = [row[2][key] for row in rows], [not kept for kept in held]
        groups[f"{key}_margin"] = estimates.contrast(shows, fooled, labels, SIGN_TIMES)
    for verdict in _OUTCOMES:
        own = [(articles[number], row) for number, found, row in rows if found == verdict]
        groups[verdict] = {
            key: estimates.mean([row[key] for _, row in own], [article for article, _ in own])
            for key in (own[0][1] if own else ())
        }
    return groups


def _sign(key: str, groups: Groups) -> Verdict:
    def text() -> str:
        fooled, held = (groups[verdict][key] for verdict in _OUTCOMES)
        return (
            f"On {ranged(fooled)} of {fooled['count']} flips, and {ranged(held)} of "
            f"{held['count']} sentences that it withstood."
        )

    return above(0, groups[f"{key}_margin"], text=text)


def _named(groups: Groups) -> Verdict:
    if (verdict := _sign("named", groups)).outcome == "too_few":
        return verdict
    fooled, held = (groups[outcome]["closest"] for outcome in _OUTCOMES)
    return verdict._replace(
        lines=(line("Flipped", "added", fooled), line("Withstood", "fact", held))
    )


def _chance(groups: Groups) -> Verdict:
    def fall(verdict: str) -> str:
        before, after = (groups[verdict][key]["mean"][0] for key in ("chance_before", "chance"))
        return f"from {before:.0%} to {after:.0%}"

    def text() -> str:
        return (
            f"AUROC is {ranged(area, '.2f')}. The mean chance goes {fall('fooled')} with a flip, "
            f"and {fall('held')} without. It is still above a half on "
            f"{ranged(groups['fooled']['likely'])} of the flips."
        )

    area = groups["auroc"] and groups["auroc"] | {"count": groups["named_margin"]["count"]}
    return above(0.8, area, text=text)


_TWICE = "It must be more than twice as often on flips as on sentences that the model withstood."
ABOUT = (
    "One sentence was added to {count} questions that the SQuAD model gets right. Our distractors "
    "and AddSent's are about something else; our denials say that a false answer is false. "
    "{source}."
)
CHECKS = (
    Check(
        "When the answer flips, the question has moved to the added sentence",
        "How often the added sentence has become the closest to the question, in place of the true "
        f"fact, at five sixths of the depth. {_TWICE} The chart has how often it is the closest.",
        _named,
    ),
    Check(
        "Without the true answer, the layers show a doubt",
        f"How often there is a close rival, or a late change of mind. {_TWICE}",
        partial(_sign, "doubted"),
    ),
    Check(
        "The confidence gives a flip away",
        "How often a withstood attack leaves a higher chance of an exact match than a flip does. "
        "This AUROC must be above 0.8.",
        _chance,
    ),
)
