"""A HotpotQA context is scored whole, with no look at its supporting facts."""

import pytest

import visbert
from visbert import datasets
from visbert.datasets import paragraphs

FILLER = "The bread was sold early, and then it rained on the market for an hour. " * 3
ROW = {
    "_id": "a",
    "question": "Where was the winner of the Orbeck Race born?",
    "answer": "Lunde",
    "context": [
        ["Mira Holt (runner)", ["Mira Holt is a baker.", " She comes from Lunde."]],
        *([f"Market {number}", [FILLER]] for number in range(8)),
        ["Orbeck Race", ["Mira Holt was first in the Orbeck Race."]],
    ],
    "supporting_facts": [["Orbeck Race", 0], ["Mira Holt (runner)", 1]],
}


def sample(**changes):
    return datasets.of_objects([ROW | changes]).samples[0]


def test_both_hops_come_first_and_nothing_is_left_out():
    given = sample()
    found = paragraphs.whole(given)
    titles = [part.cut(found.context).partition(":")[0] for part in found.parts]
    assert titles[:2] == ["Orbeck Race", "Mira Holt (runner)"]
    assert sorted(found.context.split()) == sorted(given.context.split())
    assert found.answer_span.cut(found.context) == "Lunde"
    assert [fact.cut(found.context) for fact in found.facts] == [
        fact.cut(given.context) for fact in given.facts
    ]
    assert paragraphs.whole(found) == found


@pytest.mark.parametrize("diagnose", [False, True])
def test_no_prediction_depends_on_the_facts_or_the_answer(tiny, diagnose):
    rows = [ROW, ROW | {"supporting_facts": []}, ROW | {"answer": "bread"}]
    table = visbert.evaluate(rows, tiny, diagnose=diagnose).to_pandas()
    assert table.prediction.nunique() == table.context.nunique() == 1
    assert table.context[0].count("Market") == 8
    picture = visbert.analyze(table.question[0], table.context[0], "Lunde", model=tiny)
    assert (picture.answer.text, picture.verdict) == (table.prediction[0], table.verdict[0])


def test_a_study_keeps_the_cut_and_says_so(tiny):
    assert "cut to one window" in str(visbert.study([ROW], tiny))
