"""An analysis, or each side of a comparison, as the viewer's state/scene.ts draws it."""

from collections.abc import Sequence
from typing import NamedTuple

from visbert.core.analysis import Analysis, Group, Token
from visbert.core.comparison import Comparison
from visbert.core.interventions import Place
from visbert.core.schema import Points

ADDED = Group("added", "Added", "added")


class Drawn(NamedTuple):
    """What one panel shows."""

    analysis: Analysis
    layers: list[int]
    """The model's layer at each stop of the slider."""
    points: list[Points]
    """At each stop. Shape: (token, 2)."""
    groups: list[str]
    words: list[str]
    """The whole word of each token."""


def sides(document: Analysis | Comparison) -> list[Drawn]:
    """One panel for an analysis, and two for a comparison."""
    if isinstance(document, Comparison):
        return [
            _side(document, 0, document.before, added=()),
            _side(document, 1, document.after, added=document.added),
        ]
    layers = list(range(len(document.layers)))
    return [_drawn(document, layers, [layer.points for layer in document.layers], added=())]


def side_of(token: Token) -> str:
    """The text that a token's offsets count in: "question", "context", or "special" for none."""
    if token.role == "question":
        return "question"
    stands_nowhere = token.role == "special" and token.start == token.end
    return "special" if stands_nowhere else "context"


def muted_tokens(analysis: Analysis) -> list[int]:
    """The tokens to which no token could attend."""
    places = analysis.muting.words if analysis.muting else ()
    words = {(place.side, place.span) for place in places}
    return [
        index
        for index, token in enumerate(analysis.tokens)
        if (side_of(token), token.word) in words
    ]


def _side(comparison: Comparison, number: int, analysis: Analysis, added: Sequence[Place]) -> Drawn:
    layers = [step.layers[number] for step in comparison.steps]
    points = [step.points[number] for step in comparison.steps]
    return _drawn(analysis, layers, points, added)


def _drawn(
    analysis: Analysis, layers: list[int], points: list[Points], added: Sequence[Place]
) -> Drawn:
    groups = []
    words = []
    for token in analysis.tokens:
        side = side_of(token)
        is_added = any(place.side == side and token.word.overlaps(place.span) for place in added)
        groups.append(ADDED.id if is_added and token.role != "answer" else token.group)
        text = getattr(analysis, side, "")
        words.append(token.word.cut(text) or token.text)
    return Drawn(analysis, layers, points, groups, words)
