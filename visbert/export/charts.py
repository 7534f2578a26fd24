"""Figures of measurements over the layers: curves with their intervals, and a heat map."""

from collections.abc import Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from visbert.core.palette import STYLES
from visbert.core.phases import Run
from visbert.export import frames

_WIDTH = 840
"""In pixels. With its margins, it prints as wide as two columns of a paper."""
_TICKS = 44
"""The room for numbers on an axis."""
_WORDS = 150
"""The room for words on an axis."""
_COLOUR_BAR = 110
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
    """One chart, with a note under it and a run of layers to shade."""

    title: str
    about: str
    shaded: Run | None
    lines: Sequence[Line]


def curves(title: str, caption: str, panels: Sequence[Panel]) -> go.Figure:
    """Charts side by side, with one legend."""
    across = _WIDTH // len(panels) - _TICKS - frames.MARGIN
    notes = [frames.wrapped(panel.about, across + _TICKS, most=5, letter=6.2) for panel in panels]
    below = frames.LINE * (3 + max(note.count("<br>") for note in notes))
    titles = [panel.title for panel in panels]
    figure = frames.framed(title, [caption], titles, (across, 190), left=_TICKS, below=below)
    for number, (panel, axis) in enumerate(zip(panels, figure.select_xaxes(), strict=True)):
        axis.update(title={"text": f"Layer<br>{notes[number]}", "font_size": 12}, nticks=5)
        for line, dash in zip(panel.lines, _DASHES, strict=False):
            _add_line(figure, number, line, dash)
        if panel.shaded:
            _shade(figure, number, panel.shaded)
    return figure


def _add_line(figure: go.Figure, panel: int, line: Line, dash: str) -> None:
    colour = STYLES[line.style].light
    layers = list(range(len(line.mean)))
    shared = frames.axes(panel) | {"legendgroup": line.label, "name": line.label}
    figure.add_scatter(  # the interval: along its top, and back along its bottom
        x=layers + layers[::-1],
        y=line.high + line.low[::-1],
        mode="none",
        fill="toself",
        fillcolor=colour,
        opacity=0.2,
        showlegend=False,
        hoverinfo="skip",
        **shared,
    )
    figure.add_scatter(
        x=layers,
        y=line.mean,
        mode="lines",
        line={"color": colour, "dash": dash},
        showlegend=panel == 0,
        **shared,
    )


def _shade(figure: go.Figure, panel: int, run: Run) -> None:
    axes = frames.axes(panel)
    across = {"x0": run.start - 0.5, "x1": run.end + 0.5, "xref": axes["xaxis"]}
    up = {"y0": 0, "y1": 1, "yref": f"{axes['yaxis']} domain"}
    figure.add_shape(across | up, fillcolor="#ece7f6", opacity=1, layer="below")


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
