"""The facts that "How BERT works" states, against its cached samples and their workings."""

import json
from functools import partial
from math import hypot

import numpy as np
import pytest
import torch

from tests.gallery import shown as reading
from tests.gallery.shown import GALLERY, minutes_to_read, word_of
from visbert.gallery import STARTERS
from visbert.gallery.workings import StoredWorkings
from visbert.model import interventions, models
from visbert.model.checkpoints import BUILT_IN

STORED = StoredWorkings(STARTERS, GALLERY.entries)
Shown = partial(reading.Shown, "how")
steps = partial(reading.steps, "how")


def workings(shown, side=""):
    return json.loads(STORED.read(f"workings/{shown.step['sample']}{side}.json"))


def goal(shown):
    return shown.step["task"]["goal"]


def lengths(shown):
    """Of the arrows of the token that the student clicks."""
    parts = workings(shown)["layers"][shown.at]["parts"]
    return {part["name"]: hypot(*part["arrows"][goal(shown)["token"]]) for part in parts}


def sources(opened, layer, token):
    ranking = opened["layers"][layer]["arriving"]
    ranked = zip(ranking["tokens"][token], ranking["shares"][token], strict=True)
    return {source: share for source, share in ranked if share}


def test_the_steps_keep_the_names_that_links_use():
    names = (
        "pieces attention heads feed-forward directions masked next-sentence start-end no-answer"
    )
    assert list(steps()) == [f"how-{name}" for name in names.split()]


def test_it_leaves_a_minute_of_five_for_doing():
    assert 2.5 < minutes_to_read("how") <= 4


def test_each_step_asks_for_one_thing_that_is_not_done_when_it_opens():
    for step in steps().values():
        asked = {key: value for key, value in step["task"]["goal"].items() if value is not None}
        ((key, value),) = asked.items()
        opens = (step["opens"] or {}) | {"layer": step["layer"]}
        assert opens.get(key) != value


def test_a_word_has_the_quoted_pieces_and_the_one_to_click_has_three_arrows_that_can_be_seen():
    shown = Shown("how-pieces")
    word, *pieces, clicked = shown.quotes
    indices = range(len(shown.data["tokens"]))
    of_the_word = [at for at in indices if word_of(shown.data, at) == word]
    assert [shown.data["tokens"][at]["text"] for at in of_the_word] == pieces and len(pieces) > 1
    assert word_of(shown.data, goal(shown)["token"]) == clicked
    arrows = lengths(shown)
    assert list(arrows) == ["word", "position", "segment"]
    assert min(arrows.values()) > 0.1 * max(arrows.values())


def test_the_passages_word_draws_on_the_question_and_little_on_the_markers():
    shown = Shown("how-attention")
    token = goal(shown)["token"]
    opened = workings(shown)
    assert word_of(shown.data, token) in shown.quotes
    assert shown.data["tokens"][token]["role"] != "question"
    (share,) = (
        share
        for source, share in sources(opened, shown.at, token).items()
        if shown.data["tokens"][source]["role"] == "question"
        and word_of(shown.data, source) in shown.quotes
    )
    weight = opened["layers"][shown.at]["weights"]["special"][token]
    arriving = opened["layers"][shown.at]["arriving"]["special"][token]
    assert all(map(shown.gives, (share, weight, arriving)))
    assert share > 0.1 and arriving < weight / 2


@pytest.mark.slow
def test_the_head_looks_at_the_next_token_in_the_model_itself():
    shown = Shown("how-heads")
    model = models.get(BUILT_IN["squad"])
    (window,) = model.encoder.windows(GALLERY.load(shown.step["sample"]).sample)
    inputs = {
        "input_ids": [piece.id for piece in window.pieces],
        "token_type_ids": [piece.segment for piece in window.pieces],
    }
    with model.running() as network, interventions.plain_attention(network):
        batch = {name: torch.tensor([values]) for name, values in inputs.items()}
        weights = network(**batch, output_attentions=True).attentions[shown.at - 1][0]
    on_the_next = weights[goal(shown)["head"] - 1].diagonal(1)
    token = shown.step["opens"]["token"]
    assert shown.quotes == [word_of(shown.data, token), word_of(shown.data, token + 1)]
    assert str(len(weights)) in shown.figures
    assert any(shown.gives(float(on_the_next[token]) + error) for error in (-0.01, 0, 0.01))
    assert (on_the_next > 0.5).float().mean() > 0.5


def test_the_feed_forward_arrow_is_so_many_times_as_long():
    shown = Shown("how-feed-forward")
    arrows = lengths(shown)
    ratio = arrows["feed_forward"] / arrows["attention"]
    assert str(round(ratio)) in shown.figures and ratio > 2
    assert word_of(shown.data, goal(shown)["token"]) in shown.quotes


def test_bert_draws_on_a_later_word_and_gpt_2_on_none():
    shown = Shown("how-directions")
    bert = shown.data["before"]
    gpt = shown.data["after"]
    assert "bert" in bert["model"] and "gpt2" in gpt["model"]
    clicked = goal(shown)["token"]
    (twin,) = (old for old, new in shown.data["twins"] if new == clicked)
    later = [at for at in sources(workings(shown, ".before"), shown.at, twin) if at > twin]
    assert set(shown.quotes) - {word_of(bert, twin)} <= {word_of(bert, at) for at in later[:3]}
    assert max(sources(workings(shown), shown.at, clicked)) <= clicked


def test_the_masked_word_is_guessed_from_a_clue_to_its_right():
    shown = Shown("how-masked")
    guess = shown.data["layers"][goal(shown)["layer"]]["candidates"][0]
    assert shown.quotes == [guess["text"]] and shown.gives(guess["probability"])
    assert guess["text"].lower() == "paris"
    assert "France" in shown.data["context"].partition("[MASK]")[2]
    assert str(shown.data["settled"]) in shown.figures


def test_the_next_sentence_head_rejects_the_unrelated_text():
    shown = Shown("how-next-sentence")
    guess = shown.data["layers"][goal(shown)["layer"]]["candidates"][0]
    assert shown.data["task"] == "next_sentence"
    assert shown.quotes == [guess["text"]] == ["Does not follow"]
    assert shown.gives(guess["probability"])


def test_the_likeliest_start_and_end_are_the_answers_first_and_last_piece():
    shown = Shown("how-start-end")
    answer = [at for at, token in enumerate(shown.data["tokens"]) if token["role"] == "answer"]
    last = workings(shown)["layers"][shown.at]
    for boundary, token in (("start", answer[0]), ("end", answer[-1])):
        assert np.argmax(shown.data["scores"][boundary]) == token
        assert shown.data["tokens"][token]["text"] in shown.quotes
        assert shown.gives(last[boundary]["probabilities"][token])


def test_the_model_points_at_cls_where_the_text_has_no_answer():
    shown = Shown("how-no-answer")
    data = shown.data
    assert data["unanswerable"] and data["abstained"] and shown.gives(data["no_answer"])
    assert data["answer"]["text"] in shown.quotes
    for boundary in ("start", "end"):
        assert data["tokens"][np.argmax(data["scores"][boundary])]["text"] == "[CLS]"
