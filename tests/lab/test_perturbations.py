"""The edits of a stress test keep the truth, and the answer's place."""

import pytest

from visbert import InputError
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.lab.perturbations import KINDS, perturbed
from visbert.lab.substitutes import kind_of


def swapped(question, context, answer):
    return perturbed(Sample(question, context, (answer,)), "names")


@pytest.mark.parametrize("kind", KINDS)
def test_the_answers_span_stays_at_its_own_occurrence(kind):
    context = "Anna visited Oslo with little money. Later on Anna settled in Oslo."
    start = context.rindex("Oslo")
    sample = Sample("Where did Anna settle?", context, ("Oslo",), Span(start, start + 4))
    edited = perturbed(sample, kind)
    assert edited.context != context
    assert edited.answer_span.cut(edited.context) == edited.answer
    assert edited.answer_span.start == edited.context.rindex(edited.answer)


def test_a_swap_changes_the_answer_however_its_case_is_written():
    edited = swapped("Who signed the lease?", "The lease was signed by Oscar on Monday.", "oscar")
    assert edited.answer.casefold() != "oscar"
    assert edited.context == f"The lease was signed by {edited.answer} on Monday."


def test_a_swap_changes_the_question_however_its_accents_are_written():
    edited = swapped("What did Zoë bake?", "Last night Zoe baked a pie.", "a pie")
    name = edited.question.split()[2]
    assert kind_of(name) == "woman"
    assert edited.context == f"Last night {name} baked a pie."


def test_a_whole_name_is_swapped_and_its_surname_alone_follows():
    edited = swapped("What did Curie find?", "Marie Curie came. Curie found radium.", "radium")
    given, surname = edited.context.split()[:2]
    assert (kind_of(given), kind_of(surname)) == ("woman", "surname")
    assert edited.context == f"{given} {surname} came. {surname} found radium."
    assert edited.question == f"What did {surname} find?"


@pytest.mark.parametrize(
    "context",
    [
        "I Love this Automotive lamp.",
        "It fell on Monday in September, said the English Parliament.",
        "We saw Mark leave a mark on the lamp.",
        "The lamp is from Paris, like the Treaty of Paris.",
    ],
)
def test_what_is_no_name_or_not_only_a_name_is_not_swapped(context):
    with pytest.raises(InputError, match="no name that is safe"):
        swapped("What is it?", context, "lamp")


@pytest.mark.parametrize("kind", ["distractor", "denial"])
def test_a_question_that_no_sentence_fits_is_not_edited(kind):
    with pytest.raises(InputError, match="No sensible sentence"):
        perturbed(Sample("What is the product?", "I love this kettle.", ("kettle",)), kind)
