"""Reading a span from logits that are made by hand."""

import pytest
import torch

from tests import tiny as tiny_models
from visbert.core.sample import Sample
from visbert.model import answering
from visbert.model.answering import BestWindow
from visbert.model.encoding import Encoder
from visbert.model.models import Pass
from visbert.pipeline import notices


def sure_of_the_whole(context):
    """A window, and logits that point at its context's first and last token."""
    encoder = Encoder(tiny_models.wordpiece(), 512, segments=True)
    [window] = encoder.windows(Sample("who?", context))
    logits = torch.zeros(len(window.pieces), 2)
    logits[window.context.start, 0] = 20
    logits[window.context.stop - 1, 1] = 20
    return window, logits


@pytest.mark.parametrize(("words", "is_whole"), [(30, True), (31, False)])
def test_an_answer_has_thirty_words_commas_aside_and_a_cut_is_named(words, is_whole):
    context = ", ".join(["bread"] * words)
    window, logits = sure_of_the_whole(context)
    [[answer]], _ = answering.candidates(window, context, logits[None])
    assert (answer.text == context) == is_whole

    sample = Sample("who?", context)
    best = BestWindow(window, Pass(torch.empty(0), logits), answer, None, 1)
    said = " ".join(notices.of_question(sample, sample, best))
    assert ("31 words" in said) != is_whole


def test_a_model_that_is_torn_between_two_far_spans_points_at_no_long_one():
    window, logits = sure_of_the_whole(" ".join(["bread"] * 40))
    logits[window.context.start, 1] = 19.9
    logits[window.context.stop - 1, 0] = 19.9
    assert answering.overlong_words(window, logits) is None
