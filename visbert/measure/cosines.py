"""The similarity of any two words, packed small enough to travel with an Analysis."""

import base64
import math
import zlib

import numpy as np

from visbert.core.analysis import Cosines
from visbert.measure.words import Word, WordCosines

MOST_COSINES = 800_000
"""The limit over all layers. It packs to about 0.6 MB, which keeps a saved page under 2 MB."""


def packed(similar: WordCosines, layers: int) -> Cosines:
    """The words' cosines in the form that `Cosines` describes."""
    places = _kept(similar.words, layers)
    below = np.flatnonzero(np.tri(len(places), k=-1, dtype=bool))
    cosines = similar.among(places).reshape(layers, -1).take(below, axis=1)
    hundredths = (100 * cosines).round().astype(np.int8)
    # A cosine changes little from layer to layer, so the changes need four or five bits each.
    changes = np.diff(hundredths, axis=0, prepend=np.int8(0))
    packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
    data = packer.compress(changes.tobytes()) + packer.flush()
    firsts = tuple(similar.words[place].tokens[0] for place in places)
    return Cosines(firsts, base64.b64encode(data).decode())


def _kept(words: list[Word], layers: int) -> list[int]:
    """The indices of the words that fit the limit. The shortest context words are dropped first."""

    def rank(place: int) -> tuple[bool, int]:
        word = words[place]
        length = word.span.end - word.span.start
        return word.side != "question", -length

    room = math.isqrt(2 * MOST_COSINES // layers)
    ranked = sorted(range(len(words)), key=rank)
    return sorted(ranked[:room])
