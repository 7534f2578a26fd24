"""A results table's scores, and the paired difference between two models."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from visbert.core.results import Against, Percent, Result, Summary
from visbert.core.sample import Sample
from visbert.studies import estimates


def summarize(rows: Sequence[Result], samples: Sequence[Sample]) -> Summary | None:
    """The scores of rows, each beside its sample. None if no row has a known answer."""
    scored = [pair for pair in zip(rows, samples, strict=True) if pair[0].f1 is not None]
    if not scored:
        return None
    return of_scored([row for row, _ in scored], estimates.articles([s for _, s in scored]))


def of_scored(rows: Sequence[Result], articles: estimates.Articles) -> Summary:
    """The scores of rows that all have a known answer."""
    exact, f1 = _column(rows, "exact_match", bool), _column(rows, "f1", float)
    against = None
    if all(row.against_f1 is not None for row in rows):
        their_exact = _column(rows, "against_exact_match", bool)
        their_f1 = _column(rows, "against_f1", float)
        against = Against(
            _mean(their_exact, articles),
            _mean(their_f1, articles),
            percent(estimates.difference(exact, their_exact, articles.labels)),
            percent(estimates.difference(f1, their_f1, articles.labels)),
            fixed=sum(row.change == "fixed" for row in rows),
            broken=sum(row.change == "broken" for row in rows),
        )
    return Summary(len(rows), _mean(exact, articles), _mean(f1, articles), str(articles), against)


def _column(rows: Sequence[Result], name: str, kind: type) -> Any:
    return np.array([getattr(row, name) for row in rows], dtype=kind)


def _mean(values: Any, articles: estimates.Articles) -> Percent:
    found = percent(estimates.mean(values, articles.labels))
    # A single F1 score says nothing about the spread, so its interval is the whole range.
    return (
        found._replace(low=0.0, high=100.0)
        if values.shape == (1,) and values.dtype != bool
        else found
    )


def percent(estimate: estimates.Estimate) -> Percent:
    return Percent(*(round(100 * end, 2) for end in estimates.first(estimate)))
