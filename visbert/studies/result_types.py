"""The JSON of a study, and of the offline tests that the Findings tab shows beside it."""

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


class Sign(TypedDict):
    """How often a sign shows on the answers that it describes, and on the others."""

    described: Estimate | None
    others: Estimate | None
    margin: Estimate
    """The share on `described` minus twice the share on `others`."""


class Origin(TypedDict):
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
    signs: dict[str, Sign]
    misses: int
    mistakes: dict[str, int]
    calibration_error: dict[str, float]


class StudyResult(Statistics):
    skipped: int
    resampled: str
    starts_here: list[int | None]
    built_in: bool
    saved: bool


class Explanations(Origin):
    """`ours`, `random` and `nearest` are the probability that muting five such words leaves."""

    tokens: int
    first_is_strong: Estimate
    ours: Estimate
    random: Estimate
    nearest: Estimate
    random_margin: Estimate
    nearest_margin: Estimate
    passes: Estimate


class BuiltInStudy(StudyResult):
    source: str
    entities: dict[str, Estimate]
    """The keys are the names in precompute/links.py."""
    explanations: Explanations | None


class Patching(Origin):
    curves: dict[str, Estimate]
    question_in_3: Estimate
    answer_in_4: Estimate


class Attack(TypedDict):
    """Each measure of precompute/attack_warnings.py, on attacks that flipped and that did not."""

    fooled: dict[str, Estimate]
    held: dict[str, Estimate]
    named_margin: Estimate
    doubted_margin: Estimate
    auroc: Estimate | None


class Attacks(Origin):
    count: int
    source: str
    attacks: dict[str, Attack]


class Way(TypedDict):
    """One way to train: the layers that are taught first, and each seed's exact match."""

    layers: list[int]
    scores: list[float]


class Modules(Origin):
    steps: int
    first_stage: int
    count: int
    tasks: list[int]
    most_tokens: int
    ways: dict[str, Way]
