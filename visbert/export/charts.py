"""Figures of measurements over the layers: curves with their intervals, and a heat map."""

from collections.abc import Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from visbert.core.palette import STYLES
from visbert.core.phases import Run
from visbert.export import frames

_WIDTH = 840
"""In pixels. With its margins, it prints as wide as two columns of a paper."""
_TICKS, _WORDS, _COLOUR_BAR = 44, 150, 110
"""The room for numbers on an axis, for words there, and for a heat map's scale."""
_DASHES = ("solid", "dash", "dot")
"""Lines differ in these too, for a print in grey."""


class Line(NamedTuple):
    """A mean and the ends of its interval. Shapes: (layer,)."""

    label: str
    style: str
    mean: list[float]
    low: list[float]
    high: list[float]
    shares: bool = False
    """Whether the values are shares from 0 to 1."""


class Panel(NamedTuple):
    title: str
    about: str
    shaded: Run | None
    lines: Sequence[Line]


def curves(title: str, caption: str, panels: Sequence[Panel]) -> go.Figure:
    across = _WIDTH // len(panels) - _TICKS - frames.MARGIN
    about = [frames.wrapped(panel.about, across + _TICKS, 5, 6.2) for panel in panels]
    below = frames.LINE * (3 + max(text.count("<br>") for text in about))
    titles = [panel.title for panel in panels]
    figure = frames.framed(title, [caption], titles, (across, 190), left=_TICKS, below=below)
    for number, (panel, axis) in enumerate(zip(panels, figure.select_xaxes(), strict=True)):
        axes = frames.axes(number)
        axis.update(title={"text": f"Layer<br>{about[number]}", "font_size": 12}, nticks=5)
        for line, dash in zip(panel.lines, _DASHES, strict=False):
            colour, layers = STYLES[line.style].light, [*range(len(line.mean))]
            shared = axes | {"legendgroup": line.label, "name": line.label}
            band = {"x": layers + layers[::-1], "y": line.high + line.low[::-1]}
            look = {"fill": "toself", "fillcolor": colour, "opacity": 0.2, "mode": "none"}
            figure.add_scatter(**band, **look, **shared, showlegend=False, hoverinfo="skip")
            pen = {"mode": "lines", "line": {"color": colour, "dash": dash}}
            figure.add_scatter(x=layers, y=line.mean, showlegend=not number, **pen, **shared)
        if run := panel.shaded:
            sides = {"x0": run.start - 0.5, "x1": run.end + 0.5, "xref": axes["xaxis"]}
            height = {"y0": 0, "y1": 1, "yref": f"{axes['yaxis']} domain"}
            figure.add_shape(sides | height, fillcolor="#ece7f6", opacity=1, layer="below")
    return figure


def heat_map(
    title: str, caption: str, unit: str, rows: Sequence[tuple[str, Sequence[float]]]
) -> go.Figure:
    """Each row has a label, and a share from -1 to 1 for every layer."""
    labels, values = zip(*rows, strict=True)
    across = _WIDTH - _WORDS - frames.MARGIN
    figure = frames.framed(title, [caption], [""], (across, max(230, 22 * len(rows))), left=_WORDS)
    bar = {"title": {"text": unit, "side": "right"}, "x": 1.02 - _COLOUR_BAR / across}
    figure.add_heatmap(z=values, colorscale="PuOr", zmin=-1, zmax=1, colorbar=bar, **frames.axes(0))
    # One word can stand twice, so the rows go by number.
    words = [frames.wrapped(label, _WORDS, 1) for label in labels]
    figure.update_yaxes(autorange="reversed", tickvals=[*range(len(rows))], ticktext=words)
    return figure.update_xaxes(title="Layer", domain=[0, 1 - _COLOUR_BAR / across])
