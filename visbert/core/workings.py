"""What opens a layer: why each point moved, and how the points become an answer.

These documents are no part of an Analysis. They are fetched or computed on a click, and are read
together with the Analysis whose tokens they index.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from visbert.core.schema import MOST_LAYERS, MOST_TOKENS, Index, Number, Share, adapter, at_most

MOST_SOURCES = 8
"""How many sources a `Ranking` keeps for each token."""
DECIMALS = 4
SHARE_DECIMALS = 3
"""Rankings are most of a document, and nobody reads their shares more finely."""
MASKED = 2**16 - 1
"""In `Heads.packed`: the token may not attend there."""

Vector = tuple[Number, Number]
PartName = Literal["word", "position", "segment", "axes", "attention", "feed_forward", "rescaling"]
EMBEDDING_PARTS: tuple[PartName, ...] = ("word", "position", "segment")
BLOCK_PARTS: tuple[PartName, ...] = ("axes", "attention", "feed_forward", "rescaling")


@dataclass(frozen=True, kw_only=True)
class Picture:
    """What the page shows of an analysis. The workings are computed to fit it."""

    start: Index
    """Where its window begins in the context."""
    fitted: Annotated[list[bool], at_most(MOST_TOKENS)]
    """For each token, whether it shaped the axes. Special tokens do not."""
    points: (
        Annotated[list[Annotated[list[Vector], at_most(MOST_TOKENS)]], at_most(MOST_LAYERS + 1)]
        | None
    )
    """Shape: (layer, token). Null unless they are a PCA of this one run."""


@dataclass(frozen=True, kw_only=True)
class Part:
    """One part of every token's move, in the picture's units."""

    name: PartName
    arrows: list[Vector]
    """Shape: (token,)."""


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """The tokens that each token draws on most, largest first. Shapes: (token, rank).

    A token is among its own sources. A share is of the total over all tokens, and may be 0.
    """

    tokens: list[list[Index]]
    shares: list[list[Share]]
    weights: list[list[Share]]
    """The mean of the heads' attention weights on each of those tokens."""
    special: list[Share]
    """The share of all special tokens together. Shape: (token,)."""


@dataclass(frozen=True, kw_only=True)
class Boundary:
    """The start or the end of the answer, as one layer has it."""

    probabilities: list[Share]
    """Shape: (token,). They add up to 1 over the context and the token for "no answer"."""


@dataclass(frozen=True, kw_only=True)
class LayerWorkings:
    """One layer, opened."""

    parts: list[Part]
    """Head to tail, they lead from a token's point in the layer before to its point in this one:
    axes, attention, feed_forward, rescaling. In layer 0 they lead from the picture's centre: word,
    position and, if the model has one, segment. Empty if there are no moves."""
    arriving: Ranking | None
    """By the size of what arrives. Null in layer 0, and for a model with plain weights only."""
    weights: Ranking | None
    """By the mean of the heads' attention weights. Null in layer 0."""
    start: Boundary | None
    end: Boundary | None
    """Null unless the model answers questions."""


@dataclass(frozen=True, kw_only=True)
class Workings:
    """Every layer of one analysis, opened for all its tokens."""

    layers: list[LayerWorkings]
    heads: Index
    """How many attention heads a block has."""
    causal: bool
    """Whether each token may draw only on itself and on earlier ones."""
    no_answer_token: Index | None
    """The token whose start and end stand for "no answer", if the model can say that."""
    notice: str | None
    """Why there are no moves, if the cause is the model or a picture that it did not make."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON data."""
        return dict(adapter(Workings).dump_python(self, mode="json"))


@dataclass(frozen=True, kw_only=True)
class Heads:
    """Every attention head of one block, for all tokens. viewer/state/workings.ts unpacks it."""

    layer: Index
    best: list[list[Number]]
    """Each token's highest query-key score. Shape: (head, token)."""
    step: Number
    packed: str
    """Base64 of zlib of little-endian uint16: by how many steps a score lies below the best of its
    row, or 65535 where it is masked. Shape: (head, token, attended token)."""
    sizes: list[list[Number]] | None
    """The length of what each token passes on at a weight of 1. Shape: (head, token). Null for a
    model with plain weights only."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON data."""
        return dict(adapter(Heads).dump_python(self, mode="json"))
