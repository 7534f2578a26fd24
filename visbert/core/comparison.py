"""A Comparison: two analyses on one slider. As in analysis.py, the classes are the format."""

from dataclasses import dataclass, field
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
    Retired,
    Rule,
    at_most,
)

Outcome = Literal["held", "fooled", "silenced", "wrong", "mended", "agree", "differ"]
"""What an edit did to a right answer: it `held`, became a wrong span (`fooled`) or became "no
answer" (`silenced`). One that was not right stays `wrong` or is `mended`. Where the truth is
unknown, and for two models, the answers `agree` or `differ`."""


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


def _rules(side: str, number: int) -> tuple[Rule, ...]:
    """The rules of one side, which is item `number` of every pair."""
    own = [
        rule._replace(path=f"{side}.{rule.path}", target=f"{side}.{rule.target}")
        for rule in Analysis.RULES
    ]
    return (
        *own,
        Rule(f"twins.*.{number}", "index", f"{side}.tokens", "a twin is no token"),
        Rule(f"steps.*.layers.{number}", "index", f"{side}.layers", "a step names no layer"),
        Rule(f"steps.*.points.{number}", "length", f"{side}.tokens", "a step lacks a point"),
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

    format: Literal[2] = 2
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
    patching: Annotated[Patching | None, OPTIONAL] = None
    retired: Retired = field(default_factory=dict)

    RULES = (*_rules("before", 0), *_rules("after", 1), *_PATCHING_RULES)

    def __repr__(self) -> str:
        verdict = f"{self.verdict} {self.condition}" if self.condition else self.verdict
        return f"<Comparison, {verdict}: {self.before!r} and {self.after!r}>"
