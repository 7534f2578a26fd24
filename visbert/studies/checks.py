"""The one rule by which every claim is judged: a check passes only if its whole interval does.

Each check names its estimate and the bar to clear. claims.py has the paper's, and research/ ours.
"""

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, TypeVar

from visbert.export.charts import Line
from visbert.studies.estimates import FEWEST, Estimate, first

Outcome = Literal["passes", "fails", "too_few", "unmeasured"]
WORDS: dict[Outcome, str] = {
    "passes": "Passes",
    "fails": "Fails",
    "too_few": "Too few cases",
    "unmeasured": "Not measured",
}
Data_contra = TypeVar("Data_contra", contravariant=True)


class Verdict(NamedTuple):
    outcome: Outcome
    text: str = ""
    """The figures that the outcome rests on."""
    lines: tuple[Line, ...] = ()


class Check(NamedTuple, Generic[Data_contra]):
    claim: str
    rule: str
    """What is measured, and what it takes to pass."""
    judge: Callable[[Data_contra], Verdict]


def clears(bar: float, *estimates: Estimate | None) -> bool:
    """Whether the whole interval of every estimate lies above the bar."""
    return all(estimate and estimate["low"][0] > bar for estimate in estimates)


def above(
    bar: float, *estimates: Estimate | None, text: Callable[[], str], lines: tuple[Line, ...] = ()
) -> Verdict:
    """Whether all of these lie above the bar. With too few cases no figure is given."""
    fewest = min(estimate["count"] if estimate else 0 for estimate in estimates)
    if fewest < FEWEST:
        return Verdict("too_few", f"It takes {FEWEST} cases, and there are {fewest}.")
    return Verdict("passes" if clears(bar, *estimates) else "fails", text(), lines)


def line(label: str, style: str, curve: Estimate) -> Line:
    """An estimate for each layer, as a chart draws it."""
    ends = curve["mean"], curve["low"], curve["high"]
    return Line(label, style, *ends, curve.get("shares", False))


def ranged(estimate: Estimate | None, form: str = ".0%") -> str:
    """A figure with its interval in brackets."""
    assert estimate  # `above` asks for no text without one
    mean, low, high = (format(end, form) for end in first(estimate))
    return f"{mean} ({low} to {high})"


def points(difference: Estimate | None) -> str:
    """A difference of two shares, with its interval."""
    assert difference
    mean, low, high = (round(100 * end) for end in first(difference))
    return f"{mean:+} points ({low:+} to {high:+})"
