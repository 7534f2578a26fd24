"""Phases, the answer forming, and how far to trust the picture."""

import numpy as np
import pytest
import torch
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

import visbert
from tests.conftest import CONTEXT, QUESTION
from visbert import gallery, pipeline
from visbert.core.sample import Sample
from visbert.measure import fidelity
from visbert.measure.geometry import Geometry
from visbert.model import checkpoints, tuned_lens


@pytest.mark.slow
def test_the_measurements_need_no_known_answer():
    told, untold = (visbert.analyze(QUESTION, CONTEXT, answer) for answer in ("Ivo", None))
    for name in ("phase", "signals", "closeness", "candidates"):
        assert [getattr(x, name) for x in told.layers] == [getattr(x, name) for x in untold.layers]


@pytest.mark.parametrize("name", checkpoints.BUILT_IN)
def test_each_built_in_model_has_its_fitted_heads_and_its_last_layer_is_the_prediction(name):
    for path in gallery.STARTERS.glob(f"{name}-*.json"):
        analysis = visbert.load(path)
        assert (analysis.readout, analysis.layers[-1].candidates[0]) == ("fitted", analysis.answer)


def test_another_model_is_read_by_its_own_head(analysis):
    assert analysis.readout == "own"
    assert analysis.layers[-1].candidates[0] == analysis.answer


def test_the_answer_settles_after_its_last_defeat():
    assert tuned_lens.settled(["a", "b", "a", "a"]) == 2
    assert tuned_lens.settled([None, None]) == 0


@pytest.mark.slow
def test_the_question_is_closest_to_the_sentence_that_answers_it():
    analysis = visbert.analyze(QUESTION, CONTEXT)
    closest = np.argmax(analysis.layers[10].closeness)
    assert analysis.sentences[closest].cut(CONTEXT) == "Mira won the race."


def test_variance_and_neighbours_equal_scikit_learns(tiny):
    analysis, states = pipeline.compute(Sample(QUESTION, CONTEXT), checkpoints.resolve(tiny))
    words = np.flatnonzero([token.role != "special" for token in analysis.tokens])
    for layer, full in zip(analysis.layers, states.numpy()[:, words], strict=True):
        kept = PCA(2, svd_solver="full").fit(full).explained_variance_ratio_.sum()
        assert layer.variance_kept == pytest.approx(kept, abs=2e-3)
        true, seen = (
            NearestNeighbors(n_neighbors=5).fit(x).kneighbors(return_distance=False)
            for x in (full, layer.points[words])
        )
        assert (layer.neighbours[words] == words[true]).all()
        shared = np.mean([len({*a} & {*b}) / 5 for a, b in zip(true, seen, strict=True)])
        assert layer.neighbours_kept == pytest.approx(shared, abs=2e-3)


def test_clusters_equal_k_means_and_keep_their_numbers_across_layers():
    random = np.random.default_rng(0)
    points = random.normal(size=(6, 40)).repeat(10, axis=0) + random.normal(0, 0.5, (2, 60, 40))
    first, second = fidelity.clusters(Geometry(torch.tensor(points).float(), [True] * 60))
    assert (
        adjusted_rand_score(first, KMeans(6, n_init=10, random_state=0).fit_predict(points[0])) == 1
    )
    assert (first == second).all()
