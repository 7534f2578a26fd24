"""Activation patching from Python. Nothing here imports torch until it is called."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from visbert.core import formats
from visbert.core.analysis import Analysis
from visbert.core.csv_cells import csv_text
from visbert.core.interventions import Patching
from visbert.core.schema import adapter
from visbert.export import charts, saving
from visbert.lab import api

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

GROUPS = {"question": "The question", "passage": "The other words", "answer": "The answer"}
SHOWN_WORDS = 12


@dataclass(frozen=True, repr=False)
class Patched:
    """How much of the clean answer returns, for each word and layer. It prints as one sentence."""

    _edited: Analysis
    _found: Patching

    def _texts(self) -> list[str]:
        return [word.span.cut(getattr(self._edited, word.side)) for word in self._found.words]

    def to_dict(self) -> dict[str, Any]:
        """The same data as the `patching` field of a comparison."""
        return dict(adapter(Patching).dump_python(self._found, mode="json"))

    def to_pandas(self) -> "DataFrame":
        """A row for each unchanged word in each layer. Offsets refer to the edited text."""
        import pandas

        found = self._found
        rows = [
            (layer, *word, text, found.recovered[n][layer], (n, layer) in found.exact)
            for layer in range(len(self._edited.layers))
            for n, (word, text) in enumerate(zip(found.words, self._texts(), strict=True))
        ]
        columns = ["layer", "side", "start", "end", "word", "recovered", "exact"]
        return pandas.DataFrame(rows, columns=columns)

    def figure(self) -> "Figure":
        """The three groups and the strongest words, by layer, as a Plotly heat map."""
        found, texts = self._found, self._texts()
        strongest = np.argsort(-np.abs(found.recovered).max(axis=1), kind="stable")[:SHOWN_WORDS]
        rows = [
            *zip(GROUPS.values(), found.groups, strict=True),
            *((f"“{texts[n]}”", found.recovered[n]) for n in sorted(strongest)),
        ]
        title = f"Activation patching in {self._edited.model}: {self._edited.question}"
        return charts.heat_map(title, found.text, "Share of the lost log probability", rows)

    def save(self, path: str | Path) -> None:
        """Write the figure as .svg, .png or .pdf, the table as .csv, or the data as .json."""
        table = self.to_pandas()
        saving.save(
            Path(path),
            self.figure,
            csv=lambda: csv_text([table.columns, *table.itertuples(index=False)]),
            json=lambda: formats.dumps(self.to_dict()),
        )

    def __repr__(self) -> str:
        return self._found.text


def patch(before: Analysis, after: Analysis) -> Patched:
    """Find where an edit harms an answer, by activation patching.

    Both analyses are of one model: a clean text, and an edit of it. For each unchanged word and
    each layer, the clean run's state is put into the edited run. `recovered` is the share of the
    clean answer's lost log probability that then returns.
    """
    api.check(before, after)
    from visbert.lab import comparing

    return Patched(after, comparing.patched(before, after))
