"""The files that the viewer fetches. The app serves them; a static Space uploads them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from visbert.core import formats
from visbert.core.listing import Listing
from visbert.core.schema import adapter
from visbert.export import pages
from visbert.gallery import Gallery
from visbert.gallery.workings import StoredWorkings
from visbert.lab.substitutes import ordinary_words
from visbert.studies.findings import findings

_SAMPLE = re.compile(r"samples/(.+)\.json")


class Site:
    """A gallery's files, and the viewer's."""

    def __init__(
        self,
        gallery: Gallery,
        live: dict[str, Any] | None = None,
        browser: dict[str, Any] | None = None,
    ) -> None:
        """`live` describes what a running app offers, and `browser` the models that a site runs."""
        self._gallery = gallery
        self._live = live
        self._browser = browser
        self._workings = StoredWorkings(gallery.built_in, gallery.entries)
        self._fixed: dict[str, Callable[[], bytes]] = {
            "plotly.js": lambda: pages.built("plotly.js").encode(),
            "viewer.js": lambda: pages.built("viewer.js").encode(),
            "standalone.txt": lambda: pages.standalone_shell().encode(),
            "words.txt": lambda: " ".join(sorted(ordinary_words())).encode(),
            "gallery.json": lambda: formats.dumps(self._catalogue()).encode(),
            "findings.json": lambda: formats.dumps(findings(gallery.built_in)).encode(),
        }
        for tab, table in gallery.tables.items():
            self._fixed[f"tables/{tab}.json"] = partial(adapter(Listing).dump_json, table)

    def _catalogue(self) -> dict[str, Any]:
        catalogue = self._gallery.catalogue() | self._workings.catalogue() | {"live": self._live}
        if self._browser:
            catalogue["browser"] = self._browser
        if self._live or self._browser:
            catalogue["exercise"] = [task._asdict() for task in self._gallery.exercise]
        return catalogue

    def paths(self) -> list[str]:
        """Every path that `read` knows."""
        samples = [f"samples/{entry.id}.json" for entry in self._gallery.entries]
        return [*self._fixed, *samples, *self._workings.paths()]

    def read(self, path: str) -> bytes | None:
        """A file's content. `path` is only ever looked up, never joined to a folder."""
        if path in self._fixed:
            return self._fixed[path]()
        if sample := _SAMPLE.fullmatch(path):
            return self._gallery.read(sample[1])
        return self._workings.read(path)
