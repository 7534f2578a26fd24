"""Whole words in the full hidden space. A word's state is the mean of its tokens' centred ones."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from visbert.core.text import Span
from visbert.core.window import Piece, Side
from visbert.measure.geometry import Geometry


class Word(NamedTuple):
    side: Side
    span: Span
    tokens: range


def whole_words(pieces: Sequence[Piece]) -> list[Word]:
    """In order, punctuation included and special tokens left out."""
    found = []
    start = 0
    for (side, span), run in groupby(pieces, lambda piece: (piece.side, piece.word)):
        stop = start + len(list(run))
        if side != "special":
            found.append(Word(side, span, range(start, stop)))
        start = stop
    return found


def pooling(words: Sequence[Word], tokens: int) -> Tensor:
    """The matrix that takes the mean over each word's tokens. Shape: (word, token)."""
    matrix = np.zeros((len(words), tokens), dtype=np.float32)
    for row, word in zip(matrix, words, strict=True):
        row[word.tokens.start : word.tokens.stop] = 1 / len(word.tokens)
    return torch.from_numpy(matrix)


class WordCosines:
    """The cosines of a window's whole words, from the tokens' Gram matrices."""

    def __init__(self, geometry: Geometry, pieces: Sequence[Piece]) -> None:
        self.words = whole_words(pieces)
        # Summing the tokens gives the same cosines as averaging them.
        self._cosines = _summed(_summed(geometry.gram.numpy(), self.words).mT, self.words)
        scale = self._cosines.diagonal(axis1=1, axis2=2).clip(min=1e-12) ** -0.5
        self._cosines *= scale[:, :, None]
        self._cosines *= scale[:, None]

    def among(self, places: Sequence[int]) -> np.ndarray:
        """The cosines between the words at these indices. Shape: (layer, word, word)."""
        chosen = self._cosines.take(places, axis=1).take(places, axis=2)
        return np.asarray(chosen.clip(-1, 1, out=chosen))


def _summed(values: np.ndarray, words: Sequence[Word]) -> np.ndarray:
    """Shapes: (layer, token, any) to (layer, word, any). Most words are one token."""
    sums = values.take([word.tokens[0] for word in words], axis=1)
    for place, word in enumerate(words):
        for token in word.tokens[1:]:
            sums[:, place] += values[:, token]
    return sums
