"""Each layer's projection, with full-space neighbours and clusters to check it against."""

from collections.abc import Iterable

import numpy as np
from scipy.cluster.hierarchy import ward
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist, squareform

from visbert.core.analysis import Layer
from visbert.core.palette import CLUSTERS
from visbert.core.progress import Progress
from visbert.core.schema import Indices
from visbert.measure import projection
from visbert.measure.geometry import Geometry
from visbert.measure.pools import one_thread

NEIGHBOURS = 5
TOKENS_PER_CLUSTER = 6


def layers(geometry: Geometry, method: str, progress: Progress) -> list[Layer]:
    fitted = geometry.fitted.numpy()
    points = projection.project(geometry, method, progress)
    true = _nearest(geometry.distances.numpy(), fitted)
    seen = _nearest((cdist(drawn, drawn[fitted], "sqeuclidean") for drawn in points), fitted)
    shared = (true[:, fitted, :, None] == seen[:, fitted, None]).any(axis=3)
    kept = shared.mean(axis=(1, 2)).round(3).tolist() if shared.size else [1.0] * len(points)
    variance = projection.variance_kept(geometry, points) if method == "pca" else None
    groups = clusters(geometry)
    return [
        Layer(
            points=points[layer],
            variance_kept=variance[layer] if variance else None,
            neighbours_kept=kept[layer],
            neighbours=true[layer],
            clusters=groups[layer],
        )
        for layer in range(len(points))
    ]


def _nearest(distances: Iterable[np.ndarray], fitted: np.ndarray) -> Indices:
    """Shapes: distances (layer, token, fitted token), result (layer, token, neighbour)."""
    places, rows = np.flatnonzero(fitted), np.arange(len(fitted))
    found = []
    for others in map(np.copy, distances):
        others[places, np.arange(len(places))] = np.inf
        nearest = np.empty((len(rows), min(NEIGHBOURS, len(places) - 1)), dtype=np.int64)
        for rank in range(nearest.shape[1]):  # for so few, much quicker than a partition
            nearest[:, rank] = others.argmin(axis=1)
            others[rows, nearest[:, rank]] = np.inf
        found.append(places[nearest])
    return np.array(found)


@one_thread()
def clusters(geometry: Geometry) -> Indices:
    """k-means in the full space. Shape: (layer, token).

    With few points in many dimensions, k-means hardly leaves a random start, so it starts from
    Ward's clustering. Clusters are numbered to match those of the layer before.
    """
    fitted = geometry.fitted.numpy()
    k = min(CLUSTERS, max(2, int(fitted.sum()) // TOKENS_PER_CLUSTER))
    result = np.full(geometry.squares.shape, -1)
    labels = np.zeros(fitted.sum(), dtype=np.int64)
    for layer, squared in enumerate(geometry.distances.numpy()[:, fitted]):
        if len(labels) > 1:
            tree = ward(np.sqrt(squareform(squared, checks=False)))
            found = _k_means(squared, _cut_tree(tree, k), k)
            overlap = np.bincount(found * k + labels, minlength=k * k).reshape(k, k)
            labels = linear_sum_assignment(-overlap)[1][found]
        result[layer, fitted] = labels
    return result


def _cut_tree(tree: np.ndarray, k: int) -> Indices:
    """Cut a linkage tree into k clusters, numbered in the order of their first points."""
    count, merges = len(tree) + 1, tree[:, :2].astype(int).tolist()
    owners = list(range(2 * count - 1))
    for merge in reversed(range(count - k)):
        one, other = merges[merge]
        owners[one] = owners[other] = owners[count + merge]
    numbers: dict[int, int] = {}
    return np.array([numbers.setdefault(owner, len(numbers)) for owner in owners[:count]])


def _k_means(squared: np.ndarray, labels: Indices, k: int) -> Indices:
    """Lloyd's steps, from the squared distances between the points."""
    for _ in range(30):
        members = np.eye(k, dtype=np.float32)[labels]  # (token, cluster)
        sizes = members.sum(axis=0)
        shares = members / np.maximum(sizes, 1)
        mean = squared @ shares
        to_centre = np.where(sizes > 0, mean - (shares * mean).sum(axis=0) / 2, np.inf)
        labels, before = to_centre.argmin(axis=1), labels
        if (labels == before).all():
            break
    return labels
