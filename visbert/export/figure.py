"""One layer of an analysis or a comparison as a Plotly figure."""

import html
from collections.abc import Iterator
from typing import Any

import plotly.graph_objects as go

from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.palette import STYLES
from visbert.export.sheet import FRAME, INK, LEGEND, MARGIN, PLAIN, Panel, sheet


def figure(document: Analysis | Comparison, layer: int) -> go.Figure:
    page = sheet(document, layer)
    width, height = page.size
    traces, annotations, named = [], [], set()
    layout: dict[str, Any] = {"shapes": []}
    for n, panel in enumerate(page.panels):
        axis = str(n + 1) if n else ""
        start = page.left(n) - MARGIN
        domain = [edge / (width - 2 * MARGIN) for edge in (start, start + page.frame[0])]
        layout[f"xaxis{axis}"] = {"visible": False, "range": panel.across, "domain": domain}
        layout[f"yaxis{axis}"] = {"visible": False, "range": panel.up, "anchor": f"x{axis}"}
        if n:
            layout[f"xaxis{axis}"]["matches"], layout[f"yaxis{axis}"]["matches"] = "x", "y"
        else:
            layout["yaxis"]["scaleanchor"] = "x"
        if panel.title:
            whole = {"xref": f"x{axis} domain", "yref": f"y{axis} domain"}
            look = {"line": {"color": FRAME, "width": 1}, "fillcolor": "white", "opacity": 1}
            corners = {"x0": 0, "x1": 1, "y0": 0, "y1": 1, "layer": "below"}
            layout["shapes"].append(whole | corners | look)
            above = {"x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom", "showarrow": False}
            annotations.append(whole | above | {"text": plain(panel.title)})
        annotations += _labels(panel, axis)
        for series in panel.series:
            style = series.style
            traces.append(
                go.Scatter(
                    name=plain(series.name),
                    x=series.points[:, 0].tolist(),
                    y=series.points[:, 1].tolist(),
                    xaxis=f"x{axis}",
                    yaxis=f"y{axis}",
                    mode="markers",
                    hovertext=[*map(plain, series.words)],
                    hoverinfo="text",
                    marker={"color": style.light, "symbol": style.symbol, "size": style.size},
                    visible="legendonly" if series.hidden else True,
                    zorder=-style.rank + len(STYLES),
                    legendgroup=series.name,
                    showlegend=series.name not in named,
                )
            )
            named.add(series.name)
    title = {
        "text": "<br>".join(map(plain, page.title)),
        "subtitle": {"text": "<br>".join(map(plain, page.subtitle)), "font": {"size": 13}},
        **{"x": MARGIN / width, "y": 1 - MARGIN / height, "yanchor": "top"},
    }
    layout |= {
        **{"title": title, "template": "simple_white", "width": width, "height": height},
        "font": {"color": INK},
        "margin": {"l": MARGIN, "r": MARGIN, "t": page.top, "b": LEGEND},
        "legend": {"orientation": "h", "y": 0, "yanchor": "top"},
        "annotations": annotations,
    }
    return go.Figure(traces, layout=layout)


def plain(text: str) -> str:
    """Plotly reads tags and $…$ in text, and shows escaped quotes as their codes."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def _labels(panel: Panel, axis: str) -> Iterator[dict[str, Any]]:
    for text, colour, at, (x, y), has_line in panel.notes:
        line = {"ax": x, "ay": -y, "arrowwidth": 0.8, "arrowcolor": PLAIN, "standoff": 5}
        yield {
            **{"text": plain(text), "font": {"size": 12, "color": colour}},
            **{"x": at[0], "y": at[1], "xref": f"x{axis}", "yref": f"y{axis}"},
            **(line if has_line else {"xshift": x, "yshift": y}),
            "showarrow": has_line,
        }
