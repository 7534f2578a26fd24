"""The files with which a starter's layers open where no model runs."""

import gzip
import json
from dataclasses import replace

import numpy as np
import pytest

from precompute import starters
from precompute import workings as precomputed
from tests.conftest import CONTEXT, QUESTION
from visbert import gallery
from visbert.core.analysis import Analysis
from visbert.core.sample import Sample
from visbert.gallery.cache import Cache
from visbert.gallery.entries import Job
from visbert.gallery.how_lesson import HEAD_SAMPLES
from visbert.gallery.workings import FOLDER, StoredWorkings
from visbert.lab.trial import Side
from visbert.model import checkpoints

MOST_BYTES = 8_000_000


def stored_in(folder):
    return StoredWorkings(folder, Cache(folder).entries())


@pytest.mark.slow
def test_every_starter_has_workings_whose_arrows_end_at_its_points():
    cache = Cache(gallery.STARTERS)
    stored = stored_in(gallery.STARTERS)
    for entry in starters.listed_jobs():
        content = stored.read(f"workings/{entry.id}.json")
        assert content, f"{entry.id} has no current workings. Run `python -m precompute.workings`."
        document = cache.read(entry.id).document()
        if isinstance(document, Analysis):
            layers = json.loads(content)["layers"]
            moves = [np.sum([part["arrows"] for part in x["parts"]], axis=0) for x in layers]
            steps = np.diff(document.points, axis=0, prepend=0)
            np.testing.assert_allclose(moves, steps, atol=2e-3, rtol=2e-3, err_msg=entry.id)
        else:
            assert f"workings/{entry.id}.before.json" in stored.paths()


def test_the_lessons_samples_have_heads_and_all_files_together_stay_small():
    assert stored_in(gallery.STARTERS).catalogue()["heads"] == sorted(HEAD_SAMPLES)
    assert sum(file.stat().st_size for file in (gallery.STARTERS / FOLDER).iterdir()) < MOST_BYTES


@pytest.mark.slow
def test_a_rebuilt_sample_is_not_served_with_its_old_workings(tiny, tmp_path):
    model = checkpoints.resolve(tiny)
    race = Sample(QUESTION, CONTEXT)
    alone = Job("race", "starter", "squad", race, model)
    edited = replace(race, context=f"{CONTEXT} Ivo won.")
    compared = Job("edit", "starter", "lab", edited, model, before=Side(race, model))
    Cache(tmp_path).update([alone, compared])
    precomputed.update(tmp_path, [alone, compared], with_heads=["race"])
    stored = stored_in(tmp_path)
    assert stored.catalogue() == {"workings": ["edit", "race"], "heads": ["race"]}
    assert json.loads(stored.read("heads/race/4.json"))["layer"] == 4
    assert not json.loads(stored.read("workings/edit.before.json"))["layers"][1]["parts"]
    assert stored.read("workings/../race.json") is None

    rebuilt = replace(alone, sample=edited)
    Cache(tmp_path).update([rebuilt])
    assert stored_in(tmp_path).read("workings/race.json") is None
    precomputed.update(tmp_path, [rebuilt], with_heads=[])
    [file] = (tmp_path / FOLDER).iterdir()
    assert stored_in(tmp_path).read("workings/race.json") == gzip.decompress(file.read_bytes())
