"""Activation patching, against a plain hook in transformers."""

import json
import re
from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import visbert
from tests import tiny as tiny_models
from tests.conftest import QUESTION
from visbert import InputError, gallery
from visbert.core.interventions import Recovered
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.lab.patching_rows import sentence
from visbert.model import checkpoints, models
from visbert.model.patching import Run

CLEAN = "mira won the race. the bread went to the garden."
ADDED = "the kitchen won the race in the garden. "
EDITED = ADDED + CLEAN
SEED = 0
"""With these weights the added sentence harms the answer, beyond shifting its position."""


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    model = tiny_models.save(tmp_path_factory.mktemp("patched"), seed=SEED)
    return [visbert.analyze(QUESTION, context, model=model) for context in (CLEAN, EDITED)]


def by_hook(answer, layer, places):
    """The share that returns when the tokens at these (side, clean character) are patched."""
    network, tokenizer = tiny_models.build(seed=SEED)
    clean, edited = (tokenizer(QUESTION, text, return_tensors="pt") for text in (CLEAN, EDITED))
    positions = torch.arange(clean.input_ids.shape[1])
    positions[clean.char_to_token(0, 0, 1) :] += edited.input_ids.shape[1] - len(positions)

    def run(inputs, shift, **options):
        output = network(**inputs, **options, output_hidden_states=True)
        context = torch.tensor([side == 1 for side in inputs.sequence_ids()])
        ends = (inputs.char_to_token(0, at + shift, 1) for at in (answer.start, answer.end - 1))
        logits = (row[0].masked_fill(~context, -1e9).log_softmax(0) for row in output[:2])
        return sum(row[at].item() for row, at in zip(logits, ends, strict=True)), output

    def patch(module, arguments, states):
        states = (states[0] if isinstance(states, tuple) else states).clone()
        for side, at in places:
            source = output.hidden_states[layer][0, clean.char_to_token(0, at, side)]
            states[0, edited.char_to_token(0, at + side * len(ADDED), side)] = source
        return states

    best, output = run(clean, 0, position_ids=positions[None])
    worst, _ = run(edited, len(ADDED))
    [network.bert.embeddings, *network.bert.encoder.layer][layer].register_forward_hook(patch)
    return (run(edited, len(ADDED))[0] - worst) / (best - worst)


def characters(text):
    return [at for at, letter in enumerate(text) if letter != " "]


@pytest.mark.slow
def test_every_cell_equals_a_plain_hooks_and_layer_0_undoes_nothing(pair):
    patched = visbert.patch(*pair)
    answer = pair[0].answer
    own = [(1, at) for at in characters(CLEAN) if answer.start <= at < answer.end]
    groups = {
        "question": [(0, at) for at in characters(QUESTION)],
        "answer": own,
        "passage": [(1, at) for at in characters(CLEAN) if (1, at) not in own],
    }
    for name, curve in patched.to_dict()["groups"].items():
        expected = [by_hook(answer, layer, groups[name]) for layer in range(5)]
        assert curve == pytest.approx(expected, abs=0.006)
        assert curve[0] == 0

    table = patched.to_pandas()
    assert list(table) == ["layer", "side", "start", "end", "word", "recovered", "exact"]
    assert len(table) == 3 * 5
    for row in table.itertuples():
        place = (1, row.start - len(ADDED)) if row.side == "context" else (0, row.start)
        assert row.recovered == pytest.approx(by_hook(answer, row.layer, [place]), abs=0.006)


@pytest.mark.slow
def test_more_words_can_be_measured_and_the_first_are_among_the_strongest(pair):
    few = visbert.patch(*pair).to_dict()
    every = visbert.patch(*pair, words=100).to_dict()
    assert every["unmeasured"] == 0
    assert len(every["words"]) == 3 + few["unmeasured"]
    strongest = max(every["recovered"], key=lambda curve: max(map(abs, curve)))
    assert strongest in few["recovered"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["bert", "roberta", "deberta-v2"])
def test_a_changed_word_follows_the_word_before_it_to_its_new_position(kind):
    """The clean text at the edited positions is the same as the edited text with the old word."""
    model = models.get(checkpoints.resolve(tiny_models.build(kind)))
    clean, edited, mended = (
        model.encoder.windows(Sample(QUESTION, context))[0]
        for context in ("mira won race", "the garden mira sold race", "the garden mira won race")
    )
    first = clean.context.start
    twins = [(n, n) for n in range(1, first - 1)] + [(first, first + 2), (first + 2, first + 4)]
    moved = Run(model, edited, Span(11, 15)).at_these_positions(clean, Span(0, 4), twins)
    expected = model.run(mended).states[0]
    kept = [n for n in range(len(expected)) if n not in (first, first + 1)]
    torch.testing.assert_close(moved.states[0][0], expected[kept])


@pytest.mark.slow
def test_it_is_drawn_and_saved(pair, tmp_path):
    patched = visbert.patch(*pair)
    assert list(patched.figure().data[0].z[2]) == patched.to_dict()["groups"]["answer"]
    for name in ("a.svg", "a.csv", "a.json"):
        patched.save(tmp_path / name)
    assert "The question" in (tmp_path / "a.svg").read_text()
    assert (tmp_path / "a.csv").read_text("utf-8-sig").startswith("layer,side,start,end,word,")
    assert json.loads((tmp_path / "a.json").read_bytes())["text"] == repr(patched)


@pytest.mark.slow
def test_what_cannot_be_patched_is_refused_with_its_cause(pair, tmp_path):
    clean, edited = pair
    other = visbert.analyze(QUESTION, EDITED, model=tiny_models.save(tmp_path, seed=SEED + 1))
    loaded = visbert.analyze(QUESTION, CLEAN, model=tiny_models.build())
    for before, after, cause in (
        (clean, clean, "too little harm"),
        (clean, visbert.analyze(QUESTION, "x y z", model=clean.model), "is not in the edited text"),
        (replace(clean, no_answer=0.9), edited, "gives no answer before"),
        (clean, other, "one model"),
        (loaded, loaded, "Save it to a folder"),
        (clean, "text", "two results of visbert.analyze"),
    ):
        with pytest.raises(InputError, match=cause):
            visbert.patch(before, after)
    with pytest.raises(InputError, match="how many words"):
        visbert.patch(clean, edited, words=-1)


def layers_named(text, count):
    """The layers in which the sentence says that the answer's row reaches a half."""
    claim = text.partition(".")[0]
    if found := re.search(r"from layer (\d+) on", claim):
        return set(range(int(found[1]), count))
    runs = re.findall(r"(\d+)(?:–(\d+))?", claim)
    return {n for first, last in runs for n in range(int(first), int(last or first) + 1)}


ROWS = st.lists(st.integers(-150, 150).map(lambda n: n / 100), min_size=8, max_size=8).map(tuple)


@given(ROWS, ROWS, ROWS, ROWS)
def test_the_sentence_is_true_of_the_rows_that_are_shown(question, passage, answer, word):
    text = sentence("Rome", Recovered(question, passage, answer), [("capital", word)])
    strong = {layer for layer, share in enumerate(answer) if share >= 0.5}
    assert layers_named(text, 8) == strong

    rows = {"the question": question, "the other words": passage, "“Rome”": answer}
    rows["“capital”"] = word
    earlier = [share for row in rows.values() for share in row[: min(strong, default=8)]]
    if found := re.search(r", restoring (.+) at layer (\d+)\D+(\d+)%", text):
        assert rows[found[1]][int(found[2])] == int(found[3]) / 100 == max(earlier)
    else:
        assert max(earlier, default=0) < 0.1


def test_every_fooled_starter_carries_a_patching_in_which_position_is_no_harm():
    pairs = [visbert.load(file) for file in gallery.STARTERS.glob("lab-*.json")]
    fooled = [pair.patching for pair in pairs if pair.verdict == "fooled"]
    assert len(fooled) >= 3
    for patching in fooled:
        assert len(patching.words) == 3
        assert {row[0] for row in (*patching.groups, *patching.recovered)} == {0}
