"""The spans that have left the crowd, which show phase 4."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from visbert.core.evidence import MOST_WORDS, Mark
from visbert.core.schema import Points
from visbert.core.text import Span
from visbert.measure.geometry import Geometry
from visbert.measure.words import Word

LEAST = 1.5
"""How far a span must lie outside the other tokens, in their SDs, and beyond where it began."""
_OUTER = 0.8
"""The picture shows it if it draws the span farther out than this share of the other tokens."""


class _Standing(NamedTuple):
    """A span beside the other tokens."""

    firsts: list[int]
    others: np.ndarray
    outside: np.ndarray
    """In their SDs. Shape: (layer,)."""
    ratio: np.ndarray
    """Of its distance from the centre to theirs. Shape: (layer,)."""


class Outliers:
    def __init__(self, geometry: Geometry, words: Sequence[Word], points: Points) -> None:
        self._words = [word for word in words if word.side == "context"]
        self._fitted = geometry.fitted.numpy()
        self._reach = geometry.squares.sqrt().numpy()
        self._drawn = np.linalg.norm(points, axis=2)
        self._standings: dict[Span, _Standing | None] = {}

    def mark(self, span: Span, layer: int) -> Mark | None:
        if span not in self._standings:
            self._standings[span] = self._standing(span)
        found = self._standings[span]
        if not found or found.outside[layer] - max(found.outside[0], 0) < LEAST:
            return None
        at_first, value = (round(float(found.ratio[at]), 1) for at in (0, layer))
        if value <= 1:
            return None
        tokens = sorted(sorted(found.firsts, key=lambda at: -self._reach[layer, at])[:MOST_WORDS])
        drawn = self._drawn[layer]
        visible = (drawn[found.others] < drawn[tokens].mean()).mean() >= _OUTER
        return Mark("group", tuple(tokens), value, at_first) if visible else None

    def _standing(self, span: Span) -> _Standing | None:
        words = [word for word in self._words if word.span.overlaps(span)]
        inside = np.zeros_like(self._fitted)
        inside[[token for word in words for token in word.tokens]] = True
        others = self._fitted & ~inside
        if not words or others.sum() < 2:
            return None
        own, crowd = self._reach[:, inside].mean(1), self._reach[:, others]
        usual = crowd.mean(1).clip(1e-6)
        outside = (own - usual) / np.maximum(crowd.std(1), 0.01 * usual)
        return _Standing([word.tokens[0] for word in words], others, outside, own / usual)
