"""The calls of `import visbert` that go beyond one analysis."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import gallery
from visbert.core.sample import Sample
from visbert.lab import comparing
from visbert.lab.trial import Side
from visbert.model import checkpoints

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.slow
LONGER = f"Bo won the cup. {CONTEXT}"


def test_importing_it_loads_nothing_heavy():
    heavy = "{'torch', 'pandas', 'matplotlib'}"
    code = f"import sys, visbert; print(*sys.modules.keys() & {heavy})"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b""


def test_hidden_states_are_those_of_transformers():
    network, tokenizer = tiny_models.build(layers=2)
    states = visbert.hidden_states(QUESTION, CONTEXT, network, tokenizer=tokenizer)
    inputs = tokenizer(QUESTION, CONTEXT, return_tensors="pt")
    with torch.no_grad():
        expected = torch.cat(network.eval()(**inputs, output_hidden_states=True).hidden_states)
    assert states.dtype == np.float32 and states.flags.writeable
    np.testing.assert_allclose(states, expected, atol=1e-5)


def test_hidden_states_of_a_long_context_are_those_of_the_window_that_is_drawn(tiny):
    context = " ".join(f"{CONTEXT} Bo ran {n} miles." for n in range(40))
    analysis = visbert.analyze(QUESTION, context, model=tiny)
    states = visbert.hidden_states(QUESTION, context, tiny)
    assert analysis.window != (0, len(context))
    assert states.shape[:2] == (len(analysis.layers), len(analysis.tokens))
    np.testing.assert_allclose(states, comparing._states(analysis), atol=1e-5)


@pytest.mark.parametrize("two_models", [False, True])
def test_compare_gives_the_labs_comparison(tiny, tmp_path, two_models):
    other = tiny_models.save(tmp_path, layers=2) if two_models else tiny
    runs = (CONTEXT, tiny), (CONTEXT if two_models else LONGER, other)
    found = visbert.compare(*(visbert.analyze(QUESTION, text, model=m) for text, m in runs))
    sides = (Side(Sample(QUESTION, text), checkpoints.resolve(m)) for text, m in runs)
    assert found == comparing.compare(*sides) and found.steps[-1].drift > 0


def test_compare_needs_no_weights_and_then_says_that_the_axes_differ(tmp_path):
    folder, loaded = tiny_models.save(tmp_path / "model", layers=2), tiny_models.build(layers=2)
    pairs = [
        [visbert.analyze(QUESTION, text, model=model) for text in (CONTEXT, LONGER)]
        for model in (folder, loaded)
    ]
    shutil.rmtree(folder)
    for before, after in pairs:
        found = visbert.compare(before, after)
        assert "axes of its own" in found.notices[-1] and found.steps[1].drift is None
        assert found.verdict not in ("agree", "differ")
        np.testing.assert_array_equal(found.steps[1].points[0], before.layers[1].points)
        found.save(tmp_path / "c.json")
        assert visbert.load(tmp_path / "c.json") == found


def test_compare_never_draws_an_analysis_from_other_weights(tmp_path):
    before = visbert.analyze(QUESTION, CONTEXT, model=tiny_models.save(tmp_path, layers=2))
    network, _ = tiny_models.build(layers=2)
    torch.nn.init.normal_(network.qa_outputs.weight)
    network.save_pretrained(tmp_path)
    found = visbert.compare(before, visbert.analyze(QUESTION, CONTEXT, model=before.model))
    assert found.verdict in ("agree", "differ") and found.steps[1].drift is None


def test_compare_refuses_what_is_no_analysis_of_a_question(analysis):
    for other in ("a.json", visbert.load(gallery.STARTERS / "tasks-bank.json")):
        with pytest.raises(visbert.InputError, match=r"two results of visbert\.analyze"):
            visbert.compare(analysis, other)


def test_attack_gives_what_the_command_prints_and_the_same_verdict_when_opened(run):
    question = "When did Anna win the race?"
    context = "The race is held each May. Anna came first in 1998. A ticket cost <b>$5</b>."
    result = visbert.attack(question, context, "1998")
    printed = run("attack", question, context, "--answer", "1998", "--json")[1]
    assert result.to_dict() == json.loads(printed) and result.flipped
    assert result.to_pandas().verdict.tolist()[-1] == result.comparison.verdict == "fooled"
    assert result.comparison.after.answer.text == result.answer
    assert result.sentence in result._repr_html_() and "<b>$5" not in result._repr_html_()


def test_an_attack_on_a_wrong_answer_has_nothing_to_show():
    result = visbert.attack(QUESTION, CONTEXT, "Ivo")
    assert (result.tries, result.comparison, len(result.to_pandas())) == (0, None, 0)
    assert "already wrong: Mira" in result._repr_html_()
