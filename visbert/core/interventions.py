"""The results of interventions on the model: muting words, and activation patching."""

from typing import Annotated, Literal, NamedTuple

from visbert.core.phases import Curve
from visbert.core.schema import MOST_TOKENS, Index, Share, at_most, json_object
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
    """The model's best span without muting."""
    before: Share
    after: Share
    """That span's probability without muting, and with it."""
    no_answer: Share | None = None
    """The probability of "no answer" without muting, if the model can say that."""
    abstained: bool = False
    """Whether the model said "no answer" without muting."""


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
    """The share recovered by patching a whole group of words, in each layer."""

    question: Curve
    passage: Curve
    """The unchanged words of the context, other than the answer."""
    answer: Curve


@json_object
class Patching(NamedTuple):
    """How much of an answer returns when states of the clean run are put into the edited one.

    Each figure is a share of the log probability that the edit took from the answer, and each
    comes from a forward pass of its own.
    """

    answer: Span
    """Where the clean run's answer stands in the edited context."""
    before: Share
    after: Share
    """Its probability in the clean run, and in the edited one."""
    groups: Recovered
    words: Places
    """The single words that were measured, by their place in the edited text and in its order."""
    recovered: Annotated[tuple[Curve, ...], at_most(MOST_TOKENS)]
    """Shape: (word, layer)."""
    text: Annotated[str, at_most(500)]
    """One sentence, read from `groups` and `recovered`."""
    unmeasured: Index = 0
    """How many more unchanged words could be measured."""
    moved: Share | None = None
    """The answer's probability in the clean text with its words at their edited positions. The
    harm is counted from there, so that a shift of position is none of it."""
