"""UMAP's process: it holds up nobody while it compiles, and a new one follows one that died."""

import pickle
import threading

import numpy as np
import pytest

from tests.conftest import CONTEXT, QUESTION
from visbert import InputError, pipeline
from visbert.core.sample import Sample
from visbert.measure import umap_process
from visbert.model import checkpoints, turns

POINTS = np.random.default_rng(0).normal(size=(8, 2))
DISTANCES = np.linalg.norm(POINTS[:, None] - POINTS, axis=2)


def test_while_umap_compiles_other_jobs_run_and_its_own_can_be_abandoned(tiny, monkeypatch):
    compiling = threading.Event()
    compiled = threading.Event()

    def compile_slowly():
        compiling.set()
        compiled.wait(60)

    monkeypatch.setattr(umap_process, "_compile", compile_slowly)
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    queue = turns.WorkQueue(2)
    side = Sample(QUESTION, CONTEXT), checkpoints.resolve(tiny)
    try:
        umap = queue.join(lambda progress: pipeline.compute(*side, progress, "umap"))
        assert compiling.wait(10)
        assert queue.join(lambda _: "done").result.result(10) == "done"
        queue.abandon(umap)
        assert isinstance(umap.result.exception(10), turns.Abandoned)
    finally:
        compiled.set()


@pytest.mark.slow
def test_a_process_that_dies_is_reported_and_not_used_again(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    process = umap_process._process()
    process.kill()
    with pytest.raises(InputError, match="UMAP stopped"):
        umap_process.fit(DISTANCES, POINTS)
    assert umap_process._process.cache_info().currsize == 0


@pytest.mark.slow
def test_the_process_ends_with_its_parent_even_in_a_fit():
    process = umap_process._process.__wrapped__()
    try:
        replies, _ = process.communicate(pickle.dumps((DISTANCES, POINTS)), timeout=30)
    finally:
        process.kill()
    assert (process.returncode, replies) == (0, b"")
