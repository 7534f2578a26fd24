"""From a study's signals to the model's table of phases, and to how each question fits it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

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


def fit(rows: list[Measurements]) -> Phases:
    """The table that these questions give. With too few of them it is the paper's."""
    depth = len(rows[0]["measures"]["topics"]) - 1
    if len(rows) < FEWEST:
        return paper_table(depth)

    found = {}
    for number, signal in zip(NUMBERS[1:], Signals._fields[1:], strict=True):
        if start := _measured_start(rows, signal):
            found[int(number)] = start
    paper = {int(number): start for number, start in zip(NUMBERS, paper_starts(depth), strict=True)}
    kept = _in_order({1: 0} | found, paper)
    starts = paper | kept

    return Phases(
        runs=runs_from([starts[number] for number in NUMBERS], depth),
        fitted=True,
        measured=tuple(number in kept for number in NUMBERS),
        usual=tuple(_usual(rows, signal) for signal in Signals._fields),
    )


def _in_order(measured: dict[int, int], paper: dict[int, int]) -> dict[int, int]:
    """As many measured starts as leave the phases in order, if the others are the paper's.

    Both map a phase's number to its first layer. Among equally many, the later phases are kept.
    """
    later_first = sorted(measured.keys() - {1}, reverse=True)
    for count in range(len(later_first), -1, -1):
        for numbers in combinations(later_first, count):
            kept = {number: measured[number] for number in (1, *numbers)}
            starts = (paper | kept).values()
            if all(earlier < later for earlier, later in pairwise(starts)):
                return kept
    return {}


def _measured_start(rows: list[Measurements], signal: str) -> int | None:
    """None unless the signal's peak is clearly above zero and above layer 0, and the signal is
    clearly above the shuffled control's in the layers where it has risen."""
    curves = _curves(rows, signal)  # (question, layer)
    mean = curves.mean(axis=0)
    risen = _risen_layers(mean, floor=mean[0])
    controlled = _controlled(rows)
    if not risen or len(controlled) < FEWEST:
        return None

    at_peak = curves[:, mean.argmax()]
    articles = [row["article"] for row in rows]
    above_zero = estimates.mean(at_peak, articles)
    above_first_layer = estimates.mean(at_peak - curves[:, 0], articles)

    gaps = _curves(controlled, signal) - _shuffled_curves(controlled, signal)
    above_control = estimates.mean(
        [risen.mean(gap) for gap in gaps], [row["article"] for row in controlled]
    )
    is_clear = checks.clears(0, above_zero, above_first_layer, above_control)
    return risen.start if is_clear else None


def _risen_layers(curve: Sequence[float], floor: float) -> Run | None:
    """From the first to the last layer in which a signal has made a quarter of its rise."""
    rise = np.subtract(curve, floor)
    if rise.max() <= 0:
        return None
    layers = np.flatnonzero(rise >= _RISEN * rise.max()).tolist()
    return Run(layers[0], layers[-1])


def _usual(rows: list[Measurements], signal: str) -> Usual:
    low, high = np.percentile(_curves(rows, signal), _USUAL, axis=0)
    shuffled = _shuffled_curves(_controlled(rows), signal).mean(axis=0)
    return Usual(_rounded(low), _rounded(high), _rounded(shuffled))


def _controlled(rows: list[Measurements]) -> list[Measurements]:
    return [row for row in rows if "shuffled" in row["controls"]]


def _curves(rows: list[Measurements], signal: str) -> NDArray[np.float64]:
    return np.array([row["measures"][signal] for row in rows])


def _shuffled_curves(rows: list[Measurements], signal: str) -> NDArray[np.float64]:
    return np.array([row["controls"]["shuffled"][signal] for row in rows])


def _rounded(curve: NDArray[np.float64]) -> tuple[float, ...]:
    return tuple((curve.round(4) + 0.0).tolist())  # adding 0 turns -0.0 into 0.0


def measures(row: Measurements, table: Phases) -> Iterator[tuple[str, Values]]:
    """Compare one question with the table of phases. docs/reference.md defines each name."""
    curves: list[Sequence[float]] = [row["measures"][signal] for signal in Signals._fields]
    weak = table.on(curves).weak
    yield "four_phases", [not weak]

    # The first signal begins high and falls. The others rise from layer 0.
    topics, *rising = curves
    runs = [_risen_layers(topics, floor=min(topics))]
    runs += [_risen_layers(curve, floor=curve[0]) for curve in rising]
    starts = [run.start for run in runs if run]
    yield "phases_in_order", [len(starts) == len(runs) and starts == sorted(starts)]

    for number, run in zip(NUMBERS, runs, strict=True):
        shows = number not in weak
        yield f"phase_{number}", [shows and phase == number for phase in table.by_layer()]
        yield f"phase_{number}_found", [shows]
        if run:
            yield f"phase_{number}_begins", [float(run.start)]
            yield f"phase_{number}_ends", [float(run.end)]
