"""ICA, t-SNE and UMAP. Each is seeded, and starts a layer from the picture of the one before."""

import threading
import warnings

import numpy as np

from visbert.core.progress import Progress
from visbert.core.schema import Points
from visbert.measure import umap_process
from visbert.measure.framing import procrustes, to_unit
from visbert.measure.geometry import Geometry

_FEWEST_TOKENS = 4
"""With fewer tokens than this, the points lie in a plane and PCA is exact."""
# Warning filters are process-wide, so only one thread at a time may change and restore them.
_FITTING = threading.Lock()


def project(method: str, geometry: Geometry, pca: Points, progress: Progress) -> Points:
    """Shapes of `pca` and of the result: (layer, token, 2)."""
    fitted = geometry.fitted.numpy()
    if fitted.sum() < _FEWEST_TOKENS:
        return pca
    pca = to_unit(pca, fitted)
    pictures = pca.copy()
    for layer, distances in enumerate(geometry.distances.double().sqrt().numpy()):
        progress(f"Projecting layer {layer} of {len(pca) - 1}", layer / len(pca))
        if np.linalg.matrix_rank(pca[layer, fitted], tol=1e-4) < 2:
            continue
        start = pictures[max(0, layer - 1), fitted]
        with _FITTING, warnings.catch_warnings():
            # ICA's warnings about convergence do not invalidate the result.
            warnings.filterwarnings("ignore", module=r"sklearn\.decomposition\._fastica")
            if method == "ica":
                points = _ica(pca[layer], fitted, start)
            else:
                among = (distances[fitted] + distances[fitted].T) / 2
                np.fill_diagonal(among, 0)
                placed = (_tsne if method == "tsne" else umap_process.fit)(among, start)
                points = _add_special_tokens(placed, distances, fitted)
        pictures[layer] = to_unit(points[None], fitted)[0]
    return pictures


def _ica(pca: Points, fitted: np.ndarray, start: Points) -> Points:
    """Two independent components lie in the plane of the first two principal ones."""
    from sklearn.decomposition import FastICA

    white = pca / pca[fitted].std(axis=0)
    ica = FastICA(whiten=False, w_init=procrustes(white[fitted], start).T, random_state=0)
    return np.asarray(ica.fit(white[fitted]).transform(white))


def _tsne(distances: Points, start: Points) -> Points:
    from sklearn.manifold import TSNE

    count = len(start)
    tsne = TSNE(
        metric="precomputed",
        init=start * np.sqrt(count),
        perplexity=min(20, max(1.5, (count - 1) / 3)),
        early_exaggeration=1,  # more would erase the initial layout
        learning_rate=min(50, count),
        max_iter=350,
        random_state=0,
    )
    return np.asarray(tsne.fit_transform(distances), dtype=np.float64)


def _add_special_tokens(placed: Points, distances: Points, fitted: np.ndarray) -> Points:
    """Place each special token at the mean of its three neighbours, as it was not fitted."""
    points: Points = placed[distances.argsort(axis=1)[:, :3]].mean(axis=1)
    points[fitted] = placed
    return points
