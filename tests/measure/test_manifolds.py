import threading
import warnings

import numpy as np
import torch

from visbert.core.progress import silent
from visbert.measure import manifolds
from visbert.measure.geometry import Geometry


def test_projecting_from_two_threads_leaves_the_warnings_on(monkeypatch):
    """Without a lock, the thread that ends last would restore the other's warning filters."""
    states = torch.randn(1, 8, 4, generator=torch.Generator().manual_seed(0))
    arguments = ("tsne", Geometry(states, [True] * 8), np.array(states[..., :2].tolist()), silent)
    first, second = (threading.Thread(target=manifolds.project, args=arguments) for _ in range(2))
    began = threading.Event()

    def fit(distances, start):
        if threading.current_thread() is first:
            second.start()
            began.wait(0.3)
        else:
            began.set()
            first.join()
        return start

    monkeypatch.setattr(manifolds, "_tsne", fit)
    before = list(warnings.filters)
    first.start()
    first.join()
    second.join()
    assert began.is_set() and warnings.filters == before
