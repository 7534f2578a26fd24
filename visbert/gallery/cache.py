"""A cache folder: one JSON file per analysed sample, and an index that lists them in order.

An entry is an Analysis or a Comparison with one more key, "entry". The index repeats only
what the entries say, so a lost index is rebuilt from them. The exception is its `files`, the
tables of a user's collections, which come back only when those are precomputed again.
"""

import hashlib
import json
import re
import time
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from visbert import pipeline
from visbert.core import formats
from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError, ModelError, warn
from visbert.core.files import write_text
from visbert.core.sample import Sample
from visbert.core.schema import adapter
from visbert.gallery.blurbs import blurb
from visbert.gallery.origins import Origin
from visbert.lab.trial import Side
from visbert.model import profiles
from visbert.model.checkpoints import BUILT_IN, TUNED_LENSES, Checkpoint, fingerprint

_INDEX = "index.json"
_ID = re.compile(r"(?!index$)[a-z0-9][a-z0-9_-]{0,119}")
_INDEX_EVERY_SECONDS = 5
_READ_ERRORS = (OSError, ValueError, KeyError, TypeError, RecursionError)


@dataclass(frozen=True)
class Entry:
    """What the picker needs to know about a cached sample."""

    id: str
    kind: str
    """starter, testset or own."""
    collection: str
    """The tab that lists it."""
    model: str
    topic: str
    question: str
    verdict: str
    credit: str
    key: str
    """A hash of the input, the weights and the method."""
    blurb: str = ""
    """One line on what the sample shows. It is empty in entries from the first release."""

    def __post_init__(self) -> None:
        if not all(isinstance(value, str) for value in vars(self).values()):
            raise TypeError("an entry's fields are text")
        if not _ID.fullmatch(self.id):
            raise ValueError(f"{self.id!r} is not a sample id")


@dataclass(frozen=True)
class Job:
    id: str
    kind: str
    collection: str
    sample: Sample
    checkpoint: Checkpoint
    credit: str = ""
    before: Side | None = None
    """If this is set, the job compares this side with `sample` and `checkpoint`."""
    why: bool = False
    """Whether its answer is explained too, which takes far longer."""

    def key(self) -> str:
        sides = [*filter(None, [self.before]), (self.sample, self.checkpoint)]
        inputs = ([method(c), asdict(sample)] for sample, c in sides)
        return digest([self.credit, *inputs, *["why"] * self.why])

    def run(self) -> Analysis | Comparison:
        if self.before is None:
            plain = pipeline.analyze_sample(self.sample, self.checkpoint)
            return pipeline.explained(plain, self.checkpoint, known=True) if self.why else plain
        from visbert.lab.comparing import compare

        return compare(self.before, Side(self.sample, self.checkpoint), cause=None)


def method(checkpoint: Checkpoint) -> list[object]:
    """Everything but the input that a result depends on."""
    parts = measuring(checkpoint)
    profile = profiles.of(str(parts[3]))
    return [*parts, digest(profile.to_json())] if profile else parts


def measuring(checkpoint: Checkpoint) -> list[object]:
    """Like `method`, but without the model's profile, which a study derives from these results."""
    revision, settled = checkpoint.revision, checkpoint
    if not revision:
        from visbert.model import models

        model = models.get(checkpoint)
        revision, settled = model.revision, model.checkpoint
    heads = fingerprint(TUNED_LENSES, checkpoint.name) if checkpoint.name in BUILT_IN else ""
    abstains = (
        settled.abstains if checkpoint.abstains_override is None else checkpoint.abstains_override
    )
    stated = [] if abstains == _implies_abstaining(settled) else [abstains]
    local = filter(None, [checkpoint.settings])
    return [formats.FORMAT, pipeline.METHOD, checkpoint.name, revision, heads, *stated, *local]


def _implies_abstaining(checkpoint: Checkpoint) -> bool:
    """The `abstains` value that a cache key implies if it states none, as in version 0.1.0."""
    name = Path(checkpoint.source).name if checkpoint.is_folder else checkpoint.source
    return not checkpoint.adapter and bool(re.search(r"squad[-_]?v?2", name, re.IGNORECASE))


class Tally(NamedTuple):
    computed: int
    current: int

    def __str__(self) -> str:
        return f"{self.computed} samples computed, {self.current} already current"


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def _entry(item: dict[str, Any]) -> Entry:
    return Entry(**{field.name: item[field.name] for field in fields(Entry) if field.name in item})


def _origins_json(origins: list[Origin]) -> Any:
    return adapter(list[Origin]).dump_python(origins, mode="json")


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: Any = []
        """The JSON of the origins, as the index had it when it was last read."""

    def path(self, id: str) -> Path:
        return self.folder / f"{id}.json"

    def read(self, id: str, *, quiet: bool = False) -> tuple[Entry, bytes] | None:
        """An entry and its checked JSON, or None if it is missing or damaged."""
        path = self.path(id)
        try:
            if path.resolve().parent != self.folder.resolve():
                raise ValueError("it is a link to a file outside the cache")
            content = path.read_bytes()
            data = json.loads(content)
            formats.parse(data)
            entry = _entry(data["entry"])
            if entry.id != id:
                raise ValueError(f"it should be named {entry.id}.json")
        except _READ_ERRORS as error:
            if not quiet:
                warn("Skipped the damaged cache entry %s: %s. Precompute it again.", path, error)
            return None
        return entry, content

    def entries(self) -> list[Entry]:
        """List the entries in order. A file is opened only if its size is not that in the index."""
        sizes = {
            path.stem: path.stat().st_size for path in self.folder.glob("*.json") if path.is_file()
        }
        sizes.pop("index", None)
        listed = self._index()
        entries = []
        for id in [*listed, *sorted(sizes.keys() - listed.keys())]:
            if id in listed and listed[id][1] == sizes.get(id):
                entries.append(listed[id][0])
            elif found := self.read(id):
                entries.append(found[0])
        return entries

    def export(self) -> dict[str, bytes]:
        """Return the undamaged entries and their index, by file name. Other files are left out."""
        found = [item for entry in self.entries() if (item := self.read(entry.id))]
        files = {self.path(entry.id).name: content for entry, content in found}
        public = _origins_json([origin.public() for origin in self.origins()])
        index = self._index_text([entry for entry, _ in found], public)
        return files | {_INDEX: index.encode()} if found else {}

    def origins(self) -> list[Origin]:
        self._index()
        try:
            return list(adapter(list[Origin]).validate_python(self._files))
        except ValueError:
            warn("Ignored the damaged tables in %s. Precompute them again.", self.folder)
            return []

    def record(self, origins: list[Origin], *, without: Collection[str]) -> int:
        """Write the origins to the index, delete the entries in `without`, and return how many."""
        entries = self.entries()
        gone = [entry for entry in entries if entry.id in without]
        for entry in gone:
            self.path(entry.id).unlink()
        self._files = _origins_json(origins)
        self._write_index([entry for entry in entries if entry.id not in without])
        return len(gone)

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
        before = {entry.id: entry for entry in self.entries()}
        done: dict[str, Entry] = {}
        computed, indexed_at = 0, time.monotonic()

        for job in jobs:
            found = self.read(job.id, quiet=True)
            if found and found[0].key == job.key():
                done[job.id] = found[0]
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
            if found or time.monotonic() - indexed_at > _INDEX_EVERY_SECONDS:
                self._write_index([*(before | done).values()])
                indexed_at = time.monotonic()
        others = [entry for id, entry in before.items() if id not in done]
        for entry in others:
            if entry.kind == prune:
                self.path(entry.id).unlink()
        self._write_index([*done.values(), *(entry for entry in others if entry.kind != prune)])
        return Tally(computed, len(done) - computed)

    def _compute(self, job: Job) -> Entry:
        document = job.run()
        entry = Entry(
            id=job.id,
            kind=job.kind,
            collection=job.collection,
            model=job.checkpoint.name,
            topic=job.sample.topic,
            question=job.sample.question or job.sample.context[:120],
            verdict=document.verdict or "",
            credit=job.credit,
            key=job.key(),
            blurb=blurb(document),
        )
        data = document.to_dict() | {"entry": asdict(entry) | {"method": pipeline.METHOD}}
        write_text(self.path(job.id), formats.dumps(data) + "\n")
        return entry

    def _index(self) -> dict[str, tuple[Entry, int]]:
        path = self.folder / _INDEX
        try:
            index = json.loads(path.read_bytes())
            items, self._files = index["entries"], index.get("files", [])
            return {item["id"]: (_entry(item), item["bytes"]) for item in items}
        except FileNotFoundError:
            return {}
        except _READ_ERRORS as error:
            warn("Ignored the damaged index %s (%s); reading the entries.", path, error)
            return {}

    def _index_text(self, entries: list[Entry], files: Any) -> str:
        items = [asdict(entry) | {"bytes": self.path(entry.id).stat().st_size} for entry in entries]
        index = {"format": formats.FORMAT, "entries": items}
        if files:  # indenting a large table would take longer than an analysis
            return json.dumps(index | {"files": files}) + "\n"
        return json.dumps(index, ensure_ascii=False, indent=1) + "\n"

    def _write_index(self, entries: list[Entry]) -> None:
        write_text(self.folder / _INDEX, self._index_text(entries, self._files))
