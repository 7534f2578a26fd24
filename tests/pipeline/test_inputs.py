"""Inputs that break tools like this one, through the real SQuAD model."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import visbert
from tests import tiny as tiny_models
from visbert import InputError
from visbert.core.sample import Sample
from visbert.model import answering, hub
from visbert.model.encoding import Encoder

pytestmark = pytest.mark.slow


def facts(analysis):
    return [fact.cut(analysis.context) for fact in analysis.facts]


@pytest.mark.parametrize(
    ("question", "context", "answer", "start"),
    [
        ("Who won the race?", "🎉🎉 Mira won the race.", "Mira", 3),
        ("Where did Zoë move?", "Zoë moved to São Paulo.", "São Paulo", 13),
        ("Who won the race?", "Zoe\u0308 won the race.", "Zoe\u0308", 0),
        ("What is the capital?", "Oslo is the capital.", "Oslo", 0),
        ("Did Ana or Tom paint the door?", "The door was painted by Tom.", "Tom", 24),
    ],
)
def test_the_answer_is_cut_from_the_typed_text(question, context, answer, start):
    found = visbert.analyze(question, context).answer
    assert (found.text, found.start, found.end) == (answer, start, start + len(answer))


def test_labels_keep_unknown_characters_and_answers_keep_whole_words():
    analysis = visbert.analyze("Who signed it?", "Przybyszewski ☃ signed it.")
    assert analysis.answer.text in ("Przybyszewski", "Przybyszewski ☃")
    labels = [token.text for token in analysis.tokens if token.role in ("answer", "context")]
    assert "".join(labels) == "Przybyszewski☃signedit."


def test_a_context_without_an_answer_gets_its_best_span_and_no_star():
    analysis = visbert.analyze("Who owns the boat?", "Snow fell all night.")
    assert analysis.answer.text in analysis.context and analysis.no_answer > 0.5
    assert analysis.abstained and "answer" not in {token.role for token in analysis.tokens}


def test_an_answer_past_the_length_that_the_model_was_tuned_on_is_found():
    context = "The weather was mild that day. " * 66 + "Ines Duarte designed the bridge."
    assert visbert.analyze("Who designed the bridge?", context).answer.text == "Ines Duarte"


def test_an_answer_far_into_the_context_is_found_and_its_window_named():
    filler = " ".join(f"Barge number {n} carried gravel down the river." for n in range(120))
    analysis = visbert.analyze(
        "Who designed the bridge?", f"{filler} Ines Duarte designed the bridge."
    )
    assert analysis.answer.text == "Ines Duarte"
    assert 0 < analysis.window.start < analysis.answer.start
    assert any(f"characters {analysis.window.start + 1:,} to" in n for n in analysis.notices)


@pytest.mark.parametrize(
    ("question", "before", "fact", "after", "answer"),
    [
        ("What did she study?", "The party ended. ", "She studied art.", "", "art"),
        (
            "Where was the treaty signed?",
            "Rome is old. ",
            "The treaty was signed in Rome.",
            "",
            "Rome",
        ),
        ("Who sailed?", "It rained. ", "Dr. Lee of the U.S. Navy sailed.", " We left.", "Navy"),
        ("谁赢了？", "今天下雨。", "米拉赢了比赛。", "大家回家。", "米拉"),
        ("कौन जीता?", "बारिश हुई। ", "मीरा जीती।", " सब घर गए।", "मीरा"),
        ("من فاز؟", "هل أمطرت؟ ", "فازت ميرا.", "", "ميرا"),
        ("Who won?", "It rained. ", "Mi\u00adra won.", "", "Mira"),
    ],
)
def test_the_fact_is_the_whole_sentence_with_the_whole_word(
    tiny, question, before, fact, after, answer
):
    assert facts(visbert.analyze(question, before + fact + after, answer, tiny)) == [fact]


def test_a_known_answer_that_is_absent_gets_a_notice_and_no_fact(tiny):
    analysis = visbert.analyze("Who won?", "Mira won.", "Ivo", tiny)
    assert facts(analysis) == [] and "not in the context" in analysis.notices[0]


def test_text_that_spells_a_special_token_is_text():
    analysis = visbert.analyze("What is [CLS]?", "Type [SEP] or [MASK] here.")
    assert [t.text for t in analysis.tokens if t.role == "special"] == ["[CLS]", "[SEP]", "[SEP]"]


@pytest.mark.parametrize(("question", "context"), [("Who?", "Bo."), ("a", "a")])
def test_the_smallest_inputs_give_a_picture(question, context):
    points = visbert.analyze(question, context).points
    assert np.isfinite(points).all() and np.ptp(points[6]) > 0


@pytest.mark.parametrize(
    ("question", "context", "cause"),
    [
        (" \u200b", "Bo.", "question is blank"),
        ("Who?", "\n", "context is blank"),
        ("who " * 201, "Bo.", "201 tokens; the limit is 200"),
        ("Who?", "a" * 20_001, "20,001 characters; the limit is 20,000"),
        (7, "Bo.", "must be text"),
    ],
    ids=range(5),
)
def test_bad_input_is_refused_before_any_weights_load(
    tmp_path, monkeypatch, question, context, cause
):
    model = tiny_models.save(tmp_path)
    monkeypatch.setattr(hub, "weights", lambda *_: pytest.fail("weights were loaded"))
    with pytest.raises(InputError, match=cause):
        visbert.analyze(question, context, model=model)


@given(context=st.text(max_size=60), answer=st.text(max_size=3))
def test_any_text_is_labelled_as_typed_or_refused(tiny, context, answer):
    try:
        analysis = visbert.analyze("who?", context, answer, tiny)
    except InputError as error:
        assert "context" in str(error)
        return
    for token in analysis.tokens:
        if token.role in ("context", "fact", "answer"):
            assert token.text == analysis.context[token.start : token.end] == token.text.strip()
    assert analysis.answer.text == analysis.context[analysis.answer.start : analysis.answer.end]


@pytest.mark.parametrize(
    ("question", "context", "foreign"),
    [
        ("Wer gewann das Rennen?", "Ivo verkaufte das Brot. Mira gewann das Rennen.", True),
        ("Who won?", "Мира выиграла гонку.", True),
        ("Who signed it?", "Przybyszewski signed it in São Paulo.", False),
    ],
)
def test_text_in_another_language_gets_a_notice_and_no_diagnosis(question, context, foreign):
    analysis = visbert.analyze(question, context, context.split()[-1])
    assert any("model's language (English)" in notice for notice in analysis.notices) == foreign
    assert (analysis.diagnosis == ()) == foreign


def test_a_model_can_predict_a_korean_answer_without_its_particle():
    tokenizer = tiny_models.bytelevel()
    encoder = Encoder(tokenizer, 512, segments=False)
    context = "민수는 부산에서 태어났다."
    [window] = encoder.windows(Sample("어디?", context))
    starts, ends = (
        [piece.side == "context" and piece.text == letter for piece in window.pieces]
        for letter in "부산"
    )
    logits = 9 * torch.tensor([starts, ends]).T[None].float()
    assert answering.candidates(window, context, logits)[0][0][0].text == "부산"


def test_of_two_places_the_one_that_the_model_picked_is_the_fact():
    context = "The treaty that was signed is unloved in Paris. The ceremony took place in Paris."
    analysis = visbert.analyze(
        "Where was the ceremony for the treaty that was signed?", context, "Paris"
    )
    assert analysis.known_span == analysis.answer.span == (75, 80)
    assert facts(analysis) == ["The ceremony took place in Paris."]
