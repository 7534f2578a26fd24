"""The true answer's path, on logits that are made by hand."""

import pytest
import torch

import visbert
from tests.conftest import CONTEXT, QUESTION
from visbert.core.sample import Sample
from visbert.model import checkpoints, models
from visbert.model.tuned_lens import LayerAnswers
from visbert.pipeline.tracing import trace


@pytest.fixture
def traced(tiny):
    """Each layer is given as the chances that the answer starts at each word, and ends there."""

    def traced(context, answers, starts, ends=None, no_answer=None):
        sample = Sample("who won?", context, answers)
        (window,) = models.get(checkpoints.resolve(tiny)).encoder.windows(sample)
        logits = torch.zeros(len(starts), len(window.pieces), 2)
        logits[:, window.context] = torch.tensor([starts, ends or starts]).permute(1, 2, 0).log()
        lens = LayerAnswers("own", logits, [], no_answer or [None] * len(starts))
        return trace(sample, window, lens)

    return traced


def test_the_true_answer_is_overtaken_after_its_last_lead(traced):
    layers = [[0.6, 0.3, 0.1], [0.1, 0.1, 0.8], [0.7, 0.2, 0.1], [0.2, 0.7, 0.1], [0.1, 0.1, 0.8]]
    paths = traced("mira bread garden", ("mira",), layers)
    assert paths.known.probabilities == pytest.approx([0.36, 0.01, 0.49, 0.04, 0.01], abs=1e-5)
    assert paths.predicted.probabilities == pytest.approx([0.01, 0.64, 0.01, 0.01, 0.64], abs=1e-5)
    assert (paths.known.ranks, paths.predicted.ranks) == ((1, 2, 1, 2, 2), (3, 1, 3, 3, 1))
    assert paths.overtaken == 3
    for fact in ("layer 2", "49%", "“bread”", "layer 3", "1%"):
        assert fact in paths.text


def test_no_answer_takes_its_place_among_the_spans_and_can_overtake_the_true_answer(traced):
    # The spans have 49%, 4% and 1%. Odds of 1 to 4 put "no answer" at 12% on their scale.
    paths = traced("mira bread garden", ("mira",), [[0.7, 0.2, 0.1]] * 3, None, [0.01, 0.2, 0.9])
    assert paths.predicted == ((0.01, 0.2, 0.9), (4, 2, 1))
    assert paths.known.ranks == (1, 1, 2)
    assert paths.overtaken == 2
    assert "“no answer” overtakes" in paths.text and "prediction" not in paths.text


def test_a_lead_by_a_hair_is_called_narrow(traced):
    starts, ends = [[0.501, 1e-9, 0.499], [0.1, 1e-9, 0.9]], [[0.5, 1e-9, 0.4999], [0.1, 1e-9, 0.9]]
    assert "leads narrowly at layer 0" in traced("mira in bread", ("mira",), starts, ends).text


def test_a_lead_with_little_probability_is_called_faint(traced):
    starts = [[0.28] + [0.08] * 9, [0.01] * 9 + [0.91]]
    assert (
        "leads faintly at layer 0, with 8%" in traced("mira" + " bread" * 9, ("mira",), starts).text
    )


def test_an_answer_that_is_hidden_in_a_longer_one_never_leads(traced):
    paths = traced("mira bread", ("mira",), [[0.9, 0.1]] * 2, [[0.1, 0.9], [0.4, 0.6]])
    assert paths.known == (pytest.approx([0.09, 0.36], abs=1e-5), (2, 2))
    assert paths.overtaken is None
    for fact in ("rank is 2", "layer 1", "36%"):
        assert fact in paths.text


def test_every_place_and_spelling_that_would_be_right_counts_as_the_true_answer(traced):
    def only(word):
        return [0.96 if n == word else 0.01 for n in range(5)]

    starts, ends = [only(0), only(1), only(3), only(4)], [only(0), only(2), only(3), only(4)]
    paths = traced("garden the garden kitchen bread", ("garden", "kitchen"), starts, ends)
    assert (paths.known.ranks[:3], paths.overtaken) == ((1, 1, 1), 3)


def test_an_answer_far_down_has_no_rank(traced):
    falling = [[0.5**n for n in range(30)]] * 2
    paths = traced("bread " * 29 + "mira", ("mira",), falling, [[0.4**n for n in range(30)]] * 2)
    assert paths.known.ranks == (None, None) and "never among the first 20" in paths.text


def test_there_is_no_path_without_a_true_answer_in_the_text(traced):
    for answers in ((), ("kitchen",)):
        assert traced("mira bread", answers, [[0.5, 0.5]] * 2) is None


@pytest.mark.slow
def test_an_analysis_carries_paths_that_agree_with_its_candidates(tmp_path):
    right, wrong = (visbert.analyze(QUESTION, CONTEXT, answer) for answer in ("Mira", "Ivo"))
    assert right.paths.known == right.paths.predicted == wrong.paths.predicted
    assert f"from layer {right.settled} on" in right.paths.text
    for number, layer in enumerate(wrong.layers):
        for rank, candidate in enumerate(layer.candidates, 1):
            if path := {"Ivo": wrong.paths.known, "Mira": wrong.paths.predicted}.get(
                candidate.text
            ):
                assert path.ranks[number] in (rank, rank + 1)  # "no answer" may be ahead
                assert path.probabilities[number] == candidate.probability
    wrong.save(tmp_path / "a.json")
    assert visbert.load(tmp_path / "a.json").paths == wrong.paths
    assert "paths" not in visbert.analyze(QUESTION, CONTEXT).to_dict()
