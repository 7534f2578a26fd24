"""What the lesson says, against the JSON of the cached samples that it shows."""

import json
import re
import shutil
from functools import cache
from math import dist, hypot

import pytest

from visbert.gallery import STARTERS, Gallery

PHASES = {"topics": 1, "entities": 2, "matching": 3, "answer": 4, "picture": 3, "failure": 4}


@cache
def steps():
    return {step["id"]: step for step in Gallery().catalogue()["lesson"]}


class Shown:
    """A step's prose, and what is on the page beside it."""

    def __init__(self, id):
        step = steps()[id]
        self.text, self.at = " ".join(step["text"]), step["layer"]
        self.quotes = re.findall("“(.*?)”", self.text)
        self.data = json.loads((STARTERS / f"{step['sample']}.json").read_bytes())
        self.layer = self.data.get("layers", self.data.get("steps"))[self.at]
        found = self.layer.get("evidence", ())
        self.marks = [m for item in found if item["phase"] == PHASES.get(id) for m in item["marks"]]

    def word(self, at):
        token = self.data["tokens"][at]
        return cut(
            self.data["question" if token["role"] == "question" else "context"], token["word"]
        )

    def mark(self, *words):
        return next(m for m in self.marks if [self.word(at) for at in m["tokens"]] == list(words))

    def drawn_apart(self, mark):
        return dist(*(self.layer["points"][at] for at in mark["tokens"]))


def cut(text, span):
    return text[span["start"] : span["end"]]


def sentence_of(data, span):
    found = next(s for s in data["sentences"] if s["start"] <= span["start"] < s["end"])
    return words(cut(data["context"], found))


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def is_farthest_out(points, data):
    drawn = [at for at, token in enumerate(data["tokens"]) if token["role"] != "special"]
    return data["tokens"][max(drawn, key=lambda at: hypot(*points[at]))]["role"] == "answer"


def test_the_steps_keep_the_names_that_links_use():
    names = "points topics entities matching answer picture failure attack review"
    assert list(steps()) == names.split()


def test_it_reads_in_three_minutes_at_200_words_a_minute():
    assert 400 < sum(len(p.split()) for step in steps().values() for p in step["text"]) <= 600


def test_the_phases_come_in_order_from_layer_0_to_the_last():
    layers = [step["layer"] for step in steps().values()][:5]
    assert layers == sorted(set(layers))
    assert (layers[0], layers[-1]) == (0, len(Shown("answer").data["layers"]) - 1)


@pytest.mark.parametrize("id", PHASES)
def test_the_page_names_the_phase_that_the_step_speaks_of(id):
    shown = Shown(id)
    run = shown.data["phases"]["runs"][PHASES[id] - 1]
    assert shown.layer["phase"] == PHASES[id]
    assert run["start"] <= shown.at <= run["end"]


def test_the_tokens_are_counted_as_drawn_and_some_are_pieces():
    shown = Shown("points")
    drawn = [token for token in shown.data["tokens"] if token["role"] != "special"]
    assert f" {len(drawn)} pieces" in shown.text
    assert "the 12 layers" in shown.text
    assert any(token["start"] > token["word"]["start"] for token in drawn)


def test_the_like_words_were_alike_before_the_passage_was_read():
    shown = Shown("topics")
    mark = shown.mark(*shown.quotes)
    assert re.findall(r"0\.\d\d", shown.text) == [f"{mark[k]:.2f}" for k in ("value", "at_first")]
    assert mark["at_first"] >= 0.8 * mark["value"] > 0.3
    assert shown.drawn_apart(mark) < 0.3


def test_the_linked_words_had_little_in_common_and_name_the_same_people():
    shown = Shown("entities")
    mark = shown.mark(*shown.quotes)
    assert re.findall(r"0\.\d\d", shown.text) == [f"{mark[k]:.2f}" for k in ("at_first", "value")]
    assert mark["at_first"] < 0.2 < 0.4 < mark["value"]
    assert " ".join(shown.quotes) == "couple they"


def test_the_questions_word_is_not_in_the_passage_and_its_match_is_beside_the_answer():
    shown = Shown("matching")
    asked, told = dict.fromkeys(shown.quotes)
    mark, data = shown.mark(asked, told), shown.data
    assert asked in words(data["question"]) - words(data["context"])
    assert told in sentence_of(data, data["answer"])
    assert f"from {mark['at_first']:.2f} to {mark['value']:.2f}" in shown.text
    entities = [layer["signals"][1] for layer in data["layers"]]
    assert entities[shown.at] > entities[data["phases"]["runs"][1]["end"]]  # "goes on linking"


def test_the_answer_is_right_and_its_pieces_break_away():
    shown = Shown("answer")
    answer = shown.data["answer"]
    assert set(shown.quotes) == {answer["text"]} == {shown.data["known_answer"]}
    assert shown.marks == [shown.mark(answer["text"])]
    assert [token["role"] for token in shown.data["tokens"]].count("answer") > 1
    assert f"{shown.marks[0]['value']} times" in shown.text
    assert f"{answer['probability']:.0%}" in shown.text
    assert is_farthest_out(shown.layer["points"], shown.data)


def test_the_picture_keeps_little_and_draws_a_close_pair_far_apart():
    shown = Shown("picture")
    assert f"only {shown.layer['variance_kept']:.0%} " in shown.text
    assert shown.layer["variance_kept"] < 0.25
    points, tokens = shown.layer["points"], shown.data["tokens"]
    nearest = [(at, near[0]) for at, near in enumerate(shown.layer["neighbours"])]
    pairs = [pair for pair in nearest if [tokens[at]["text"] for at in pair] == shown.quotes]
    counts = [
        sum(
            dist(points[at], points[one]) < dist(points[other], points[one])
            for at, token in enumerate(tokens)
            if token["role"] != "special" and at != one
        )
        for one, other in pairs
    ]
    assert f" {max(counts)} marks are nearer" in shown.text
    assert max(counts) > 15


def test_the_failure_is_sure_of_a_sentence_that_echoes_the_question():
    shown = Shown("failure")
    data, (known, said, *echoed, _) = shown.data, shown.quotes
    assert (known, said) == (data["known_answer"], data["answer"]["text"])
    assert data["verdict"] == "wrong"
    assert f"{data['answer']['probability']:.0%}" in shown.text
    assert set(echoed) <= words(data["question"]) & sentence_of(data, data["answer"])
    assert len(echoed) == 2
    assert data["no_answer"] < 0.05
    assert not set(echoed) & sentence_of(data, data["known_span"])
    right = Shown("answer")
    assert abs(data["answer"]["probability"] - right.data["answer"]["probability"]) < 0.05
    assert shown.mark(said)["value"] >= right.marks[0]["value"]


def test_the_attack_adds_one_sentence_that_echoes_the_question_and_wins():
    shown = Shown("attack")
    before, after = shown.data["before"], shown.data["after"]
    added, true, *echoed, said = shown.quotes
    assert after["context"] == f"{Shown('points').data['context']} {added}"
    assert "curie" not in words(added)
    assert (true, said) == (before["known_answer"], after["answer"]["text"])
    assert shown.data["verdict"] == "fooled"
    assert echoed
    assert set(echoed) <= words(added) & words(after["question"])
    assert f"{after['answer']['probability']:.0%}" in shown.text
    assert all(map(is_farthest_out, shown.layer["points"], (before, after)))


def test_other_samples_have_the_same_bands_and_some_are_weaker():
    every = [json.loads(file.read_bytes())["phases"] for file in STARTERS.glob("squad-*.json")]
    assert all(phases["runs"] == every[0]["runs"] for phases in every)
    assert any(phases["weak"] for phases in every)


def test_samples_without_evidence_give_no_lesson(tmp_path):
    assert Gallery(built_in=tmp_path).catalogue()["lesson"] == []
    for step in steps().values():
        shutil.copy(STARTERS / f"{step['sample']}.json", tmp_path)
    path = tmp_path / f"{steps()['points']['sample']}.json"
    data = json.loads(path.read_bytes())
    data["layers"] = [layer | {"evidence": []} for layer in data["layers"]]
    path.write_text(json.dumps(data))
    assert Gallery(built_in=tmp_path).catalogue()["lesson"] == []
