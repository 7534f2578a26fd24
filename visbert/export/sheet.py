"""What a figure of one layer holds, and where. figure.py and images.py only draw it."""

import textwrap
from collections.abc import Sequence
from numbers import Integral
from typing import NamedTuple

import numpy as np
import regex

from visbert.core.analysis import Analysis, Layer, Token
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError
from visbert.core.evidence import Evidence
from visbert.core.palette import STYLES, Style
from visbert.core.phases import PHASES
from visbert.core.schema import Points
from visbert.export import labels
from visbert.export.sides import ADDED, Drawn, sides

MARGIN, LEGEND, TITLE_LINE, LINE = 20, 50, 23, 18
"""In pixels, like every size here."""
INK, PLAIN, FRAME = "#1f2937", "#626c7d", "#d9dde4"
_FRAME = {1: np.array([820, 470]), 2: np.array([540, 440])}
"""Of each panel, by their number."""
_PADDING = np.array([60, 26])
"""Inside the frame, for the outermost labels."""
_TITLE_LETTER, _LETTER = 9.4, 7.2
_LONGEST_LABEL = 24
_EVIDENCE = Style("#2b9be8", "#2b9be8", "circle-open", 24, 6)
_UNPRINTABLE = regex.compile(r"[\p{Cc}\ufffe\uffff]")


class Series(NamedTuple):
    name: str
    style: Style
    points: Points
    words: list[str]

    @property
    def hidden(self) -> bool:
        return self.style is STYLES["special"]


class Note(NamedTuple):
    text: str
    colour: str
    at: tuple[float, float]
    shift: tuple[float, float]
    has_line: bool


class Panel(NamedTuple):
    title: str
    series: list[Series]
    notes: list[Note]
    across: list[float]
    up: list[float]


class Sheet(NamedTuple):
    title: list[str]
    subtitle: list[str]
    panels: list[Panel]

    @property
    def frame(self) -> list[int]:
        return [int(length) for length in _FRAME[len(self.panels)]]

    @property
    def top(self) -> int:
        lines = len(self.subtitle) + 2 * any(panel.title for panel in self.panels)
        return MARGIN + TITLE_LINE * len(self.title) + LINE * lines + 8

    @property
    def size(self) -> tuple[int, int]:
        return self.left(len(self.panels)), self.top + self.frame[1] + LEGEND

    def left(self, panel: int) -> int:
        return MARGIN + panel * (self.frame[0] + MARGIN)


def sheet(document: Analysis | Comparison, layer: int) -> Sheet:
    drawn = sides(document)
    count = len(drawn[0].layers)
    if not isinstance(layer, Integral) or not -count <= int(layer) < count:
        raise InputError(f"There is no layer {layer!r}. Choose one from 0 to {count - 1}.")
    frame, last = _FRAME[len(drawn)], drawn[-1].analysis
    # Both sides of a comparison have one scale, so that what moved did move.
    shown = np.vstack(
        [s.points[layer][[token.role != "special" for token in s.analysis.tokens]] for s in drawn]
    )
    scale = ((frame - 2 * _PADDING) / np.maximum(np.ptp(shown, axis=0), 1e-9)).min()
    middle = (shown.min(axis=0) + shown.max(axis=0)) / 2
    across, up = np.stack([middle - frame / scale / 2, middle + frame / scale / 2], axis=1).tolist()
    titles = [_layer_title(side.analysis, side.layers[layer], len(drawn)) for side in drawn]
    if isinstance(document, Comparison):
        titles = [f"{name}. {text}" for name, text in zip(_names(document), titles, strict=True)]
        subtitle = [*_outcome(document), _made_by(document.before, document.after)]
    else:
        subtitle, titles = [*titles, *_about(document, document.layers[layer])], [""]
    evidence = [] if len(drawn) > 1 else _evidence(last.layers[layer])
    marked = [token for found in evidence for mark in found.marks for token in mark.tokens]
    width = len(drawn) * (frame[0] + MARGIN) - MARGIN
    return Sheet(
        _lines(last.question or last.context, width / _TITLE_LETTER),
        [line for text in subtitle for line in _lines(text, width / _LETTER)],
        [
            Panel(
                "".join(_lines(title, frame[0] / _LETTER, 1)),
                _series(side, side.points[layer], marked),
                _notes(side, side.points[layer], scale, marked),
                across,
                up,
            )
            for side, title in zip(drawn, titles, strict=True)
        ],
    )


def _lines(text: str, letters: float, most: int = 2) -> list[str]:
    return textwrap.wrap(_UNPRINTABLE.sub(" ", text), int(letters), max_lines=most, placeholder="…")


def _evidence(layer: Layer) -> list[Evidence]:
    return [found for found in layer.evidence if found.phase == layer.phase]


def _made_by(*analyses: Analysis) -> str:
    models = " and ".join(dict.fromkeys(analysis.model for analysis in analyses))
    return f"Model: {models}. Projection: {analyses[0].projection.upper()}."


def _about(analysis: Analysis, layer: Layer) -> list[str]:
    """What a figure must say to stand alone."""
    kept = layer.variance_kept
    share = "" if kept is None else f" It keeps {kept:.0%} of the variance."
    return [_made_by(analysis) + share, *(found.text for found in _evidence(layer))]


def _names(comparison: Comparison) -> list[str]:
    models = [comparison.before.model, comparison.after.model]
    return ["Before", "After"] if models[0] == models[1] else [m.split("/")[-1] for m in models]


def _outcome(comparison: Comparison) -> list[str]:
    def said(name: str, side: Analysis) -> str:
        if side.answer is None or (side.unanswerable and side.verdict == "right"):
            return f"{name}: no answer."
        text = "".join(_lines(side.answer.text, 50, 1))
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


def _series(side: Drawn, points: Points, marked: list[int]) -> list[Series]:
    analysis, styles = side.analysis, _styles(side)
    members = [
        (group.label, styles[group.id], [i for i, id in enumerate(side.groups) if id == group.id])
        for group in sorted((*analysis.groups, ADDED), key=lambda group: group.id == "special")
    ]
    known = [i for i, token in enumerate(analysis.tokens) if _was_missed(analysis, token)]
    ringed = [("True answer", STYLES["known"], known), ("Evidence", _EVIDENCE, marked)]
    return [
        Series(name, style, points[own], [_label(side.words[i]) for i in own])
        for name, style, own in (*members, *ringed)
        if own
    ]


def _label(word: str) -> str:
    word = _UNPRINTABLE.sub(" ", word)
    return word if len(word) <= _LONGEST_LABEL else f"{word[: _LONGEST_LABEL - 1]}…"


def _was_missed(analysis: Analysis, token: Token) -> bool:
    known = analysis.known_span if analysis.verdict != "right" else None
    return bool(known and token.role not in ("question", "special") and known.overlaps(token.word))


def _notes(side: Drawn, points: Points, scale: float, marked: list[int]) -> list[Note]:
    analysis, tokens = side.analysis, side.analysis.tokens
    styles: Sequence[Style] = [*map(_styles(side).__getitem__, side.groups)]

    def is_needed(i: int) -> bool:
        first = i == 0 or tokens[i - 1].word != tokens[i].word
        return i in marked or (
            first and (tokens[i].role == "answer" or _was_missed(analysis, tokens[i]))
        )

    order = sorted(
        (i for i, token in enumerate(tokens) if token.role != "special"),
        key=lambda i: (not is_needed(i), styles[i].rank),
    )
    words = [_label(side.words[i]) for i in order]
    notes = []
    for n, shift, has_line in labels.place(words, scale * points[order], [*map(is_needed, order)]):
        style, (x, y) = styles[order[n]], points[order[n]].tolist()
        colour = PLAIN if style is STYLES["context"] else style.light
        notes.append(Note(words[n], colour, (x, y), shift, has_line))
    return notes
