"""A cache folder's index, which lists its entries in order.

The index repeats only what the entries say, so a lost one is rebuilt from them. The exception is
its `files`, the tables of a user's collections, which come back when those are precomputed again.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from visbert.core import formats
from visbert.core.errors import warn
from visbert.core.migration import migrate_index
from visbert.gallery.entries import Entry

NAME = "index.json"
READ_ERRORS = (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError)
"""What a missing or damaged file of a cache folder may raise."""


class Listed(NamedTuple):
    """An entry, and the size of its file. A file of another size has changed since."""

    entry: Entry
    size: int


@dataclass(frozen=True)
class Index:
    """The content of `index.json`."""

    listed: dict[str, Listed] = field(default_factory=dict)
    """By id, in order."""
    files: Any = None
    """The JSON of the origins. It may be large, so it is checked only when it is asked for."""
    retired: Any = None
    """As in a document: carried along, and read by nothing."""

    @staticmethod
    def read(path: Path) -> "Index":
        """The index in this file, or an empty one if it is missing or damaged."""
        try:
            data = migrate_index(json.loads(path.read_bytes()))
            listed = {}
            for item in data["entries"]:
                listed[item["id"]] = Listed(Entry.from_json(item), item["bytes"])
            return Index(listed, data.get("files"), data.get("retired"))
        except FileNotFoundError:
            return Index()
        except READ_ERRORS as error:
            warn("Ignored the damaged index %s (%s); reading the entries.", path, error)
            return Index()

    def to_json(self) -> str:
        """The file's text."""
        items = [asdict(entry) | {"bytes": size} for entry, size in self.listed.values()]
        data = {"format": formats.FORMAT, "entries": items}
        if self.retired:
            data["retired"] = self.retired
        if self.files:  # indenting a large table would take longer than an analysis
            return json.dumps(data | {"files": self.files}) + "\n"
        return json.dumps(data, ensure_ascii=False, indent=1) + "\n"
