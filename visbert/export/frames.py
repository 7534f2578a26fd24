"""The page that every figure stands on: a title, a caption, panels side by side, and a legend.

Python builds each figure with Plotly. images.py repeats it with Matplotlib, to print it to a file.
"""

import html
import textwrap
from collections.abc import Sequence

import plotly.graph_objects as go
import regex

# Every size of a figure is in pixels.
MARGIN = 20
TITLE_LINE = 23
LINE = 18
_LEGEND = 50
_LETTER = 7.2
"""The width of an average letter."""
_TITLE_LETTER = 9.4
INK = "#1f2937"
GREY = "#626c7d"
FRAME = "#d9dde4"
_UNPRINTABLE = regex.compile(r"[\p{Cc}\ufffe\uffff]")


def plain(text: str) -> str:
    """Plotly reads tags and $…$ in text, and shows escaped quotes as their codes."""
    return html.escape(_UNPRINTABLE.sub(" ", text), quote=False).replace("$", "&#36;")


def wrapped(text: str, width: float, most: int = 2, letter: float = _LETTER) -> str:
    """Escaped for Plotly, and broken into at `most` lines that fit the width."""
    lines = textwrap.wrap(text, int(width / letter), max_lines=most, placeholder="…")
    return "<br>".join(map(plain, lines))


def framed(
    title: str,
    caption: Sequence[str],
    panels: Sequence[str],
    size: tuple[int, int],
    *,
    left: int = 0,
    below: int = 0,
) -> go.Figure:
    """An empty figure with a panel of this `size` for each title in `panels`.

    `left` and `below` are the room beside each panel for its ticks and its axis title.
    """
    across, up = size
    stride = left + across + MARGIN
    inner = len(panels) * stride - MARGIN
    heading = wrapped(title, inner, letter=_TITLE_LETTER)
    lines = "<br>".join(wrapped(text, inner, 3) for text in caption)
    top = MARGIN + TITLE_LINE * (1 + heading.count("<br>")) + 8
    top += LINE * (1 + lines.count("<br>"))
    if any(panels):  # room for their titles
        top += 2 * LINE
    width = inner + 2 * MARGIN
    height = top + up + below + _LEGEND
    figure = go.Figure().update_layout(
        title={"text": heading, "x": MARGIN / width, "y": 1 - MARGIN / height, "yanchor": "top"},
        title_subtitle={"text": lines, "font": {"size": 13}},
        template="simple_white",
        font_color=INK,
        width=width,
        height=height,
        margin={"l": MARGIN + left, "r": MARGIN, "t": top, "b": below + _LEGEND},
        legend={"orientation": "h", "y": -(below + 10) / up, "yanchor": "top"},
    )
    for number, name in enumerate(panels):
        start = number * stride
        domain = [start / (inner - left), (start + across) / (inner - left)]
        _add_panel(figure, number, domain, wrapped(name, across, 1))
    return figure


def _add_panel(figure: go.Figure, number: int, domain: list[float], title: str) -> None:
    """Add a pair of axes with a frame. `domain` is its part of the figure's width."""
    x, y = axes(number).values()
    look = {"showline": False, "automargin": False}
    figure.layout[x.replace("x", "xaxis")] = look | {"domain": domain, "anchor": y}
    figure.layout[y.replace("y", "yaxis")] = look | {"anchor": x}
    whole = {"xref": f"{x} domain", "yref": f"{y} domain"}
    frame = {"x0": 0, "x1": 1, "y0": 0, "y1": 1, "line": {"color": FRAME, "width": 1}}
    figure.add_shape(whole | frame, fillcolor="rgba(0,0,0,0)", opacity=1)
    if title:
        above = {"xanchor": "left", "yanchor": "bottom", "showarrow": False}
        figure.add_annotation(whole | above, x=0, y=1, text=title)


def axes(panel: int) -> dict[str, str]:
    """The arguments that put a trace in a panel, counted from 0."""
    suffix = str(panel + 1) if panel else ""
    return {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}
