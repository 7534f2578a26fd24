"""A run's rows on disk. Each is appended as soon as it is known, so that a killed run resumes."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from visbert.core.errors import InputError, ModelError, warn
from visbert.core.files import user_folder
from visbert.core.sample import Sample
from visbert.gallery import cache
from visbert.model.checkpoints import Checkpoint

_ROW_FORMAT = 3
"""Increase this when a study's measures change, so that a resumed run never mixes two formats."""
_Measured = TypeVar("_Measured")


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.rows: dict[int | str, Any] = {}
        """The finished rows, by the question's number or its digest."""
        with suppress(OSError), path.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, TypeError, KeyError):  # a kill can tear a line
                    entry = json.loads(line)
                    self.rows[entry["number"]] = entry["row"]

    def add(self, number: int | str, row: object) -> None:
        self.rows[number] = row
        with suppress(OSError):  # if the disk is full the run goes on, but cannot resume
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a") as file:
                # The line break comes first, so that a torn line spoils no other.
                file.write("\n" + json.dumps({"number": number, "row": row}))


def measured(
    samples: list[Sample],
    checkpoint: Checkpoint,
    measure: Callable[[int], _Measured],
    kind: str = "",
) -> list[_Measured | None]:
    """What `measure` gives for each sample's number, or None if that question cannot be read.

    The results must be JSON data. They are kept in the user's cache under `kind`, so that a stopped
    run resumes. A loaded model's run cannot resume, as its weights may have changed.
    """
    journal = None if checkpoint.loaded else _cached_journal(samples, checkpoint, kind)
    found = dict(journal.rows) if journal else {}
    left = [number for number in range(len(samples)) if number not in found]
    for number in tqdm(left, initial=len(found), total=len(samples), unit="question", disable=None):
        try:
            found[number] = measure(number)
        except ModelError:
            raise
        except InputError as error:
            warn("Skipped id %s: %s", samples[number].id, error)
            found[number] = None
        if journal:
            journal.add(number, found[number])
    return [found[number] for number in range(len(samples))]


def _cached_journal(samples: list[Sample], checkpoint: Checkpoint, kind: str) -> Journal:
    folder, method = user_folder() / "studies", cache.measuring(checkpoint)
    texts = [cache.digest(asdict(sample)) for sample in samples]
    journal = Journal(folder / f"{kind}{cache.digest([_ROW_FORMAT, method, texts])}.jsonl")
    # Earlier releases stored the same study under these names, without its controls.
    model = [part for part in method[2:] if not part or part != checkpoint.settings]
    earlier = (
        f"{cache.digest([[1, 1, *model], texts])}.json",
        f"{cache.digest([2, [1, 2, *model], texts])}.jsonl",
    )
    if not journal.rows and not kind and any((folder / name).exists() for name in earlier):
        warn("Starting over: an earlier version began this study, and measured less.")
    return journal
