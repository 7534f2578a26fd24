"""A results table's scores, and the paired difference between two models."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from visbert.core import results
from visbert.core.answers import Verdict
from visbert.core.results import Against, Percent, Result, Summary
from visbert.core.sample import Sample
from visbert.core.schema import Share
from visbert.studies import estimates

_DECIMALS = 8
"""A score is rounded once, where it is printed. Twice would make 6 of 13 46.15, then 46.1."""


class Scored(NamedTuple):
    """How one model did on one question."""

    exact_match: Literal[0, 1]
    f1: Share
    verdict: Verdict | None


def summarize(rows: Sequence[Result], samples: Sequence[Sample]) -> Summary | None:
    """The scores of rows, each beside its sample. None if no row has a known answer."""
    known: list[Sample] = []
    ours: list[Scored] = []
    theirs: list[Scored] = []
    for row, sample in zip(rows, samples, strict=True):
        if row.exact_match is None or row.f1 is None:
            continue
        known.append(sample)
        ours.append(Scored(row.exact_match, row.f1, row.verdict))
        if row.against_exact_match is not None and row.against_f1 is not None:
            theirs.append(Scored(row.against_exact_match, row.against_f1, row.against_verdict))
    if not known:
        return None
    return of_scores(ours, theirs, estimates.articles(known))


def of_scores(
    ours: Sequence[Scored], theirs: Sequence[Scored], articles: estimates.Articles
) -> Summary:
    """The summary of a model's scores. `theirs` are a second model's, or empty."""
    return Summary(
        questions=len(ours),
        exact_match=mean(_exact(ours), articles.labels),
        f1=_mean_f1(ours, articles.labels),
        resampled=str(articles),
        against=_against(ours, theirs, articles.labels) if len(theirs) == len(ours) else None,
    )


def _against(ours: Sequence[Scored], theirs: Sequence[Scored], labels: list[int]) -> Against:
    changes = [results.change(a.verdict, b.verdict) for a, b in zip(ours, theirs, strict=True)]
    return Against(
        exact_match=mean(_exact(theirs), labels),
        f1=_mean_f1(theirs, labels),
        exact_match_difference=difference(_exact(ours), _exact(theirs), labels),
        f1_difference=difference(_f1(ours), _f1(theirs), labels),
        fixed=changes.count("fixed"),
        broken=changes.count("broken"),
    )


def _exact(scores: Sequence[Scored]) -> list[bool]:
    return [bool(score.exact_match) for score in scores]


def _f1(scores: Sequence[Scored]) -> list[float]:
    return [float(score.f1) for score in scores]


def _mean_f1(scores: Sequence[Scored], labels: list[int]) -> Percent:
    values = _f1(scores)
    if len(values) > 1 and set(values) <= {0, 1}:  # yes-or-no values get Wilson's interval
        return mean(list(map(bool, values)), labels)
    found = mean(values, labels)
    if len(set(values)) == 1:  # one score says nothing about the spread
        return Percent(found.mean, 0.0, 100.0)
    return found


def mean(values: ArrayLike, labels: ArrayLike) -> Percent:
    """The mean of scores from 0 to 1, as a percentage. `labels` are the questions' articles."""
    return _percent(estimates.mean(values, labels, _DECIMALS))


def difference(first: ArrayLike, second: ArrayLike, labels: ArrayLike) -> Percent:
    """By how many points the first scores are higher than the second, on the same questions."""
    return _percent(estimates.difference(first, second, labels, _DECIMALS))


def _percent(estimate: estimates.Estimate) -> Percent:
    numbers = np.round(100 * np.array(estimates.first(estimate)), _DECIMALS - 2)
    return Percent(*numbers.tolist())


def json_keys(name: str, score: Percent | None) -> dict[str, Any]:
    """A score and its interval, as a command's `--json` prints them."""
    if score is None:
        return {name: None, f"{name}_interval": None}
    return {
        name: round(score.mean, 2),
        f"{name}_interval": [round(score.low, 2), round(score.high, 2)],
    }
