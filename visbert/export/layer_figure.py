"""One layer of an analysis or a comparison as a figure."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import plotly.graph_objects as go

from visbert.core.analysis import Analysis, check_layer
from visbert.core.comparison import Comparison
from visbert.core.palette import STYLES, Style
from visbert.core.schema import Points
from visbert.export import captions, frames, labels
from visbert.export.frames import plain
from visbert.export.sides import ADDED, Drawn, muted_tokens, sides

_SIZES = {1: (820, 470), 2: (540, 440)}
"""Of each panel in pixels, by the number of panels."""
_PADDING = np.array([60, 26])
"""Inside the frame, for the outermost labels."""
_LONGEST_LABEL = 24
_EVIDENCE = Style("#2b9be8", "#2b9be8", "circle-open", 24, 6)
_MUTED = Style(frames.GREY, frames.GREY, "square-open", 18, 6)


def figure(document: Analysis | Comparison, layer: int) -> go.Figure:
    """One layer: a panel for an analysis, or for each side of a comparison."""
    drawn = sides(document)
    check_layer(layer, len(drawn[0].layers))
    size = _SIZES[len(drawn)]
    marked: list[int] = []
    if isinstance(document, Comparison):
        caption = captions.of_comparison(document)
        panels = captions.panel_titles(document, layer)
    else:
        caption = captions.of_analysis(document, drawn[0].layers[layer])
        panels = [""]
        for evidence in document.layers[layer].evidence:
            for mark in evidence.marks:
                marked += mark.tokens
    page = frames.framed(captions.title(drawn[-1].analysis), caption, panels, size)
    scale = _set_ranges(page, drawn, layer, size)

    for panel, side in enumerate(drawn):
        axes = frames.axes(panel)
        in_legend = {trace.name for trace in page.data}
        for trace in _traces(side, side.points[layer], marked):
            page.add_trace(trace.update(axes, showlegend=trace.name not in in_legend))
        on_panel = {"xref": axes["xaxis"], "yref": axes["yaxis"]}
        notes = _labels(side, side.points[layer], scale, marked)
        page.layout.annotations += tuple(note | on_panel for note in notes)
    return page


def _set_ranges(page: go.Figure, drawn: list[Drawn], layer: int, size: tuple[int, int]) -> float:
    """Fit the words into the panels, and return the scale in pixels for each unit.

    Both sides of a comparison have one scale, so that a token that seems to move did move.
    """
    words = np.vstack([side.points[layer][_words(side.analysis)] for side in drawn])
    extent = np.maximum(np.ptp(words, axis=0), 1e-9)
    scale = float(((size - 2 * _PADDING) / extent).min())
    middle = (words.min(axis=0) + words.max(axis=0)) / 2
    reach = np.array(size) / scale / 2
    across, up = np.stack([middle - reach, middle + reach], axis=1).tolist()
    bare = {"showticklabels": False, "ticks": ""}
    page.update_xaxes(bare, range=across, matches="x")
    page.update_yaxes(bare, range=up, matches="y")
    page.update_layout(xaxis_matches=None, yaxis_matches=None, yaxis_scaleanchor="x")
    return scale


def _words(analysis: Analysis) -> list[int]:
    """The tokens that are not special."""
    return [index for index, token in enumerate(analysis.tokens) if token.role != "special"]


def _missed(analysis: Analysis) -> list[int]:
    """The tokens of a true answer that the model did not give."""
    known = analysis.known_span
    if not known or analysis.verdict == "right":
        return []
    return [
        index
        for index, token in enumerate(analysis.tokens)
        if token.role not in ("question", "special") and known.overlaps(token.word)
    ]


def _traces(side: Drawn, points: Points, marked: list[int]) -> list[go.Scatter]:
    """One for each group of tokens, then frames: a missed true answer, evidence, muted words."""
    traces = []

    def add(name: str, style: Style, members: list[int]) -> None:
        if not members:
            return
        trace = go.Scatter(
            name=plain(name),
            legendgroup=name,
            x=points[members, 0].tolist(),
            y=points[members, 1].tolist(),
            mode="markers",
            hovertext=[plain(_shortened(side.words[index])) for index in members],
            hoverinfo="text",
            marker={"color": style.light, "symbol": style.symbol, "size": style.size},
            visible="legendonly" if style is STYLES["special"] else True,
            zorder=len(STYLES) - style.rank,
        )
        traces.append(trace)

    special_last = sorted((*side.analysis.groups, ADDED), key=lambda group: group.id == "special")
    for group in special_last:
        members = [index for index, id in enumerate(side.groups) if id == group.id]
        add(group.label, STYLES[group.style], members)
    add("True answer", STYLES["known"], _missed(side.analysis))
    add("Evidence", _EVIDENCE, marked)
    add("Muted", _MUTED, muted_tokens(side.analysis))
    return traces


def _shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_LABEL else f"{word[: _LONGEST_LABEL - 1]}…"


def _needed(analysis: Analysis, marked: list[int]) -> set[int]:
    """The tokens that must have a label: the evidence, either answer's words, muted words."""
    tokens = analysis.tokens
    predicted = [index for index, token in enumerate(tokens) if token.role == "answer"]
    needed = set(marked)
    for index in (*predicted, *_missed(analysis), *muted_tokens(analysis)):
        begins_a_word = index == 0 or tokens[index - 1].word != tokens[index].word
        if begins_a_word:
            needed.add(index)
    return needed


def _labels(
    side: Drawn, points: Points, scale: float, marked: list[int]
) -> Iterator[dict[str, Any]]:
    """Plotly's annotations for the words that have room. `scale` is in pixels for each unit."""
    style_of = {group.id: STYLES[group.style] for group in (*side.analysis.groups, ADDED)}
    styles = [style_of[group] for group in side.groups]
    needed = _needed(side.analysis, marked)
    order = sorted(_words(side.analysis), key=lambda at: (at not in needed, styles[at].rank))
    words = [_shortened(side.words[index]) for index in order]
    for label in labels.place(words, scale * points[order], [index in needed for index in order]):
        token = order[label.token]
        style = styles[token]
        colour = frames.GREY if style is STYLES["context"] else style.light
        x, y = points[token].tolist()
        note = {"text": plain(words[label.token]), "font": {"size": 12, "color": colour}}
        yield note | {"x": x, "y": y} | _offset(label)


def _offset(label: labels.Label) -> dict[str, Any]:
    right, up = label.shift
    if not label.has_line:
        return {"showarrow": False, "xshift": right, "yshift": up}
    line = {"arrowwidth": 0.8, "arrowcolor": frames.GREY, "standoff": 5}
    return {"showarrow": True, "ax": right, "ay": -up} | line
