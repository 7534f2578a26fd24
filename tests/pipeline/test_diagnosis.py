"""Each kind of diagnosis, on analyses of six blocks whose answers are set by hand."""

from dataclasses import replace

import pytest

from visbert.core.analysis import Answer
from visbert.core.answers import verdict
from visbert.core.sentences import sentences
from visbert.core.text import Span
from visbert.model.checkpoints import BUILT_IN
from visbert.pipeline import diagnosis

CONTEXT = "Ivo sold the bread. Mira won the race. Then it rained. Mira left."


@pytest.fixture
def diagnosed(analysis):
    def diagnosed(said, truth=None, context=CONTEXT, layers=(), closeness=None, **more):
        """`layers` maps a layer to its candidates' probabilities, in place of `said` at 90%."""

        def answer(text, probability):
            start = context.rindex(text[:-1]) if text[-1] == "²" else context.index(text)
            text = text.removesuffix("²")
            return Answer(text, start, start + len(text), probability)

        drawn, known = tuple(sentences(context)), truth and answer(truth, 0).span
        made = tuple(
            replace(
                analysis.layers[0],
                closeness=closeness or (0.0,) * len(drawn),
                candidates=tuple(answer(*c) for c in dict(layers).get(n, {said: 0.9}).items()),
            )
            for n in range(7)
        )
        fields = {
            **{"context": context, "window": Span(0, len(context)), "sentences": drawn},
            **{"known_answer": truth, "known_span": known, "layers": made},
            "facts": tuple(s for s in drawn if known and s.overlaps(known)),
            "answer": made[-1].candidates[0],
            "verdict": truth and verdict(said, [truth, *more.get("also_accepted", ())]),
        }
        return {item.kind: item for item in diagnosis.diagnose(replace(analysis, **fields | more))}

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
    assert found["too_long"].text == "Too long: it adds “won the” to “race”, also accepted."


@pytest.mark.parametrize(
    ("closeness", "kind"),
    [
        ((0.3, 0.27, 0.1, 0.1), "wrong_sentence"),
        ((0.1478, 0.1477, 0.1, 0.1), "other_sentence"),
        ((0.3, 0.1, 0.299, 0.1), "other_sentence"),
        ((0.1, 0.3, 0.1, 0.1), "other_sentence"),
    ],
    ids=["clear", "a tie with the fact", "a tie with another", "the fact is closest"],
)
def test_the_wrong_sentence_is_blamed_only_if_it_is_clearly_closest(diagnosed, closeness, kind):
    found = diagnosed("Ivo", "Mira", closeness=closeness)
    assert list(found) == ["same_kind", kind]
    assert ("at layer 5" in found[kind].text) == (kind == "wrong_sentence")


def test_a_fact_outside_the_drawn_part_is_not_compared(diagnosed):
    found = diagnosed("Ivo", "rained", closeness=(0.3, 0, 0, 0), window=Span(0, 38))
    assert "another part of the context" in found["other_sentence"].text


def test_a_clear_lead_begins_after_the_last_close_rival(diagnosed):
    found = diagnosed("Mira", "Mira", layers={1: {"Ivo": 0.5}, 3: {"Mira": 0.07, "Ivo": 0.06}})
    assert list(found.values()) == [
        ("settled", "From layer 4 on, this answer leads with no close rival.", 4)
    ]


@pytest.mark.parametrize(
    "doubt",
    [{"truth": "Ivo"}, {"no_answer": 0.9}, {"layers": {6: {"Mira": 0.69}}}],
    ids=["a miss", "abstaining", "unsure"],
)
def test_a_clear_lead_is_not_claimed_beside_a_doubt(diagnosed, doubt):
    assert "settled" in diagnosed("Mira") and "settled" not in diagnosed("Mira", **doubt)


@pytest.mark.parametrize(
    ("layers", "kinds"),
    [
        ({6: {"Mira": 0.6, "Ivo": 0.21}}, ["rival"]),
        ({6: {"Mira": 0.6, "Ivo": 0.19}}, []),
        ({6: {"Mira": 0.5, "Mira²": 0.4}}, []),
        ({5: {"Ivo": 0.6, "Mira": 0.1}}, ["late"]),
        ({5: {"Ivo": 0.31, "Mira": 0.3}}, []),
        ({5: {"Ivo": 0.05}}, []),
        ({5: {"Mira won": 0.6}}, []),
    ],
    ids=["close", "far", "the same words", "late", "a tie", "faint", "other edges"],
)
def test_a_rival_or_a_change_of_mind_must_be_real(diagnosed, layers, kinds):
    assert list(diagnosed("Mira", layers=layers)) == kinds


def test_a_sign_is_withheld_from_the_model_on_which_it_fails(diagnosed):
    given, withheld = (BUILT_IN[name].revision for name in ("squad", "hotpot"))
    assert diagnosed("Mira", revision=given) and not diagnosed("Mira", revision=withheld)
