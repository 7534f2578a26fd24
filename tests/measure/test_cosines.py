import base64
import zlib

import numpy as np
import torch
from sklearn.metrics.pairwise import cosine_similarity

from visbert.core.text import Span
from visbert.core.window import Piece
from visbert.measure import cosines
from visbert.measure.geometry import Geometry
from visbert.measure.words import WordCosines


def packed(states, words):
    pieces, start = [], 0
    for side, text in words:
        span = Span(start, start := start + len(text))
        pieces.append(Piece(0, 0, side, text, span, span))
    geometry = Geometry(torch.tensor(states, dtype=torch.float32), [True] * len(words))
    return cosines.packed(WordCosines(geometry, pieces), len(geometry.gram))


def test_unpacked_as_the_reference_says_they_are_the_cosines_to_two_decimals():
    # In two dimensions cosines leap by more than 1.27, which is past what an int8 holds.
    states = np.random.default_rng(0).normal(size=(5, 9, 2))
    found = packed(states, [("context", "word")] * 9)
    changes = np.frombuffer(zlib.decompress(base64.b64decode(found.packed)), np.int8)
    unpacked = changes.reshape(5, 36).cumsum(axis=0, dtype=np.int8) / 100
    for layer, values in zip(states, unpacked, strict=True):
        true = cosine_similarity(layer - layer.mean(axis=0))
        expected = [true[i, j] for i in range(9) for j in range(i)]
        np.testing.assert_allclose(values, expected, atol=0.00501)


def test_a_long_input_keeps_its_question_and_its_longest_words():
    words = [("question", "a")] * 12 + [("context", "of"), ("context", "penicillin")] * 250
    found = packed(np.random.default_rng(0).normal(size=(25, 512, 4)), words)
    assert found.words == (*range(12), *range(13, 13 + 2 * 240, 2))
