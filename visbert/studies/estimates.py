"""Estimates with 95% intervals.

Questions on one article are alike, so an interval comes from resampling whole articles: a seeded
percentile bootstrap. Every function takes one row per question, and each row's article.
"""

import hashlib
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NotRequired, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from visbert.core.sample import Sample
from visbert.lab.perturbations import KINDS

FEWEST = 20
"""The fewest cases needed to report a statistic, or to compare a group with others."""
FEWEST_ARTICLES = 10
"""Resampling fewer articles than this gives intervals that are far too narrow."""
_RESAMPLES = 1000
_CALIBRATION_BINS = 10
_DECIMALS = 4

Indices = NDArray[np.intp]


class Estimate(TypedDict):
    """A statistic of `count` cases with its interval. Each list has a number for each column."""

    count: int
    mean: list[float]
    low: list[float]
    high: list[float]
    shares: NotRequired[bool]
    """Whether it is a mean of yes-or-no values."""


class Articles(NamedTuple):
    unit: str
    """The unit that is resampled: articles, contexts or questions."""
    labels: list[int]
    """Shape: (question,)."""

    def __str__(self) -> str:
        count = len(set(self.labels))
        return f"{count} {self.unit if count > 1 else self.unit[:-1]}"


def articles(samples: Sequence[Sample]) -> Articles:
    """Choose the largest unit with enough members to resample: articles, contexts or questions."""
    contexts = list(map(_context, samples))
    titles = [sample.topic if _has_article(sample) else "" for sample in samples]
    units = {"contexts": contexts}
    if any(titles):
        named = [title or context for title, context in zip(titles, contexts, strict=True)]
        units = {"articles": named, **units}
    for unit, names in units.items():
        numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
        if len(numbers) >= FEWEST_ARTICLES:
            return Articles(unit, [numbers[name] for name in names])
    return Articles("questions", list(range(len(samples))))


def passage_id(context: str) -> str:
    """A name for a passage that holds none of its text. The letter keeps it from being a number."""
    words = " ".join(context.split())
    return "p" + hashlib.sha256(words.encode()).hexdigest()[:16]


def _has_article(sample: Sample) -> bool:
    """In bAbI and HotpotQA, which come in parts, the topic is a type of question."""
    return sample.drop == "nothing" and not sample.parts


def _context(sample: Sample) -> str:
    """A bAbI story that grows is still one context, and so are a stress table's edits of one."""
    original, _, ending = sample.id.rpartition("-")
    return original if sample.drop == "oldest" or ending in KINDS else sample.context


def estimate(statistic: Callable[[Indices], ArrayLike], labels: ArrayLike) -> Estimate:
    """Bootstrap any statistic, given as a function of row indices. It may be NaN on a resample."""
    article = _numbered(labels)
    every = np.arange(len(article))

    def of_articles(picked: Indices) -> ArrayLike:
        return statistic(every.repeat(np.bincount(picked, minlength=len(article))[article]))

    return _estimate(len(article), statistic(every), *_interval(of_articles, article))


def mean(values: ArrayLike, labels: ArrayLike, decimals: int = _DECIMALS) -> Estimate:
    """The mean of each column. Shape of `values`: (question,) or (question, column).

    A bootstrap interval has no width if all values are equal, so the interval of yes-or-no values
    is never narrower than Wilson's.
    """
    from scipy import stats

    article = _numbered(labels)
    table = np.asarray(values).reshape(len(article), -1)
    sizes = np.bincount(article)
    totals = np.array([np.bincount(article, column) for column in table.T])  # (column, article)

    def of_articles(picked: Indices, axis: int = -1) -> ArrayLike:
        return np.asarray(totals[:, picked].sum(axis) / sizes[picked].sum(axis))

    low, high = _interval(of_articles, article)
    shares = table.dtype == bool
    if shares:
        tests = (stats.binomtest(int(yes), len(table)) for yes in table.sum(axis=0))
        least, most = np.transpose([test.proportion_ci(method="wilson") for test in tests])
        low = np.minimum(low, least)
        high = np.maximum(high, most)
    return _estimate(len(table), table.mean(axis=0), low, high, decimals) | {"shares": shares}


def difference(
    first: ArrayLike, second: ArrayLike, labels: ArrayLike, decimals: int = _DECIMALS
) -> Estimate:
    """How much higher the first's mean is. Both are scores from 0 to 1 of the same questions.

    A bootstrap interval has no width if the scores never differ. So the interval is never narrower
    than the normal one with half a question added of each kind: both right, both wrong, and each
    right alone.
    """
    gaps = np.subtract(first, second, dtype=float)
    bootstrapped = mean(gaps, labels, decimals)
    count = len(gaps) + 2
    centre = gaps.sum() / count
    margin = 1.96 * np.sqrt((((gaps**2).sum() + 1) / count - centre**2) / count)
    low = min(*bootstrapped["low"], centre - margin)
    high = max(*bootstrapped["high"], centre + margin)
    return _estimate(len(gaps), gaps.mean(), max(low, -1), min(high, 1), decimals)


def contrast(values: ArrayLike, group: ArrayLike, labels: ArrayLike, times: int = 1) -> Estimate:
    """The mean in a group, less `times` the mean outside it. Its count is the smaller side's."""
    column = np.asarray(values, dtype=float)
    inside = np.asarray(group, dtype=bool)

    def gap(rows: Indices) -> ArrayLike:
        ours = column[rows[inside[rows]]]
        others = column[rows[~inside[rows]]]
        return ours.mean() - times * others.mean() if len(ours) and len(others) else np.nan

    count = int(min(inside.sum(), (~inside).sum()))
    if count <= 1:
        return _estimate(count, 0, 0, 0)
    return estimate(gap, labels) | {"count": count}


def auroc(scores: ArrayLike, right: ArrayLike, labels: ArrayLike) -> Estimate | None:
    """How often a right answer outscores a wrong one, in each column. None without both kinds."""
    from scipy import stats

    is_right = np.asarray(right, dtype=bool)
    table = np.asarray(scores, dtype=float).reshape(len(is_right), -1)

    # Mann and Whitney's U from ranks. roc_auc_score would take minutes for all the resamples.
    def area(rows: Indices) -> ArrayLike:
        good = int(is_right[rows].sum())
        bad = len(rows) - good
        if not good or not bad:
            return np.full(table.shape[1], np.nan)
        ranks = stats.rankdata(table[rows], axis=0)
        wins = ranks[is_right[rows]].sum(axis=0) - good * (good + 1) / 2
        return np.asarray(wins / (good * bad))

    return estimate(area, labels) if 0 < is_right.sum() < len(is_right) else None


def over_seeds(values: Sequence[float]) -> Estimate:
    """The mean of a few repeated runs, with Student's interval."""
    from scipy import stats

    interval = stats.ttest_1samp(values, 0).confidence_interval()
    return _estimate(len(values), np.mean(values), *interval)


def columns(found: Estimate, start: int, stop: int) -> Estimate:
    """The estimate of some of its columns, such as one layer's."""
    return found | {
        "mean": found["mean"][start:stop],
        "low": found["low"][start:stop],
        "high": found["high"][start:stop],
    }


def first(found: Estimate) -> tuple[float, float, float]:
    """The mean, the low end and the high end of its first column."""
    return found["mean"][0], found["low"][0], found["high"][0]


def calibration_error(confidences: ArrayLike, right: ArrayLike) -> float:
    """The expected calibration error of the confidences, over ten bins of equal width."""
    errors = np.subtract(confidences, right, dtype=float)
    gaps, _ = np.histogram(confidences, _CALIBRATION_BINS, range=(0, 1), weights=errors)
    return round(float(np.abs(gaps).sum() / len(errors)), 4)


def _numbered(labels: ArrayLike) -> Indices:
    """Number the articles from 0. If there is only one, each question is resampled on its own."""
    names, numbers = np.unique(labels, return_inverse=True)
    return numbers if len(names) > 1 else np.arange(len(numbers))


def _interval(of_articles: Callable[..., ArrayLike], article: Indices) -> tuple[Any, Any]:
    from scipy import stats

    every = np.arange(article.max() + 1)
    if len(every) == 1:
        return of_articles(every), of_articles(every)
    options = {"n_resamples": _RESAMPLES, "batch": 100, "method": "percentile", "rng": 0}
    with warnings.catch_warnings(action="ignore", category=stats.DegenerateDataWarning):
        resampled = stats.bootstrap((every,), of_articles, **options).bootstrap_distribution
    # SciPy's own percentiles are NaN as soon as one resample is.
    low, high = np.nanpercentile(resampled, (2.5, 97.5), axis=-1)
    return low, high


def _estimate(
    count: int, mean: ArrayLike, low: ArrayLike, high: ArrayLike, decimals: int = _DECIMALS
) -> Estimate:
    def rounded(values: ArrayLike) -> list[float]:
        numbers = np.round(np.atleast_1d(values), decimals)
        return list((numbers + 0.0).tolist())  # adding 0 turns -0.0 into 0.0

    return Estimate(count=count, mean=rounded(mean), low=rounded(low), high=rounded(high))
