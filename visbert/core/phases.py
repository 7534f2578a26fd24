"""The four phases that van Aken et al. (2020) saw in BERT's layers.

A phase is what the picture mostly shows in a range of a model's layers. The ranges belong to the
model, and are the same for every text. What belongs to a text is how strongly each phase shows.
A phase that failed its test in the model's study keeps its layers, but is shown as not seen.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import StrictBool

from visbert.core.schema import MOST_LAYERS, OPTIONAL, Index, Number, at_most, json_object

PhaseNumber = Literal[1, 2, 3, 4]
NUMBERS: tuple[PhaseNumber, ...] = (1, 2, 3, 4)
WEAK = "It is weaker here than is usual for this model."
NOT_SEEN = "not seen in this model"
FAILED = "The paper found that {}. Over many questions, this model failed the test for that."
"""Explains a phase that is not seen. It takes the phase's `meaning`."""
BASIS = {
    "measured": "The phases’ layers were measured on this model.",
    "mixed": "Measured on this model, but the start of phase {} is the paper’s.",
    "paper": "The phases’ layers are the paper’s: this model has not been studied.",
    "text": "An earlier version found these phases on this text alone, by another rule.",
}
Curve = Annotated[tuple[Number, ...], at_most(MOST_LAYERS + 1)]
"""A number for each layer."""


class Signals(NamedTuple):
    """What is measured in one layer, for each phase. In the JSON it is a list."""

    topics: Number
    relations: Number
    matching: Number
    extraction: Number


@json_object
class Run(NamedTuple):
    """A range of consecutive layers, both ends included."""

    start: Index
    end: Index

    @property
    def layers(self) -> range:
        """The numbers of its layers."""
        return range(self.start, self.end + 1)

    def __str__(self) -> str:
        return f"layers {self.start}–{self.end}" if self.end > self.start else f"layer {self.end}"

    def mean(self, curve: Sequence[float]) -> float:
        """The curve's mean over these layers. For a phase's signal, that is its strength."""
        return sum(curve[self.start : self.end + 1]) / len(self.layers)


@json_object
class Usual(NamedTuple):
    """The usual range of one signal, over the questions on which the model was studied."""

    low: Curve
    high: Curve
    """In each layer, 80% of the questions lie between `low` and `high`."""
    shuffled: Curve
    """The mean with the words shuffled."""


@json_object
class Phases(NamedTuple):
    """A model's table of phases. In an analysis it also says which are `weak` on that text."""

    runs: tuple[Run | None, Run | None, Run | None, Run | None]
    """Each phase's layers, in order and without a gap. A model of one or two layers lacks some."""
    fitted: bool
    """Whether the model has been studied. If not, the table is the paper's."""
    measured: Annotated[tuple[StrictBool, ...], at_most(4)] = ()
    """For each phase, whether its first layer was measured, rather than taken from the paper."""
    usual: Annotated[tuple[Usual, ...], at_most(4)] = ()
    weak: Annotated[tuple[PhaseNumber, ...], at_most(4)] = ()
    per_text: bool = False
    """Whether the runs were found on one text, and so are not the model's. Some may be missing."""
    unseen: Annotated[tuple[PhaseNumber, ...], at_most(4), OPTIONAL] = ()
    """The phases that failed their test in the study. They have no evidence, and are never weak."""

    def by_layer(self) -> list[PhaseNumber]:
        """The phase of each layer, from the embeddings up."""
        numbers: list[PhaseNumber] = []
        for number, run in zip(NUMBERS, self.runs, strict=True):
            if run:
                numbers += [number] * len(run.layers)
        return numbers

    def on(self, curves: Sequence[Sequence[float]]) -> "Phases":
        """A copy with `weak` set from one text's signals. Shape of `curves`: (phase, layer).

        A phase that was measured and seen is weak if its signal lies below the usual range, on
        average over the phase's layers.
        """
        weak = []
        for index, usual in enumerate(self.usual):
            run = self.runs[index]
            is_expected = self.measured[index] and NUMBERS[index] not in self.unseen
            if run and is_expected and run.mean(curves[index]) < run.mean(usual.low):
                weak.append(NUMBERS[index])
        return self._replace(weak=tuple(weak))


class Phase(NamedTuple):
    """How one of the four phases is named and explained."""

    name: str
    short: str
    meaning: str
    signal: str
    """What is measured for it; signals.py has the definitions."""


PHASES = (
    Phase(
        "Topical clustering",
        "Topics",
        "words of like meaning sit together",
        "How much the tokens are grouped as in a dictionary of word vectors",
    ),
    Phase(
        "Connecting entities with mentions and attributes",
        "Entities",
        "the words about one person or thing draw together",
        "How much more alike the words about one thing are than other words",
    ),
    Phase(
        "Matching questions with supporting facts",
        "Matching",
        "the question draws near the words around the answer",
        "How much closer the question is to the words around the answer than to the rest",
    ),
    Phase(
        "Answer extraction",
        "Answer",
        "the answer and its rivals leave the crowd",
        "How far the answer lies outside the other tokens, in standard deviations",
    ),
)


def heading(number: PhaseNumber, table: Phases | None, *, short: bool = False) -> str:
    """Such as "Phase 4: Answer extraction", or "Phase 2: not seen in this model"."""
    if table and number in table.unseen:
        return f"Phase {number}: {NOT_SEEN}"
    phase = PHASES[number - 1]
    return f"Phase {number}: {phase.short if short else phase.name}"


def paper_starts(depth: int) -> tuple[int, ...]:
    """Each phase's first layer in the paper's table. Other depths than 12 and 24 are scaled."""
    return (0, 6, 10, 18) if depth == 24 else tuple(ceil(n * depth / 4) for n in range(4))


def runs_from(starts: Sequence[int], depth: int) -> Any:
    """Four runs, each of which ends where the next begins."""
    edges = pairwise((*starts, depth + 1))
    return tuple(Run(start, after - 1) if start < after else None for start, after in edges)


def paper_table(depth: int) -> Phases:
    """The table for a model that has not been studied."""
    return Phases(runs_from(paper_starts(depth), depth), fitted=False, measured=(False,) * 4)


def basis(phases: Phases) -> str:
    """A sentence for the user on where the phases' layers come from."""
    if phases.per_text:
        return BASIS["text"]
    if not phases.fitted:
        return BASIS["paper"]
    borrowed = [str(number) for number, own in enumerate(phases.measured, 1) if not own]
    return BASIS["mixed"].format(" and ".join(borrowed)) if borrowed else BASIS["measured"]
