"""A run's rows on disk. Each is appended as soon as it is known, so that a killed run resumes."""

import json
import logging
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from visbert.core.files import user_folder
from visbert.core.sample import Sample
from visbert.gallery import cache
from visbert.model.checkpoints import Checkpoint

_ROW_FORMAT = 3
"""Raise this when a study's measures change, so that no run mixes two kinds."""


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.rows: dict[int | str, Any] = {}
        """By the question's number or its digest."""
        with suppress(OSError), path.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, TypeError, KeyError):  # a kill can tear a line
                    entry = json.loads(line)
                    self.rows[entry["number"]] = entry["row"]

    def add(self, number: int | str, row: object) -> None:
        self.rows[number] = row
        with suppress(OSError):  # without room for it the run still ends; it cannot resume
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a") as file:
                # The line break comes first, so that a torn line spoils no other.
                file.write("\n" + json.dumps({"number": number, "row": row}))


def of_study(samples: list[Sample], checkpoint: Checkpoint, kind: str = "") -> Journal:
    """In the user's cache. A row that is None is a question that was skipped."""
    folder, method = user_folder() / "studies", cache.measuring(checkpoint)
    texts = [cache.digest(asdict(sample)) for sample in samples]
    journal = Journal(folder / f"{kind}{cache.digest([_ROW_FORMAT, method, texts])}.jsonl")
    # The releases kept the same study under these names, without its controls.
    model = [part for part in method[2:] if not part or part != checkpoint.settings]
    earlier = (
        f"{cache.digest([[1, 1, *model], texts])}.json",
        f"{cache.digest([2, [1, 2, *model], texts])}.jsonl",
    )
    if not journal.rows and not kind and any((folder / name).exists() for name in earlier):
        logging.getLogger("visbert").warning(
            "Starting over: an earlier version began this study, and measured less."
        )
    return journal
