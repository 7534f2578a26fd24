"""Each signal against its definition in docs/method.md, worked out pair by pair."""

from itertools import combinations

import numpy as np
import pytest
from scipy.stats import pearsonr
from sklearn.metrics.pairwise import cosine_similarity

from visbert import pipeline
from visbert.core.sample import Sample
from visbert.model import checkpoints, models

pytestmark = pytest.mark.slow

QUESTION = "Who built the bridge?"
CONTEXT = (
    "Ivo sold bread in town for many years. Later Nora Lind built a bridge there. "
    "Today people cross the bridge and thank Lind."
)


@pytest.fixture(scope="module")
def run():
    squad = checkpoints.BUILT_IN["squad"]
    analysis, states = pipeline.compute(Sample(QUESTION, CONTEXT), squad)
    drawn = [at for at, token in enumerate(analysis.tokens) if token.role != "special"]
    states = states.double().numpy()
    return analysis, states - states[:, drawn].mean(axis=1, keepdims=True), drawn


def curve(analysis, name):
    return pytest.approx([getattr(layer.signals, name) for layer in analysis.layers], abs=2e-4)


def places(analysis, *roles):
    return [at for at, token in enumerate(analysis.tokens) if token.role in roles]


def test_signal_1_is_the_correlation_with_the_static_vectors_similarities(run):
    analysis, centred, drawn = run
    model = models.get(checkpoints.BUILT_IN["squad"])
    ids = [piece.id for piece in model.encoder.windows(Sample(QUESTION, CONTEXT))[0].pieces]
    vectors = model.load().get_input_embeddings().weight[ids].double().numpy()
    pairs = tuple(np.array([(a, b) for a, b in combinations(drawn, 2) if ids[a] != ids[b]]).T)
    static = cosine_similarity(vectors - vectors[drawn].mean(axis=0))[pairs]
    found = [pearsonr(cosine_similarity(layer)[pairs], static).statistic for layer in centred]
    assert found == curve(analysis, "topics")


def test_signal_2_sets_an_entitys_words_against_others_equally_far_apart(run):
    analysis, centred, _ = run
    tokens = {}
    for at in places(analysis, "context", "answer"):
        tokens.setdefault(analysis.tokens[at].word, []).append(at)
    texts, tokens = [word.cut(CONTEXT) for word in tokens], list(tokens.values())
    nora, a, the, last = (*map(texts.index, ("Nora", "a", "the")), len(texts) - 2)
    # "Later" is capitalised, so the rule takes it for a part of the name.
    linked = {(nora - 1, last), (nora, last), (a, a + 1), (the, the + 1)}
    linked |= {(a, the), (a, the + 1), (a + 1, the)}
    others = [
        (i, j)
        for i, j in combinations(range(len(texts)), 2)
        if texts[i] != texts[j] and "." not in (texts[i], texts[j]) and (i, j) not in linked
    ]

    def contrast(cosines):
        def alike(i, j):
            return cosines[np.ix_(tokens[i], tokens[j])].mean()

        return np.mean(
            [
                alike(i, j) - np.mean([alike(m, n) for m, n in others if n - m == j - i])
                for i, j in linked
            ]
        )

    assert [contrast(cosine_similarity(layer)) for layer in centred] == curve(analysis, "relations")


def test_signal_3_sets_the_answers_place_against_the_rest_as_the_asking_word_sees_them(run):
    analysis, centred, _ = run
    assert (analysis.answer.text, analysis.tokens[1].text) == ("Nora Lind", "Who")
    context, answer = places(analysis, "context", "answer"), places(analysis, "answer")
    first, stop = CONTEXT.index("Later"), CONTEXT.index("Today")
    sentence = [at for at in context if first <= analysis.tokens[at].start < stop]
    around = [at for at in context if answer[0] - 6 <= at <= answer[-1] + 6]

    def contrast(seen, place):
        return seen[place].mean() - seen[[at for at in context if at not in place]].mean()

    seen = [cosine_similarity(layer)[1] for layer in centred]
    found = [(contrast(row, sentence) + contrast(row, around)) / 2 for row in seen]
    assert found == curve(analysis, "matching")


def test_signal_4_is_the_answers_distance_from_the_centre_in_the_others_sds(run):
    analysis, centred, _ = run
    reach = np.linalg.norm(centred, axis=2)
    own, others = (
        reach[:, places(analysis, "answer")],
        reach[:, places(analysis, "question", "context")],
    )
    found = (own.mean(axis=1) - others.mean(axis=1)) / others.std(axis=1, ddof=1)
    assert list(found) == curve(analysis, "extraction")
