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

    firsts: list[int]
    others: np.ndarray
    z_score: np.ndarray
    """That distance as a z-score among the other tokens. Shape: (layer,)."""
    ratio: np.ndarray
    """That distance divided by the other tokens' mean distance. Shape: (layer,)."""


class Outliers:
    def __init__(self, geometry: Geometry, words: Sequence[Word], points: Points) -> None:
        self._words = [word for word in words if word.side == "context"]
        self._fitted = geometry.fitted.numpy()
        self._radii = geometry.squares.sqrt().numpy()
        self._drawn = np.linalg.norm(points, axis=2)
        self._separations: dict[Span, _Separation | None] = {}

    def mark(self, span: Span, layer: int) -> Mark | None:
        if span not in self._separations:
            self._separations[span] = self._separation(span)
        found = self._separations[span]
        if not found or found.z_score[layer] - max(found.z_score[0], 0) < LEAST:
            return None
        at_first, value = (round(float(found.ratio[at]), 1) for at in (0, layer))
        if value <= 1:
            return None
        tokens = sorted(sorted(found.firsts, key=lambda at: -self._radii[layer, at])[:MOST_WORDS])
        drawn = self._drawn[layer]
        visible = (drawn[found.others] < drawn[tokens].mean()).mean() >= OUTER
        return Mark("group", tuple(tokens), value, at_first) if visible else None

    def _separation(self, span: Span) -> _Separation | None:
        words = [word for word in self._words if word.span.overlaps(span)]
        inside = np.zeros_like(self._fitted)
        inside[[token for word in words for token in word.tokens]] = True
        others = self._fitted & ~inside
        if not words or others.sum() < 2:
            return None
        own, rest = self._radii[:, inside].mean(1), self._radii[:, others]
        usual = rest.mean(1).clip(1e-6)
        z_score = (own - usual) / np.maximum(rest.std(1), 0.01 * usual)
        return _Separation([word.tokens[0] for word in words], others, z_score, own / usual)
