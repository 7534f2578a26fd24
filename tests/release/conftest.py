import gzip
import json
import shutil
from collections import OrderedDict

import pytest

from benchmarks.servers import ROOT
from tests.browser.conftest import browser, host, visit

__all__ = ["browser", "host", "visit"]

STORED = ROOT / "tests" / "stored"
FIRST, SECOND = STORED / "0.1.0", STORED / "d872cad"
COLLECTIONS = (STORED / "format-1", FIRST / "collection", SECOND / "collection")
QUESTION = "Who won the race?"
CONTEXT = "Ivo sold the bread. Mira won the race. Zoë went to the garden."
DOCUMENTS = [
    path.relative_to(STORED).as_posix()
    for folder in (*COLLECTIONS, FIRST / "saved", SECOND / "saved")
    for path in sorted(folder.glob("*.json"))
    if path.name not in ("index.json", "view.json")
]

each_release = pytest.mark.parametrize("held", [FIRST, SECOND], ids=["1", "2"], indirect=True)


@pytest.fixture
def held(request, tmp_path, monkeypatch):
    """Work in a copy of what a user of a release holds, with an empty ~/.cache/visbert."""
    folder = shutil.copytree(getattr(request, "param", FIRST), tmp_path / "held")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    return folder


@pytest.fixture
def saved_page(tmp_path):
    path = tmp_path / "page.html"
    path.write_bytes(gzip.decompress((FIRST / "saved/page.html.gz").read_bytes()))
    return path


def read(path):
    """A stored document, without what its cache says about it."""
    return {key: value for key, value in json.loads(path.read_bytes()).items() if key != "entry"}


def cut_to(found, stored):
    """`found` without the keys that later releases added, at any depth."""
    if isinstance(found, dict) and isinstance(stored, dict):
        return {key: cut_to(found[key], stored[key]) for key in stored if key in found}
    if isinstance(found, list) and isinstance(stored, list) and len(found) == len(stored):
        return list(map(cut_to, found, stored))
    return found


@pytest.fixture
def with_segment_ids(monkeypatch):
    """Serve the stored adapter as the releases did, so that all else can be compared with them."""
    monkeypatch.setattr("visbert.model.loading._saw_segments", lambda adapter: True)
    monkeypatch.setattr("visbert.model.models._others", OrderedDict())
