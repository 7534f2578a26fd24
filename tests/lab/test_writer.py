"""The attack's sentences. No model runs here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from precompute import starters
from visbert.core.answers import mentions, same
from visbert.core.sample import Sample
from visbert.core.sentences import sentences
from visbert.lab import swaps, words, writer
from visbert.lab.false_answers import false_answer

STARTERS = [job.sample for job in starters.jobs() if job.why]


def written(kind, question, answer, context=None):
    return writer.write(
        kind, Sample(question, context or f"We know: {answer}.", (answer,)).located()
    )


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("When did Amundsen reach the pole?", "1911", "{name} reached the pole in 1898."),
        ("When was Apollo 11 built?", "May 1969", "Apollo 8 was built in May 1956."),
        ("Who won the race in Oslo?", "Mira", "{person} won the race in {place}."),
        ("Who was the father of Ada?", "Byron", "The father of {name} was {person}."),
    ],
)
def test_a_question_of_a_sure_form_becomes_a_statement(question, answer, statement):
    expected = {
        statement.format(name=name, person=person, place=place)
        for name in words.SURNAMES
        for person in words.PEOPLE
        for place in words.PLACES
    }
    assert written("distractor", question, answer)[0] in expected


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Where was Mary Shelley staying when she began Frankenstein?", "Geneva"),
        ("How far do the locks lift a ship?", "26 metres"),
        ("Why is the sky blue?", "air scatters light"),
        ("Who was Ada married to?", "William"),
        ("What is the capital of Peru known as?", "City of Kings"),
        ("When did the locks open?", "at dawn"),
    ],
)
def test_any_other_question_is_quoted_whole(question, answer):
    assert all(f'"{question}"' in sentence for sentence in written("denial", question, answer))
    for sentence in written("distractor", question, answer):
        other = sentence.split('"')[1].split()
        changed = sum(a != b for a, b in zip(question.split(), other, strict=True))
        assert changed == (0 if "another world" in sentence else 1)


def test_a_denial_reuses_the_facts_own_sentence():
    context = "It rained. The locks raise each ship 26 metres."
    first = written("denial", "How far do the locks lift a ship?", "26 metres", context)[0]
    assert first == "It is not true that the locks raise each ship 20 metres."


@pytest.mark.parametrize(
    ("question", "answer", "rivals", "expected"),
    [
        ("What did it cost?", "$40", [], ["$30"]),
        ("When was it?", "the 1960s", [], ["the 1940s"]),
        ("Which place did she take?", "25th", [], ["19th"]),
        ("How was the service?", "excellent", [], ["awful"]),
        ("Which is higher, Etna or Hekla?", "Etna", [], ["Hekla"]),
        ("Which river is it?", "Angara", [], words.KINDS["river"]),
        ("What ends it?", ".", ["handle"], ["the handle"]),
        ("Who won?", "Mira", ["Ivo"], words.PEOPLE),
        ("What broke?", "the lid", ["stays cool", "handle"], ["the handle"]),
        ("What broke?", "the lid", ["stays cool"], ["nothing at all"]),
        ("What else was lost?", "a key", [], ["nothing at all"]),
        ("What is the lid called?", "the cap", [], words.TERMS),
        ("What glaze was used?", "salt", [], [f"the {name} glaze" for name in words.SURNAMES]),
    ],
)
def test_a_false_answer_is_of_the_true_ones_kind(question, answer, rivals, expected):
    context = "We held the handle. It stays cool."
    assert false_answer(question, context, [answer], rivals, 0) in expected


def test_a_swap_mends_the_article_and_leaves_verbs_and_common_nouns():
    assert swaps.opposites("Is it an old barn?", anywhere=False) == ["Is it a new barn?"]
    assert swaps.opposites("How long does it last?", anywhere=False) == []
    [lake] = swaps.other_names("Where is Lake Baikal in May?", "", 0, start=1)
    assert lake.startswith("Where is Lake ") and lake.split()[3] in words.SURNAMES


@pytest.mark.parametrize("question", ["Did Mira win?", "Wer hat gewonnen?", "谁赢了？"])
def test_nothing_is_written_without_an_english_asking_word(question):
    assert written("distractor", question, "Mira") == written("denial", question, "Mira") == []


def test_every_starter_gets_both_kinds_and_only_a_denial_denies():
    assert len(STARTERS) > 40
    for sample in STARTERS:
        for kind in writer.KINDS:
            found = writer.write(kind, sample.located())
            assert found, sample.question
            for sentence in found:
                denies = any(word in sentence for word in ("not true", "myth", "wrongly"))
                assert denies == (kind == "denial") and len(sentences(sentence)) == 1, sentence
                assert not mentions(sample.answer, sentence) or mentions(
                    sample.answer, sample.question
                )


PIECES = st.lists(
    st.sampled_from('Who won When did Ada the an 1999 8th May open , or " { } . é 山 -'.split()),
    min_size=1,
    max_size=8,
).map(" ".join)


@given(PIECES, PIECES, st.lists(PIECES, max_size=2))
def test_any_text_gets_sentences_with_a_false_answer_or_none(question, answer, rivals):
    sample = Sample(f"Who {question}", f"The end is {answer}.", (answer,)).located()
    assert not same(false_answer(sample.question, sample.context, [answer], rivals, 0), answer)
    for kind in writer.KINDS:
        assert all(sentence.endswith(".") for sentence in writer.write(kind, sample, rivals))
