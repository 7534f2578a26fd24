"""The gallery: the starter, test-set and user caches, seen as tabs of samples."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError
from visbert.core.listing import Listing, Omission
from visbert.core.sample import Sample
from visbert.gallery import how_lesson, lesson, origins
from visbert.gallery.cache import Cache, Cached
from visbert.gallery.entries import Entry, Job
from visbert.gallery.exercise import Task, exercise
from visbert.gallery.keys import digest
from visbert.gallery.steps import Step
from visbert.gallery.workings import StoredWorkings
from visbert.model.checkpoints import BUILT_IN, Checkpoint

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the starters inside the package; a clone has them beside it.
_PACKED = _PACKAGE / "cache_files"
STARTERS = _PACKED if _PACKED.is_dir() else _PACKAGE.parent / "cache"
TESTSETS = "testsets"
PUBLISHED = "collection"
LAB = "lab"
TASKS = "tasks"
_LISTED = ("id", "kind", "topic", "question", "verdict", "blurb")
_MORE_TABS = {LAB: "Lab", TASKS: "More tasks", "findings": "Findings"}


class Gallery:
    """The samples of the built-in caches and of the user's `own`. Of one id, the first counts."""

    def __init__(self, own: Path | None = None, *, built_in: Path = STARTERS) -> None:
        self.built_in = built_in
        folders = [built_in / TESTSETS, built_in, built_in / PUBLISHED]
        if own:
            folders.append(own)
        self._entries: dict[str, Entry] = {}
        self._caches: dict[str, Cache] = {}
        self._origins: list[origins.Origin] = []
        for cache in map(Cache, folders):
            self._origins += cache.origins()
            for entry in cache.entries():
                self._entries.setdefault(entry.id, entry)
                self._caches.setdefault(entry.id, cache)

    @property
    def entries(self) -> list[Entry]:
        """Every sample's entry, in the order of the picker."""
        return list(self._entries.values())

    def read(self, id: str) -> bytes | None:
        """A sample's JSON, or None if there is no such sample or it is damaged."""
        cached = self._cached(id)
        return cached.content if cached else None

    def load(self, id: str) -> Analysis | Comparison | None:
        """A sample's document, or None if there is no such sample or it is damaged."""
        cached = self._cached(id)
        return cached.document() if cached else None

    def _cached(self, id: str) -> Cached | None:
        return self._caches[id].read(id) if id in self._caches else None

    def models(self) -> list[Checkpoint]:
        """The models that made the user's collections, apart from the built-in ones."""
        return origins.models(self._origins)

    @cached_property
    def tables(self) -> dict[str, Listing]:
        """The results of each collection, by its tab. Files of one name share a tab."""
        listings: dict[str, list[Listing]] = defaultdict(list)
        for origin in self._origins:
            listings[origin.tab].append(origin.listing)
        tables = {tab: self._table(parts) for tab, parts in listings.items()}
        return {tab: table for tab, table in tables.items() if table.samples}

    def _table(self, listings: list[Listing]) -> Listing:
        """One table of the rows that have a picture here."""
        rows = {}
        skipped: list[Omission] = []
        for listing in listings:
            skipped += listing.skipped
            for row in listing.samples:
                if row.result and row.sample in self._entries:
                    rows[row.sample] = row
        last = listings[-1]
        if len(listings) == 1 and len(rows) == len(last.samples):
            return last
        return replace(last, samples=tuple(rows.values()), skipped=tuple(skipped), summary=None)

    @cached_property
    def lesson(self) -> list[Step]:
        """The steps of both lessons, in order."""
        stored = StoredWorkings(self.built_in, self.entries)
        return lesson.lesson(self.load) + how_lesson.lesson(self.load, stored.read)

    @cached_property
    def exercise(self) -> list[Task]:
        """The tasks of the fooling exercise."""
        return exercise(self.load)

    def catalogue(self) -> dict[str, Any]:
        """What the viewer needs for its tabs, its picker and the lessons."""
        return {
            "tabs": self._tabs(),
            "samples": self._samples(),
            "tables": list(self.tables),
            "lesson": [asdict(step) for step in self.lesson],
        }

    def _tabs(self) -> list[dict[str, str]]:
        fixed = {}
        for name, checkpoint in BUILT_IN.items():
            fixed[name] = _tab(name, checkpoint.title, name)
        for id, title in _MORE_TABS.items():
            fixed[id] = _tab(id, title, "squad")
        own: dict[str, dict[str, str]] = {}
        for entry in self.entries:
            id = tab_of(entry)
            if id not in fixed:
                own.setdefault(id, _tab(id, entry.collection, entry.model))
        tabs = [*fixed.values(), *own.values()]
        titles = Counter(tab["title"] for tab in tabs)
        for tab in own.values():
            if titles[tab["title"]] > 1:
                tab["title"] += f" ({Path(tab['model']).name})"
        return tabs

    def _samples(self) -> list[dict[str, Any]]:
        # bAbI lists one sample per task. A starter that a test sample replaces keeps its links.
        babi = [entry for entry in self.entries if entry.collection == "babi"]
        tested = {entry.topic for entry in babi if entry.kind == "testset"}
        replaced = {entry.id for entry in babi if entry.kind == "starter" and entry.topic in tested}
        replaced |= reworded({entry.id for entry in self.entries if entry.kind == "starter"})
        samples = []
        for entry in self.entries:
            shown = {key: getattr(entry, key) for key in _LISTED}
            samples.append(shown | {"tab": tab_of(entry), "listed": entry.id not in replaced})
        return samples


def reworded(ids: Collection[str]) -> set[str]:
    """The starters that have a successor, whose id adds "-2". They stay for their links alone."""
    return {id for id in ids if f"{id}-2" in ids}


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
    """The id of the tab in which a file's collection is listed."""
    return _collection_id(_collection(file), checkpoint.name)


def tab_of(entry: Entry) -> str:
    """The id of the tab that lists a sample."""
    if entry.kind == "own":
        return _collection_id(entry.collection, entry.model)
    return entry.collection


def served_tab(checkpoint: Checkpoint) -> dict[str, str]:
    """The tab of a model that `visbert serve --model` adds."""
    title = Path(checkpoint.name).name or checkpoint.name
    return _tab(_collection_id(title, checkpoint.name), title, checkpoint.name)


def _tab(id: str, title: str, model: str) -> dict[str, str]:
    return {"id": id, "title": title, "model": model}


def _collection(file: Path) -> str:
    return Path(file.name.removesuffix(".gz")).stem


def _collection_id(collection: str, model: str) -> str:
    return f"{_slug(collection)}-{digest([collection, model])[:6]}"


def _slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:40].strip("-") or "own"
