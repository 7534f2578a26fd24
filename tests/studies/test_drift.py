import json

import numpy as np
import pytest
from scipy.spatial.distance import cosine

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import InputError


@pytest.fixture
def tuned(run, tiny, squad_file, tmp_path):
    flags = ["--steps", 40, "--batch-size", 2, "--learning-rate", 0.01, "--layers", "3-4"]
    run("finetune", squad_file, "--model", tiny, "--out", tmp_path / "tuned", *flags)
    return str(tmp_path / "tuned")


def test_only_the_trained_layers_and_those_after_them_move(run, tiny, tuned, squad_file, tmp_path):
    command = ["drift", squad_file, "--model", tuned, "--against", tiny]
    found = json.loads(run(*command, "--json")[1])
    assert [distance > 0 for distance in found["all"]["mean"]] == [False] * 3 + [True] * 2
    fixed = visbert.evaluate(squad_file, tuned, tiny, diagnose=False).to_dict()["against"]["fixed"]
    assert (found["fixed"]["count"], found["fixed"]["low"], found["broken"]) == (fixed, None, None)
    assert "They differ from layer 3 on" in run(*command, "--out", tmp_path / "f.svg")[1]
    assert f"fixed ({fixed})" in (tmp_path / "f.svg").read_text()


def test_a_distance_is_the_mean_cosine_distance_of_the_centred_states(tiny, tuned):
    rows = [{"question": QUESTION, "context": CONTEXT, "answer": "Mira"}]
    words = [t.role != "special" for t in visbert.analyze(QUESTION, CONTEXT, model=tiny).tokens]
    a, b = (visbert.hidden_states(QUESTION, CONTEXT, model=m)[-1][words] for m in (tuned, tiny))
    expected = np.mean(list(map(cosine, a - a.mean(axis=0), b - b.mean(axis=0))))
    found = visbert.drift(rows, tuned, tiny)
    assert found.to_dict()["all"]["mean"][-1] == pytest.approx(expected, abs=1e-3)
    assert len(found.figure().data) == 2


def test_a_model_has_not_moved_from_itself(tiny, squad_file):
    assert "the same in every layer" in str(visbert.drift(squad_file, tiny, tiny))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"layers": 3}, "depth or width"), ({"tokenizer": tiny_models.bytelevel()}, "tokenizers")],
)
def test_two_architectures_are_refused(tiny, squad_file, tmp_path, options, cause):
    with pytest.raises(InputError, match=cause):
        visbert.drift(squad_file, tiny_models.save(tmp_path / "other", **options), tiny)
