"""One layer as an SVG, PNG or PDF file. Matplotlib draws it, since Plotly would need a browser."""

import io
import warnings
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from visbert.core.palette import STYLES
from visbert.export.sheet import FRAME, INK, LINE, MARGIN, PLAIN, TITLE_LINE, Panel, Sheet

_MARKERS: dict[str, tuple[Any, float]] = {
    "star": ("*", 1.15),
    "circle-open": ("o", 1),
    "diamond": ("D", 0.85),
    "square": ("s", 0.9),
    "triangle-up": ("^", 1),
    "cross": ("P", 1),
    "triangle-down": ("v", 1),
    "pentagon": ("p", 1),
    "hourglass": ([(-1, 1), (1, 1), (-1, -1), (1, -1), (-1, 1)], 1),
    "hexagram": ((6, 1, 0), 1.1),
    "circle": ("o", 1),
    "x": ("X", 1),
}
"""Matplotlib's marker for each of Plotly's, and what makes it look as large."""
_POINTS_PER_INCH, _PNG_SCALE = 72, 3
# Text stays text in an SVG, and the same figure gives the same file.
SETTINGS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "visbert",
    "pdf.fonttype": 42,
    "text.parse_math": False,
    "text.usetex": False,
}


def image(page: Sheet, kind: str) -> bytes:
    """`kind` is "svg", "png" or "pdf". One of the sheet's pixels is a point here."""
    width, height = page.size
    with matplotlib.rc_context(SETTINGS), warnings.catch_warnings():
        if kind == "svg":  # its reader's fonts draw it
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((width / _POINTS_PER_INCH, height / _POINTS_PER_INCH), facecolor="white")
        down = MARGIN
        for lines, size, step in ((page.title, 16, TITLE_LINE), (page.subtitle, 12, LINE)):
            for line in lines:
                figure.text(MARGIN / width, 1 - down / height, line, size=size, c=INK, va="top")
                down += step
        keys: dict[str, Any] = {}
        for n, panel in enumerate(page.panels):
            across, up = page.frame
            bottom = height - page.top - up
            axes = figure.add_axes(
                (page.left(n) / width, bottom / height, across / width, up / height)
            )
            keys |= _draw(axes, panel)
        figure.legend(
            [*keys.values()],
            [*keys],
            loc="lower left",
            bbox_to_anchor=(MARGIN / width / 2, 0.01),
            ncols=min(len(keys), width // 135),
            frameon=False,
            fontsize=11,
            labelcolor=INK,
            handletextpad=0.2,
            columnspacing=1.2,
        )
        file = io.BytesIO()
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
        figure.savefig(file, format=kind, dpi=_POINTS_PER_INCH * _PNG_SCALE, metadata=undated)
    return file.getvalue()


def _draw(axes: Axes, panel: Panel) -> dict[str, Any]:
    """Returns what the legend shows."""
    axes.set(xlim=panel.across, ylim=panel.up, xticks=[], yticks=[], facecolor="white")
    axes.spines[:].set_color(FRAME)
    axes.set_title(panel.title, loc="left", size=12, color=INK)
    keys = {}
    for series in panel.series:
        if not series.hidden:
            style = series.style
            marker, factor = _MARKERS[style.symbol]
            is_open = style.symbol.endswith("-open")
            [keys[series.name]] = axes.plot(
                *series.points.T,
                linestyle="none",
                marker=marker,
                markersize=style.size * factor,
                markerfacecolor="none" if is_open else style.light,
                markeredgecolor=style.light if is_open else "white",
                markeredgewidth=1.2 if is_open else 0.4,
                zorder=len(STYLES) - style.rank,
            )
    for note in panel.notes:
        line = {"arrowstyle": "-", "color": PLAIN, "linewidth": 0.8, "shrinkA": 0, "shrinkB": 5}
        axes.annotate(
            note.text,
            note.at,
            note.shift,
            textcoords="offset points",
            arrowprops=line if note.has_line else None,
            size=11,
            color=note.colour,
            ha="center",
            va="center",
            zorder=len(STYLES) + 1,
        )
    return keys
