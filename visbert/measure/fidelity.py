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
_MOST_STEPS = 30


def layers(geometry: Geometry, method: str, progress: Progress) -> list[Layer]:
    """Each layer with its points, and with what tells how far they can be trusted."""
    fitted = geometry.fitted.numpy()
    points = projection.project(geometry, method, progress)
    true = _nearest(geometry.distances.numpy(), fitted)
    drawn_distances = (cdist(layer, layer[fitted], "sqeuclidean") for layer in points)
    seen = _nearest(drawn_distances, fitted)
    neighbours_kept = _share_in_common(true[:, fitted], seen[:, fitted])
    variance = projection.variance_kept(geometry, points) if method == "pca" else None
    groups = clusters(geometry)
    return [
        Layer(
            points=points[layer],
            variance_kept=variance[layer] if variance else None,
            neighbours_kept=neighbours_kept[layer],
            neighbours=true[layer],
            clusters=groups[layer],
        )
        for layer in range(len(points))
    ]


def _nearest(distances: Iterable[np.ndarray], fitted: np.ndarray) -> Indices:
    """Shapes: distances (layer, token, fitted token), result (layer, token, neighbour)."""
    places = np.flatnonzero(fitted)
    tokens = np.arange(len(fitted))
    count = min(NEIGHBOURS, len(places) - 1)
    found = []
    for left in map(np.copy, distances):
        left[places, np.arange(len(places))] = np.inf  # no token is its own neighbour
        nearest = np.empty((len(tokens), count), dtype=np.int64)
        for rank in range(count):  # for so few, much quicker than a partition
            nearest[:, rank] = left.argmin(axis=1)
            left[tokens, nearest[:, rank]] = np.inf
        found.append(places[nearest])
    return np.array(found)


def _share_in_common(true: Indices, seen: Indices) -> list[float]:
    """For each layer, the share of true neighbours that are seen as such too."""
    if not true.size:
        return [1.0] * len(true)
    is_seen = np.zeros(true.shape, dtype=bool)
    for rank in range(seen.shape[2]):
        is_seen |= true == seen[:, :, rank, None]
    return list(is_seen.mean(axis=(1, 2)).round(3).tolist())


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
    count = len(tree) + 1
    merges = tree[:, :2].astype(int).tolist()
    # The points are nodes 0 to count - 1, and each merge makes the next node.
    roots = list(range(2 * count - 1))
    for merge in reversed(range(count - k)):
        one, other = merges[merge]
        roots[one] = roots[other] = roots[count + merge]
    numbers = {root: number for number, root in enumerate(dict.fromkeys(roots[:count]))}
    return np.array([numbers[root] for root in roots[:count]])


def _k_means(squared: np.ndarray, labels: Indices, k: int) -> Indices:
    """Lloyd's steps, from the squared distances between the points."""
    one_hot = np.eye(k, dtype=np.float32)
    for _ in range(_MOST_STEPS):
        sizes = np.bincount(labels, minlength=k).astype(np.float32)
        shares = one_hot[labels] / np.maximum(sizes, 1)  # (token, cluster)
        to_members = squared @ shares
        to_centre = to_members - (shares * to_members).sum(axis=0) / 2
        to_centre[:, sizes == 0] = np.inf
        nearest = to_centre.argmin(axis=1)
        if np.array_equal(nearest, labels):
            break
        labels = nearest
    return labels
