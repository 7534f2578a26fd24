"""How the true answer fares from layer to layer, beside the prediction."""

from typing import Annotated, NamedTuple

from pydantic import Field

from visbert.core.schema import MOST_LAYERS, Index, Share, at_most, json_object

RANKED = 20
"""Candidates are counted this far down."""
Rank = Annotated[Index, Field(ge=1)]


@json_object
class Path(NamedTuple):
    """One answer in every layer."""

    probabilities: Annotated[tuple[Share, ...], at_most(MOST_LAYERS + 1)]
    ranks: Annotated[tuple[Rank | None, ...], at_most(MOST_LAYERS + 1)]
    """One more than the candidates that beat it. None is below all that are counted."""


@json_object
class Paths(NamedTuple):
    """If the prediction is right, the two paths are one."""

    known: Path
    predicted: Path
    overtaken: Index | None
    """The layer after the true answer's last lead. None if it never led, or leads in the end."""
    text: Annotated[str, at_most(500)]
