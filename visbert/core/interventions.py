"""The results of interventions on the model: muting words, and activation patching."""

from typing import Annotated, Literal, NamedTuple

from visbert.core.phases import Curve
from visbert.core.schema import MOST_LAYERS, MOST_TOKENS, Index, Share, at_most, json_object
from visbert.core.text import Span


@json_object
class Place(NamedTuple):
    """Words of the question or of the context."""

    side: Literal["question", "context"]
    start: Index
    end: Index

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


Places = Annotated[tuple[Place, ...], at_most(MOST_TOKENS)]


@json_object
class Muting(NamedTuple):
    """Words that no token could attend to, and what that did to the answer."""

    words: Places
    answer: Span
    """The model's answer without muting."""
    before: Share
    after: Share
    """That answer's probability without muting, and with it."""


@json_object
class Effect(NamedTuple):
    """One word of an explanation."""

    side: Literal["question", "context"]
    start: Index
    end: Index
    probability: Share
    """The answer's probability, from a forward pass with this word and the earlier ones muted."""


@json_object
class Recovered(NamedTuple):
    """The share recovered by patching a whole group of words, measured by forward passes."""

    question: Curve
    passage: Curve
    """The unchanged words of the context, other than the answer."""
    answer: Curve


@json_object
class Patching(NamedTuple):
    """How much of an answer returns when states of the clean run are put into the edited one.

    Each figure is a share of the log probability that the edit took from the answer.
    """

    answer: Span
    """Where the clean run's answer stands in the edited context."""
    before: Share
    after: Share
    """Its probability in the clean run, and in the edited one."""
    groups: Recovered
    words: Places
    """The unchanged words, by their place in the edited text."""
    recovered: Annotated[tuple[Curve, ...], at_most(MOST_TOKENS)]
    """Shape: (word, layer). These are attribution patching estimates, except those in `exact`."""
    exact: Annotated[tuple[tuple[Index, Index], ...], at_most(MOST_LAYERS)]
    """The (word, layer) cells of `recovered` that were measured by a forward pass."""
    text: Annotated[str, at_most(500)]
