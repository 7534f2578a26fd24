"""Project each layer's hidden states to 2D, rotated to align with the next layer."""

import numpy as np
from scipy.linalg.lapack import ssyevr

from visbert.core.progress import Progress, silent
from visbert.core.schema import Points
from visbert.measure import manifolds
from visbert.measure.framing import align, tidy, to_unit
from visbert.measure.geometry import Geometry
from visbert.measure.pools import one_thread


def project(geometry: Geometry, method: str = "pca", progress: Progress = silent) -> Points:
    """Shape: (layer, token, 2). Only the fitted tokens shape the picture.

    Each layer is scaled so that the farthest of them lies at distance 1 from their centre.
    """
    fitted = geometry.fitted.numpy()
    points = pca(geometry)
    if method != "pca":
        points = manifolds.project(method, geometry, points, progress)
    return tidy(align(to_unit(points, fitted), fitted))


@one_thread()
def pca(geometry: Geometry) -> Points:
    """The first two principal components of every layer.

    There are fewer tokens than dimensions, so the tokens' Gram matrix is the smaller problem.
    """
    grams = geometry.gram_to_fitted.numpy()
    fitted = geometry.fitted.numpy()
    count = grams.shape[2]
    points = np.zeros((*grams.shape[:2], 2))
    for layer, gram in enumerate(grams):
        # SciPy's eigh calls the same routine, and takes twice as long at this size.
        values, vectors, found, *_ = ssyevr(
            gram[fitted].T, range="I", il=max(1, count - 1), iu=count, overwrite_a=True
        )
        # Two tokens span a line, and equal ones a point: a missing axis is zero, not noise.
        noise = 1e-6 * max(values[found - 1], 1e-6)
        for axis, place in enumerate(reversed(range(found))):
            if values[place] > noise:
                points[layer, :, axis] = gram @ vectors[:, place] / np.sqrt(values[place])
    return points


@one_thread()
def variance_kept(geometry: Geometry, points: Points) -> list[float]:
    """The share of each layer's variance that lies along the two axes of its PCA picture."""
    fitted = geometry.fitted.numpy()
    axes, lengths, _ = np.linalg.svd(points[:, fitted], full_matrices=False)
    spread = (geometry.gram_to_fitted.numpy() @ axes.astype(np.float32))[:, fitted]
    along = ((axes * spread).sum(axis=1) * (lengths > 1e-4)).sum(axis=1)
    total = geometry.squares.numpy()[:, fitted].sum(axis=1)
    shares = np.divide(along, total, out=np.ones_like(along), where=total > 0)
    return list(shares.clip(0, 1).round(3).tolist())
