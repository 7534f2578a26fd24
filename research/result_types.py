"""The JSON of the experiments that the Findings show beside a model's study."""

from typing import TypedDict

from visbert.studies.estimates import Estimate
from visbert.studies.result_types import Origin, StudyResult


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
    """The keys are the names in research/links.py."""
    explanations: Explanations | None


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
