import gzip
import hashlib
import json
import shutil
from pathlib import Path

import pytest

from benchmarks.servers import ROOT, Quiet, hosting
from tests import tiny as tiny_models
from tests.mock_hub import front_matter, refused_in_a_push
from visbert.hosting import delivery, live, space

SPACE = "spaces/ada/demo"
LIVE = ("--static", "--live")


def with_licence(folder, licence):
    Path(folder, "README.md").write_text(f"---\nlicense: {licence}\n---\n")
    return folder


@pytest.fixture(scope="module")
def tiny(tiny, tmp_path_factory):
    copy = shutil.copytree(tiny, tmp_path_factory.mktemp("licensed") / "tiny")
    return with_licence(str(copy), "mit")


@pytest.fixture
def publish(hub, run, tiny, monkeypatch):
    """The tiny model stands in for squad."""
    monkeypatch.setattr("visbert.hosting.publish._WAITS", (0, 0))
    monkeypatch.setattr(live, "DEFAULT", (tiny,))
    return lambda *flags: run("publish", "ada/demo", *flags)


@pytest.fixture
def quick(monkeypatch):
    """An export that takes no time, for tests of what surrounds it."""

    def export(checkpoint, folder, progress, name):
        (folder / "graph.onnx").write_bytes(bytes(10))
        files = [{"name": "graph.onnx", "bytes": 10}]
        return {"model": name, "source": "ada/model", "bytes": 10, "files": files}

    monkeypatch.setattr(live.engine, "export", export)


def offer(files):
    return json.loads(files["site/gallery.json"]).get("browser")


@pytest.mark.slow
def test_a_free_account_gets_a_whole_site_and_a_plain_publish_removes_the_models(
    hub, publish, tiny, tmp_path
):
    hub.unpaid = 402
    mine = with_licence(tiny_models.save(tmp_path / "mine", seed=1), "cc-by-4.0")
    status, _, said = publish(*LIVE, "--model", mine)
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
    assert b"`mine`: the publisher's own model. Licence: cc-by-4.0." in held["README.md"]
    assert b"Copyright (c) Microsoft" in held["site/engine/ort-licence.txt"]
    assert not [name for name, data in held.items() if str(tmp_path.parent).encode() in data]

    assert publish("--static")[0] == 0
    held = hub.held(SPACE)
    assert offer(held) is None and not [name for name in held if "engine" in name]


@pytest.fixture
def bare(monkeypatch):
    """A site of the engine alone, which is quick to upload."""

    def static_files(own, exported):
        readme = b"---\nsdk: static\n---\n" + "\n".join(exported.credits()).encode()
        piece = exported.largest_piece()
        return {"README.md": readme, "index.html": b".", f"site/{piece}": exported.files[piece]}

    monkeypatch.setattr(space, "static_files", static_files)


@pytest.mark.parametrize("card", [None, "unknown", '" "'])
def test_weights_without_a_licence_are_refused_until_one_is_named(
    hub, publish, quick, bare, tmp_path, card
):
    mine = tiny_models.save(tmp_path / "mine", seed=1)
    if card:
        with_licence(mine, card)
    for more in ([], ["--dry-run", tmp_path / "out"]):
        status, _, said = publish(*LIVE, "--model", mine, *more)
        assert (status, hub.files) == (2, {}) and "--licence" in said.splitlines()[-1]
    assert not (tmp_path / "out").exists()

    assert publish(*LIVE, "--model", mine, "--licence", "apache-2.0")[0] == 0
    card = hub.held(SPACE)["README.md"].decode()
    assert "`tiny`: ada/model. Licence: mit." in card
    assert "`mine`: ada/model. Licence: apache-2.0." in card


@pytest.mark.slow
def test_an_adapter_and_its_base_each_need_a_licence(publish, tmp_path):
    base = tiny_models.save(tmp_path / "base", seed=1)
    adapter = with_licence(tiny_models.adapter(base, tmp_path / "adapter"), "apache-2.0")
    assert f"{base}, the base of" in publish(*LIVE, "--model", adapter)[2]
    with_licence(base, "cc-by-4.0")
    assert live.chosen([str(adapter)])["adapter"].licence == "cc-by-4.0 and apache-2.0"

    Path(adapter, "README.md").unlink()
    assert f"{adapter} states no licence" in publish(*LIVE, "--model", adapter)[2]
    assert live.chosen([str(adapter)], "cc-by-4.0")["adapter"].licence == "cc-by-4.0"


@pytest.mark.slow
def test_the_built_in_models_state_their_licence():
    chosen = live.chosen(["babi"])
    assert [checkpoint.licence for checkpoint in chosen.values()] == ["cc-by-4.0", "cc-by-4.0"]


def test_a_piece_of_the_model_is_fetched_as_a_visitor(hub, publish, quick, bare):
    status, _, said = publish(*LIVE)
    assert status == 0 and said.splitlines()[-1].endswith(f"{hub.url}/sites/ada/demo")
    [headers] = hub.visits
    assert headers["Origin"] == hub.url and "Authorization" not in headers


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"allows": "https://example.org"}, "CORS"),
        ({"allows": "https://example.org", "names_hosts": False}, "CORS"),
        ({"fails": "GET /storage/"}, "HTTP 400"),
    ],
)
def test_a_model_that_no_browser_could_download_is_reported(
    hub, publish, quick, bare, setting, cause
):
    vars(hub).update(setting)
    status, address, said = publish(*LIVE)
    assert (status, address) == (2, f"{hub.url}/{SPACE}\n") and cause in said.splitlines()[-1]
    assert "index.html" in hub.held(SPACE)


def test_a_private_space_is_not_taken_for_a_broken_one(hub, publish, quick, bare):
    hub.private = True
    status, _, said = publish(*LIVE)
    assert (status, hub.visits) == (0, []) and "private" in said.splitlines()[-1]


def test_a_pointer_in_place_of_a_piece_is_no_delivery(hub):
    hub.files[f"{SPACE}/piece.bin"] = b"a pointer"
    url = f"{hub.url}/sites/ada/demo/piece.bin"
    assert delivery.fault(url, b"a pointer", hub.url) is None
    assert "other bytes" in delivery.fault(url, b"the weights", hub.url)


def test_a_second_foreign_host_must_allow_any_page(hub):
    """After a redirect between two foreign hosts, a browser sends `Origin: null`."""
    hub.files[f"{SPACE}/piece.bin"] = b"weights"
    page = "https://ada-demo.example"

    class Forwarder(Quiet):
        def do_GET(self):
            self.send_response(302)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Location", f"{hub.url}/storage/ada/demo/piece.bin")
            self.end_headers()

    hub.allows = page
    assert delivery.fault(f"{hub.url}/storage/ada/demo/piece.bin", b"weights", page) is None
    with hosting(Forwarder) as url:
        assert "CORS" in delivery.fault(url, b"weights", page)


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
        (["--static", "--licence", "mit"], "Leave it out"),
        ([*LIVE, "--licence", "unknown"], "not a licence"),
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
