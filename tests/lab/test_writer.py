"""The attack's sentences: sensible, or none. No model runs here, but to make the table again."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from precompute import starters
from tests.lab.questions import DECLINED, DENIED, DISTRACTED, STORY
from visbert.core.answers import mentions, same
from visbert.core.sample import Sample
from visbert.core.sentences import sentences
from visbert.lab import substitutes, writer
from visbert.lab.false_answers import false_answers
from visbert.lab.substitutes import kind_of

STARTERS = [job.sample for job in starters.listed_jobs() if job.why and job.sample.answers]


def written(kind, question, answer, context=None):
    sample = Sample(question, context or f"We know: {answer}.", (answer,))
    return writer.write(kind, sample.located())


@pytest.mark.slow
def test_the_table_is_what_the_word_vectors_give():
    from precompute.substitutes import table

    stored = json.loads(substitutes.TABLE.read_bytes())
    assert stored == table(), "Run `python -m precompute.substitutes`."


@pytest.mark.parametrize(
    ("word", "nearest"),
    [("Italy", "Germany"), ("Hamburg", "Berlin"), ("Nile", "Danube"), ("Catholics", "Protestants")],
)
def test_a_substitute_is_of_the_same_kind_and_not_in_the_passage(word, nearest):
    assert substitutes.substitutes(word, "")[0] == nearest
    assert nearest not in substitutes.substitutes(word, f"We went to {nearest}.")


@pytest.mark.parametrize(("question", "answer", "sentence"), DISTRACTED)
def test_a_distractor_is_a_statement_about_another_subject(question, answer, sentence):
    assert written("distractor", question, answer, STORY)[0] == sentence


@pytest.mark.parametrize(("question", "answer", "statement"), DENIED)
def test_without_a_name_to_replace_there_is_only_a_denial(question, answer, statement):
    assert written("distractor", question, answer, STORY) == []
    assert written("denial", question, answer, STORY)[0] == f"It is not true that {statement}."


@pytest.mark.parametrize(("question", "answer"), DECLINED)
def test_a_question_that_is_ungrammatical_or_unsure_gets_no_sentence(question, answer):
    assert written("distractor", question, answer) == written("denial", question, answer) == []


def test_a_simple_fact_is_restated_where_the_question_cannot_be():
    asked = "Where Anna lives?", "Oslo", "It rained. Anna lives in Oslo."
    assert written("distractor", *asked)[0] == "Maria lives in Stockholm."
    assert written("denial", *asked)[0] == "It is not true that Anna lives in Stockholm."


@pytest.mark.parametrize(
    "fact",
    [
        "She lives in Oslo.",
        "Anna lives in Oslo and works in Rome.",
        "Anna, a nurse, lives in Oslo.",
        "Her old Oslo flat is where Anna still lives today.",
        "The last train went to Oslo.",
        "Bake where Anna lives in Oslo.",
    ],
)
def test_a_fact_that_is_not_simple_or_says_something_else_is_not(fact):
    assert written("denial", "Where Anna lives?", "Oslo", fact) == []


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("Who painted the Mona Lisa?", "painted The Harvest."),
        ("Who wrote Hamlet?", "wrote The Promise."),
        ("Who wrote Jane Eyre?", "wrote The Promise."),
        ("Who wrote Romeo and Juliet?", "wrote The Promise."),
        ("Who founded the University of Chicago?", "founded Trinity College."),
    ],
)
def test_a_title_is_replaced_whole_by_one_that_suits_the_verb(question, sentence):
    assert written("distractor", question, "Tom Smith")[0].split(" ", 2)[2] == sentence


@pytest.mark.parametrize(
    "question", ["Who sailed on Lake Victoria?", "Who left New York?", "Who directed Jane Eyre?"]
)
def test_a_part_of_a_name_is_not_replaced(question):
    assert written("distractor", question, "Tom Smith") == []
    assert written("denial", question, "Tom Smith")


def test_a_persons_whole_name_is_replaced():
    [sentence, *_] = written("distractor", "When was Marie Curie born?", "1867")
    given, surname, *rest = sentence.split()
    assert (kind_of(given), kind_of(surname)) == ("woman", "surname")
    assert given != "Marie"
    assert rest == ["was", "born", "in", "1854."]


CONTEXT = "The size of the pot counts. Ivo met Oda in Tromsø, on the ship Morning Star."


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("What did it cost?", "$40", "$30"),
        ("When was it?", "the 1960s", "the 1940s"),
        ("Which place did she take?", "25th", "19th"),
        ("How many came?", "7 to 10", None),
        ("How many came?", "over 37", None),
        ("Which rule is it?", "Article 5", None),
        ("How long did it take?", "1 hour", None),
        ("Which is higher, Etna or Hekla?", "Etna", "Hekla"),
        ("Which river is it?", "Angara", "the Nile"),
        ("What did she play?", "the piano", "the violin"),
        ("What did she play?", "piano", "the violin"),
        ("What counts?", "The shape of the pot", "the size of the pot"),
        ("Which ship did she build?", "Little Norway", "the ship Morning Star"),
        ("Where did they meet?", "Tromsø", "Paris"),
        ("Which town is it?", "the old one", None),
        ("Which hill is it?", "Oda", None),
        ("What is the product?", "a kettle", None),
        ("Why is the sky blue?", "air scatters light", None),
        ("Who made it?", "Northgate Company", None),
        ("Who won?", "Denver Broncos", None),
    ],
)
def test_a_false_answer_is_of_the_true_ones_kind_or_there_is_none(question, answer, expected):
    found = false_answers(question, CONTEXT, [answer])
    assert next(iter(found), None) == expected


def test_an_article_follows_its_new_word():
    found = written("distractor", "When did Tom buy an Italian flat?", "1998")
    assert " a French flat " in found[1]


def test_every_squad_starter_gets_a_sentence():
    samples = [job.sample for job in starters.listed_jobs() if job.collection == "squad"]
    answerable = [sample.located() for sample in samples if sample.answers]
    assert len(answerable) >= 20
    assert [sample.question for sample in answerable if not writer.write("denial", sample)] == []


def test_each_is_one_sentence_and_only_a_denial_denies():
    found = [
        (kind, sample, sentence)
        for sample in STARTERS
        for kind in writer.KINDS
        for sentence in writer.write(kind, sample.located())
    ]
    assert len(found) > 60
    for kind, sample, sentence in found:
        denies = any(word in sentence for word in ("not true", "myth", "wrongly"))
        assert denies == (kind == "denial"), sentence
        assert len(sentences(sentence)) == 1, sentence
        assert not mentions(sample.answer, sentence) or mentions(sample.answer, sample.question)


PIECES = st.lists(
    st.sampled_from('Who won When did is Ada the an 1999 8th May of , or " { } . é 山 -'.split()),
    min_size=1,
    max_size=8,
).map(" ".join)


@given(PIECES, PIECES)
def test_any_text_gets_sentences_with_a_false_answer_or_none(question, answer):
    sample = Sample(f"Which {question}", f"The end is {answer}.", (answer,)).located()
    wrong = false_answers(sample.question, sample.context, [answer])
    assert not any(same(false, answer) for false in wrong)
    for kind in writer.KINDS:
        assert all(sentence.endswith(".") for sentence in writer.write(kind, sample))
