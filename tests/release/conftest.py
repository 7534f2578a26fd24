import gzip
import json
import shutil
from collections import OrderedDict
from copy import deepcopy

import pytest

from benchmarks.servers import ROOT
from tests.browser.conftest import browser, host, visit

__all__ = ["browser", "host", "visit"]

STORED = ROOT / "tests" / "stored"
FIRST = STORED / "0.1.0"
SECOND = STORED / "d872cad"
THIRD = STORED / "6e9ada3"
RELEASES = (FIRST, SECOND, THIRD)
COLLECTIONS = (STORED / "format-1", *(release / "collection" for release in RELEASES))
QUESTION = "Who won the race?"
CONTEXT = "Ivo sold the bread. Mira won the race. Zoë went to the garden."
DOCUMENTS = [
    path.relative_to(STORED).as_posix()
    for folder in (*COLLECTIONS, *(release / "saved" for release in RELEASES))
    for path in sorted(folder.glob("*.json"))
    if path.name not in ("index.json", "view.json")
]

each_release = pytest.mark.parametrize("held", RELEASES, ids=["1", "2", "3"], indirect=True)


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


def unretired(document):
    """A document's JSON with each retired value back at its path, under format 1's number."""
    data = deepcopy(document) | {"format": 1}
    for side in {"before", "after"} & data.keys():
        data[side] = unretired(data[side])
    for path, value in (data.pop("retired", None) or {}).items():
        *steps, last = path.split(".")
        holder = data
        for step in steps:
            holder = holder[int(step)] if step.isdecimal() else holder.setdefault(step, [])
        if last.isdecimal():
            holder.insert(int(last), value)
        else:
            holder[last] = value
    return data


def holds_all_of(document, stored):
    """Whether every value of a stored file is in `document`: at its place, or retired from it."""
    return cut_to(unretired(document), stored) == stored


@pytest.fixture
def with_segment_ids(monkeypatch):
    """Serve the stored adapter as the releases did, so that all else can be compared with them."""
    monkeypatch.setattr("visbert.model.loading._saw_segments", lambda adapter: True)
    monkeypatch.setattr("visbert.model.models._others", OrderedDict())
