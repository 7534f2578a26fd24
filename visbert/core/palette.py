"""The colour and shape of each group of tokens, for the viewer and for `figure()`.

The hues follow Okabe and Ito's colour-blind safe set, and no two groups share a shape.
"""

from typing import NamedTuple


class Style(NamedTuple):
    """A group's marker, with its colour in each theme."""

    light: str
    dark: str
    symbol: str
    """A Plotly marker symbol."""
    size: int
    rank: int
    """Groups of lower rank get their labels first, and are drawn on top."""


STYLES = {
    "answer": Style("#7a1fc4", "#d49bff", "star", 17, 0),
    "known": Style("#111827", "#f3f4f6", "circle-open", 20, 1),
    "question": Style("#c85200", "#ff9d4d", "diamond", 10, 2),
    "fact": Style("#00805e", "#3ddbab", "square", 9, 3),
    "fact2": Style("#0069b0", "#62bcf5", "triangle-up", 11, 3),
    "fact3": Style("#8a7000", "#eadc4e", "cross", 10, 3),
    "fact4": Style("#b23a78", "#f590c0", "triangle-down", 11, 3),
    "fact5": Style("#0b6470", "#8fe3ec", "pentagon", 10, 3),
    "fact6": Style("#74462a", "#d7b398", "hourglass", 10, 3),
    "added": Style("#d0192f", "#ff6b7d", "hexagram", 12, 1),
    "context": Style("#98a1b0", "#737e91", "circle", 7, 5),
    "special": Style("#4b5563", "#c2c8d2", "x", 9, 4),
}
_HOP_STYLES = [name for name in STYLES if name.startswith("fact")]


def hop_style(hop: int) -> str:
    """The style of supporting fact number `hop`, counted from 1."""
    return _HOP_STYLES[(hop - 1) % len(_HOP_STYLES)]


CLUSTERS = len(_HOP_STYLES)
"""The most clusters in a layer. Clusters and tags reuse the supporting facts' styles."""
