"""The probability and rank of the true answer and of the prediction, layer by layer."""

from typing import Annotated, NamedTuple

from pydantic import Field

from visbert.core.schema import MOST_LAYERS, Index, Share, at_most, json_object

RANKED = 20
"""Only this many of a layer's best candidates are ranked."""
Rank = Annotated[Index, Field(ge=1)]


@json_object
class Path(NamedTuple):
    """One answer in every layer."""

    probabilities: Annotated[tuple[Share, ...], at_most(MOST_LAYERS + 1)]
    ranks: Annotated[tuple[Rank | None, ...], at_most(MOST_LAYERS + 1)]
    """Its rank among the layer's candidates and "no answer", from 1. None if it is not in the top
    `RANKED`."""


@json_object
class Paths(NamedTuple):
    """If the prediction is right, the two paths are equal."""

    known: Path
    predicted: Path
    """What the model says in the end. If it abstains, this is the path of "no answer"."""
    overtaken: Index | None
    """The layer after the true answer's last lead. None if it never led, or leads in the end."""
    text: Annotated[str, at_most(500)]
