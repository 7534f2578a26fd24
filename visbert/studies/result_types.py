"""The JSON of a study."""

from typing import Any, NotRequired, TypedDict

from visbert.studies.estimates import Estimate


class ByAnswer(TypedDict):
    """One measure on all questions, on those answered rightly, and on the others."""

    all: Estimate
    right: Estimate | None
    wrong: Estimate | None


class Control(TypedDict):
    """One signal on a control, and how far the real questions lie above it in its phase."""

    curve: Estimate
    gap: Estimate | None


class Contrasts(TypedDict):
    """Differences that a claim is about. The last two need questions with supporting facts."""

    weak_if_wrong: Estimate
    weak_if_unsure: Estimate
    clusters_kept: Estimate
    fact_gain: NotRequired[Estimate]
    fact_if_right: NotRequired[Estimate]


class Origin(TypedDict):
    """What a result was measured with."""

    method: int
    model: str
    revision: str


class Statistics(Origin):
    """docs/reference.md describes these keys, and the measures in `curves` and `totals`."""

    format: int
    readout: str | None
    count: int
    right: int
    wrong: int
    phases: dict[str, Any]
    curves: dict[str, ByAnswer]
    totals: dict[str, ByAnswer]
    controls: dict[str, dict[str, Control]]
    """By the control's name, then by the signal's."""
    contrasts: Contrasts
    auroc: dict[str, Estimate | None]
    misses: int
    mistakes: dict[str, int]
    calibration_error: dict[str, float]


class StudyResult(Statistics):
    skipped: int
    sampled_from: int | None
    cut_to_facts: bool
    """Whether HotpotQA's contexts were cut to one window around their supporting facts."""
    resampled: str
    starts_here: list[int | None]
    built_in: bool
    saved: bool
