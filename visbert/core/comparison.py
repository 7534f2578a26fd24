"""A Comparison: two analyses on one slider. As in analysis.py, the classes are the format."""

from dataclasses import dataclass
from typing import Annotated, Literal

from visbert.core.analysis import PER_LAYER, Analysis, Document, Sentence
from visbert.core.interventions import Patching, Place
from visbert.core.sample import MAX_RECORD_CHARACTERS
from visbert.core.schema import (
    MOST_TOKENS,
    OPTIONAL,
    Index,
    Number,
    Points,
    Rule,
    Share,
    at_most,
)

Outcome = Literal["held", "fooled", "wrong", "mended", "gone", "agree", "differ"]
"""`gone` is no longer produced, but occurs in stored files."""


Changes = Annotated[tuple[Place, ...], at_most(MAX_RECORD_CHARACTERS)]
"""Words that only one side of a comparison has."""


@dataclass(frozen=True, eq=False)
class Step:
    """One stop of a comparison's slider. Each pair is (before, after)."""

    layers: tuple[Index, Index]
    points: tuple[Points, Points]
    drift: Number | None
    fact: Number | None
    """The question's closeness, after the edit, to the true fact and to the added text."""
    distractor: Number | None


def _rules(side: str, n: int) -> tuple[Rule, ...]:
    return (
        *(r._replace(path=f"{side}.{r.path}", target=f"{side}.{r.target}") for r in Analysis.RULES),
        Rule(f"twins.*.{n}", "index", f"{side}.tokens", "a twin is no token"),
        Rule(f"steps.*.layers.{n}", "index", f"{side}.layers", "a step names no layer"),
        Rule(f"steps.*.points.{n}", "length", f"{side}.tokens", "a step lacks a point"),
    )


_PATCHING_RULES = (
    *(
        Rule(f"patching.{curves}", "length", "after.layers", "a patch lacks a layer")
        for curves in ("groups.question", "groups.passage", "groups.answer", "recovered.*")
    ),
    Rule("patching.recovered", "length", "patching.words", "a word lacks its patches"),
)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Comparison(Document):
    """Two analyses, and the map between their tokens."""

    format: Literal[1] = 1
    task: Literal["comparison"] = "comparison"
    before: Analysis
    after: Analysis
    verdict: Outcome | None
    condition: Annotated[Sentence | None, OPTIONAL] = None
    """What the verdict assumes, such as "if “Mira” is still the true answer"."""
    notices: Annotated[tuple[Sentence, ...], at_most(20), OPTIONAL] = ()
    """Whether the answer changed and where it stands, and anything else worth knowing."""
    twins: Annotated[tuple[tuple[Index, Index], ...], at_most(MOST_TOKENS)]
    removed: Changes
    added: Changes
    steps: Annotated[tuple[Step, ...], PER_LAYER]
    cause: Annotated[tuple[Share, ...], PER_LAYER] | None = None
    """The true answer's probability if only the first 0, 1, … blocks see the added text."""
    patching: Annotated[Patching | None, OPTIONAL] = None

    RULES = (*_rules("before", 0), *_rules("after", 1), *_PATCHING_RULES)

    def __repr__(self) -> str:
        verdict = f"{self.verdict} {self.condition}" if self.condition else self.verdict
        return f"<Comparison, {verdict}: {self.before!r} and {self.after!r}>"
