import copy
import json

import numpy as np
import pytest
import torch
from scipy.spatial.distance import cosine

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import InputError


def changed(folder, layers):
    """The tiny model, with noise of one size added to these blocks, counted from 1."""
    network, tokenizer = tiny_models.build()
    torch.manual_seed(1)
    for layer in layers:
        weight = network.bert.encoder.layer[layer - 1].attention.output.dense.weight
        weight.data += 0.5 * torch.randn_like(weight)
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    return changed(tmp_path_factory.mktemp("tuned"), [2, 3])


def test_only_the_changed_layers_have_a_change_of_their_own(run, tiny, tuned, squad_file):
    command = ["drift", squad_file, "--model", tuned, "--against", tiny]
    found = json.loads(run(*command, "--json")[1])["all"]
    assert [distance > 0 for distance in found["own"]] == [False, False, True, True, False]
    assert [distance > 0 for distance in found["mean"]] == [False, False, True, True, True]
    assert found["own"][2] == pytest.approx(found["mean"][2], abs=1e-4)  # nothing has added up yet
    assert "Layers 2–3 changed" in run(*command)[1]


def test_a_layers_own_change_is_the_same_whatever_changed_below_it(tiny, tmp_path):
    rows = [{"question": QUESTION, "context": CONTEXT, "answer": "Mira"}]
    alone, tokenizer = tiny_models.build()
    alone.bert.encoder.layer[3].output.dense.weight.data *= 9
    with_others = copy.deepcopy(alone)
    with_others.bert.encoder.layer[0].output.dense.weight.data *= 9
    first, second = (
        visbert.drift(rows, network, tiny, tokenizer=tokenizer).to_dict()["all"]
        for network in (alone, with_others)
    )
    assert 0 < first["own"][4] == pytest.approx(second["own"][4], rel=1e-3)
    assert second["mean"][4] > first["mean"][4]


@pytest.mark.slow
def test_the_questions_are_grouped_as_evaluate_groups_them(run, tiny, tuned, tmp_path):
    said = visbert.analyze(QUESTION, CONTEXT, model=tuned).answer.text
    file = tmp_path / "q.jsonl"
    file.write_text(json.dumps({"question": QUESTION, "context": CONTEXT, "answer": said}))
    command = ["drift", file, "--model", tuned, "--against", tiny, "--json"]
    found = json.loads(run(*command, "--out", tmp_path / "f.svg")[1])
    assert visbert.evaluate(file, tuned, tiny).rows[0].change == "fixed"
    assert (found["fixed"]["count"], found["fixed"]["low"], found["broken"]) == (1, None, None)
    assert "fixed (1)" in (tmp_path / "f.svg").read_text()


def test_states_that_are_not_finite_are_refused(tiny, squad_file):
    network, tokenizer = tiny_models.build()
    network.bert.encoder.layer[0].output.dense.weight.data.fill_(float("nan"))
    with pytest.raises(InputError, match=r"finite|NaN"):
        visbert.drift(squad_file, network, tiny, tokenizer=tokenizer)


def test_a_distance_is_the_mean_cosine_distance_of_the_centred_states(tiny, tuned):
    rows = [{"question": QUESTION, "context": CONTEXT, "answer": "Mira"}]
    words = [t.role != "special" for t in visbert.analyze(QUESTION, CONTEXT, model=tiny).tokens]
    a, b = (visbert.hidden_states(QUESTION, CONTEXT, model=m)[-1][words] for m in (tuned, tiny))
    expected = np.mean(list(map(cosine, a - a.mean(axis=0), b - b.mean(axis=0))))
    found = visbert.drift(rows, tuned, tiny)
    assert found.to_dict()["all"]["mean"][-1] == pytest.approx(expected, abs=1e-3)
    assert len(found.figure().data) == 4  # a band and a line in each panel


def test_a_model_has_not_moved_from_itself(tiny, squad_file):
    assert "the same in every layer" in str(visbert.drift(squad_file, tiny, tiny))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"layers": 3}, "depth or width"), ({"tokenizer": tiny_models.bytelevel()}, "tokenizers")],
)
def test_two_architectures_are_refused(tiny, squad_file, tmp_path, options, cause):
    with pytest.raises(InputError, match=cause):
        visbert.drift(squad_file, tiny_models.save(tmp_path / "other", **options), tiny)


@pytest.mark.slow
@pytest.mark.parametrize("architecture", ["distilbert", "roberta", "albert", "deberta-v2"])
def test_own_change_needs_no_knowledge_of_the_architecture(architecture):
    rows = [{"question": QUESTION, "context": CONTEXT, "answer": "Mira"}]
    base, tokenizer = tiny_models.build(architecture)
    tuned = copy.deepcopy(base)
    tuned.get_input_embeddings().weight.data[5:] *= -1
    found = visbert.drift(rows, tuned, (base, tokenizer), tokenizer=tokenizer).to_dict()["all"]
    assert found["own"][0] > 0 and not any(found["own"][1:]) and all(found["mean"])
