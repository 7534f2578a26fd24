"""The gallery: the starter, test-set and user caches, seen as tabs of samples."""

import json
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from visbert.core import formats
from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError
from visbert.core.listing import Listing
from visbert.core.sample import Sample
from visbert.gallery import origins
from visbert.gallery.cache import Cache, Entry, Job, digest
from visbert.gallery.exercise import Task, exercise
from visbert.gallery.lesson import Step, lesson
from visbert.model.checkpoints import BUILT_IN, Checkpoint

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the starters inside the package; a clone has them beside it.
_PACKED = _PACKAGE / "cache_files"
STARTERS = _PACKED if _PACKED.is_dir() else _PACKAGE.parent / "cache"
TESTSETS = "testsets"
PUBLISHED = "collection"
LAB, TASKS = "lab", "tasks"
_LISTED = ("id", "kind", "topic", "question", "verdict", "blurb")
_MORE_TABS = {LAB: "Lab", TASKS: "More tasks", "findings": "Findings"}


class Gallery:
    def __init__(self, own: Path | None = None, *, built_in: Path = STARTERS) -> None:
        self.built_in = built_in
        folders = [built_in / TESTSETS, built_in, built_in / PUBLISHED, *([own] if own else [])]
        self._entries: dict[str, tuple[Entry, Cache]] = {}
        self._origins: list[origins.Origin] = []
        for cache in map(Cache, folders):
            self._origins += cache.origins()
            for entry in cache.entries():
                self._entries.setdefault(entry.id, (entry, cache))

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry, _ in self._entries.values()]

    def read(self, id: str) -> bytes | None:
        """A sample's JSON, or None if there is no such sample or it is damaged."""
        found = self._entries[id][1].read(id) if id in self._entries else None
        return found[1] if found else None

    def _load(self, id: str) -> Analysis | Comparison | None:
        content = self.read(id)
        return formats.parse(json.loads(content)) if content else None

    def models(self) -> list[Checkpoint]:
        """The models that made the user's collections, apart from the built-in ones."""
        return origins.models(self._origins)

    @cached_property
    def tables(self) -> dict[str, Listing]:
        """The results of each collection, by its tab."""
        tables: dict[str, Listing] = {}
        for origin in self._origins:
            table, first = origin.listing, tables.get(origin.tab)
            rows = (*(first.samples if first else ()), *table.samples)
            held = {row.sample: row for row in rows if row.result and row.sample in self._entries}
            if first:  # another file of the same name
                table = replace(table, skipped=first.skipped + table.skipped)
            if first or len(held) != len(rows):
                table = replace(table, samples=tuple(held.values()), summary=None)
            if held:
                tables[origin.tab] = table
        return tables

    @cached_property
    def lesson(self) -> list[Step]:
        return lesson(self._load)

    @cached_property
    def exercise(self) -> list[Task]:
        return exercise(self._load)

    def catalogue(self) -> dict[str, Any]:
        """What the viewer needs for its tabs, its picker and the lesson."""
        tabs = {
            name: {"id": name, "title": checkpoint.title, "model": name}
            for name, checkpoint in BUILT_IN.items()
        }
        tabs |= {
            id: {"id": id, "title": title, "model": "squad"} for id, title in _MORE_TABS.items()
        }
        fixed = set(tabs)
        # bAbI lists one sample per task. A starter that a test sample replaces keeps its links.
        tasks = {e.topic for e in self.entries if e.kind == "testset" and e.collection == "babi"}
        samples = []
        for entry in self.entries:
            tab = tab_of(entry)
            tabs.setdefault(tab, {"id": tab, "title": entry.collection, "model": entry.model})
            shown = {key: getattr(entry, key) for key in _LISTED}
            replaced = entry.kind == "starter" and tab == "babi" and entry.topic in tasks
            samples.append(shown | {"tab": tab, "listed": not replaced})
        titles = Counter(tab["title"] for tab in tabs.values())
        for tab_id, item in tabs.items():
            if titles[item["title"]] > 1 and tab_id not in fixed:
                item["title"] += f" ({Path(item['model']).name})"
        steps = [step._asdict() for step in self.lesson]
        tables = list(self.tables)
        return {"tabs": list(tabs.values()), "samples": samples, "tables": tables, "lesson": steps}


def how_to_fill(folder: Path) -> str | None:
    """What to tell a user who named a folder without samples."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder with --cache.")
    if Cache(folder).entries():
        return None
    command = f"visbert precompute FILE --cache {shlex.quote(str(folder))}"
    return f"{folder} holds no samples. Make some with `{command}`."


def own_jobs(file: Path, samples: list[Sample], checkpoint: Checkpoint) -> Iterator[Job]:
    """The jobs that make a user's collection.

    An id depends on the text, so that two files of one name never overwrite each other's samples.
    """
    collection = _collection(file)
    for sample in samples:
        text = digest([collection, checkpoint.name, sample.id, sample.question, sample.context])
        id = f"{_slug(collection)}-{text[:12]}"
        yield Job(id, "own", collection, sample, checkpoint, f"From {file.name}.")


def own_tab(file: Path, checkpoint: Checkpoint) -> str:
    return _collection_id(_collection(file), checkpoint.name)


def tab_of(entry: Entry) -> str:
    own = entry.kind == "own"
    return _collection_id(entry.collection, entry.model) if own else entry.collection


def served_tab(checkpoint: Checkpoint) -> dict[str, str]:
    """The tab of a model that `visbert serve --model` adds."""
    title = Path(checkpoint.name).name or checkpoint.name
    return {"id": _collection_id(title, checkpoint.name), "title": title, "model": checkpoint.name}


def _collection(file: Path) -> str:
    return Path(file.name.removesuffix(".gz")).stem


def _collection_id(collection: str, model: str) -> str:
    return f"{_slug(collection)}-{digest([collection, model])[:6]}"


def _slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:40].strip("-") or "own"
