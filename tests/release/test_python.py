"""The Python calls and the JSON's keys of docs/reference.md."""

import json
from operator import attrgetter

import numpy as np
import pytest
from plotly.graph_objects import Figure

import visbert
from tests import tiny as tiny_models
from tests.release.conftest import CONTEXT, FIRST, QUESTION, read

pytestmark = pytest.mark.slow
TINY = str(FIRST / "tiny")
KEYS = """format task model revision projection question context known_answer known_span facts
window sentences answer no_answer abstained verdict settled readout diagnosis notices groups tokens
layers""".split()
LAYER_KEYS = """points neighbours clusters phase signals candidates closeness variance_kept
neighbours_kept repeat_similarity""".split()
COMPARISON_KEYS = "task before after verdict twins removed added steps".split()


@pytest.fixture(scope="module")
def answered():
    return visbert.analyze(QUESTION, CONTEXT, answer="Mira", model="squad", projection="pca")


def test_the_arguments_keep_their_order_names_and_defaults(answered):
    assert isinstance(answered, visbert.Analysis)
    assert visbert.analyze(QUESTION, CONTEXT, "Mira", "squad") == answered
    assert visbert.analyze(question=QUESTION, context=CONTEXT, answer="Mira") == answered
    assert visbert.analyze(QUESTION, CONTEXT).known_answer is None


def test_the_json_has_every_key_with_its_meaning(answered):
    data = json.loads(json.dumps(answered.to_dict()))
    assert data.keys() >= set(KEYS)
    expected = {
        **{"format": 2, "task": "qa", "model": "squad", "projection": "pca", "readout": "fitted"},
        **{"question": QUESTION, "context": CONTEXT, "known_answer": "Mira", "verdict": "right"},
        "known_span": {"start": 20, "end": 24},
        "facts": [{"start": 20, "end": 38}],
        "window": {"start": 0, "end": 62},
        "sentences": [{"start": a, "end": b} for a, b in ((0, 19), (20, 38), (39, 62))],
    }
    assert {key: data[key] for key in expected} == expected
    assert [data["answer"][key] for key in ("text", "start", "end")] == ["Mira", 20, 24]
    assert 0 <= data["no_answer"] < 0.5 < data["answer"]["probability"] <= 1
    assert data["abstained"] is False and data["settled"] in range(13)
    assert all(group.keys() >= {"id", "label", "style"} for group in data["groups"])
    assert all(item.keys() >= {"kind", "text", "layer"} for item in data["diagnosis"])
    tokens = data["tokens"]
    assert all(t.keys() >= {"text", "start", "end", "role", "group", "word"} for t in tokens)
    assert {t["role"] for t in tokens} == {"question", "fact", "context", "answer", "special"}
    assert len(data["scores"]["start"]) == len(data["scores"]["end"]) == len(tokens)
    assert len(data["layers"]) == 13
    for layer in data["layers"]:
        assert layer.keys() >= set(LAYER_KEYS)
        assert [len(point) for point in layer["points"]] == [2] * len(tokens)
        assert len(layer["neighbours"]) == len(layer["clusters"]) == len(tokens)
        assert layer["phase"] in (1, 2, 3, 4) and len(layer["closeness"]) == 3
        assert [type(signal) for signal in layer["signals"]] == [float] * 4


def test_the_attributes_are_the_jsons_keys():
    analysis, stored = visbert.load(FIRST / "saved/qa.json"), read(FIRST / "saved/qa.json")
    for key in KEYS[1:]:
        assert hasattr(analysis, key)
        if key in stored and not isinstance(stored[key], list | dict):
            assert getattr(analysis, key) == stored[key]
    for found, item in (
        (analysis.answer, stored["answer"]),
        (analysis.known_span, stored["known_span"]),
        (analysis.facts[0], stored["facts"][0]),
        (analysis.groups[0], stored["groups"][0]),
        (analysis.diagnosis[0], stored["diagnosis"][0]),
        (analysis.tokens[1].word, stored["tokens"][1]["word"]),
        (analysis.layers[8].candidates[0], stored["layers"][8]["candidates"][0]),
    ):
        assert {key: getattr(found, key) for key in item} == item
    layer, item = analysis.layers[8], stored["layers"][8]
    assert all(hasattr(layer, key) for key in LAYER_KEYS)
    assert (layer.phase, layer.points.tolist()) == (item["phase"], item["points"])
    assert list(layer.signals) == item["signals"] and layer.signals[2] == item["signals"][2]


def test_an_abstention_keeps_its_best_span_and_is_right_if_the_text_has_no_answer():
    texts = "When did Anna open her shop?", "Tom opened a bakery in 1998. Anna sells flowers."
    analysis = visbert.analyze(*texts, unanswerable=True)
    assert (analysis.abstained, analysis.answer.text, analysis.verdict) == (True, "1998", "right")
    assert visbert.analyze(*texts, "1998").verdict == "wrong"


def test_a_move_has_its_keys_and_its_arrows_add_up():
    move = visbert.decompose(QUESTION, CONTEXT, token=2, layer=2, model=TINY).to_dict()
    points = visbert.analyze(QUESTION, CONTEXT, model=TINY).points[:, 2].tolist()
    assert [move["start"], move["end"]] == points[1:]
    arrows = [move[name] for name in ("axes", "attention", "feed_forward", "rescaling")]
    assert np.sum([move["start"], *arrows], axis=0) == pytest.approx(move["end"])
    assert move["sources"][0].keys() >= {"token", "share"}


def test_analyze_text_takes_a_pair():
    network, tokenizer = tiny_models.build(head="SequenceClassification", layers=2)
    analysis = visbert.analyze_text("mira won", pair="who won", model=network, tokenizer=tokenizer)
    assert (analysis.question, analysis.context) == ("mira won", "who won")


def test_a_comparison_has_every_key():
    comparison = visbert.load(FIRST / "saved/comparison.json")
    data = comparison.to_dict()
    assert data.keys() >= set(COMPARISON_KEYS) and data["task"] == "comparison"
    assert attrgetter("before.answer.text", "verdict")(comparison) == ("Mira", "held")
    assert len(comparison.retired["cause"]) == len(comparison.steps) == 13
    assert data["steps"][0].keys() >= {"layers", "points", "drift", "fact", "distractor"}
    assert data["added"][0].keys() >= {"side", "start", "end"}


def test_a_figure_draws_the_layers_points(answered):
    figure = answered.figure(8)
    drawn = {point for trace in figure.data for point in zip(trace.x, trace.y, strict=True)}
    rows = zip(answered.tokens, answered.to_dict()["layers"][8]["points"], strict=True)
    assert isinstance(figure, Figure)
    assert drawn >= {tuple(point) for token, point in rows if token.role != "special"}


@pytest.mark.parametrize("name", ["a.json", "a.html"])
def test_what_is_saved_loads_as_the_same_analysis(answered, tmp_path, name):
    answered.save(str(tmp_path / name))
    assert visbert.load(str(tmp_path / name)) == answered


def test_a_notebook_shows_the_viewer_in_a_frame(answered):
    assert "<iframe" in answered._repr_html_()


def test_a_loaded_model_runs_like_its_folder_and_is_left_as_it_was():
    network, tokenizer = tiny_models.build(layers=2, max_position_embeddings=128)
    loaded = visbert.analyze(QUESTION, CONTEXT, model=network.train(), tokenizer=tokenizer)
    assert loaded.answer.text == visbert.analyze(QUESTION, CONTEXT, model=TINY).answer.text
    assert network.training


def test_a_checkpoint_without_a_qa_head_is_drawn_and_gives_no_answer(tmp_path):
    analysis = visbert.analyze(QUESTION, CONTEXT, model=tiny_models.save(tmp_path, head=""))
    assert (analysis.answer, len(analysis.layers)) == (None, 5)


def test_a_folder_with_no_card_and_squad2_in_its_name_may_abstain(held):
    assert visbert.analyze(QUESTION, CONTEXT, model="tiny").no_answer is None
    (held / "tiny").rename("tiny-squad2")
    assert 0 <= visbert.analyze(QUESTION, CONTEXT, model="tiny-squad2").no_answer <= 1


@pytest.mark.parametrize(
    ("head", "kind", "task"),
    [
        ("MaskedLM", "bert", "masked_word"),
        ("TokenClassification", "bert", "tagging"),
        ("SequenceClassification", "bert", "classification"),
        ("CausalLM", "gpt2", "next_word"),
    ],
)
def test_analyze_text_reads_its_task_from_the_checkpoint(head, kind, task):
    network, tokenizer = tiny_models.build(kind, head, layers=2)
    text = "mira won the [MASK]" if task == "masked_word" else "mira won the"
    data = visbert.analyze_text(text, model=network, tokenizer=tokenizer).to_dict()
    assert (data["task"], data["question"], data["context"]) == (task, "", text)
    assert [(layer["phase"], layer["signals"]) for layer in data["layers"]] == [(None, [])] * 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: visbert.analyze("who " * 201, CONTEXT), "200"),
        (lambda: visbert.analyze(QUESTION, "a" * 20_001), "20,000"),
        (lambda: visbert.analyze(QUESTION, CONTEXT, model="nope"), "nope"),
        (lambda: visbert.analyze(QUESTION, CONTEXT, projection="nope"), "nope"),
        (lambda: visbert.analyze_text(""), "blank"),
        (lambda: visbert.load(FIRST / "questions.json"), "questions.json"),
    ],
    ids=["question", "context", "model", "projection", "text", "file"],
)
def test_what_cannot_be_used_raises_an_input_error(call, cause):
    with pytest.raises(visbert.InputError, match=cause):
        call()


def test_a_question_of_200_tokens_is_within_the_limit():
    analysis = visbert.analyze("who " * 200, "Mira won.")
    assert sum(token.role == "question" for token in analysis.tokens) == 200
