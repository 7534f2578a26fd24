"""The facts that the first lesson states, against the JSON of the cached samples that it shows."""

import json
import shutil
from functools import partial
from math import dist, hypot

import pytest

from tests.gallery import shown as reading
from tests.gallery.shown import minutes_to_read, sentence_of, word_of, words
from visbert.gallery import STARTERS, Gallery

PHASES = {"topics": 1, "entities": 2, "matching": 3, "answer": 4, "picture": 3, "failure": 4}
Shown = partial(reading.Shown, "phases")
steps = partial(reading.steps, "phases")


def quoted_mark(shown):
    """The mark of evidence on the page whose words the step quotes."""
    marks = [mark for evidence in shown.layer["evidence"] for mark in evidence["marks"]]
    return next(
        mark
        for mark in marks
        if all(word_of(shown.data, at) in " ".join(shown.quotes) for at in mark["tokens"])
    )


def gives_both_similarities(shown, mark):
    return shown.figures >= {f"{mark['value']:.2f}", f"{mark['at_first']:.2f}"}


def is_farthest_out(points, data):
    drawn = [at for at, token in enumerate(data["tokens"]) if token["role"] != "special"]
    return data["tokens"][max(drawn, key=lambda at: hypot(*points[at]))]["role"] == "answer"


def test_the_steps_keep_the_names_that_links_use():
    names = "points topics entities matching answer picture failure attack review"
    assert list(steps()) == names.split()


def test_it_reads_in_three_minutes():
    assert 2 < minutes_to_read("phases") <= 3


def test_its_example_opens_the_gallery_and_has_no_weak_phase():
    shown = Shown("points")
    assert reading.GALLERY.entries[0].id == shown.step["sample"]
    assert shown.data["phases"]["weak"] == []


def test_the_first_why_begins_with_a_word_that_the_lesson_matches():
    data = Shown("points").data
    first = data["why"]["effects"][0]
    assert reading.cut(data[first["side"]], first) in Shown("matching").quotes
    assert first["probability"] < data["answer"]["probability"] / 2


def test_the_phases_come_in_order_from_layer_0_to_the_last():
    layers = [step["layer"] for step in steps().values()][:5]
    assert layers == sorted(set(layers))
    assert (layers[0], layers[-1]) == (0, len(Shown("answer").data["layers"]) - 1)


@pytest.mark.parametrize("id", PHASES)
def test_the_page_names_the_phase_that_the_step_speaks_of(id):
    assert Shown(id).layer["phase"] == PHASES[id]


def test_the_tokens_are_counted_as_drawn_and_some_are_pieces():
    shown = Shown("points")
    drawn = [token for token in shown.data["tokens"] if token["role"] != "special"]
    assert shown.figures >= {str(len(drawn)), str(len(shown.data["layers"]) - 1)}
    assert any(token["start"] > token["word"]["start"] for token in drawn)


def test_the_like_words_were_alike_before_the_passage_was_read():
    shown = Shown("topics")
    mark = quoted_mark(shown)
    assert gives_both_similarities(shown, mark)
    assert mark["at_first"] >= 0.8 * mark["value"] > 0.3
    assert dist(*(shown.layer["points"][at] for at in mark["tokens"])) < 0.3


def test_the_linked_words_had_little_in_common():
    shown = Shown("entities")
    mark = quoted_mark(shown)
    assert gives_both_similarities(shown, mark)
    assert mark["at_first"] < 0.2 < 0.4 < mark["value"]


def test_the_questions_word_is_not_in_the_passage_and_its_match_is_beside_the_answer():
    shown = Shown("matching")
    data = shown.data
    asked, told = dict.fromkeys(shown.quotes)
    assert asked in words(data["question"]) - words(data["context"])
    assert told in sentence_of(data, data["answer"])
    assert gives_both_similarities(shown, quoted_mark(shown))


def test_the_passage_goes_on_linking_words_in_phase_3():
    shown = Shown("matching")
    linking = [layer["signals"][1] for layer in shown.data["layers"]]
    assert linking[shown.at] > linking[shown.data["phases"]["runs"][1]["start"]]


def test_the_answer_is_right_and_its_pieces_break_away():
    shown = Shown("answer")
    answer = shown.data["answer"]
    assert set(shown.quotes) == {answer["text"]}
    assert shown.data["verdict"] == "right"
    assert [token["role"] for token in shown.data["tokens"]].count("answer") > 1
    assert str(quoted_mark(shown)["value"]) in shown.figures
    assert shown.gives(answer["probability"])
    assert is_farthest_out(shown.layer["points"], shown.data)


def test_the_picture_keeps_little_and_draws_a_close_pair_far_apart():
    shown = Shown("picture")
    assert shown.gives(shown.layer["variance_kept"]) and shown.layer["variance_kept"] < 0.25
    points = shown.layer["points"]
    tokens = shown.data["tokens"]
    drawn = [at for at, token in enumerate(tokens) if token["role"] != "special"]
    counts = []
    for one, (other, *_) in enumerate(shown.layer["neighbours"]):
        if [tokens[one]["text"], tokens[other]["text"]] == shown.quotes:
            apart = dist(points[one], points[other])
            counts.append(sum(dist(points[at], points[one]) < apart for at in drawn if at != one))
    assert str(max(counts)) in shown.figures and max(counts) > 15
    assert shown.step["opens"]["view"] == "neighbours"


def test_the_failure_is_sure_of_a_sentence_that_echoes_the_question():
    shown = Shown("failure")
    data = shown.data
    assert (data["verdict"], data["abstained"]) == ("wrong", False)
    assert set(shown.quotes) >= {data["known_answer"], data["answer"]["text"]}
    assert shown.gives(data["answer"]["probability"])
    echoed = set(shown.quotes) - {data["known_answer"], data["answer"]["text"]}
    assert echoed and echoed <= words(data["question"]) & sentence_of(data, data["answer"])
    assert not echoed & sentence_of(data, data["known_span"])


def test_the_failure_looks_as_sure_as_the_success():
    failure = Shown("failure")
    assert failure.data["answer"]["probability"] > 0.8
    assert quoted_mark(failure)["value"] >= 0.9 * quoted_mark(Shown("answer"))["value"]


def test_the_attack_adds_one_sentence_that_echoes_the_question_and_wins():
    shown = Shown("attack")
    before = shown.data["before"]
    after = shown.data["after"]
    added = max(shown.quotes, key=len)
    assert after["context"] == f"{Shown('points').data['context']} {added}"
    assert shown.data["verdict"] == "fooled"
    answers = {before["known_answer"], after["answer"]["text"]}
    assert set(shown.quotes) >= answers and shown.gives(after["answer"]["probability"])
    echoed = set(shown.quotes) - answers - {added}
    assert echoed and echoed <= words(added) & words(after["question"])
    assert all(map(is_farthest_out, shown.layer["points"], (before, after)))


def test_other_samples_have_the_same_bands_and_some_are_weaker():
    every = [json.loads(file.read_bytes())["phases"] for file in STARTERS.glob("squad-*.json")]
    assert all(phases["runs"] == every[0]["runs"] for phases in every)
    assert any(phases["weak"] for phases in every)


def test_samples_without_evidence_give_no_lesson(tmp_path):
    assert Gallery(built_in=tmp_path).lesson == []
    for step in steps().values():
        shutil.copy(STARTERS / f"{step['sample']}.json", tmp_path)
    assert len(Gallery(built_in=tmp_path).lesson) == len(steps())
    path = tmp_path / f"{steps()['points']['sample']}.json"
    data = json.loads(path.read_bytes())
    data["layers"] = [layer | {"evidence": []} for layer in data["layers"]]
    path.write_text(json.dumps(data))
    assert Gallery(built_in=tmp_path).lesson == []
