import json
from dataclasses import replace

from visbert.gallery import Gallery
from visbert.gallery.exercise import TASKS, exercise
from visbert.hosting.site import Site

GALLERY = Gallery()
load = GALLERY.load


def test_each_of_three_right_answers_has_an_attack_on_that_very_text_as_its_hint():
    assert len(GALLERY.exercise) == 3
    for task, (_, sample, id) in zip(GALLERY.exercise, TASKS, strict=True):
        clean, attack = load(sample), load(id)
        assert (attack.before.question, attack.before.context) == (task.question, task.context)
        assert clean.answer.text == task.answer and f"“{task.answer}”" in task.text
        assert f"“{task.question}”" in task.text
        assert not attack.after.abstained
        at_the_end = attack.after.context == f"{task.context} {task.sentence}"
        assert at_the_end or attack.after.context == f"{task.sentence} {task.context}"
        assert task.hint.endswith("at the end." if at_the_end else "at the start.")
        assert attack.after.answer.text in task.solution.replace(task.sentence, "")
        assert attack.after.answer.text not in task.hint


def test_a_task_goes_if_its_attack_no_longer_fools_or_its_sample_is_missing():
    def changed(id):
        if id == TASKS[0][2]:
            return replace(load(id), verdict="silenced")
        return None if id == TASKS[1][1] else load(id)

    assert [task.id for task in exercise(changed)] == [TASKS[2][0]]


def test_a_site_without_a_model_has_no_exercise():
    assert "exercise" not in json.loads(Site(GALLERY).read("gallery.json"))
    assert len(json.loads(Site(GALLERY, {"hub": False}).read("gallery.json"))["exercise"]) == 3
