"""An analysis, or each side of a comparison, as the viewer's state/scene.ts draws it."""

from collections.abc import Sequence
from typing import NamedTuple

from visbert.core.analysis import Analysis, Group, Token
from visbert.core.comparison import Comparison
from visbert.core.interventions import Place
from visbert.core.schema import Points
from visbert.core.text import Span

ADDED = Group("added", "Added", "added")


class Drawn(NamedTuple):
    analysis: Analysis
    layers: list[int]
    """The model's layer at each stop of the slider."""
    points: list[Points]
    """At each stop. Shape: (token, 2)."""
    groups: list[str]
    words: list[str]
    """The whole word of each token."""


def sides(document: Analysis | Comparison) -> list[Drawn]:
    if isinstance(document, Analysis):
        layers = [*range(len(document.layers))]
        return [_drawn(document, layers, [layer.points for layer in document.layers], ())]
    steps = document.steps
    return [
        _drawn(side, [s.layers[n] for s in steps], [s.points[n] for s in steps], added)
        for n, (side, added) in enumerate([(document.before, ()), (document.after, document.added)])
    ]


def side_of(token: Token) -> str:
    stands_nowhere = token.role == "special" and token.start == token.end
    return token.role if token.role == "question" or stands_nowhere else "context"


def _drawn(
    analysis: Analysis, layers: list[int], points: list[Points], added: Sequence[Place]
) -> Drawn:
    def group(token: Token) -> str:
        spans = (Span(c.start, c.end) for c in added if c.side == side_of(token))
        is_added = token.role != "answer" and any(map(token.word.overlaps, spans))
        return ADDED.id if is_added else token.group

    def word(token: Token) -> str:
        text = getattr(analysis, side_of(token), "")
        return token.word.cut(text) or token.text

    tokens = analysis.tokens
    return Drawn(analysis, layers, points, [*map(group, tokens)], [*map(word, tokens)])
