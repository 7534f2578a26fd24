from itertools import pairwise

import numpy as np
import pytest
import torch
from peft import PeftModel
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

import visbert
from tests.conftest import CONTEXT, QUESTION
from visbert import InputError, pipeline
from visbert.core.sample import Sample
from visbert.model import checkpoints, hub, models


@pytest.fixture(scope="module")
def reference():
    """Transformers' own forward pass of the real SQuAD model, with its adapter."""
    checkpoint = checkpoints.BUILT_IN["squad"]
    folder = hub.weights(checkpoint)
    inputs = AutoTokenizer.from_pretrained(folder)(QUESTION, CONTEXT, return_tensors="pt")
    network = AutoModelForQuestionAnswering.from_pretrained(folder)
    if checkpoint.adapter:
        # PEFT's own wrapper would drop the segment ids.
        network = PeftModel.from_pretrained(network, checkpoint.adapter).get_base_model()
    with torch.no_grad():
        return network.eval()(**inputs, output_hidden_states=True)


@pytest.mark.slow
def test_hidden_states_equal_those_of_transformers(reference):
    model = models.get(checkpoints.BUILT_IN["squad"])
    states = model.run(model.encoder.windows(Sample(QUESTION, CONTEXT))[0]).states
    assert len(states) == 13
    for ours, theirs in zip(states, reference.hidden_states, strict=True):
        torch.testing.assert_close(ours, theirs[0], atol=1e-4, rtol=0)


@pytest.mark.slow
def test_distances_equal_scikit_learns_up_to_scale(reference):
    analysis = visbert.analyze(QUESTION, CONTEXT)
    words = np.array([token.role != "special" for token in analysis.tokens])
    for points, states in zip(analysis.points, reference.hidden_states, strict=True):
        theirs = pdist(PCA(2, svd_solver="full").fit_transform(states[0].numpy()[words]))
        ours = pdist(points[words])
        np.testing.assert_allclose(ours / ours.max(), theirs / theirs.max(), atol=1e-3)


@pytest.mark.slow
def test_the_probability_is_start_times_end_over_the_context(reference):
    analysis = visbert.analyze(QUESTION, CONTEXT)
    places = [i for i, t in enumerate(analysis.tokens) if t.role in ("context", "answer")]
    answer = [n for n, i in enumerate(places) if analysis.tokens[i].role == "answer"]
    start = reference.start_logits[0, places].softmax(0)[answer[0]]
    end = reference.end_logits[0, places].softmax(0)[answer[-1]]
    assert analysis.answer.probability == pytest.approx(float(start * end), abs=1e-4)


@pytest.mark.slow
def test_the_scores_are_transformers_logits(reference):
    scores = visbert.analyze(QUESTION, CONTEXT).scores
    assert scores.start == pytest.approx(reference.start_logits[0].tolist(), abs=1e-3)
    assert scores.end == pytest.approx(reference.end_logits[0].tolist(), abs=1e-3)


@pytest.mark.slow
def test_only_the_models_trained_on_whole_windows_reach_past_384_tokens():
    reach = {name: models.get(each).encoder.reach for name, each in checkpoints.BUILT_IN.items()}
    assert reach == {"squad": 384, "hotpot": 512, "babi": 512}


def test_no_flip_or_turn_brings_a_layer_closer_to_the_next(analysis):
    points = analysis.points[:, [token.role != "special" for token in analysis.tokens]]
    for here, after in pairwise(points):
        for angle in np.linspace(0, 2 * np.pi, 24):
            turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
            for other in (here @ turn, here * [1, -1] @ turn):
                assert np.linalg.norm(here - after) <= np.linalg.norm(other - after) + 1e-3


def test_asking_again_is_remembered_within_a_bound(tiny):
    first = visbert.analyze("who?", "mira 0", model=tiny)
    assert visbert.analyze("who?", "mira 0", model=tiny) is first
    for number in range(pipeline.MEMO_SIZE):
        visbert.analyze("who?", f"mira {number + 1}", model=tiny)
    again = visbert.analyze("who?", "mira 0", model=tiny)
    assert again is not first and again == first


@pytest.mark.parametrize("name", ["a.json", "a.html"])
def test_a_saved_analysis_opens_as_the_same(tiny, tmp_path, name):
    analysis = visbert.analyze("Who?", "</script><!-- 🎉 $& Mira\r\nwon.", "Mira", tiny)
    analysis.save(tmp_path / name)
    assert visbert.load(tmp_path / name) == analysis
    assert (tmp_path / name).stat().st_size < 6e6


def test_a_figure_names_the_layers_own_phase(analysis):
    for number, layer in enumerate(analysis.layers):
        subtitle = analysis.figure(number).layout.title.subtitle.text
        assert subtitle.startswith(f"Layer {number}. Phase {layer.phase}: ")


def test_a_figure_has_one_point_per_token_and_shows_markup_as_text(tiny):
    analysis = visbert.analyze("Is a<b?", "If a<b then <b>Lee</b> wins $5$.", model=tiny)
    figure = analysis.figure(-1)
    assert sum(len(trace.x) for trace in figure.data) == len(analysis.tokens)
    texts = "".join(text for trace in figure.data for text in trace.hovertext)
    assert "&lt;" in texts and not set("<$") & set(texts + figure.layout.title.text)
    with pytest.raises(InputError, match="from 0 to 4"):
        analysis.figure(5)
