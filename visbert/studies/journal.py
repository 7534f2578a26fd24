"""A run's rows on disk. Each is appended as soon as it is known, so that a killed run resumes.

Only the version of VisBERT that wrote a row can go on from it. Any other starts over, and says so.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from visbert import pipeline
from visbert.core import formats
from visbert.core.errors import InputError, ModelError, warn
from visbert.core.files import user_folder
from visbert.core.sample import Sample
from visbert.gallery.keys import digest, measuring
from visbert.model.checkpoints import Checkpoint

_ROW_FORMAT = 4
"""Increase this when what a row holds changes, so that a resumed run never mixes two formats."""
_START = b'\n{"'
_STARTING_OVER = "Starting over: another version of VisBERT began the work in %s."

_Measured = TypeVar("_Measured")


class Journal:
    """Finished rows, each under a digest of all that it depends on."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rows: dict[str, Any] = {}
        if _is_of_another_version(path):
            warn(_STARTING_OVER, path)
            with suppress(OSError):
                path.unlink()
            return
        for entry in _entries(path):
            with suppress(KeyError, TypeError):
                self.rows[entry["key"]] = entry["row"]

    def add(self, key: str, row: object) -> None:
        """Keep a row, which must be JSON data."""
        self.rows[key] = row
        line = json.dumps({"version": _version(), "key": key, "row": row})
        with suppress(OSError):  # if the disk is full the run goes on, but cannot resume
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a") as file:
                # The line break comes first, so that a torn line spoils no other.
                file.write("\n" + line)


def is_journal(path: Path) -> bool:
    """Whether a file begins as a journal does, and so is none of the user's own."""
    with path.open("rb") as file:
        start = file.read(len(_START) + 1).replace(b"\r\n", b"\n")
    return _START.startswith(start[: len(_START)])


def measured(
    samples: list[Sample],
    checkpoint: Checkpoint,
    measure: Callable[[int], _Measured],
    kind: str = "study",
) -> list[_Measured | None]:
    """What `measure` gives for each sample's number, or None if that question cannot be read.

    A result must be JSON data, and depend on its sample alone. It is kept in the user's cache under
    `kind`, so that a stopped run resumes, and a run on more questions goes on from it. A loaded
    model's run cannot, as its weights may have changed.
    """
    journal = None if checkpoint.loaded else _cached_journal(checkpoint, kind)
    found = dict(journal.rows) if journal else {}
    keys = [digest(asdict(sample)) for sample in samples]
    left = [number for number, key in enumerate(keys) if key not in found]
    done = len(samples) - len(left)
    for number in tqdm(left, initial=done, total=len(samples), unit="question", disable=None):
        key = keys[number]
        try:
            found[key] = measure(number)
        except ModelError:
            raise
        except InputError as error:
            warn("Skipped id %s: %s", samples[number].id, error)
            found[key] = None
        else:
            if journal:
                journal.add(key, found[key])
    return [found[key] for key in keys]


def _cached_journal(checkpoint: Checkpoint, kind: str) -> Journal:
    folder = user_folder() / "studies"
    others = list(folder.glob("*.json*"))
    if others and all(map(_is_of_another_version, others)):
        warn(_STARTING_OVER, folder)
    name = digest([_version(), measuring(checkpoint)])
    return Journal(folder / f"{kind}-{name}.jsonl")


def _version() -> str:
    return f"{formats.FORMAT}.{pipeline.METHOD}.{_ROW_FORMAT}"


def _is_of_another_version(path: Path) -> bool:
    first = next(_entries(path), None)
    return first is not None and first.get("version") != _version()


def _entries(path: Path) -> Iterator[dict[str, Any]]:
    with suppress(OSError), path.open("rb") as lines:
        for line in lines:
            try:
                entry = json.loads(line)
            except ValueError:  # a kill can tear a line
                continue
            if isinstance(entry, dict):
                yield entry
