"""The tasks that take one text, or two."""

import json

import numpy as np
import pytest
import torch

import visbert
from tests import tiny as tiny_models
from tests.conftest import QUESTION
from visbert import InputError, gallery, pipeline
from visbert.core.sample import Sample
from visbert.model import checkpoints

TEXT = "mira won the [MASK] in the garden"


def starter(name):
    return visbert.load(gallery.STARTERS / f"tasks-{name}.json")


@pytest.mark.parametrize(
    ("head", "task", "place"),
    [("MaskedLM", "masked_word", (0, 4)), ("SequenceClassification", "classification", 0)],
)
def test_the_task_is_read_from_the_checkpoint_and_the_last_layer_is_the_models_output(
    tmp_path, head, task, place
):
    network, tokenizer = tiny_models.build(head=head)
    text = TEXT if task == "masked_word" else TEXT.replace("[MASK]", "race")
    analysis = visbert.analyze_text(text, model=tiny_models.save(tmp_path / "m", head=head))
    with torch.no_grad():
        chances = network(**tokenizer(text, return_tensors="pt")).logits[place].softmax(0)
    assert analysis.task == task and {layer.phase for layer in analysis.layers} == {None}
    assert analysis.layers[-1].candidates[0].probability == pytest.approx(
        float(chances.max()), abs=1e-4
    )
    analysis.save(tmp_path / "a.html")
    assert visbert.load(tmp_path / "a.html") == analysis
    assert "Phase" not in analysis.figure(1).layout.title.subtitle.text


@pytest.mark.slow
def test_show_guesses_a_masked_word(run):
    text = "The capital of France is [MASK]."
    assert run("show", text)[1].splitlines()[-1].startswith("Layer 12: paris")
    assert json.loads(run("show", text, "--json")[1]) == visbert.analyze_text(text).to_dict()


def test_a_question_with_a_context_always_means_qa(tmp_path, tiny):
    assert (
        visbert.analyze(QUESTION, TEXT, model=tiny_models.save(tmp_path, head="MaskedLM")).task
        == "qa"
    )
    with pytest.raises(InputError, match="answers questions"):
        visbert.analyze_text(TEXT, model=tiny)


@pytest.mark.parametrize(("text", "cause"), [(" ", "blank"), ("mira " * 600, "limit is 510")])
def test_a_text_that_cannot_be_read_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        visbert.analyze_text(text, model=tiny_models.save(tmp_path, head="MaskedLM"))


def test_two_senses_of_bank_drift_apart():
    alike = [layer.repeat_similarity for layer in starter("bank").layers]
    assert alike[0] > 0.85 and alike[-1] < 0.6


@pytest.mark.slow
def test_tokens_are_grouped_by_their_tags():
    analysis = visbert.analyze_text("Zoë Brennan flew to Oslo.", model="dslim/bert-base-NER")
    labels = {group.id: group.label for group in analysis.groups}
    tags = {t.word.cut(analysis.context): labels[t.group] for t in analysis.tokens}
    assert [tags[word] for word in ("Zoë", "Brennan", "flew", "Oslo")] == [
        "PER",
        "PER",
        "Text",
        "LOC",
    ]


@pytest.mark.slow
def test_every_name_is_listed():
    names = "Anna, Boris, Clara, David, Emma, Felix, Greta, Hugo, Irene and Jonas".split()
    found = visbert.analyze_text(f"We met {' '.join(names)}.", "dslim/bert-base-NER")
    listed = [name.text.partition(":")[0] for name in found.layers[-1].candidates]
    assert listed == [name.strip(",") for name in names if name != "and"]


def test_the_next_word_follows_the_trailing_line_breaks():
    tokenizer = tiny_models.bytelevel()
    model = tiny_models.build("gpt2", "CausalLM", tokenizer)
    tokens = visbert.analyze_text("Sir,\n\n", model).tokens
    assert [token.text for token in tokens if token.start][-3:] == [",", "⏎", "⏎"]
    assert next(token for token in tokens if token.group == "last").text == "⏎"


@pytest.mark.slow
def test_the_first_token_of_gpt2_does_not_flatten_the_picture():
    text = "The days are Monday, Tuesday, Wednesday,"
    analysis, states = pipeline.compute(
        Sample("", text), checkpoints.resolve("openai-community/gpt2")
    )
    assert states[6, 0].norm() > 10 * states[6, 1:].norm(dim=1).max()
    assert np.ptp(analysis.points[6, 1:], axis=0).min() > 0.3
    assert analysis.layers[-1].candidates[0].text == "Thursday"
    assert np.isfinite(visbert.analyze_text("Hi", model="openai-community/gpt2").points).all()


FIRST = "mira won the race."
SECOND = "she went to the garden."


@pytest.mark.parametrize(
    ("head", "logits", "labels"),
    [
        ("PreTraining", "seq_relationship_logits", ["Follows", "Does not follow"]),
        ("NextSentencePrediction", "logits", ["Follows", "Does not follow"]),
        ("SequenceClassification", "logits", ["LABEL_0", "LABEL_1"]),
    ],
)
def test_two_texts_get_the_models_own_output_and_its_head_at_each_layer(
    tmp_path, head, logits, labels
):
    network, tokenizer = tiny_models.build(head=head)
    inputs = tokenizer(FIRST, SECOND, return_tensors="pt")
    with torch.no_grad():
        last = network(**inputs)[logits][0].softmax(0)
        del network.bert.encoder.layer[2:]
        second = network(**inputs)[logits][0].softmax(0)
    for model in (tiny_models.build(head=head), tiny_models.save(tmp_path, head=head)):
        analysis = visbert.analyze_text(FIRST, pair=SECOND, model=model)
        for layer, expected in ((4, last), (2, second)):
            found = {
                answer.text: answer.probability for answer in analysis.layers[layer].candidates
            }
            assert [found[label] for label in labels] == pytest.approx(expected.tolist(), abs=1e-4)


def test_two_texts_are_coloured_apart_and_open_again(tmp_path):
    model = tiny_models.build(head="PreTraining")
    analysis = visbert.analyze_text(FIRST, pair=SECOND, model=model)
    assert analysis.task == "next_sentence"
    for group, text in zip(analysis.groups[:2], (FIRST, SECOND), strict=True):
        own = [token for token in analysis.tokens if token.group == group.id]
        assert "".join(text[token.start : token.end] for token in own) == text.replace(" ", "")
    assert analysis.groups[0].style != analysis.groups[1].style
    analysis.save(tmp_path / "a.json")
    assert visbert.load(tmp_path / "a.json") == analysis
    assert analysis.sample == Sample("", FIRST, pair=SECOND)


def test_a_regression_head_gives_its_score():
    network, tokenizer = model = tiny_models.build(head="SequenceClassification", num_labels=1)
    score = network(**tokenizer(FIRST, SECOND, return_tensors="pt")).logits.item()
    [found] = visbert.analyze_text(FIRST, pair=SECOND, model=model).layers[-1].candidates
    assert f"{score:.2f}" in found.text


@pytest.mark.parametrize(
    ("kind", "head", "pair", "cause"),
    [
        ("roberta", "MaskedLM", SECOND, "no head for the next sentence"),
        ("bert", "MaskedLM", SECOND, "no trained head for two texts"),
        ("bert", "TokenClassification", SECOND, "no trained head for two texts"),
        ("bert", "NextSentencePrediction", None, "Give a second text"),
        ("bert", "PreTraining", "mira " * 510, "515 tokens; the limit is 509"),
    ],
)
def test_texts_that_do_not_suit_the_model_are_refused(tmp_path, kind, head, pair, cause):
    with pytest.raises(InputError, match=cause):
        visbert.analyze_text(
            FIRST, pair=pair, model=tiny_models.save(tmp_path, kind=kind, head=head)
        )


@pytest.mark.slow
def test_bert_tells_a_sentence_that_follows_from_one_that_does_not():
    first = "Anna put the kettle on."
    seconds = ("Then she made a pot of tea.", "The river delta floods most of the province.")
    found = [visbert.analyze_text(first, pair=second) for second in seconds]
    assert [each.layers[-1].candidates[0].text for each in found] == ["Follows", "Does not follow"]
