"""Scaling and rotating projections, which preserves ratios of distances."""

import numpy as np

from visbert.core.schema import Points

DECIMALS = 5


def to_unit(points: Points, fitted: np.ndarray) -> Points:
    """Centre each layer on its fitted tokens, and put the farthest of them at distance 1."""
    centred = points - points[:, fitted].mean(axis=1, keepdims=True)
    radius = np.linalg.norm(centred[:, fitted], axis=2).max(axis=1)
    return np.asarray(centred / np.where(radius > 0, radius, 1)[:, None, None])


def tidy(points: Points) -> Points:
    """Round the points for storing."""
    return points.round(DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0


def procrustes(points: Points, target: Points) -> Points:
    """The rotation or reflection that brings `points` closest to `target` (Procrustes)."""
    left, _, right = np.linalg.svd(points.T @ target)
    return np.asarray(left @ right)


def align(layers: Points, fitted: np.ndarray) -> Points:
    """Turn each layer to face the one after it. Shape: (layer, token, 2).

    PCA's axes are arbitrary, so without this the picture flips between layers.
    Rotations and reflections leave every distance as it was.
    The last layer keeps its axes, so that the answer stands out along the picture's width.
    """
    turned = layers.copy()
    turned[-1] *= np.where((layers[-1, fitted] ** 3).sum(axis=0) < 0, -1, 1)
    for layer in range(len(layers) - 2, -1, -1):
        turned[layer] = layers[layer] @ procrustes(layers[layer, fitted], turned[layer + 1, fitted])
    return turned
