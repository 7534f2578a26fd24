"""What the methods of an Analysis call. core/analysis.py reaches only this module."""

from pathlib import Path

from visbert.core import formats
from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.export import pages, points, saving
from visbert.export.layer_figure import figure
from visbert.export.pages import notebook_frame
from visbert.export.points import to_pandas

__all__ = ["figure", "notebook_frame", "save", "to_pandas"]


def save(document: Analysis | Comparison, path: Path, layer: int) -> None:
    """Write the kind of file that the name's ending asks for."""
    saving.save(
        path,
        lambda: figure(document, layer),
        csv=lambda: points.to_csv(document),
        json=lambda: formats.dumps(document.to_dict()),
        html=lambda: pages.standalone(document),
    )
