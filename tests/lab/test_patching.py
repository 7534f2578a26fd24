"""Activation patching, against a plain hook in transformers."""

import json

import pytest
import torch
from scipy.stats import spearmanr

import visbert
from tests import tiny as tiny_models
from tests.conftest import QUESTION
from visbert import InputError, gallery
from visbert.core.interventions import Recovered
from visbert.lab.patching import _sentence

CLEAN = "mira won the race. the bread went to the garden."
EDITED = f"the kitchen won the race in the garden. {CLEAN}"
SHIFT = len(EDITED) - len(CLEAN)


@pytest.fixture(scope="module")
def pair(tiny):
    return [visbert.analyze(QUESTION, context, model=tiny) for context in (CLEAN, EDITED)]


def by_hook(answer, layer, places):
    """The share that returns when the tokens at these (side, clean character) are patched."""
    network, tokenizer = tiny_models.build()
    clean, edited = (tokenizer(QUESTION, text, return_tensors="pt") for text in (CLEAN, EDITED))

    def run(inputs, shift):
        output = network(**inputs, output_hidden_states=True)
        context = torch.tensor([side == 1 for side in inputs.sequence_ids()])
        ends = (inputs.char_to_token(0, at + shift, 1) for at in (answer.start, answer.end - 1))
        logits = (row[0].masked_fill(~context, -1e9).log_softmax(0) for row in output[:2])
        return sum(row[at].item() for row, at in zip(logits, ends, strict=True)), output

    def patch(module, arguments, states):
        states = (states[0] if isinstance(states, tuple) else states).clone()
        for side, at in places:
            source = output.hidden_states[layer][0, clean.char_to_token(0, at, side)]
            states[0, edited.char_to_token(0, at + side * SHIFT, side)] = source
        return states

    (best, output), (worst, _) = run(clean, 0), run(edited, SHIFT)
    [network.bert.embeddings, *network.bert.encoder.layer][layer].register_forward_hook(patch)
    return (run(edited, SHIFT)[0] - worst) / (best - worst)


def characters(text):
    return [at for at, letter in enumerate(text) if letter != " "]


def test_the_groups_and_the_strongest_cells_equal_a_plain_hooks(pair):
    patched, answer = visbert.patch(*pair), pair[0].answer
    own = [(1, at) for at in characters(CLEAN) if answer.start <= at < answer.end]
    groups = {
        "question": [(0, at) for at in characters(QUESTION)],
        "answer": own,
        "passage": [(1, at) for at in characters(CLEAN) if (1, at) not in own],
    }
    for name, curve in patched.to_dict()["groups"].items():
        expected = [by_hook(answer, layer, groups[name]) for layer in range(5)]
        assert curve == pytest.approx(expected, abs=2e-3)

    table = patched.to_pandas()
    assert list(table)[:6] == ["layer", "side", "start", "end", "word", "recovered"]
    assert list(table.word[table.layer == 0])[:6] == ["Who", "won", "the", "race", "?", "mira"]
    side = (table.side == "context").astype(int)
    rows = zip(table.layer, side, table.start - side * SHIFT, strict=True)
    table["hook"] = [by_hook(answer, layer, [(side, at)]) for layer, side, at in rows]
    exact, estimated = table[table.exact], table[~table.exact]
    assert len(exact) == 12 and list(exact.recovered) == pytest.approx(list(exact.hook), abs=2e-3)
    assert spearmanr(estimated.recovered, estimated.hook).statistic > 0.6


def test_it_is_drawn_and_saved(pair, tmp_path):
    patched = visbert.patch(*pair)
    assert list(patched.figure().data[0].z[2]) == patched.to_dict()["groups"]["answer"]
    for name in ("a.svg", "a.csv", "a.json"):
        patched.save(tmp_path / name)
    assert "The question" in (tmp_path / "a.svg").read_text()
    assert (tmp_path / "a.csv").read_text("utf-8-sig").startswith("layer,side,start,end,word,")
    assert json.loads((tmp_path / "a.json").read_bytes())["text"] == repr(patched)


def test_what_cannot_be_patched_is_refused_with_its_cause(pair, tiny, tmp_path):
    clean = pair[0]
    other = visbert.analyze(QUESTION, EDITED, model=tiny_models.save(tmp_path, seed=1))
    loaded = visbert.analyze(QUESTION, CLEAN, model=tiny_models.build())
    for before, after, cause in (
        (clean, clean, "no loss to trace"),
        (clean, visbert.analyze(QUESTION, "x y z", model=tiny), "is not in the edited text"),
        (clean, other, "one model"),
        (loaded, loaded, "Save it to a folder"),
        (clean, "text", "two results of visbert.analyze"),
    ):
        with pytest.raises(InputError, match=cause):
            visbert.patch(before, after)


def test_the_sentence_says_only_what_the_groups_show():
    moving = Recovered(question=(0, 0.4, 0.1), passage=(0, 0.2, 0), answer=(0.6, 0.1, 0.9))
    assert _sentence("Mira", moving) == (
        "From layer 2 on, restoring “Mira” alone undoes half of the harm or more; before that, "
        "restoring the question at layer 1 undoes 40%."
    )
    assert "never settles" in _sentence("Mira", moving._replace(answer=(0, 0, 0.3)))


def test_every_fooled_starter_carries_its_patching():
    pairs = [visbert.load(file) for file in gallery.STARTERS.glob("lab-*.json")]
    fooled = [pair for pair in pairs if pair.verdict == "fooled"]
    assert len(fooled) >= 3 and all(pair.patching for pair in fooled)
