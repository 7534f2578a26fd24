"""ICA, t-SNE and UMAP."""

import numpy as np
import pytest
import torch

import visbert
from tests.conftest import CONTEXT, QUESTION
from visbert import InputError, pipeline
from visbert.core.sample import Sample
from visbert.model import checkpoints


@pytest.fixture(autouse=True)
def interpreted_umap(monkeypatch):
    """Compiling UMAP takes over a minute. On so few tokens, plain Python is quicker."""
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")


@pytest.mark.slow
@pytest.mark.parametrize("projection", ["ica", "tsne", "umap"])
def test_another_projection_moves_the_points_and_leaves_torch_its_threads(tiny, projection):
    threads = torch.get_num_threads()
    pca, other = (
        visbert.analyze(QUESTION, CONTEXT, model=tiny, projection=name).to_dict()
        for name in ("pca", projection)
    )
    assert other["projection"] == projection
    assert other["layers"][1]["points"] != pca["layers"][1]["points"]
    assert torch.get_num_threads() == threads


@pytest.mark.slow
@pytest.mark.parametrize("projection", ["ica", "tsne", "umap"])
def test_a_projection_is_seeded_glides_and_reports_progress(tiny, analysis, projection):
    sample, checkpoint, reports = Sample(QUESTION, CONTEXT), checkpoints.resolve(tiny), []
    first = pipeline.compute(sample, checkpoint, lambda _, done: reports.append(done), projection)[
        0
    ]
    assert first == pipeline.compute(sample, checkpoint, projection=projection)[0]
    assert first.projection == projection and not np.allclose(
        first.points, analysis.points, atol=0.01
    )
    assert reports[-5:] == [0, 0.2, 0.4, 0.6, 0.8]
    points = first.points
    shuffled = np.random.default_rng(0).permutation(points[1:], axis=1)
    travel, by_luck = (
        np.linalg.norm(p - points[:-1], axis=2).mean() for p in (points[1:], shuffled)
    )
    assert travel < 0.7 * by_luck


@pytest.mark.slow
@pytest.mark.parametrize("projection", pipeline.PROJECTIONS)
@pytest.mark.parametrize("context", ["mira", "mira won the race"], ids=["5 in all", "5 drawn"])
def test_a_projection_works_on_five_tokens(tiny, projection, context):
    points = visbert.analyze("who", context, model=tiny, projection=projection).points
    assert np.isfinite(points).all() and np.ptp(points, axis=1).max(axis=1).min() > 0.5


def test_a_missing_extra_names_its_install_command(tiny, monkeypatch):
    monkeypatch.setattr(pipeline, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="pip install umap-learn"):
        visbert.analyze("who", "mira", model=tiny, projection="umap")
