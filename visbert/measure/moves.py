"""The parts of a state's change as arrows in the picture, and each token's largest sources.

A PCA is linear, so parts that add up in the full space also add up in the picture.
The browser's graph traces this file, so nothing here may branch on a tensor's values or size.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from visbert.core.workings import MOST_SOURCES


class Axes(NamedTuple):
    """One layer's picture as a map from the full space: `(state - centre) @ directions`."""

    centre: Tensor
    directions: Tensor
    """Shape: (hidden, 2)."""

    def points(self, states: Tensor) -> Tensor:
        """Where these states would be drawn. Shapes: (token, hidden) to (token, 2)."""
        return (states - self.centre) @ self.directions


def axes_of(states: Tensor, points: Tensor, fitted: Tensor) -> Axes:
    """Recover the axes from the points of a PCA, however that was turned and scaled.

    Shapes: states (token, hidden), points (token, 2), fitted (token,) of bool.

    Weighting the centred states by their points gives two vectors in the plane of the principal
    components. The axes are the mix of those two that draws the states at their points.
    """
    states = states.to(points.dtype)
    centre = _mean(states, fitted)
    fitted_points = points * fitted[:, None].to(points.dtype)
    plane = (states - centre).t() @ fitted_points  # (hidden, 2)
    mix = _inverse(plane.t() @ plane) @ (fitted_points.t() @ fitted_points)
    return Axes(centre, plane @ mix)


def _mean(vectors: Tensor, fitted: Tensor) -> Tensor:
    weights = fitted.to(vectors.dtype)
    return (weights / weights.sum()) @ vectors


def _inverse(gram: Tensor) -> Tensor:
    """Of a 2 x 2 Gram matrix, as ONNX has none. A small ridge lets the points lie on a line."""
    identity = torch.eye(2, dtype=gram.dtype)
    size = (gram * identity).sum() + 1e-20  # all points may be the same
    ridged = gram / size + 16 * torch.finfo(gram.dtype).eps * identity
    determinant = ridged[0, 0] * ridged[1, 1] - ridged[0, 1] * ridged[1, 0]
    adjugate = (ridged * identity).sum() * identity - ridged
    return adjugate / determinant / size


def embedding_arrows(axes: Axes, embeddings: Sequence[Tensor], fitted: Tensor) -> Tensor:
    """From the picture's centre to each point of layer 0. Shape: (part, token, 2).

    The picture is centred on the text's mean, so each arrow shows how an embedding differs from
    the mean of its kind.
    """
    arrows = [part.to(axes.directions.dtype) @ axes.directions for part in embeddings]
    return torch.stack([part - _mean(part, fitted) for part in arrows])


def block_arrows(axes: Axes, before: Tensor, start: Tensor, parts: Sequence[Tensor]) -> Tensor:
    """From each token's point in the layer before to its point in this one.

    `before` is its state in that layer, and `start` its point there. The first arrow is the change
    of axes alone, and the others are the `parts`. Shape of the result: (1 + part, token, 2).
    """
    dtype = axes.directions.dtype
    new_axes = axes.points(before.to(dtype)) - start
    return torch.stack([new_axes, *(part.to(dtype) @ axes.directions for part in parts)])


class TopSources(NamedTuple):
    """The fields of `core.workings.Ranking`."""

    tokens: Tensor
    shares: Tensor
    weights: Tensor
    special: Tensor


def shares_of(sizes: Tensor) -> Tensor:
    """Each source's share of a token's total. Shape: (token, source)."""
    return sizes / sizes.sum(1, keepdim=True).clamp(min=1e-30)


def top_sources(sizes: Tensor, mean_weights: Tensor, fitted: Tensor) -> TopSources:
    """Rank each token's sources by `sizes`. Shapes of it and the weights: (token, source)."""
    shares = shares_of(sizes)
    # A text may have fewer tokens than are ranked. The padding then names token 0, with no share.
    top, places = pad(shares, (0, MOST_SOURCES), value=-1.0).topk(MOST_SOURCES)
    tokens = places * (top >= 0).long()
    return TopSources(
        tokens=tokens,
        shares=top.clamp(min=0),
        weights=mean_weights.gather(1, tokens),
        special=shares @ (~fitted).to(shares.dtype),
    )


def answer_probabilities(logits: Tensor, eligible: Tensor) -> Tensor:
    """Start and end probabilities over the `eligible` tokens. Shape: (layer, token, 2)."""
    return logits.masked_fill(~eligible[:, None], -torch.inf).softmax(1)
