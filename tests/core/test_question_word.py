import pytest

from visbert.core.text import question_word

KINDS = {
    "yes/no": [
        "Is the pool heated?",
        "doesn't it have wifi",
        "Is the room where we sleep quiet?",
        "In winter, is it open?",
        "Was it clean or not?",
    ],
    "either/or": ["Is the bed hard or soft?", "Tea or coffee?"],
    "who": ["Who is it?", "Can you tell me who won?"],
    "which": ["Will Ames starred in which film?", "Which is older, Ivo or Mira?"],
    "how many": ["How  many won?"],
    "other": ["Mira is?", "Isabel's age?"],
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_question_is_grouped_by_what_it_asks_for(kind):
    assert {question_word(question) for question in KINDS[kind]} == {kind}
