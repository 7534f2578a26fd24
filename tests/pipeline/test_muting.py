"""Muted words, against transformers' own attention mask."""

import json

import numpy as np
import pytest
import torch
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import InputError
from visbert.core import formats
from visbert.core.progress import silent
from visbert.core.sample import Sample
from visbert.model import checkpoints, models
from visbert.pipeline import muting
from visbert.ui.jobs import Jobs


def muted_words(analysis):
    return [f"{word.side[0]}{word.start}" for word in analysis.muting.words]


def test_the_picture_and_the_probability_are_those_of_transformers_with_that_mask():
    network, tokenizer = model = tiny_models.build()
    plain = visbert.analyze(QUESTION, CONTEXT, model=model)
    muted = visbert.analyze(QUESTION, CONTEXT, model=model, mute=["won", "c0"])
    inputs = tokenizer(QUESTION, CONTEXT, return_tensors="pt")
    for side, characters in ((0, [4]), (1, [0, 1, 2, 25])):
        inputs["attention_mask"][0, [inputs.char_to_token(0, at, side) for at in characters]] = 0
    with torch.no_grad():
        output = network(**inputs, output_hidden_states=True)
    drawn = [side is not None for side in inputs.sequence_ids()]
    theirs = pdist(PCA(2).fit_transform(output.hidden_states[-1][0, drawn].numpy()))
    ours = pdist(muted.points[-1][drawn])
    assert ours / ours.max() == pytest.approx(theirs / theirs.max(), abs=1e-3)

    context = torch.tensor([side == 1 for side in inputs.sequence_ids()])
    starts, ends = (logits[0].masked_fill(~context, -1e9).softmax(0) for logits in output[:2])
    first, last = (
        inputs.char_to_token(0, at, 1) for at in (plain.answer.start, plain.answer.end - 1)
    )
    assert muted.muting.after == pytest.approx(float(starts[first] * ends[last]), abs=1e-5)
    assert (muted.muting.answer, muted.muting.before) == (plain.answer.span, plain.answer[3])
    assert np.allclose(muted.points[0], plain.points[0], atol=1e-4)  # no word has seen another
    assert formats.parse(muted.to_dict()) == muted


@pytest.mark.parametrize(
    ("mute", "places"),
    [
        (["WON"], ["q4", "c25"]),
        ("won", ["q4", "c25"]),
        (["c26", "c25"], ["c25"]),
        (["the  race", "q0"], ["q8", "q12", "c29", "c33", "q0"]),
    ],
)
def test_a_word_is_muted_wherever_it_stands_and_a_place_only_there(tiny, mute, places):
    assert muted_words(visbert.analyze(QUESTION, CONTEXT, model=tiny, mute=mute)) == places


@pytest.mark.parametrize("mute", [["wo"], ["c999"], ["c3"], [""], [3], 3])
def test_what_is_no_word_is_refused_with_the_way_out(tiny, mute):
    with pytest.raises(InputError, match="such as"):
        visbert.analyze(QUESTION, CONTEXT, model=tiny, mute=mute)


def test_a_long_context_keeps_the_window_that_was_drawn(tiny):
    context = "Ivo sold the bread. " + "the race went to the garden. " * 90 + "Then it rained."
    plain = visbert.analyze(QUESTION, context, model=tiny)
    assert visbert.analyze(QUESTION, context, model=tiny, mute=["race"]).window == plain.window
    outside = "rained" if plain.window.start == 0 else "Ivo"
    with pytest.raises(InputError, match="the part of the context that is drawn"):
        visbert.analyze(QUESTION, context, model=tiny, mute=[outside])


@pytest.mark.slow
def test_the_real_model_takes_the_other_answer_once_its_own_is_muted():
    texts = ("Where was the bridge built?", "The tower is in Lyon. The bridge is in Porto.")
    muted = visbert.analyze(*texts, mute=["bridge", "c39"])
    assert muted.muting.answer.cut(muted.context) == "Porto" and not muted.muting.abstained
    assert muted.muting.after < 0.1 and muted.answer.text == "Lyon"


def test_the_work_of_finding_words_depends_on_neither_repeats_nor_the_undrawn_text(
    tiny, monkeypatch
):
    sample = Sample(QUESTION, "the race " * 2000)
    window = models.get(checkpoints.resolve(tiny)).encoder.windows(sample)[0]
    searches = []
    spelling = muting._spelling
    monkeypatch.setattr(muting, "_spelling", lambda *given: searches.append(1) or spelling(*given))
    found = muting.places(sample, window, ["the"] * 40)
    assert len(searches) == 1
    assert len(found) == sum(piece.text == "the" for piece in window.pieces)


def test_the_pages_jobs_mute_as_the_library_does(run, tiny):
    given = {"question": QUESTION, "context": CONTEXT, "answer": "", "model": tiny, "mute": ["q4"]}
    jobs = Jobs([checkpoints.resolve(tiny)], hub=False)
    reply = jobs.prepare({"job": "analyze", "input": given})(silent)
    ask = ("ask", QUESTION, CONTEXT, "--model", tiny, "--mute", "q4", "--json")
    assert reply == json.loads(run(*ask)[1])
