"""Activation patching from Python. Nothing here imports torch until it is called."""

from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visbert.core import formats
from visbert.core.analysis import Analysis
from visbert.core.csv_cells import csv_text
from visbert.core.errors import InputError
from visbert.core.interventions import Patching
from visbert.core.schema import adapter
from visbert.export import charts, saving
from visbert.lab import api
from visbert.lab.patching_rows import FIRST_WORDS, GROUPS

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure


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
        """A row for each measured word in each layer. Offsets refer to the edited text."""
        import pandas

        words = list(zip(self._found.words, self._texts(), self._found.recovered, strict=True))
        rows = [
            (layer, *place, text, curve[layer])
            for layer in range(len(self._edited.layers))
            for place, text, curve in words
        ]
        columns = ["layer", "side", "start", "end", "word", "recovered"]
        return pandas.DataFrame(rows, columns=columns).assign(exact=True)

    def figure(self) -> "Figure":
        """The three groups and the measured words, by layer, as a Plotly heat map."""
        found = self._found
        labels = [*GROUPS.values(), *(f"“{text}”" for text in self._texts())]
        rows = list(zip(labels, [*found.groups, *found.recovered], strict=True))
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


def patch(before: Analysis, after: Analysis, *, words: int = FIRST_WORDS) -> Patched:
    """Find where an edit harms an answer, by activation patching.

    Both analyses are of one model: a clean text, and an edit of it. In each layer, states of the
    clean run are put into the edited run: the question's, the answer's, the other words', and those
    of so many single `words`, the most promising first. `recovered` is the share of the clean
    answer's lost log probability that then returns.
    """
    api.check(before, after)
    if not isinstance(words, Integral) or words < 0:
        raise InputError(f"words is {words!r:.40}. Give how many words to measure, such as 10.")
    from visbert.lab import comparing

    return Patched(after, comparing.trace_analyses(before, after).measure(words))
