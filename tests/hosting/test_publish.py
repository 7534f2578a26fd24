import shutil
import tomllib
from importlib import metadata

import httpx
import pytest
from huggingface_hub import HfApi
from huggingface_hub.errors import HfHubHTTPError
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from benchmarks.servers import ROOT, python
from tests.mock_hub import front_matter, refused_in_a_push
from visbert.hosting import space

pytestmark = pytest.mark.slow

SPACE = "spaces/ada/demo"
KINDS = {"gradio": [], "static": ["--static"]}


@pytest.fixture
def publish(hub, run, monkeypatch):
    monkeypatch.setattr("visbert.hosting.publish._WAITS", (0, 0))
    return lambda *flags: run("publish", "ada/demo", *flags)


def test_a_space_gets_valid_front_matter_and_the_clones_entry():
    files = space.app_files(None)
    ours = front_matter(files["README.md"])
    assert ours == front_matter((ROOT / "README.md").read_bytes())
    assert f"gradio=={ours['sdk_version']}" in files["requirements.txt"].decode()
    assert len(ours["short_description"]) <= 60
    assert [line.split()[0] for line in ours["preload_from_hub"]] == ours["models"]
    assert files[ours["app_file"]] == (ROOT / "app.py").read_bytes()


def test_a_space_gets_every_file_that_the_package_declares_for_the_app():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    declared = set()
    for package, patterns in project["tool"]["setuptools"]["package-data"].items():
        for pattern in patterns:
            found = (ROOT / package.replace(".", "/")).glob(pattern)
            declared |= {path.relative_to(ROOT).as_posix() for path in found}
    assert "visbert/lab/substitutes.json" in declared
    left_out = declared - space.app_files(None).keys() - {"visbert/py.typed"}
    # Only a static site needs the browser's runtime.
    assert [name for name in left_out if not name.startswith("visbert/hosting/runtime/")] == []


def test_the_space_names_versions_that_zero_gpu_supports():
    """The lists are those of the Hub's page on ZeroGPU, of September 2026."""
    files = space.app_files(None)
    torches = ["2.8.0", "2.9.1", "2.10.0", "2.11.0", "2.12.1", "2.13.0"]
    lines = files["requirements.txt"].decode().splitlines()
    assert [version for version in torches if f"torch=={version}" in lines]
    python_version = front_matter(files["README.md"])["python_version"]
    assert python_version in ("3.10.13", "3.12.12")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert python_version in SpecifierSet(project["requires-python"])


def test_the_pins_lie_in_the_librarys_ranges_and_suit_the_spaces_builder():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    ranges = list(map(Requirement, project["dependencies"]))
    assert {needed.name for needed in ranges} == pins.keys()
    assert not [needed for needed in ranges if "==" in str(needed.specifier)]
    builders = [
        needed
        for needed in map(Requirement, metadata.requires("gradio"))
        if needed.name in pins and (not needed.marker or needed.marker.evaluate({"extra": "mcp"}))
    ]
    assert [
        needed for needed in ranges + builders if pins[needed.name] not in needed.specifier
    ] == []


def test_stray_files_stay_home_and_missing_test_sets_are_named(tmp_path):
    for folder in ("visbert", "cache"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("testsets"))
    for name in ("app.py", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    for stray in (".env", "visbert/token.txt", "visbert/.old.py", "cache/secret.json"):
        (tmp_path / stray).write_text('"hf_secret"')
    result = python("-m", "visbert", "publish", "ada/demo", "--dry-run", "out", cwd=tmp_path)
    assert result.returncode == 0 and "python -m precompute testsets" in result.stderr
    written = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert len(written) > 50 and not [p for p in written if b"hf_secret" in p.read_bytes()]


@pytest.mark.parametrize(("sdk", "stage"), [("gradio", "BUILDING"), ("static", "RUNNING")])
def test_publishing_creates_then_updates_and_removes_only_its_leftovers(hub, publish, sdk, stage):
    if sdk == "static":
        files = space.static_files(None)
    else:
        files = space.fitted(space.app_files(None), "cpu-basic")
    status, address, said = publish(*KINDS[sdk])
    assert (status, address) == (0, f"{hub.url}/{SPACE}\n") and stage in said.splitlines()[-1]
    hub.files |= {f"{SPACE}/cache/gone.json": b"{}", f"{SPACE}/NOTES.md": b"mine"}
    assert publish(*KINDS[sdk])[0] == 0
    held = hub.held(SPACE)
    assert held == files | {"NOTES.md": b"mine", ".gitattributes": held[".gitattributes"]}
    assert held[".gitattributes"].startswith(b"*.bin ")
    assert [made["sdk"] for made in hub.created] == [sdk]


@pytest.mark.parametrize("unpaid", [None, 402])
@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("static", "gradio", "Add --static"),
        ("gradio", "static", "Leave out --static"),
        ("docker", "static", "another name"),
    ],
)
def test_a_space_of_another_kind_is_left_as_it_is(hub, publish, unpaid, old, new, advice):
    before = {f"{SPACE}/README.md": f"---\nsdk: {old}\n---\n".encode(), f"{SPACE}/index.html": b"."}
    hub.files, hub.unpaid = dict(before), unpaid
    status, address, said = publish(*KINDS[new])
    assert (status, address, hub.files) == (2, "", before) and advice in said.splitlines()[-1]


def test_a_refusal_quotes_the_hub(hub, publish, monkeypatch):
    def full(*arguments, **options):
        response = httpx.Response(403, request=httpx.Request("POST", hub.url))
        raise HfHubHTTPError("403", response=response, server_message="Storage limit reached")

    monkeypatch.setattr(HfApi, "create_commit", full)
    assert "(HTTP 403): Storage limit reached." in publish("--static")[2]


def test_a_bad_token_is_named(publish, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_expired")
    status, _, said = publish("--static")
    assert status == 2 and "hf auth login" in said.splitlines()[-1]


@pytest.mark.parametrize(("stage", "expected"), [("RUNTIME_ERROR", 2), ("PAUSED", 0)])
def test_a_space_that_does_not_run_is_reported_as_such(hub, publish, stage, expected):
    hub.stage = stage
    status, _, said = publish("--static")
    assert status == expected and f"stage is {stage}" in said.splitlines()[-1]


def test_every_binary_file_is_named_for_a_git_push():
    files = space.app_files(None)
    assert refused_in_a_push(files | {".gitattributes": b""})
    assert refused_in_a_push(files) == []
    assert refused_in_a_push(space.static_files(None)) == []


def test_a_collection_is_published_only_when_named(run, tiny, squad_file, tmp_path):
    run("precompute", squad_file, "--model", tiny, "--cache", tmp_path / "mine")
    # The two samples. A static site also needs their table ready-made.
    for files, count in ((space.app_files, 2), (space.static_files, 3)):
        added = files(tmp_path / "mine").keys() - files(None).keys()
        assert len([name for name in added if "races-" in name]) == count


def test_a_dry_run_never_overwrites(run, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert run("publish", "ada/demo", "--dry-run", tmp_path)[0] == 2
    assert (tmp_path / "README.md").read_text() == "mine"
