"""The words that illustrate a phase in one layer, with their measurements."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from visbert.core.phases import PhaseNumber
from visbert.core.schema import Index, Number, at_most, json_object

MOST_MARKS = 3
MOST_WORDS = 6


@json_object
class Mark(NamedTuple):
    """A pair is measured by its cosine, and a group by how far it lies from the centre, in
    multiples of the other tokens' mean distance. Both are taken in the full space."""

    kind: Literal["pair", "group"]
    tokens: Annotated[tuple[Index, ...], Field(min_length=1, max_length=MOST_WORDS)]
    """The first token of each word."""
    value: Number
    at_first: Number
    """The value in layer 0."""


@json_object
class Evidence(NamedTuple):
    phase: PhaseNumber
    text: Annotated[str, at_most(500)]
    marks: Annotated[tuple[Mark, ...], at_most(MOST_MARKS)]
