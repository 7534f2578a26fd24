"""The engine's handling of text, against Python's."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.bridge import input_of, windows_of
from tests.engine.texts import AWKWARD, LONG, texts
from visbert.core.answers import mentions, occurrences, verdict
from visbert.core.errors import InputError
from visbert.core.sample import Sample, typed
from visbert.core.sentences import sentences
from visbert.core.text import Span


def spans(found):
    return [Span(**span) for span in found]


def outcome(work):
    try:
        return work()
    except InputError as error:
        return str(error)


def assert_same_windows(call, encoder, question, context, answer=""):
    given = {"question": question, "context": context, "answer": answer}
    expected = outcome(lambda: windows_of(encoder, typed(question, context, answer)))
    assert outcome(lambda: call("windows", given)) == expected
    return expected


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_awkward_text_has_the_same_tokens_and_sentences(call, encoder, text):
    assert len(assert_same_windows(call, encoder, text, text)) == 1
    assert spans(call("sentences", text)) == sentences(text)


@settings(max_examples=200)
@given(texts(8), texts())
def test_any_text_has_the_same_tokens_and_sentences(call, encoder, question, context):
    assert_same_windows(call, encoder, question, context)
    assert spans(call("sentences", context)) == sentences(context)


@pytest.mark.parametrize("context", [LONG, "x" * 99 + " " + "abc" * 30 + "-" * 900, "居" * 1200])
def test_a_long_context_has_the_same_windows(call, encoder, context):
    assert len(assert_same_windows(call, encoder, "Who won?", context)) > 2


@pytest.mark.parametrize(
    ("question", "context", "answer", "cause"),
    [
        (" \u200b", "Mira won.", "", "question is blank"),
        ("Who?", "\n", "", "context is blank"),
        ("Who?", "😀" * 20_001, "", "20,001 characters"),
        ("a" * 4001, "Mira won.", "", "4,001 characters"),
        ("Who?", "Mira won.", "a" * 2001, "2,001 characters"),
        ("who " * 201, "Mira won.", "", "201 tokens"),
        ("Who?", "\ud83d", "", "no characters"),
    ],
    ids=lambda value: value[:14].encode(errors="replace").decode(),
)
def test_bad_input_is_refused_in_the_same_words(call, encoder, question, context, answer, cause):
    assert cause in assert_same_windows(call, encoder, question, context, answer)


@pytest.mark.parametrize("drop", ["oldest", "distractors"])
def test_a_data_set_is_cut_to_fit_in_the_same_way(call, encoder, drop):
    starts = [sentence.start for sentence in sentences(LONG)]
    parts = tuple(map(Span, starts, [*starts[1:], len(LONG)]))
    sample = Sample("Who sold bread?", LONG, ("Mira",), facts=parts[30:31], parts=parts, drop=drop)
    assert len(encoder.fit(sample).context) < len(LONG)
    assert call("windows", input_of(sample)) == windows_of(encoder, sample)


def test_signs_and_accents_count_alike(call):
    spellings = "$5, €5, <5, > 5, 5%, 5 percent, .5, 0.5, -.5, 5, Jørn, Jorn, é, e, が, か".split(
        ", "
    )
    for known, said in product(spellings, repeat=2):
        assert call("found", known, said)[2] == verdict(said, [known])


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("القاهرة", "ولد بالقاهرة"),
        ("مصر", "بمصر ثم مصر"),
        ("مصر", "وَبِمصر"),
        ("ירושלים", "ובירושלים"),
    ],
)
def test_an_answer_behind_a_prefix_is_found_in_the_same_places(call, answer, text):
    mentioned, occurring, judged = call("found", answer, text)
    assert spans(mentioned) == mentions(answer, text) != []
    assert spans(occurring) == occurrences(answer, text)
    assert judged == verdict(text, [answer])


@settings(max_examples=200)
@given(
    texts(12), texts(4), texts(12), st.sampled_from([str, str.upper, str.lower, "The {}.".format])
)
def test_an_answer_is_found_in_the_same_places(call, before, answer, after, respelt):
    for text in (f"{before} {respelt(answer)} {after}{answer}", respelt(answer), answer + before):
        mentioned, occurring, judged = call("found", answer, text)
        assert spans(mentioned) == mentions(answer, text)
        assert spans(occurring) == occurrences(answer, text)
        assert judged == verdict(text, [answer])
