"""A result by layer, which is both data and a figure."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from plotly.graph_objects import Figure

from visbert.core import formats
from visbert.export import saving

_Data = TypeVar("_Data", bound=Mapping[str, Any])


@dataclass(frozen=True, repr=False)
class Charted(ABC, Generic[_Data]):
    _result: _Data

    def to_dict(self) -> _Data:
        """What its command prints with `--json`."""
        return self._result

    @abstractmethod
    def figure(self) -> Figure: ...

    def save(self, path: str | Path) -> None:
        """Write the figure as .svg, .png or .pdf, or the data as .json."""
        saving.save(Path(path), self.figure, json=lambda: formats.dumps(self._result))
