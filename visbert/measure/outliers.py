"""The spans that lie far outside the other tokens, which are the evidence for phase 4."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from visbert.core.evidence import MOST_WORDS, Mark
from visbert.core.schema import Points
from visbert.core.text import Span
from visbert.measure.geometry import Geometry
from visbert.measure.words import Word

LEAST = 1.5
"""The least z-score of a span's distance from the centre, and its least rise since layer 0."""
OUTER = 0.8
"""A span is visible if it is drawn farther out than this share of the other tokens."""


class _Separation(NamedTuple):
    """A span's distance from the centre, compared with that of the other tokens."""

    first_tokens: list[int]
    """The first token of each of its words."""
    others: np.ndarray
    """Which tokens it is compared with. Shape: (token,)."""
    z_score: np.ndarray
    """That distance as a z-score among the other tokens. Shape: (layer,)."""
    ratio: np.ndarray
    """That distance divided by the other tokens' mean distance. Shape: (layer,)."""


class Outliers:
    """Measures how far spans of one window lie outside its other tokens."""

    def __init__(self, geometry: Geometry, words: Sequence[Word], points: Points) -> None:
        self._words = [word for word in words if word.side == "context"]
        self._fitted = geometry.fitted.numpy()
        self._radii = geometry.squares.sqrt().numpy()
        self._drawn = np.linalg.norm(points, axis=2)
        self._separations: dict[Span, _Separation | None] = {}

    def mark(self, span: Span, layer: int) -> Mark | None:
        """A mark for the span, if it has left the crowd by this layer, visibly so."""
        if span not in self._separations:
            self._separations[span] = self._separation(span)
        found = self._separations[span]
        if not found or found.z_score[layer] - max(found.z_score[0], 0) < LEAST:
            return None
        at_first = round(float(found.ratio[0]), 1)
        value = round(float(found.ratio[layer]), 1)
        if value <= 1:
            return None
        farthest_first = sorted(found.first_tokens, key=lambda at: -self._radii[layer, at])
        tokens = sorted(farthest_first[:MOST_WORDS])
        drawn = self._drawn[layer]
        visible = (drawn[found.others] < drawn[tokens].mean()).mean() >= OUTER
        return Mark("group", tuple(tokens), value, at_first) if visible else None

    def _separation(self, span: Span) -> _Separation | None:
        words = [word for word in self._words if word.span.overlaps(span)]
        inside = np.zeros_like(self._fitted)
        for word in words:
            inside[word.tokens] = True
        others = self._fitted & ~inside
        if not words or others.sum() < 2:
            return None
        own = self._radii[:, inside].mean(1)
        rest = self._radii[:, others]
        usual = rest.mean(1).clip(1e-6)
        z_score = (own - usual) / np.maximum(rest.std(1), 0.01 * usual)
        return _Separation([word.tokens[0] for word in words], others, z_score, own / usual)
