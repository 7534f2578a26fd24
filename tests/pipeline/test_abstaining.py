"""Every part of an analysis agrees on what the model says, be that a span or "no answer"."""

import math
from dataclasses import replace

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import pipeline
from visbert.core.sample import Sample
from visbert.model import answering, checkpoints, models
from visbert.pipeline import questions

WORDS = st.lists(st.sampled_from(tiny_models.WORDS), min_size=1, max_size=6)


def leaning_to_abstain(strength):
    """A tiny model whose head gives [CLS] this much more in each logit."""
    network, tokenizer = tiny_models.build()

    def lean(module, inputs, logits):
        is_first = torch.arange(logits.shape[1]) == 0
        return logits + strength * is_first[:, None]

    network.qa_outputs.register_forward_hook(lean)
    network.config.finetuning_task = "squad_v2"
    return network, tokenizer


@pytest.fixture(scope="module")
def undecided():
    """It abstains on some texts, and in some layers."""
    return checkpoints.resolve(leaning_to_abstain(0.3))


@pytest.mark.slow
def test_no_two_parts_of_an_analysis_disagree_on_what_the_model_says(undecided):
    seen = set()

    @settings(max_examples=40)
    @given(WORDS, WORDS, st.sampled_from(["unknown", "none", "first", "last"]))
    def check(question, context, truth):
        answers = {"first": (context[0],), "last": (context[-1],)}.get(truth, ())
        sample = Sample(
            " ".join(question), " ".join(context), answers, unanswerable=truth == "none"
        )
        analysis, _ = pipeline.compute(sample, undecided)
        abstained = analysis.abstained
        seen.add(abstained)

        assert analysis.layers[-1].no_answer == analysis.no_answer
        assert any(token.role == "answer" for token in analysis.tokens) != abstained
        assert any(group.id == "answer" for group in analysis.groups) != abstained
        kinds = [item.kind for item in analysis.diagnosis]
        assert ("abstained" in kinds) == (abstained and bool(answers))
        assert ("answered" in kinds) == (not abstained and truth == "none")
        if abstained:
            assert analysis.verdict == {"unknown": None, "none": "right"}.get(truth, "wrong")

        leaders = [
            None if layer.no_answer > 0.5 else layer.candidates[0].span for layer in analysis.layers
        ]
        said = None if abstained else analysis.answer.span
        leads = [leader == said for leader in leaders]
        assert all(leads[analysis.settled :])
        assert analysis.settled == 0 or not leads[analysis.settled - 1]
        if answers:
            assert [rank == 1 for rank in analysis.paths.predicted.ranks] == leads
            assert (analysis.paths.known.ranks[-1] == 1) == (analysis.verdict == "right")

        row = questions.undrawn(models.get(undecided), sample)
        assert (row.said, row.verdict) == (analysis.said, analysis.verdict)
        assert (row.settled, row.diagnosis) == (analysis.settled, analysis.diagnosis)

    check()
    assert seen == {True, False}


def test_why_on_an_abstention_finds_the_words_whose_muting_lowers_it():
    model = leaning_to_abstain(3)
    plain = visbert.analyze(QUESTION, CONTEXT, model=model)
    why = visbert.explain(QUESTION, CONTEXT, model=model)
    assert plain.abstained and why.no_answer == pytest.approx(plain.no_answer, abs=1e-5)
    assert why.answer == plain.answer and why.matching is None
    assert pipeline.explained(plain, checkpoints.resolve(model)).why == why

    places = [f"{effect.side[0]}{effect.start}" for effect in why.effects]
    muted = visbert.analyze(QUESTION, CONTEXT, model=model, mute=places)
    assert muted.no_answer == pytest.approx(why.effects[-1].probability, abs=1e-5)
    assert muted.no_answer < plain.no_answer
    assert muted.muting.abstained and muted.muting.no_answer == plain.no_answer


def test_muting_and_why_start_from_the_whole_contexts_no_answer_though_they_run_one_window():
    network, tokenizer = leaning_to_abstain(3)
    tokenizer.model_max_length = 32
    checkpoint = checkpoints.resolve(network, tokenizer)
    model = models.get(checkpoint)
    sample = Sample(QUESTION, f"{CONTEXT} Mira went to the garden. Ivo moved to the kitchen.")
    plain, _ = pipeline.compute(sample, checkpoint)
    window = answering.window_of(model, plain)
    alone = answering.read(model, sample, only=replace(window, null_elsewhere=math.inf))
    assert plain.abstained and alone.no_answer > plain.no_answer + 0.01

    expected = pytest.approx(plain.no_answer, abs=1e-4)
    assert answering.read(model, sample, only=window).no_answer == expected
    assert pipeline.explained(plain, checkpoint).why.no_answer == expected
    assert (
        visbert.explain(QUESTION, sample.context, model=(network, tokenizer)).no_answer == expected
    )


def test_a_span_that_is_asked_for_is_explained_as_a_span_though_the_model_abstains():
    why = visbert.explain(QUESTION, CONTEXT, "Mira", leaning_to_abstain(3))
    assert why.answer.text == "Mira" and why.no_answer is None


@pytest.mark.slow
def test_the_real_model_abstains_because_of_the_name_that_does_not_fit():
    question = "When did Anna open her shop?"
    context = "Tom opened a bakery in 1998. Anna sells flowers."
    analysis = visbert.analyze(question, context, unanswerable=True)
    assert analysis.abstained and analysis.verdict == "right" and analysis.answer.text == "1998"
    why = visbert.explain(question, context)
    texts = {"question": question, "context": context}
    assert {"Anna", "Tom"} & {texts[word.side][word.start : word.end] for word in why.effects}
    assert why.effects[-1].probability < 0.5
