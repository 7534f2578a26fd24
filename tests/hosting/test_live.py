import gzip
import hashlib
import json
import shutil

import pytest

from benchmarks.servers import ROOT
from tests import tiny as tiny_models
from tests.mock_hub import front_matter, refused_in_a_push
from visbert.hosting import live, space

SPACE = "spaces/ada/demo"
LIVE = ("--static", "--live")


@pytest.fixture
def publish(hub, run, tiny, monkeypatch):
    """The tiny model stands in for squad."""
    monkeypatch.setattr("visbert.hosting.publish._WAITS", (0, 0))
    monkeypatch.setattr(live, "DEFAULT", (tiny,))
    return lambda *flags: run("publish", "ada/demo", *flags)


@pytest.fixture
def quick(monkeypatch):
    """An export that takes no time, for tests of what surrounds it."""

    credit = {"source": "ada/model", "licence": "mit"}

    def export(checkpoint, folder, progress, name):
        (folder / "graph.onnx").write_bytes(bytes(10))
        return {"model": name, "bytes": 10, "files": [{"name": "graph.onnx"}]} | credit

    monkeypatch.setattr(live.engine, "export", export)


def offer(files):
    return json.loads(files["site/gallery.json"]).get("browser")


@pytest.mark.slow
def test_a_free_account_gets_a_whole_site_and_a_plain_publish_removes_the_models(
    hub, publish, tiny, tmp_path
):
    hub.unpaid = 402
    status, _, said = publish(*LIVE, "--model", tiny_models.save(tmp_path / "mine", seed=1))
    assert status == 0 and "MB for mine" in said and "RUNNING" in said, said
    held = hub.held(SPACE)
    runtime, models = offer(held)["runtime"], offer(held)["models"]
    assert [model["model"] for model in models] == [tiny.rpartition("/")[2], "mine"]
    for piece in (runtime, *(piece for model in models for piece in model["files"])):
        content = held[f"site/engine/{piece['name']}"]
        assert hashlib.sha256(content).hexdigest() == piece["sha256"]
        assert len(content) == piece["bytes"] <= 25_000_000
    assert front_matter(held["README.md"])["custom_headers"] == {
        "cross-origin-embedder-policy": "require-corp",
        "cross-origin-opener-policy": "same-origin",
        "cross-origin-resource-policy": "cross-origin",
    }
    assert b"Copyright (c) Microsoft" in held["site/engine/ort-licence.txt"]
    assert not [name for name, data in held.items() if str(tmp_path.parent).encode() in data]

    assert publish("--static")[0] == 0
    held = hub.held(SPACE)
    assert offer(held) is None and not [name for name in held if "engine" in name]


@pytest.mark.slow
def test_each_model_is_credited_and_one_without_a_licence_is_warned_of(hub, publish, tmp_path):
    licensed = tiny_models.save(tmp_path / "licensed", seed=1)
    (tmp_path / "licensed/README.md").write_text("---\nlicense: cc-by-4.0\n---\n")
    said = publish(*LIVE, "--model", licensed)[2]
    assert said.count("states no licence") == 1 and "https://ada-demo.static.hf.space" in said
    card = hub.held(SPACE)["README.md"].decode()
    assert "`licensed`: the publisher's own model. Licence: cc-by-4.0." in card
    assert str(tmp_path) not in card


@pytest.mark.slow
def test_a_dry_run_can_be_pushed_and_has_the_runtime_that_the_lock_file_pins(
    publish, quick, tmp_path
):
    assert publish(*LIVE, "--dry-run", tmp_path / "out")[0] == 0
    paths = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    files = {path.relative_to(tmp_path / "out").as_posix(): path.read_bytes() for path in paths}
    assert refused_in_a_push(files) == []
    packed = files[f"site/engine/{offer(files)['runtime']['name']}"]
    original = ROOT / "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm"
    assert gzip.decompress(packed) == original.read_bytes()


@pytest.mark.slow
def test_the_engine_is_in_the_worker_alone():
    files = space.static_files(None)
    assert "InferenceSession" in (ROOT / "visbert/export/static/worker.js").read_text()
    assert not [name for name, content in files.items() if b"InferenceSession" in content]


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--live"], "Add --static"),
        (["--static", "--model", "babi"], "Add --static --live"),
        ([*LIVE, "--model", "nothing"], "There is no model"),
        ([*LIVE, "--dry-run", ROOT], "not empty"),
    ],
)
def test_what_cannot_work_is_refused_before_the_export(hub, publish, monkeypatch, flags, advice):
    monkeypatch.delattr(live.engine, "export")
    status, _, said = publish(*flags)
    assert (status, hub.files) == (2, {}) and advice in said.splitlines()[-1]


def test_a_model_that_no_browser_runs_is_refused_before_any_export(publish, tmp_path, monkeypatch):
    monkeypatch.delattr(live.engine, "export")
    status, _, said = publish(*LIVE, "--model", tiny_models.save(tmp_path / "m", kind="electra"))
    assert status == 2 and "cannot run in a browser" in said


def test_a_gradio_space_is_refused_before_the_export(hub, publish, monkeypatch):
    monkeypatch.delattr(live.engine, "export")
    hub.files[f"{SPACE}/README.md"] = b"---\nsdk: gradio\n---\n"
    status, _, said = publish(*LIVE)
    assert status == 2 and "is a gradio Space" in said


def test_two_models_never_share_a_public_name(publish, tiny, tmp_path):
    assert len(live.chosen([tiny, f"{tiny}/"])) == 1
    other = tiny_models.save(tmp_path / tiny.rpartition("/")[2], seed=1)
    assert "Two of the models" in publish(*LIVE, "--model", other)[2]
    assert "built-in" in publish(*LIVE, "--model", shutil.copytree(tiny, tmp_path / "babi"))[2]


def test_a_site_past_a_spaces_limit_is_not_uploaded(hub, publish, quick, monkeypatch):
    monkeypatch.setattr(live, "MAX_BYTES", 1000)
    status, _, said = publish(*LIVE)
    assert (status, hub.files) == (2, {}) and "Name fewer models" in said
