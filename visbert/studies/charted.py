"""A result by layer, which is both data and a figure."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visbert.core import formats
from visbert.export import charts

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@dataclass(frozen=True, repr=False)
class Charted(ABC):
    _result: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        """What its command prints with `--json`."""
        return self._result

    def figure(self) -> "Figure":
        """The measurements over the layers, as a Plotly figure."""
        return charts.figure(self._chart())

    def save(self, path: str | Path) -> None:
        """Write the figure as .svg, .png or .pdf, or the data as .json."""
        charts.save(self._chart(), Path(path), json=formats.dumps(self._result))

    @abstractmethod
    def _chart(self) -> charts.Curves: ...
