"""Printing one of our Plotly figures as SVG, PNG or PDF.

Plotly's own export needs a browser, so Matplotlib repeats the figure's traces and layout.
"""

import html
import io
import warnings
from typing import Any

import matplotlib
import plotly.graph_objects as go
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from visbert.export import frames
from visbert.export.frames import INK, MARGIN

_MARKERS: dict[str, tuple[Any, float]] = {
    "star": ("*", 1.15),
    "circle-open": ("o", 1),
    "diamond": ("D", 0.85),
    "square": ("s", 0.9),
    "square-open": ("s", 0.9),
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
_DASHES = {"solid": "-", "dash": "--", "dot": ":"}
_POINTS = 0.593
"""For each of a figure's pixels. One of 860 pixels is 180 mm wide, with letters of 7 points."""
# Text stays text in an SVG, and the same figure gives the same file.
_SETTINGS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "visbert",
    "pdf.fonttype": 42,
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": INK,
    "font.size": 11.9 * _POINTS,
    "lines.linewidth": 2 * _POINTS,
}


def image(figure: go.Figure, kind: str) -> bytes:
    """`kind` is "svg", "png" or "pdf"."""
    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        if kind == "svg":  # its reader's fonts draw it
            warnings.filterwarnings("ignore", "Glyph .* missing")
        file = io.BytesIO()
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
        _page(figure).savefig(file, format=kind, dpi=300, metadata=undated)
    return file.getvalue()


def _page(figure: go.Figure) -> Figure:
    layout = figure.layout
    inches = (layout.width * _POINTS / 72, layout.height * _POINTS / 72)
    page = Figure(inches, facecolor="white")
    _heading(page, layout)
    panels = zip(figure.select_xaxes(), figure.select_yaxes(), strict=True)
    for number, (x, y) in enumerate(panels):
        axes = page.add_axes(_rectangle(layout, x.domain))
        _panel(axes, figure, frames.axes(number)["xaxis"])
        _axes(axes, x, y)
    if any(axes.get_legend_handles_labels()[0] for axes in page.axes):
        columns = layout.width // 135
        page.legend(loc="lower left", ncols=columns, frameon=False, handletextpad=0.3)
    return page


def _heading(page: Figure, layout: go.Layout) -> None:
    top = layout.height - MARGIN
    parts = [(layout.title, 16, frames.TITLE_LINE), (layout.title.subtitle, 12, frames.LINE)]
    for part, size, line_height in parts:
        for line in _text(part.text).splitlines():
            x = MARGIN / layout.width
            page.text(x, top / layout.height, line, size=size * _POINTS, va="top")
            top -= line_height


def _rectangle(layout: go.Layout, domain: tuple[float, float]) -> tuple[float, float, float, float]:
    """A panel's left, bottom, width and height, as shares of the page."""
    margin = layout.margin
    across = layout.width - margin.l - margin.r
    up = layout.height - margin.t - margin.b
    left, right = ((margin.l + edge * across) / layout.width for edge in domain)
    return left, margin.b / layout.height, right - left, up / layout.height


def _text(escaped: str | None) -> str:
    return html.unescape((escaped or "").replace("<br>", "\n"))


def _axes(axes: Axes, x: Any, y: Any) -> None:
    axes.spines[:].set_color(frames.FRAME)
    axes.set_xlabel(_text(x.title.text))
    axes.xaxis.set_major_locator(MaxNLocator(x.nticks or 13, integer=True))
    if x.showticklabels is False:
        axes.set(xlim=x.range, ylim=y.range, xticks=[], yticks=[])
    if y.ticktext:
        axes.set_yticks(y.tickvals, [*map(_text, y.ticktext)])


def _panel(axes: Axes, figure: go.Figure, axis: str) -> None:
    for trace in figure.select_traces({"xaxis": axis}):
        if trace.visible != "legendonly":
            _trace(axes, trace)
    for shape in figure.select_shapes({"xref": axis}):
        axes.axvspan(shape.x0, shape.x1, color=shape.fillcolor, zorder=0)
    for title in figure.select_annotations({"xref": f"{axis} domain"}):
        axes.set_title(_text(title.text), loc="left", size=12 * _POINTS)
    for label in figure.select_annotations({"xref": axis}):
        x, y = (label.ax, -label.ay) if label.showarrow else (label.xshift, label.yshift)
        line = {"arrowstyle": "-", "color": frames.GREY, "lw": 0.5, "shrinkA": 0, "shrinkB": 3}
        axes.annotate(
            _text(label.text),
            (label.x, label.y),
            (x * _POINTS, y * _POINTS),
            textcoords="offset points",
            arrowprops=line if label.showarrow else None,
            color=label.font.color,
            ha="center",
            va="center",
            zorder=100,
        )


def _trace(axes: Axes, trace: Any) -> None:
    key = _text(trace.name) if trace.showlegend else None
    if trace.type == "heatmap":
        cells = axes.imshow(trace.z, cmap="PuOr", vmin=trace.zmin, vmax=trace.zmax, aspect="auto")
        bar = axes.inset_axes((1.03, 0, 0.03, 1))
        axes.figure.colorbar(cells, bar, label=trace.colorbar.title.text)
    elif trace.fill:
        axes.fill(trace.x, trace.y, facecolor=trace.fillcolor, alpha=trace.opacity)
    elif trace.mode == "lines":
        axes.plot(trace.x, trace.y, _DASHES[trace.line.dash], color=trace.line.color, label=key)
    else:
        colour = trace.marker.color
        marker, factor = _MARKERS[trace.marker.symbol]
        is_open = trace.marker.symbol.endswith("-open")
        axes.plot(
            trace.x,
            trace.y,
            label=key,
            linestyle="none",
            marker=marker,
            markersize=trace.marker.size * factor * _POINTS,
            markerfacecolor="none" if is_open else colour,
            markeredgecolor=colour if is_open else "white",
            markeredgewidth=0.7 if is_open else 0.25,
            zorder=trace.zorder,
        )
