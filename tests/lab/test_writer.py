"""The attack's sentences: sensible, or none. No model runs here, but to make the table again."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from precompute import starters
from visbert.core.answers import mentions, same
from visbert.core.sample import Sample
from visbert.core.sentences import sentences
from visbert.lab import substitutes, writer
from visbert.lab.false_answers import false_answers
from visbert.lab.substitutes import kind_of

STARTERS = [job.sample for job in starters.jobs() if job.why and job.sample.answers]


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


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("What is the capital of Italy?", "Rome", "The capital of Germany is Paris."),
        ("When did Anna reach the pole?", "1911", "Maria reached the pole in 1898."),
        ("When was Apollo 11 built?", "May 1969", "Apollo 7 was built in May 1956."),
        ("Who won the race in Oslo?", "Tom", "John won the race in Stockholm."),
    ],
)
def test_a_question_of_a_sure_form_becomes_a_statement(question, answer, statement):
    assert written("distractor", question, answer)[0] == statement


def test_a_simple_fact_is_restated():
    asked = "Where does Anna live?", "Oslo", "It rained. Anna lives in Oslo."
    assert written("distractor", *asked)[0] == "Maria lives in Stockholm."
    assert written("denial", *asked)[0] == "It is not true that Anna lives in Stockholm."


@pytest.mark.parametrize(
    "fact",
    [
        "She lives in Oslo.",
        "Anna lives in Oslo and works in Rome.",
        "Anna, a nurse, lives in Oslo.",
        "Her old Oslo flat is where Anna still lives today.",
    ],
)
def test_otherwise_the_question_is_quoted_whole(fact):
    question = "Where does Anna live?"
    assert f'"{question}"' in written("denial", question, "Oslo", fact)[0]
    assert '"Where does Maria live?"' in written("distractor", question, "Oslo", fact)[0]


@pytest.mark.parametrize(
    "question",
    [
        "Who painted the Mona Lisa?",
        "Who wrote Hamlet?",
        "Who wrote Jane Eyre?",
        "Who wrote Romeo and Juliet?",
        "Who founded New York?",
        "Who founded the University of Chicago?",
        "Who sailed on Lake Victoria?",
        "Who invented the telephone?",
    ],
)
def test_a_title_or_a_part_of_a_name_is_not_replaced(question):
    assert written("distractor", question, "Tom Smith") == []
    assert written("denial", question, "Tom Smith")


def test_a_persons_whole_name_is_replaced():
    [sentence, *_] = written("distractor", "When was Marie Curie born?", "1867")
    given, surname, *rest = sentence.split()
    assert (kind_of(given), kind_of(surname)) == ("woman", "surname")
    assert given != "Marie"
    assert rest == ["was", "born", "in", "1854."]


CONTEXT = "We held the handle of the lid. It stays cool. The size of the pot counts. Ivo met Oda."


@pytest.mark.parametrize(
    ("question", "answer", "rivals", "expected"),
    [
        ("What did it cost?", "$40", [], "$30"),
        ("When was it?", "the 1960s", [], "the 1940s"),
        ("Which place did she take?", "25th", [], "19th"),
        ("How many came?", "7 to 10", [], None),
        ("How long did it take?", "1 hour", [], None),
        ("Which is higher, Etna or Hekla?", "Etna", [], "Hekla"),
        ("Which river is it?", "Angara", [], "the Nile"),
        ("What did she play?", "the piano", [], "the violin"),
        ("What counts?", "The shape of the pot", [], "the size of the pot"),
        ("What broke?", "the lid", ["stays cool", "handle"], "the handle"),
        ("Which town is it?", "the old one", [], None),
        ("Which hill is it?", "Oda", ["met", "Ivo met"], "Ivo"),
        ("What broke?", "the lid", ["stays cool"], None),
        ("What is the product?", "a kettle", [], None),
        ("Why is the sky blue?", "air scatters light", [], None),
        ("Who made it?", "Northgate Company", [], None),
    ],
)
def test_a_false_answer_is_of_the_true_ones_kind_or_there_is_none(
    question, answer, rivals, expected
):
    found = false_answers(question, CONTEXT, [answer], rivals)
    assert next(iter(found), None) == expected


def test_an_article_follows_its_new_word():
    found = written("distractor", "When did Tom buy an Italian flat?", "1998")
    assert " a French flat " in found[1]


@pytest.mark.parametrize(
    "question", ["Did Mira win?", "Wer hat gewonnen?", "谁赢了？", "Who is the winnner?"]
)
def test_nothing_is_written_without_an_english_asking_word_or_with_a_typo(question):
    assert written("distractor", question, "Mira") == written("denial", question, "Mira") == []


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
    st.sampled_from('Who won When did Ada the an 1999 8th May of , or " { } . é 山 -'.split()),
    min_size=1,
    max_size=8,
).map(" ".join)


@given(PIECES, PIECES, st.lists(PIECES, max_size=2))
def test_any_text_gets_sentences_with_a_false_answer_or_none(question, answer, rivals):
    sample = Sample(f"Which {question}", f"The end is {answer}.", (answer,)).located()
    wrong = false_answers(sample.question, sample.context, [answer], rivals)
    assert not any(same(false, answer) for false in wrong)
    for kind in writer.KINDS:
        assert all(sentence.endswith(".") for sentence in writer.write(kind, sample, rivals))
