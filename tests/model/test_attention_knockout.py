from functools import cache

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from tests.model.test_models import ARCHITECTURES
from visbert.core.phases import Run
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.model import attention_knockout, checkpoints, models

DEPTH = 6
RUNS = [Run(start, end) for start in range(1, DEPTH + 1) for end in range(start, DEPTH + 1)]
IVO = Span(0, 3)


def test_a_cut_equals_berts_blocks_with_a_mask_in_whatever_order_it_is_asked():
    network, tokenizer = tiny_models.build(layers=DEPTH)
    model = models.get(checkpoints.resolve(network, tokenizer))
    [window] = model.encoder.windows(Sample(QUESTION, CONTEXT))
    inputs = tokenizer(QUESTION, CONTEXT, return_tensors="pt")
    segments = inputs["token_type_ids"][0]
    mask = torch.where(segments[:, None] == segments, 0, -1e9)[None, None]
    cut = attention_knockout.Knockout(model, window, IVO)
    for run in (*RUNS[::-2], None, *RUNS[1::2]):
        state = network.bert.embeddings(inputs["input_ids"], inputs["token_type_ids"])
        for layer, block in enumerate(network.bert.encoder.layer, 1):
            state = block(state, None if run and run.start <= layer <= run.end else mask)
        logs = network.qa_outputs(state)[0, segments == 1][:-1].log_softmax(0).tolist()
        assert cut.log_probability(run.layers if run else ()) == pytest.approx(
            logs[0][0] + logs[2][1], abs=1e-4
        )


@given(st.lists(st.floats(0, 1), min_size=DEPTH, max_size=DEPTH))
def test_the_search_finds_what_trying_every_run_finds_if_each_layer_only_helps(gains):
    def kept(run):
        return 1 if run == (1, DEPTH) else min(1, sum(gains[run.start - 1 : run.end])) if run else 0

    def rank(run):
        return run.end - run.start, -kept(run)

    best = min((run for run in RUNS if kept(run) >= 0.5), key=rank)
    assert rank(attention_knockout.shortest_run(kept, DEPTH)) == rank(best)


@given(st.sets(st.sampled_from(RUNS)))
def test_the_run_found_always_needs_both_its_ends(enough):
    enough = enough | {Run(1, DEPTH)}
    start, end = attention_knockout.shortest_run(lambda run: float(run in enough), DEPTH)
    assert (start, end) in enough and not {(start + 1, end), (start, end - 1)} & enough


def test_of_equally_short_runs_the_one_that_keeps_most_wins():
    def kept(run):
        return max(0.9 * (2 in run.layers), 0.6 * (5 in run.layers)) if run else 0

    assert attention_knockout.shortest_run(kept, DEPTH) == (2, 2)


def test_an_answer_that_never_needs_the_question_has_no_run():
    assert attention_knockout.shortest_run(lambda run: 0.5, DEPTH) is None


def test_a_late_run_takes_few_passes():
    kept = cache(lambda run: float(bool(run) and 9 in run.layers and 11 in run.layers))
    assert attention_knockout.shortest_run(kept, 12) == (9, 11)
    assert kept.cache_info().misses <= 10


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_with_every_layer_cut_the_question_makes_no_difference(kind):
    words = tiny_models.wordpiece(kind in ("bert", "albert", "electra"))
    built = tiny_models.build(kind, tokenizer=words, **ARCHITECTURES[kind])
    model = models.get(checkpoints.resolve(built))
    cuts = [
        attention_knockout.Knockout(model, model.encoder.windows(Sample(question, CONTEXT))[0], IVO)
        for question in ("Who won the race?", "What is the bread?")
    ]
    assert cuts[0].log_probability(()) == pytest.approx(cuts[1].log_probability(()), abs=1e-6)
    assert cuts[0].log_probability([2]) != pytest.approx(cuts[1].log_probability([2]), abs=1e-6)
