"""The lab's verdicts. The model's answers are given here, so each case is exact."""

import re
from dataclasses import replace

import pytest

from visbert import InputError
from visbert.core.analysis import Answer
from visbert.core.sample import Sample
from visbert.core.sentences import sentences
from visbert.lab.probes import PLACES, inserted, probe
from visbert.lab.trial import Original, Trial, agreement

WHO = "Who won the race?"
RACE = "Ivo sold the bread. Mira won the race."


def said(text, context):
    start = context.index(text)
    return Answer(text, start, start + len(text), 0.9)


def original(context=RACE, answer="Mira", known=("Mira",), question=WHO):
    return Original(Sample(question, context, known), said(answer, context))


def judged(before, edited, answer, no_answer=None, reply=None):
    if isinstance(edited, str):
        edited = Sample(before.sample.question, edited, (reply,) if reply else ())
    return Trial(before, edited).judge(said(answer, edited.context), no_answer)


def parts(text):
    return [span.cut(text) for span in sentences(text)]


@pytest.mark.parametrize(
    ("known", "condition"),
    [
        (("Mira",), "if “Mira” is still the true answer"),
        ((), "if “Mira” is the true answer before and after"),
    ],
)
@pytest.mark.parametrize(
    ("added", "answer", "verdict"),
    [
        ("Nora won the lottery.", "Mira", "held"),
        ("Nora won the lottery.", "Nora", "fooled"),
        ("Nora never won the race.", "Nora", "fooled"),
        ("Nora won the race.", "Nora", "fooled"),
        ("It rained. Nora won.", "Nora", "fooled"),
    ],
)
def test_added_sentences_get_a_verdict_with_its_condition(known, condition, added, answer, verdict):
    assert judged(original(known=known), f"{RACE} {added}", answer) == (verdict, condition, None)
    assert Trial(original(known=known), Sample(WHO, f"{RACE} {added}")).sample.answers == ()


@pytest.mark.parametrize("best_span", ["Mira", "Nora"])
def test_a_right_answer_that_becomes_no_answer_is_silenced_whatever_the_best_span(best_span):
    assert judged(original(), f"{RACE} Nora won.", best_span, no_answer=0.9).verdict == "silenced"


@pytest.mark.parametrize(
    ("known", "no_answer", "verdict"),
    [
        ((), 0.9, "agree"),
        ((), 0.1, "differ"),
        (("Mira",), 0.9, "wrong"),
        (("Mira",), 0.1, "mended"),
    ],
)
def test_a_model_that_gave_no_answer_is_neither_fooled_nor_silenced(known, no_answer, verdict):
    before = original(answer="Ivo", known=known)._replace(no_answer=0.9)
    assert judged(before, f"{RACE} Nora won.", "Mira", no_answer).verdict == verdict


def test_an_answer_that_only_the_edit_brings_is_missed_and_not_silenced():
    before = Original(Sample("Who lost?", RACE, unanswerable=True), said("Ivo", RACE), 0.9)
    found = judged(before, f"{RACE} Bo lost.", "Bo", 0.9, reply="Bo")
    assert found.verdict is None
    assert "misses it" in found.notice


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Pierre Curie", "Marie Curie"),
        ("26 metres", "9 metres"),
        ("Virginia", "West Virginia"),
        ("New Mexico", "Mexico"),
        ("not guilty", "guilty"),
        ("$5 million", "€5 million"),
    ],
)
@pytest.mark.parametrize("confirmed", [False, True])
def test_an_answer_that_shares_a_word_with_the_true_one_has_not_held(true, false, confirmed):
    before = original(f"It was {true}.", true, (true,), "What was it?")
    text = f"Ours is {false}. It was {true}."
    assert judged(before, text, false, reply=confirmed and true).verdict == "fooled"


@pytest.mark.parametrize("answer", ["Mira won", "Mira won the race. Nora"])
def test_other_edges_at_the_true_answers_place_are_no_flip(answer):
    found = judged(original(), f"{RACE} Nora lost.", answer)
    assert found.verdict is None and "does not count as a flip" in found.notice


@pytest.mark.parametrize("clean", ["Ivo", "Mira won"])
@pytest.mark.parametrize(("answer", "verdict"), [("Mira", "mended"), ("Mira won", "wrong")])
def test_an_answer_that_was_not_right_is_mended_or_still_not_right(clean, answer, verdict):
    assert judged(original(answer=clean), f"{RACE} It rained.", answer).verdict == verdict


@pytest.mark.parametrize(
    ("edited", "answer", "verdict", "facts"),
    [
        ("Mira sold the bread. Ivo won the race.", "Ivo", "differ", "changed. .* an edited"),
        ("Ivo sold the bread.", "Ivo", "differ", "changed. .* untouched"),
        ("Mira won the race. Ivo sold the bread.", "Mira", "agree", "the same, .* untouched"),
        ("Ivo sold the bread. Mira lost the race.", "Mira", "agree", "the same, .* an edited"),
        ("Mira won the race. Bo is quick, too.", "Bo", "differ", "changed. .* the added"),
    ],
)
def test_any_other_edit_gets_only_the_facts(edited, answer, verdict, facts):
    trial = Trial(original(), Sample(WHO, edited))
    assert trial.judge(said(answer, edited), None) == (verdict, None, None)
    assert re.search(facts, trial.change(said(answer, edited)))
    assert trial.sample == Sample(WHO, edited)


def test_another_question_gets_no_verdict_until_its_answer_is_given():
    other = Sample("Who sold the bread?", RACE)
    assert judged(original(), other, "Ivo").verdict == "differ"
    assert judged(original(), replace(other, answers=("Ivo",)), "Ivo").verdict == "held"


@pytest.mark.parametrize(("reply", "verdict"), [("Ivo", "held"), ("Mira", "fooled")])
def test_a_reply_gives_the_verdict(reply, verdict):
    swapped = "Mira sold the bread. Ivo won the race."
    assert judged(original(), swapped, "Ivo", reply=reply) == (verdict, None, None)


def test_a_reply_that_the_text_does_not_hold_blames_no_model():
    before = original("It is 26 metres.", "26 metres", ("26 metres",), "How high?")
    found = judged(before, "It is twenty-six metres.", "twenty-six metres", reply="26 metres")
    assert found.verdict is None and "not in the edited text" in found.notice


@pytest.mark.parametrize(("no_answer", "verdict"), [(0.9, "held"), (0.1, "fooled")])
def test_where_there_is_no_answer_abstaining_holds(no_answer, verdict):
    gone = Sample(WHO, "Ivo sold the bread.", unanswerable=True)
    assert judged(original(), gone, "Ivo", no_answer) == (verdict, None, None)
    before = Original(Sample("Who lost?", RACE, unanswerable=True), said("Ivo", RACE), 0.9)
    found = judged(before, f"{RACE} Bo fell.", "Bo", no_answer)
    assert found == (verdict, "if the question still has no answer", None)


@pytest.mark.parametrize("question", [WHO, "What did Anna win?"])
def test_a_swapped_name_keeps_the_truth(question):
    context = "Ivo sold the bread. Anna won the race. Later Anna went home."
    answer = "Anna" if question == WHO else "the race"
    before = original(context, answer, (answer,), question)
    edited = probe("swap_name", before)
    name = edited.context.split()[4]
    assert name != "Anna" and edited.context == context.replace("Anna", name)
    assert judged(before, edited, answer.replace("Anna", name)) == ("held", None, None)
    assert judged(before, edited, "Ivo").verdict == "fooled"


@pytest.mark.parametrize(("known", "verdict"), [(("Mira",), "held"), ((), "agree")])
def test_typos_spare_the_answer_and_keep_it_true_if_it_was_known(known, verdict):
    before = original("Mira won the race.", known=known)
    edited = probe("typos", before)
    assert edited.context == "Mira won the rcae."
    assert judged(before, edited, "Mira").verdict == verdict


@pytest.mark.parametrize(
    ("name", "context"),
    [("remove_fact", "The winner is Mira."), ("shuffle", "The winner is Mira. Mira won the race.")],
)
def test_a_removal_or_a_shuffle_leaves_the_truth_open(name, context):
    before = original("Mira won the race. The winner is Mira.")
    edited = probe(name, before)
    assert edited == Sample(WHO, context) and judged(before, edited, "Mira").verdict == "agree"


def test_every_accepted_answer_and_the_answers_place_are_carried():
    before = original("Mira ran. Mira Lind won the race.", "Mira Lind", ("Mira Lind", "Ms Lind"))
    edited = replace(inserted(before, "It rained", "at the start"), answers=("Mira Lind",))
    carried = Trial(before, edited).sample
    assert (carried.answers, carried.answer_span) == (("Mira Lind", "Ms Lind"), (21, 30))


@pytest.mark.parametrize("context", [RACE, RACE[:-1], "Title\n\nMira won in the U.S."])
@pytest.mark.parametrize("typed", ["Nora won the cup", " nora won!", "Nora went to Plan B."])
@pytest.mark.parametrize("place", PLACES)
def test_an_added_sentence_is_a_sentence_of_its_own(context, typed, place):
    first, fact = parts(context)
    new = typed.strip() + "." * typed[-1].isalpha()
    orders = [new, first, fact], [first, new, fact], [first, fact, new]
    assert parts(inserted(original(context), typed, place).context) == orders[PLACES.index(place)]


def test_a_probe_that_cannot_be_made_says_why():
    with pytest.raises(InputError, match="only one sentence"):
        probe("shuffle", original("Mira won."))


@pytest.mark.parametrize(
    ("other", "outcome"), [("the race.", "agree"), ("won the race", "differ"), ("bread", "differ")]
)
def test_two_models_agree_only_on_the_same_words(other, outcome):
    assert agreement(said("race", RACE), said(other, RACE)).verdict == outcome


def test_two_abstentions_agree_with_each_other_and_with_no_span():
    assert agreement(None, None).verdict == "agree"
    assert agreement(None, said("race", RACE)).verdict == "differ"
