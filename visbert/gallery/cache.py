"""A cache folder: one JSON file for each analysed sample, and an index that lists them.

A sample's file is an Analysis or a Comparison with one more key, "entry".
"""

import json
import time
from collections.abc import Collection, Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from visbert import pipeline
from visbert.core import formats
from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError, ModelError, warn
from visbert.core.files import write_text
from visbert.core.migration import migrate
from visbert.core.schema import adapter
from visbert.gallery import index
from visbert.gallery.entries import Entry, Job
from visbert.gallery.index import READ_ERRORS, Index, Listed
from visbert.gallery.origins import Origin

__all__ = ["Cache", "Cached", "Entry", "Job", "Tally"]

_INDEX_EVERY_SECONDS = 5


class Cached(NamedTuple):
    """A sample that was read from a cache."""

    entry: Entry
    content: bytes
    """Its checked JSON, in today's format."""

    def document(self) -> Analysis | Comparison:
        """The analysis or the comparison."""
        return formats.parse(json.loads(self.content))


class Tally(NamedTuple):
    """How many jobs were computed, and how many needed no work."""

    computed: int
    current: int

    def __str__(self) -> str:
        return f"{self.computed} samples computed, {self.current} already current"


class Cache:
    """A cache folder, which need not exist yet."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, id: str) -> Path:
        """The file of a sample."""
        return self.folder / f"{id}.json"

    def read(self, id: str, *, quiet: bool = False) -> Cached | None:
        """A sample, or None if it is missing or damaged."""
        try:
            return self._read(id)
        except READ_ERRORS as error:
            if not quiet:
                message = "Skipped the damaged cache entry %s: %s. Precompute it again."
                warn(message, self.path(id), error)
            return None

    def _read(self, id: str) -> Cached:
        path = self.path(id)
        if path.resolve().parent != self.folder.resolve():
            raise ValueError("it is a link to a file outside the cache")
        content = path.read_bytes()
        stored = json.loads(content)
        data = migrate(stored)
        formats.parse(data)
        entry = Entry.from_json(data["entry"])
        if entry.id != id:
            raise ValueError(f"it should be named {entry.id}.json")
        if data is not stored:
            content = formats.dumps(data).encode()
        return Cached(entry, content)

    def entries(self) -> list[Entry]:
        """The entries in order. A file is opened only if its size is not that in the index."""
        return self._entries(self._index())

    def _entries(self, stored: Index) -> list[Entry]:
        sizes = {}
        for path in self.folder.glob("*.json"):
            if path.is_file() and path.name != index.NAME:
                sizes[path.stem] = path.stat().st_size
        unlisted = sorted(sizes.keys() - stored.listed.keys())
        entries = []
        for id in [*stored.listed, *unlisted]:
            listed = stored.listed.get(id)
            if listed and listed.size == sizes.get(id):
                entries.append(listed.entry)
            elif cached := self.read(id):
                entries.append(cached.entry)
        return entries

    def origins(self) -> list[Origin]:
        """The files that were precomputed into this cache."""
        try:
            return list(adapter(list[Origin]).validate_python(self._index().files or []))
        except ValueError:
            warn("Ignored the damaged tables in %s. Precompute them again.", self.folder)
            return []

    def export(self) -> dict[str, bytes]:
        """The undamaged samples and their index, by file name, without any local path."""
        stored = self._index()
        files = {}
        listed = {}
        for entry in self._entries(stored):
            if cached := self.read(entry.id):
                files[self.path(entry.id).name] = cached.content
                listed[entry.id] = Listed(cached.entry, len(cached.content))
        if files:
            origins = _to_json([origin.public() for origin in self.origins()])
            files[index.NAME] = Index(listed, origins, stored.retired).to_json().encode()
        return files

    def record(self, origins: list[Origin], *, without: Collection[str]) -> int:
        """Write the origins to the index, delete the entries in `without`, and return how many."""
        stored = self._index()
        entries = self._entries(stored)
        kept = self._delete(entries, without)
        self._write_index(replace(stored, files=_to_json(origins)), kept)
        return len(entries) - len(kept)

    def update(
        self,
        jobs: Iterable[Job],
        *,
        prune: str | None = None,
        refused: dict[str, str] | None = None,
    ) -> Tally:
        """Compute the jobs that are not current.

        Entries of the kind `prune` that no job names are deleted. `refused` is given the reason
        for each job that could not be done, by its id.
        """
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            return self._update(jobs, prune, {} if refused is None else refused)
        except OSError as error:
            raise InputError(
                f"Cannot write to {self.folder}: {error.strerror}. Choose another folder."
            ) from error

    def _update(self, jobs: Iterable[Job], prune: str | None, refused: dict[str, str]) -> Tally:
        stored = self._index()
        earlier = {entry.id: entry for entry in self._entries(stored)}
        done: dict[str, Entry] = {}
        computed = 0
        indexed_at = time.monotonic()

        for job in jobs:
            cached = self.read(job.id, quiet=True)
            if cached and cached.entry.key == job.key():
                done[job.id] = cached.entry
                continue
            try:
                done[job.id] = self._compute(job)
            except ModelError:
                raise
            except InputError as error:
                warn("Skipped id %s: %s", job.sample.id or job.id, error)
                refused[job.id] = str(error)
                continue
            computed += 1
            # A refreshed entry can keep its size and pass for the old one, so index it at once.
            if cached or time.monotonic() - indexed_at > _INDEX_EVERY_SECONDS:
                self._write_index(stored, (earlier | done).values())
                indexed_at = time.monotonic()

        unnamed = [entry for entry in earlier.values() if entry.id not in done]
        pruned = {entry.id for entry in unnamed if entry.kind == prune}
        kept = self._delete(unnamed, pruned)
        self._write_index(stored, [*done.values(), *kept])
        return Tally(computed, len(done) - computed)

    def _compute(self, job: Job) -> Entry:
        document = job.run()
        entry = job.entry(document)
        data = document.to_dict()
        data["entry"] = asdict(entry) | {"method": pipeline.METHOD}
        write_text(self.path(job.id), formats.dumps(data) + "\n")
        return entry

    def _delete(self, entries: list[Entry], ids: Collection[str]) -> list[Entry]:
        """Delete the files of those entries that `ids` names, and return the other entries."""
        kept = []
        for entry in entries:
            if entry.id in ids:
                self.path(entry.id).unlink()
            else:
                kept.append(entry)
        return kept

    def _index(self) -> Index:
        return Index.read(self.folder / index.NAME)

    def _write_index(self, stored: Index, entries: Iterable[Entry]) -> None:
        listed = {entry.id: Listed(entry, self.path(entry.id).stat().st_size) for entry in entries}
        write_text(self.folder / index.NAME, replace(stored, listed=listed).to_json())


def _to_json(origins: list[Origin]) -> Any:
    return adapter(list[Origin]).dump_python(origins, mode="json")
