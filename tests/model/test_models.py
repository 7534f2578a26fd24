"""Other architectures, and the ways to name a model."""

import gc
import json
import weakref
from pathlib import Path

import numpy as np
import peft
import pytest
import sentencepiece
import torch

import visbert
from benchmarks.servers import python
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import InputError, pipeline
from visbert.core.sample import Sample
from visbert.model import checkpoints, interventions, models
from visbert.pipeline import workings
from visbert.ui.jobs import Jobs

ARCHITECTURES = {
    "bert": {},
    "distilbert": {"hidden_dim": 64},
    "roberta": {},
    "albert": {"embedding_size": 16},
    "electra": {"embedding_size": 16},
    "deberta": {},
    "deberta-v2": {"relative_attention": True},
    "modernbert": {
        "local_attention": 8,
        "bos_token_id": 2,
        "eos_token_id": 3,
        "cls_token_id": 2,
        "sep_token_id": 3,
    },
}


@pytest.fixture(scope="module", params=ARCHITECTURES)
def built(request, tmp_path_factory):
    """A network, its tokenizer, and the folder that they are saved in."""
    kind = request.param
    words = (
        tiny_models.bytelevel()
        if kind in ("roberta", "modernbert")
        else tiny_models.wordpiece(kind != "distilbert")
    )
    network, tokenizer = tiny_models.build(kind, tokenizer=words, layers=3, **ARCHITECTURES[kind])
    folder = tmp_path_factory.mktemp(kind)
    for part in (network, tokenizer):
        part.save_pretrained(folder)
    return network, tokenizer, str(folder)


def test_each_architecture_gives_transformers_states_and_readable_tokens(built):
    network, tokenizer, folder = built
    analysis, states = pipeline.compute(Sample(QUESTION, CONTEXT), checkpoints.resolve(folder))
    with torch.no_grad():
        theirs = network(
            **tokenizer(QUESTION, CONTEXT, return_tensors="pt"), output_hidden_states=True
        )
    torch.testing.assert_close(states, torch.cat(theirs.hidden_states), atol=1e-4, rtol=0)
    for roles, text in ((["question"], QUESTION), (["context", "answer"], CONTEXT)):
        assert "".join(t.text for t in analysis.tokens if t.role in roles) == text.replace(" ", "")
    assert len(analysis.layers) == 4 and {layer.phase for layer in analysis.layers} <= {1, 2, 3, 4}


def test_a_loaded_model_gives_the_same_and_is_left_as_it_was(built):
    network, tokenizer, folder = built
    kinds = [type(module) for module in network.train().modules()]
    ours = visbert.analyze(QUESTION, CONTEXT, model=network, tokenizer=tokenizer)
    assert network.training and kinds == [type(module) for module in network.eval().modules()]
    np.testing.assert_allclose(
        ours.points, visbert.analyze(QUESTION, CONTEXT, model=folder).points, atol=1e-3
    )


def test_the_own_head_reads_an_early_layer_as_the_model_would(built):
    network, _, folder = built
    model = models.get(checkpoints.resolve(folder))
    window = model.encoder.windows(Sample(QUESTION, CONTEXT))[0]
    states = model.run(window).states[:2]
    ours = interventions.own_head(model, window, states, list(range(states.shape[1])))
    with torch.no_grad():
        if network.config.model_type == "modernbert":
            theirs = network.classifier(network.head(network.model.final_norm(states)))
        else:
            theirs = network.qa_outputs(states)
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=0)


def test_attention_equals_the_models_own_weights(built):
    network, tokenizer, folder = built
    checkpoint = checkpoints.resolve(folder)
    kernel = models.get(checkpoint).load().config._attn_implementation
    sample = Sample(QUESTION, CONTEXT)
    picture = workings.picture_of(pipeline.analyze_sample(sample, checkpoint))
    ours = workings.workings(workings.record(sample, checkpoint, picture), picture)
    assert models.get(checkpoint).load().config._attn_implementation == kernel
    own = type(network).from_pretrained(folder, attn_implementation="eager")
    theirs = own(**tokenizer(QUESTION, CONTEXT, return_tensors="pt"), output_attentions=True)
    for layer, weights in zip(ours.layers[1:], theirs.attentions, strict=True):
        row = weights[0, :, 4].detach().mean(0)
        tokens = list(layer.weights.tokens[4])
        assert list(layer.weights.shares[4]) == pytest.approx(row[tokens].tolist(), abs=1e-3)
        assert tokens[0] == row.argmax()


@pytest.mark.slow
@pytest.mark.parametrize(
    "model", ["deepset/roberta-base-squad2", "distilbert/distilbert-base-cased-distilled-squad"]
)
def test_real_checkpoints_answer(model):
    analysis = visbert.analyze(
        "Where did Zoë move?", "🎉 Ivo stayed. Zoë moved to São Paulo.", model=model
    )
    assert analysis.answer.text == "São Paulo"
    assert not set("Ġ#\ufffd") & set("".join(token.text for token in analysis.tokens))


@pytest.mark.parametrize("head", ["", "MaskedLM", "mislabelled"])
def test_a_checkpoint_without_a_trained_head_is_drawn_and_gives_no_answer(run, tmp_path, head):
    folder = tiny_models.save(tmp_path, head=head.replace("mislabelled", ""))
    if head == "mislabelled":
        config = json.loads((tmp_path / "config.json").read_text())
        config["architectures"] = ["BertForQuestionAnswering"]
        (tmp_path / "config.json").write_text(json.dumps(config))
    analysis = visbert.analyze(QUESTION, CONTEXT, "Mira", folder)
    assert (analysis.answer, analysis.verdict, analysis.diagnosis) == (None, None, ())
    assert "answer" not in {token.role for token in analysis.tokens}
    assert not any(layer.candidates for layer in analysis.layers)
    assert (
        "no trained question-answering head" in run("ask", QUESTION, CONTEXT, "--model", folder)[1]
    )
    assert run("attack", QUESTION, CONTEXT, "--model", folder)[0] == 2


def test_a_peft_adapter_works_saved_and_loaded(tiny, tmp_path, analysis):
    network, tokenizer = tiny_models.build()
    network.name_or_path = network.config.name_or_path = tiny
    config = peft.LoraConfig(task_type="QUESTION_ANS", init_lora_weights=False)
    adapted = peft.get_peft_model(network, config)
    adapted.save_pretrained(tmp_path)
    saved, loaded = (
        visbert.analyze(QUESTION, CONTEXT, model=m) for m in (tmp_path, (adapted, tokenizer))
    )
    np.testing.assert_allclose(saved.points, loaded.points, atol=1e-3)
    assert not np.allclose(saved.points, analysis.points, atol=1e-2)


def test_only_a_few_other_models_stay_in_memory(tmp_path):
    named = [checkpoints.resolve(tiny_models.save(tmp_path / str(n))) for n in range(3)]
    first, _, last = map(models.get, named)
    assert models.get(named[2]) is last and models.get(named[0]) is not first


def test_work_that_still_holds_a_model_does_not_keep_its_weights_in_memory(tmp_path):
    held = [models.get(checkpoints.resolve(tiny_models.save(tmp_path / n))) for n in "abc"]
    window = held[0].encoder.windows(Sample(QUESTION, CONTEXT))[0]
    before, network = held[0].run(window).logits, weakref.ref(held[0].load())
    for other in held[1:]:
        other.load()
    gc.collect()
    assert network() is None and torch.equal(held[0].run(window).logits, before)


def test_a_checkpoint_with_only_a_sentencepiece_model_loads(tmp_path):
    with (tmp_path / "spiece.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([QUESTION.lower(), CONTEXT.lower()]),
            model_writer=file,
            vocab_size=32,
            hard_vocab_limit=False,
            control_symbols=["<pad>", "[CLS]", "[SEP]", "[MASK]"],
            minloglevel=2,
        )
    tiny_models.build("albert", embedding_size=16)[0].save_pretrained(tmp_path)
    analysis = visbert.analyze(QUESTION, CONTEXT, model=tmp_path)
    theirs = sentencepiece.SentencePieceProcessor(str(tmp_path / "spiece.model"))
    asked = [token.text for token in analysis.tokens if token.role == "question"]
    assert "".join(asked) == QUESTION.replace(" ", "")
    assert len(asked) == len(theirs.encode(QUESTION.lower()))


@pytest.mark.slow
def test_torch_takes_no_more_threads_than_the_container_has_cores():
    script = """import os, torch
os.environ.pop("OMP_NUM_THREADS", None)
torch.set_num_threads(64)
from visbert.model import models
print(torch.get_num_threads())"""
    assert python("-c", script, CPU_CORES="1").stdout == "1\n"


def test_a_visitor_cannot_name_a_folder_and_needs_the_switch_for_the_hub(tiny, monkeypatch):
    with pytest.raises(InputError, match="no such model"):
        Jobs([], hub=True).checkpoint(tiny)
    monkeypatch.chdir(Path(tiny).parent.parent)
    relative = "/".join(Path(tiny).parts[-2:])
    assert checkpoints.resolve(relative).is_folder
    assert not Jobs([], hub=True).checkpoint(relative).is_folder
    with pytest.raises(InputError, match="VISBERT_HUB_MODELS=1"):
        Jobs([], hub=False).checkpoint("ada/tiny")
