import base64
import json
import shutil
import zlib

import numpy as np
import pytest

import visbert
from benchmarks.servers import python
from precompute import starters
from visbert import gallery, pipeline
from visbert.core.sample import Sample
from visbert.datasets import babi
from visbert.gallery.cache import Cache
from visbert.gallery.entries import Job
from visbert.model.checkpoints import resolve


@pytest.fixture
def jobs(tiny):
    samples = [Sample("who?", f"mira won {n}.", ("mira",)) for n in range(3)]
    return [Job(f"s{n}", "own", "mine", s, resolve(tiny)) for n, s in enumerate(samples)]


def test_every_starter_is_committed_and_current():
    committed = {entry.id: entry.key for entry in Cache(gallery.STARTERS).entries()}
    assert committed == {job.id: job.key() for job in starters.jobs()}
    assert sum(path.stat().st_size for path in gallery.STARTERS.glob("*.json")) < 15e6


def assert_alike(ours, theirs, where=""):
    """Equal, but for the rounding of another CPU."""
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys(), where
        for key in ours.keys() - {"neighbours", "clusters"}:  # near ties may fall either way
            assert_alike(ours[key], theirs[key], f"{where}.{key}")
    elif isinstance(ours, list):
        for pair in zip(ours, theirs, strict=True):
            assert_alike(*pair, where)
    elif where.endswith(".cosines.packed"):  # changes between two values that were both rounded
        a, b = (
            np.frombuffer(zlib.decompress(base64.b64decode(x)), np.int8) for x in (ours, theirs)
        )
        assert np.abs(a - b).max() <= 2, where
    elif isinstance(ours, float):
        assert np.isclose(ours, theirs, atol=0.011), where
    else:
        assert ours == theirs, where


@pytest.mark.slow
@pytest.mark.parametrize("id", ["squad-penicillin", "babi-task2"])
def test_a_committed_entry_equals_its_recomputation(id):
    job = next(job for job in starters.jobs() if job.id == id)
    assert_alike(job.run().to_dict(), visbert.load(gallery.STARTERS / f"{id}.json").to_dict())


def test_a_killed_run_resumes_and_a_changed_method_refreshes(tmp_path, jobs, monkeypatch):
    def killed():
        yield from jobs[:2]
        raise KeyboardInterrupt

    cache = Cache(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        cache.update(killed())
    assert cache.update(jobs) == (1, 2)
    monkeypatch.setattr(pipeline, "METHOD", pipeline.METHOD + 1)
    assert len(cache.entries()) == 3  # until then, an old entry opens as it is
    assert cache.update(jobs) == (3, 0)
    assert {path.name for path in tmp_path.iterdir()} == {
        "s0.json",
        "s1.json",
        "s2.json",
        "index.json",
    }


@pytest.mark.parametrize("content", ["", "{", "[]", '{"format": 1}', "null"])
@pytest.mark.parametrize(("name", "left"), [("s1", ["s0", "s2"]), ("index", ["s0", "s1", "s2"])])
def test_damage_is_skipped_with_a_warning_and_repaired(tmp_path, jobs, caplog, content, name, left):
    cache = Cache(tmp_path)
    cache.update(jobs)
    cache.path(name).write_text(content)
    assert [entry.id for entry in cache.entries()] == left
    assert "damaged" in caplog.text
    assert cache.update(jobs).computed == 3 - len(left)


def test_a_link_out_of_the_cache_is_not_served(tmp_path, jobs):
    cache = Cache(tmp_path / "cache")
    cache.update(jobs)
    cache.path("s0").rename(tmp_path / "outside.json")
    cache.path("s0").symlink_to(tmp_path / "outside.json")
    assert cache.read("s0") is None


@pytest.mark.slow
def test_babi_lists_one_sample_per_task_and_a_test_set_sample_replaces_the_starter(tmp_path, tiny):
    shutil.copytree(gallery.STARTERS, tmp_path / "c", ignore=shutil.ignore_patterns("testsets"))
    sample = Sample("who?", "mira won.", topic=babi.topic(2))
    Cache(tmp_path / "c/testsets").update([Job("babi-x", "testset", "babi", sample, resolve(tiny))])
    samples = gallery.Gallery(built_in=tmp_path / "c").catalogue()["samples"]
    listed = [s for s in samples if s["tab"] == "babi" and s["listed"]]
    assert sorted(s["topic"] for s in listed) == sorted(map(babi.topic, babi.TASKS))
    assert [s["id"] for s in listed if s["topic"] == babi.topic(2)] == ["babi-x"]


@pytest.mark.slow
def test_serving_the_gallery_never_imports_torch():
    script = (
        "import sys, json, urllib.request as web; from visbert.ui import App\n"
        "url = App().launch(block=False)\n"
        "sample = json.load(web.urlopen(url + 'site/samples/squad-penicillin.json'))\n"
        "heavy = [name in sys.modules for name in ('torch', 'transformers')]\n"
        "print(json.dumps([len(sample['layers']), *heavy]))"
    )
    assert json.loads(python("-c", script).stdout.splitlines()[-1]) == [13, False, False]
