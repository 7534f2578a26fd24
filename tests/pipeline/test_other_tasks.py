"""The tasks that take one text."""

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


def test_the_first_token_of_gpt2_does_not_flatten_the_picture():
    text = "The days are Monday, Tuesday, Wednesday,"
    analysis, states = pipeline.compute(
        Sample("", text), checkpoints.resolve("openai-community/gpt2")
    )
    assert states[6, 0].norm() > 10 * states[6, 1:].norm(dim=1).max()
    assert np.ptp(analysis.points[6, 1:], axis=0).min() > 0.3
    assert analysis.layers[-1].candidates[0].text == "Thursday"
    assert np.isfinite(visbert.analyze_text("Hi", model="openai-community/gpt2").points).all()
