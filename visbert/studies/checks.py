"""The one rule by which every claim is judged: a check passes only if its whole interval does."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from visbert.studies.estimates import FEWEST, Estimate

Outcome = Literal["passes", "fails", "too_few", "unmeasured"]
WORDS: dict[Outcome, str] = {
    "passes": "Passes",
    "fails": "Fails",
    "too_few": "Too few cases",
    "unmeasured": "Not measured",
}
Line = dict[str, Any]
"""An Estimate by layer, with a `label` and a `style`."""


class Verdict(NamedTuple):
    outcome: Outcome
    text: str = ""
    """The figures behind it."""
    lines: tuple[Line, ...] = ()


class Check(NamedTuple):
    claim: str
    rule: str
    """What is measured, and what it takes to pass."""
    judge: Callable[[dict[str, Any]], Verdict]
    """Of a study's result."""


def above(
    bar: float, *estimates: Estimate | None, text: Callable[[], str], lines: tuple[Line, ...] = ()
) -> Verdict:
    """Whether all of these lie above the bar. With too few cases no figure is given."""
    fewest = min(estimate["count"] if estimate else 0 for estimate in estimates)
    if fewest < FEWEST:
        return Verdict("too_few", f"It takes {FEWEST} cases, and there are {fewest}.")
    passes = all(estimate and estimate["low"][0] > bar for estimate in estimates)
    return Verdict("passes" if passes else "fails", text(), lines)


def line(label: str, style: str, estimate: Estimate) -> Line:
    return {"label": label, "style": style} | estimate


def at_layer(estimate: Estimate, layer: int) -> Estimate:
    return estimate | {key: [estimate[key][layer]] for key in ("mean", "low", "high")}


def ranged(estimate: Estimate, form: str = ".0%") -> str:
    """A figure with its interval in brackets."""
    mean, low, high = (format(estimate[key][0], form) for key in ("mean", "low", "high"))
    return f"{mean} ({low} to {high})"


def points(difference: Estimate) -> str:
    """A difference of two shares, with its interval."""
    mean, low, high = (round(100 * difference[key][0]) for key in ("mean", "low", "high"))
    return f"{mean:+} points ({low:+} to {high:+})"
