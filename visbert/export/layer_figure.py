"""One layer of an analysis or a comparison as a figure."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
import plotly.graph_objects as go

from visbert.core.analysis import Analysis, Token, check_layer
from visbert.core.comparison import Comparison
from visbert.core.palette import STYLES, Style
from visbert.core.phases import PHASES
from visbert.core.schema import Points
from visbert.export import frames, labels
from visbert.export.frames import plain
from visbert.export.sides import ADDED, Drawn, sides

_SIZES = {1: (820, 470), 2: (540, 440)}
"""Of each panel in pixels, by the number of panels."""
_PADDING = np.array([60, 26])
"""Inside the frame, for the outermost labels."""
_LONGEST_LABEL = 24
_EVIDENCE = Style("#2b9be8", "#2b9be8", "circle-open", 24, 6)


def figure(document: Analysis | Comparison, layer: int) -> go.Figure:
    drawn = sides(document)
    check_layer(layer, len(drawn[0].layers))
    size, last = _SIZES[len(drawn)], drawn[-1].analysis
    titles = [_layer_title(side.analysis, side.layers[layer], len(drawn)) for side in drawn]
    marked: list[int] = []
    if isinstance(document, Comparison):
        titles = [f"{name}. {text}" for name, text in zip(_names(document), titles, strict=True)]
        caption = [*_outcome(document), _made_by(document.before, document.after)]
    else:
        shown = document.layers[layer]
        evidence = [found for found in shown.evidence if found.phase == shown.phase]
        marked = [token for found in evidence for mark in found.marks for token in mark.tokens]
        kept = shown.variance_kept
        share = "" if kept is None else f" It keeps {kept:.0%} of the variance."
        caption = [titles[0], _made_by(document) + share, *(found.text for found in evidence)]
        titles = [""]
    page = frames.framed(last.question or last.context, caption, titles, size)

    # Both sides of a comparison have one scale, so that a token that seems to move did move.
    words = np.vstack(
        [s.points[layer][[token.role != "special" for token in s.analysis.tokens]] for s in drawn]
    )
    scale = ((size - 2 * _PADDING) / np.maximum(np.ptp(words, axis=0), 1e-9)).min()
    middle, reach = (words.min(axis=0) + words.max(axis=0)) / 2, np.array(size) / scale / 2
    across, up = np.stack([middle - reach, middle + reach], axis=1).tolist()
    bare = {"showticklabels": False, "ticks": ""}
    page.update_xaxes(bare, range=across, matches="x").update_yaxes(bare, range=up, matches="y")
    page.update_layout(xaxis_matches=None, yaxis_matches=None, yaxis_scaleanchor="x")

    for panel, side in enumerate(drawn):
        axes, named = frames.axes(panel), {trace.name for trace in page.data}
        for trace in _traces(side, side.points[layer], marked):
            page.add_trace(trace.update(axes, showlegend=trace.name not in named))
        notes = _labels(side, side.points[layer], scale, marked)
        on_panel = {"xref": axes["xaxis"], "yref": axes["yaxis"]}
        page.layout.annotations += tuple(note | on_panel for note in notes)
    return page


def _made_by(*analyses: Analysis) -> str:
    models = " and ".join(dict.fromkeys(analysis.model for analysis in analyses))
    return f"Model: {models}. Projection: {analyses[0].projection.upper()}."


def _names(comparison: Comparison) -> list[str]:
    models = [comparison.before.model, comparison.after.model]
    return ["Before", "After"] if models[0] == models[1] else [m.split("/")[-1] for m in models]


def _outcome(comparison: Comparison) -> list[str]:
    def said(name: str, side: Analysis) -> str:
        if side.answer is None or (side.unanswerable and side.verdict == "right"):
            return f"{name}: no answer."
        text = "".join(textwrap.wrap(side.answer.text, 50, max_lines=1, placeholder="…"))
        return f"{name}: “{text}” ({side.answer.probability:.0%})."

    answers = map(said, _names(comparison), (comparison.before, comparison.after))
    outcome = ", ".join(filter(None, [comparison.verdict, comparison.condition]))
    verdict = [f"{outcome[0].upper()}{outcome[1:]}."] if outcome else []
    edits = [
        f"{verb}: {' … '.join(getattr(side, c.side)[c.start : c.end] for c in changes)}"
        for verb, side, changes in (
            ("Added", comparison.after, comparison.added),
            ("Removed", comparison.before, comparison.removed),
        )
        if changes
    ]
    return [" ".join([*verdict, *answers]), *edits, *comparison.notices]


def _layer_title(analysis: Analysis, layer: int, panels: int) -> str:
    if not (number := analysis.layers[layer].phase):
        return f"Layer {layer}"
    phase = PHASES[number - 1]
    return f"Layer {layer}. Phase {number}: {phase.short if panels > 1 else phase.name}"


def _styles(side: Drawn) -> dict[str, Style]:
    return {group.id: STYLES[group.style] for group in (*side.analysis.groups, ADDED)}


def _traces(side: Drawn, points: Points, marked: list[int]) -> list[go.Scatter]:
    """One for each group of tokens, then rings around a missed true answer and the evidence."""
    analysis, styles = side.analysis, _styles(side)
    groups = [
        (group.label, styles[group.id], [i for i, id in enumerate(side.groups) if id == group.id])
        for group in sorted((*analysis.groups, ADDED), key=lambda group: group.id == "special")
    ]
    known = [i for i, token in enumerate(analysis.tokens) if _was_missed(analysis, token)]
    rings = [("True answer", STYLES["known"], known), ("Evidence", _EVIDENCE, marked)]
    return [
        go.Scatter(
            name=plain(name),
            legendgroup=name,
            x=points[members, 0].tolist(),
            y=points[members, 1].tolist(),
            mode="markers",
            hovertext=[plain(_shortened(side.words[i])) for i in members],
            hoverinfo="text",
            marker={"color": style.light, "symbol": style.symbol, "size": style.size},
            visible="legendonly" if style is STYLES["special"] else True,
            zorder=len(STYLES) - style.rank,
        )
        for name, style, members in (*groups, *rings)
        if members
    ]


def _shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_LABEL else f"{word[: _LONGEST_LABEL - 1]}…"


def _was_missed(analysis: Analysis, token: Token) -> bool:
    known = analysis.known_span if analysis.verdict != "right" else None
    return bool(known and token.role not in ("question", "special") and known.overlaps(token.word))


def _labels(
    side: Drawn, points: Points, scale: float, marked: list[int]
) -> Iterator[dict[str, Any]]:
    """Plotly's annotations for the words that have room. `scale` is in pixels for each unit."""
    analysis, tokens = side.analysis, side.analysis.tokens
    styles = [*map(_styles(side).__getitem__, side.groups)]

    def is_needed(i: int) -> bool:
        first = i == 0 or tokens[i - 1].word != tokens[i].word
        return i in marked or (
            first and (tokens[i].role == "answer" or _was_missed(analysis, tokens[i]))
        )

    order = sorted(
        (i for i, token in enumerate(tokens) if token.role != "special"),
        key=lambda i: (not is_needed(i), styles[i].rank),
    )
    words = [_shortened(side.words[i]) for i in order]
    for n, (x, y), has_line in labels.place(words, scale * points[order], [*map(is_needed, order)]):
        style, at = styles[order[n]], points[order[n]].tolist()
        colour = frames.GREY if style is STYLES["context"] else style.light
        label = {"text": plain(words[n]), "font": {"size": 12, "color": colour}}
        line = {"ax": x, "ay": -y, "arrowwidth": 0.8, "arrowcolor": frames.GREY, "standoff": 5}
        offset = line if has_line else {"xshift": x, "yshift": y}
        yield label | offset | {"x": at[0], "y": at[1], "showarrow": has_line}
