import numpy as np
import torch
from sklearn.metrics.pairwise import cosine_similarity

from visbert.core.text import Span
from visbert.core.window import Piece
from visbert.measure.geometry import Geometry
from visbert.measure.words import WordCosines, whole_words

NOWHERE = Span(0, 0)
PIECES = [
    Piece(0, 0, "special", "[CLS]", NOWHERE, NOWHERE),
    Piece(1, 0, "question", "Who", Span(0, 3), Span(0, 3)),
    Piece(2, 0, "special", "[SEP]", NOWHERE, NOWHERE),
    Piece(3, 1, "context", "Ada", Span(0, 3), Span(0, 3)),
    Piece(4, 1, "context", "Love", Span(4, 8), Span(4, 12)),
    Piece(5, 1, "context", "lace", Span(8, 12), Span(4, 12)),
]


def test_a_word_holds_its_tokens_and_no_special_one():
    assert [list(word.tokens) for word in whole_words(PIECES)] == [[1], [3], [4, 5]]


def test_words_are_compared_by_the_mean_of_their_centred_states():
    states = np.random.default_rng(0).normal(size=(2, 6, 8)).astype(np.float32)
    fitted = [piece.side != "special" for piece in PIECES]
    found = WordCosines(Geometry(torch.tensor(states), fitted), PIECES).among([0, 1, 2])
    for layer, centred in enumerate(states - states[:, fitted].mean(axis=1, keepdims=True)):
        means = [centred[1], centred[3], (centred[4] + centred[5]) / 2]
        np.testing.assert_allclose(found[layer], cosine_similarity(means), atol=1e-5)
