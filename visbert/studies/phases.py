"""From a study's signals to the model's table of phases, and to how each question fits it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np

from visbert.core.phases import (
    NUMBERS,
    Phases,
    Run,
    Signals,
    Usual,
    paper_starts,
    paper_table,
    runs_from,
)
from visbert.studies import checks, estimates
from visbert.studies.estimates import FEWEST
from visbert.studies.measurements import Measurements, Values

_RISEN = 1 / 4
"""A phase begins where its signal has made this share of its rise."""
_USUAL = (10, 90)
"""A signal's usual range lies between these percentiles."""


def _raised_layers(curve: Sequence[float], floor: float) -> Run | None:
    """From the first to the last layer in which a signal has made a quarter of its rise."""
    rise = np.subtract(curve, floor)
    layers = np.flatnonzero(rise >= _RISEN * rise.max()).tolist()
    return Run(layers[0], layers[-1]) if rise.max() > 0 else None


def fit(rows: list[Measurements]) -> Phases:
    """The table that these questions give. With too few of them it is the paper's."""
    depth = len(rows[0]["measures"]["topics"]) - 1
    if len(rows) < FEWEST:
        return paper_table(depth)
    paper = paper_starts(depth)
    own = [0, *(_measured_start(rows, name) for name in Signals._fields[1:])]

    def starts(measured: Sequence[bool]) -> list[int]:
        return [own[n] or 0 if mine else paper[n] for n, mine in enumerate(measured)]

    # Of the measured starts, keep as many as leave the phases in order; the later ones first.
    choices = product([True], *([False, True] if start else [False] for start in own[1:]))
    ordered = (c for c in choices if all(a < b for a, b in pairwise(starts(c))))
    measured = max(ordered, key=lambda c: (sum(c), c[::-1]), default=(False,) * 4)
    usual = tuple(_usual(rows, name) for name in Signals._fields)
    return Phases(runs_from(starts(measured), depth), True, measured=measured, usual=usual)


def _measured_start(rows: list[Measurements], signal: str) -> int | None:
    """None unless the signal's peak is clearly above zero and above layer 0, and the signal is
    clearly above the shuffled control's in the layers where it has risen."""
    curves = np.array([row["measures"][signal] for row in rows])
    run, peak = _raised_layers(curves.mean(0), curves[:, 0].mean()), curves.mean(0).argmax()
    controlled = [n for n, row in enumerate(rows) if "shuffled" in row["controls"]]
    if not run or len(controlled) < FEWEST:
        return None
    shuffled = [rows[n]["controls"]["shuffled"][signal] for n in controlled]
    articles = np.array([row["article"] for row in rows])
    gaps = (
        estimates.mean(curves[:, peak], articles),
        estimates.mean(curves[:, peak] - curves[:, 0], articles),
        estimates.mean([*map(run.mean, curves[controlled] - shuffled)], articles[controlled]),
    )
    return run.start if checks.clears(0, *gaps) else None


def _usual(rows: list[Measurements], signal: str) -> Usual:
    low, high = np.percentile([row["measures"][signal] for row in rows], _USUAL, axis=0)
    controls = [row["controls"]["shuffled"] for row in rows if "shuffled" in row["controls"]]
    shuffled = np.mean([control[signal] for control in controls], axis=0)
    return Usual(*(tuple((curve.round(4) + 0.0).tolist()) for curve in (low, high, shuffled)))


def measures(row: Measurements, table: Phases) -> Iterator[tuple[str, Values]]:
    """Compare one question with the table of phases. docs/reference.md defines each name."""
    curves: list[Sequence[float]] = [row["measures"][name] for name in Signals._fields]
    weak, labels = table.on(curves).weak, table.by_layer()
    paper = paper_table(len(labels) - 1)
    # The first signal begins high and falls. The others rise from layer 0.
    own = [
        _raised_layers(curves[0], min(curves[0])),
        *(_raised_layers(curve, curve[0]) for curve in curves[1:]),
    ]
    starts = [run.start for run in own if run]
    yield "four_phases", [not weak]
    yield "phases_in_order", [len(starts) == len(own) and starts == sorted(starts)]
    yield "table_agrees", [round(float(np.mean(np.equal(labels, paper.by_layer()))), 4)]
    for n, run, theirs, curve in zip(NUMBERS, own, paper.runs, curves, strict=True):
        yield f"phase_{n}", [label == n and n not in weak for label in labels]
        yield f"phase_{n}_found", [n not in weak]
        meets = run and theirs and run.start <= theirs.end and theirs.start <= run.end
        yield f"phase_{n}_meets_table", [bool(meets)]
        if n > 1:
            risen = curve[theirs.end] - curve[0] if theirs else 0.0
            yield f"phase_{n}_rise_by_table", [round(risen, 4)]
        if run:
            yield f"phase_{n}_begins", [float(run.start)]
            yield f"phase_{n}_ends", [float(run.end)]
