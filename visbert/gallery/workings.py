"""The stored workings of the starters, with which a layer opens where no model runs.

They lie beside the cache, gzipped, under their entry's key, so that a rebuilt starter is never
served with the workings of its older self.
"""

import gzip
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Literal

from visbert.gallery.entries import Entry

FOLDER = "workings"
Side = Literal["after", "before"]
"""Of a comparison. A lone analysis counts as "after"."""
_FILE = re.compile(
    r"(?P<id>[^.]+)\.(?P<key>\w+)(?P<side>\.before)?(?:\.heads-(?P<layer>\d+))?\.json\.gz"
)


def file_name(entry: Entry, side: Side, heads_of: int | None = None) -> str:
    """The name of the file with a side's Workings, or with the Heads of one layer."""
    side_part = ".before" if side == "before" else ""
    heads_part = "" if heads_of is None else f".heads-{heads_of}"
    return f"{entry.id}.{entry.key}{side_part}{heads_part}.json.gz"


class StoredWorkings:
    """The files that are current for these entries, by the paths under which a site offers them."""

    def __init__(self, cache: Path, entries: Iterable[Entry]) -> None:
        self._folder = cache / FOLDER
        self._keys = {entry.id: entry.key for entry in entries}

    @cached_property
    def _current(self) -> dict[str, re.Match[str]]:
        current = {}
        for file in sorted(self._folder.glob("*.json.gz")):
            name = _FILE.fullmatch(file.name)
            if name and self._keys.get(name["id"]) == name["key"]:
                current[_site_path(name)] = name
        return current

    def paths(self) -> list[str]:
        """Such as workings/ID.json, workings/ID.before.json and heads/ID/3.json."""
        return list(self._current)

    def catalogue(self) -> dict[str, list[str]]:
        """The ids of the samples that have workings, and of those that have heads too."""
        names = self._current.values()
        return {
            "workings": sorted({name["id"] for name in names if not name["layer"]}),
            "heads": sorted({name["id"] for name in names if name["layer"]}),
        }

    def read(self, path: str) -> bytes | None:
        """The JSON at one of `paths`, or None."""
        name = self._current.get(path)
        return gzip.decompress((self._folder / name.string).read_bytes()) if name else None


def _site_path(name: re.Match[str]) -> str:
    sample = name["id"] + (name["side"] or "")
    return f"heads/{sample}/{name['layer']}.json" if name["layer"] else f"workings/{sample}.json"
