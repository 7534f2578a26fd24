"""Each kind of diagnosis, on analyses whose answers are set by hand."""

from dataclasses import replace

import pytest

from visbert.core.analysis import Answer
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.pipeline import diagnosis

CONTEXT = "Ivo sold the bread. Mira won the race. Then it rained."
DEPTH = 6


@pytest.fixture
def diagnosed(analysis):
    def diagnosed(said, truth=None, context=CONTEXT, **more):
        start = context.index(said)
        answer = Answer(said, start, start + len(said), 0.9)
        known = (truth, *more.get("also_accepted", ())) if truth else ()
        unanswerable = more.get("unanswerable", False)
        sample = Sample("Who?", context, known, unanswerable=unanswerable).located()
        fields = {
            "context": context,
            "window": Span(0, len(context)),
            "known_answer": truth,
            "known_span": sample.answer_span,
            "facts": sample.facts or (),
            "answer": answer,
            "verdict": sample.verdict(said, answer.span, more.get("no_answer")),
            "settled": 4,
        }
        found = diagnosis.diagnose(replace(analysis, **fields | more), DEPTH)
        return {item.kind: item for item in found}

    return diagnosed


@pytest.mark.parametrize(
    ("context", "said", "truth", "kind", "words"),
    [
        ("It is about 12 m tall.", "about 12 m tall", "12 m", "too_long", "“about” and “tall”"),
        ("Ask Ada Lind now.", "Lind", "Ada Lind", "too_short", "leaves “Ada” out"),
        ("An old red barn.", "old red", "red barn", "other_edges", "only a part"),
        ("Ada Lind met Bo Lind.", "Bo Lind", "Ada Lind", "same_kind", "names"),
        ("From 1901 to 3 May 1950.", "1901", "3 May 1950", "same_kind", "dates"),
        ("It had 1200 goats and sixty cows.", "1200", "sixty", "same_kind", "numbers"),
        ("Go to the barn or to the hill.", "hill", "barn", "same_kind", "follow “to the”"),
        ("Is it green tea or black tea?", "green tea", "black tea", "same_kind", "end in “tea”"),
        ("Ada won in 1950.", "1950", "Ada", "wrong_kind", "a date, the true answer like a name"),
        ("They sold 12 in spite.", "12", "spite", "wrong_kind", "like ordinary words"),
        ("Rain fell, and so rain made mud.", "mud", "Rain", "wrong_span", "other words"),
        ("Apollo 11 beat Luna.", "Apollo 11", "Luna", "same_kind", "names"),
        ("She sold wool for love.", "love", "wool", "wrong_span", "other words"),
        ("他在北京，她在上海", "上海", "北京", "wrong_span", "other words"),
    ],
)
def test_a_miss_in_the_right_sentence_is_named_by_how_the_spans_differ(
    diagnosed, context, said, truth, kind, words
):
    found = diagnosed(said, truth, context)
    assert list(found) == [kind] and words in found[kind].text


def test_a_miss_is_measured_against_the_accepted_answer_that_it_is_near(diagnosed):
    found = diagnosed("won the race", "Ivo", also_accepted=("race",))
    assert "“won the”" in found["too_long"].text and "“race”" in found["too_long"].text


def test_a_miss_outside_the_fact_says_whether_the_fact_is_drawn(diagnosed):
    assert "sentence" in diagnosed("Ivo", "rained")["other_sentence"].text
    assert "sentence" not in diagnosed("Ivo", "rained", window=Span(0, 38))["other_sentence"].text


def test_an_answer_that_is_not_missed_has_the_layer_from_which_it_leads(diagnosed):
    for truth in ("Mira", None):
        [found] = diagnosed("Mira", truth).values()
        assert (found.kind, found.layer) == ("settled", 4) and "layer 4" in found.text
    assert not diagnosed("Mira", settled=DEPTH)
    assert "settled" not in diagnosed("Mira", "Ivo")


def test_an_abstention_is_diagnosed_and_never_its_best_span(diagnosed):
    had_it = diagnosed("Mira", "Mira", no_answer=0.9)
    lacked_it = diagnosed("Ivo", "Mira", no_answer=0.9)
    assert list(had_it) == list(lacked_it) == ["abstained"]
    assert "right" in had_it["abstained"].text and "right" not in lacked_it["abstained"].text
    assert "no answer" in diagnosed("Ivo", unanswerable=True, no_answer=0.9)["settled"].text


def test_an_answer_where_there_is_none_is_a_miss_of_its_own(diagnosed):
    assert list(diagnosed("Ivo", unanswerable=True, no_answer=0.1)) == ["answered"]


@pytest.mark.parametrize(("words", "kind"), [(30, "too_short"), (31, "over_limit")])
def test_the_model_is_not_blamed_for_an_answer_that_no_span_could_hold(diagnosed, words, kind):
    truth = ", ".join(f"w{number}" for number in range(words))
    assert list(diagnosed("w0, w1", truth, f"Do {truth}.")) == [kind]
