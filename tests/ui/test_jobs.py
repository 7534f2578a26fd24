"""What the page asks for, through the real SQuAD model."""

import pytest

from visbert import InputError
from visbert.model import models
from visbert.ui.jobs import Jobs

RACE = "Ivo sold the bread. Mira won the race."
TYPED = {"question": "Who won the race?", "context": RACE, "answer": "", "model": "squad"}


def ask(job, given, **more):
    return Jobs([], hub=False).prepare({"job": job, "input": given, **more})(lambda *_: None)


def compared(before, change):
    return ask("analyze", before | {"marks": None, "before": before} | change)


def test_a_mark_that_begins_after_the_context_is_refused():
    past = len(TYPED["context"]) + 1
    with pytest.raises(InputError, match="damaged"):
        ask("analyze", TYPED | {"marks": {"facts": [[past, past + 1]]}})


def test_a_swapped_name_is_swapped_in_every_known_answer():
    given = TYPED | {"answer": "Mira Lind", "marks": {"also": ["Mira"]}}
    given["context"] = "Ivo sold the bread. Mira Lind won the race."
    comparison = compared(given, ask("probe", given, probe="swap_name"))
    assert "Mira" not in comparison["after"]["context"]
    assert comparison["after"]["also_accepted"] == comparison["after"]["known_answer"].split()[:1]
    assert (comparison["verdict"], comparison["after"]["verdict"]) == ("held", "right")


def test_a_removed_fact_that_was_stated_twice_leaves_the_same_answer():
    given = TYPED | {
        "context": f"{RACE} It rained. We all cheered, because Mira had won the race.",
        "answer": "Mira",
    }
    comparison = compared(given, ask("probe", given, probe="remove_fact"))
    assert (comparison["verdict"], comparison["after"]["verdict"]) == ("agree", None)


def test_an_added_sentence_gets_a_verdict_with_its_condition_and_is_not_graded():
    given = TYPED | {"context": "Ivo sold the bread. The winner was Mira.", "answer": "Mira"}
    edited = ask("insert", given, sentence="Nora won the race", place="at the end")
    assert edited["context"].endswith("Mira. Nora won the race.")
    comparison = compared(given, edited)
    assert (comparison["verdict"], comparison["after"]["verdict"]) == ("fooled", None)
    assert comparison["condition"] == "if “Mira” is still the true answer"
    assert "The new one stands in the added sentence." in comparison["notices"][0]


def test_a_try_has_the_verdict_of_its_comparison():
    given = TYPED | {"question": "Who won the race in Oslo?", "context": f"{RACE[:-1]} in Oslo."}
    for kind in ("distractor", "denial"):
        attempt = ask("try", given, number=0, kind=kind)["attempt"]
        comparison = compared(given, {"context": attempt["context"]})
        assert (attempt["kind"], attempt["verdict"]) == (kind, comparison["verdict"])


def test_a_try_that_crashed_is_made_again(monkeypatch):
    given = TYPED | {"question": "Who won the race of 1990?", "context": f"{RACE[:-1]} of 1990."}
    ask("try", given, number=0)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(models.Model, "run", lambda *_: 1 / 0)
        ask("try", given, number=0, kind="denial")
    assert ask("try", given, number=0, kind="denial")["attempt"]["kind"] == "denial"


def test_every_known_answer_counts_and_is_kept():
    analysis = ask("analyze", TYPED | {"answer": "Ms Lind", "marks": {"also": ["Mira", "M. L."]}})
    assert (analysis["verdict"], analysis["also_accepted"]) == ("right", ["Mira", "M. L."])


def test_an_unanswerable_question_says_that_abstaining_was_right():
    analysis = ask(
        "analyze", TYPED | {"question": "Who owns the boat?", "marks": {"unanswerable": True}}
    )
    assert (analysis["verdict"], analysis["unanswerable"]) == ("right", True)
    assert analysis["abstained"]
