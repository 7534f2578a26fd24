"""A tiny model through the whole path. Python gets the same rounded weights, so all must agree."""

import base64
import json
import zlib
from dataclasses import asdict, replace

import numpy as np
import pytest

import visbert
from benchmarks.bridge import input_of
from tests.conftest import CONTEXT, QUESTION
from tests.engine.texts import AWKWARD, LONG
from visbert import pipeline
from visbert.core import formats
from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.lab.attack import Attack
from visbert.lab.comparing import compare
from visbert.lab.trial import Side

RACE = Sample(QUESTION, CONTEXT, ("Mira",))
SAMPLES = {name: Sample(QUESTION, text, ("Mira",)) for name, text in AWKWARD.items()} | {
    "plain": RACE,
    "long": Sample("Who sold bread 7?", LONG, ("garden",)),
    "hops": replace(RACE, answers=("Mira", "Ivo"), facts=(Span(20, 38), Span(0, 19))),
    "absent": replace(RACE, answers=("Zed",)),
    "unanswerable": Sample(QUESTION, CONTEXT, unanswerable=True),
    "commas": Sample(QUESTION, ", ".join(["mira", "race", "bread", "garden"] * 12)),
    "no words": Sample("…", "! ! !"),
}
NOT_IN_A_BROWSER = {"model", "revision", "weight_bits", "paths"}


def assert_alike(theirs, ours, key=None):
    if key == "packed":
        changes = (zlib.decompress(base64.b64decode(text)) for text in (theirs, ours))
        a, b = (np.frombuffer(data, np.int8) for data in changes)
        assert len(a) == len(b) and np.abs(a - b).max() <= 2 and (a != b).mean() < 0.01
    elif key == "clusters":  # their numbers are arbitrary where two namings fit equally well
        assert len({*zip(theirs, ours, strict=True)}) == len({*theirs}) == len({*ours})
    elif key == "neighbours":  # two that are equally near may stand in either order
        assert np.mean(np.equal(theirs, ours)) > 0.99
    elif isinstance(ours, dict):
        assert theirs.keys() - NOT_IN_A_BROWSER == ours.keys() - NOT_IN_A_BROWSER
        for name in ours.keys() - NOT_IN_A_BROWSER:
            assert_alike(theirs[name], ours[name], name)
    elif isinstance(ours, list):
        for pair in zip(theirs, ours, strict=True):
            assert_alike(*pair, key)
    elif isinstance(ours, float):
        close = {"rel": 1e-3, "abs": 2e-6} if key == "probability" else {"abs": 2e-3}
        assert theirs == pytest.approx(ours, **close), key
    else:
        assert theirs == ours, key


def analyzed(call, given):
    return formats.parse(call("run", {"job": "analyze", "input": given}))


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_the_analysis_is_pythons(call, rounded, sample):
    ours = pipeline.analyze_sample(sample, rounded)
    assert_alike(analyzed(call, input_of(sample)).to_dict(), ours.to_dict())


def test_two_tokens_lie_on_a_line(call):
    points = analyzed(call, input_of(Sample("?", "x"))).points[:, [1, 3]]
    assert np.abs(points).tolist() == [[[1, 0], [1, 0]]] * 5


@pytest.mark.parametrize("sample", [SAMPLES["long"], SAMPLES["unanswerable"]], ids=["long", "none"])
def test_a_model_that_is_said_to_abstain_does_so_as_in_python(call, rounded, sample):
    theirs = analyzed(call, input_of(sample) | {"abstains": True})
    assert theirs.no_answer is not None
    ours = pipeline.analyze_sample(sample, replace(rounded, abstains_override=True))
    assert_alike(theirs.to_dict(), ours.to_dict())


ABSTAINED = Sample("who to sold?", "won")
"""The tiny model says that this has no answer."""


@pytest.mark.parametrize(
    ("sample", "verdict"),
    [
        (ABSTAINED, None),
        (replace(ABSTAINED, unanswerable=True), "right"),
        (replace(ABSTAINED, answers=("won",)), "wrong"),
        (replace(ABSTAINED, answers=("lost",)), "wrong"),
    ],
)
def test_an_abstention_is_labelled_judged_and_diagnosed_as_in_python(
    call, rounded, sample, verdict
):
    theirs = analyzed(call, input_of(sample) | {"abstains": True})
    ours = pipeline.analyze_sample(sample, replace(rounded, abstains_override=True))
    assert theirs.abstained
    assert theirs.verdict == verdict
    assert_alike(theirs.to_dict(), ours.to_dict())


def test_the_effects_that_explain_an_abstention_are_what_python_gets_by_muting(call, rounded):
    sample = ABSTAINED
    checkpoint = replace(rounded, abstains_override=True)
    plain = pipeline.analyze_sample(sample, checkpoint)
    given = input_of(sample) | {"abstains": True}
    why = formats.parse(call("run", {"job": "explain", "input": given})).why
    assert why.no_answer == pytest.approx(plain.no_answer, abs=1e-3)
    places = [f"{effect.side[0]}{effect.start}" for effect in why.effects]
    muted = pipeline.muted(sample, checkpoint, plain, places)
    assert why.effects[-1].probability == pytest.approx(muted.no_answer, abs=1e-3)
    assert muted.no_answer < plain.no_answer


@pytest.mark.parametrize(
    "edited",
    [
        replace(RACE, context=f"Ada 😀 won a race. {CONTEXT}"),
        replace(RACE, context=CONTEXT.replace("Mira", "Nora"), answers=("Nora",)),
        replace(RACE, context="Then it rained. Ivo sold the fresh bread."),
        Sample("Where is 1?", "居里"),
    ],
    ids=["added", "renamed", "fact gone", "nothing kept"],
)
def test_the_comparison_is_pythons(call, rounded, edited):
    theirs = analyzed(call, input_of(edited) | {"before": input_of(RACE)})
    assert_alike(theirs.to_dict(), compare(Side(RACE, rounded), Side(edited, rounded)).to_dict())


@pytest.mark.parametrize("abstains", [False, True])
@pytest.mark.parametrize("name", ["plain", "long"])
def test_muting_is_pythons(call, rounded, name, abstains):
    sample = SAMPLES[name]
    checkpoint = replace(rounded, abstains_override=abstains)
    plain = pipeline.analyze_sample(sample, checkpoint)
    places = ["q0", f"c{plain.window.start}"]
    ours = pipeline.muted(sample, checkpoint, plain, places)
    theirs = analyzed(call, input_of(sample) | {"mute": places, "abstains": abstains})
    assert_alike(theirs.to_dict(), ours.to_dict())


def test_each_effect_of_an_explanation_is_what_python_gets_by_muting(call, rounded):
    sample = Sample(QUESTION, "Mira won bread")  # so short that its best span is not faint
    why = formats.parse(call("run", {"job": "explain", "input": input_of(sample)})).why
    plain = pipeline.analyze_sample(sample, rounded)
    places = [f"{effect.side[0]}{effect.start}" for effect in why.effects]
    assert places and (why.answer.span, why.matching, why.kept) == (plain.answer.span, None, None)
    for count, effect in enumerate(why.effects, 1):
        after = pipeline.muted(sample, rounded, plain, places[:count]).muting.after
        assert effect.probability == pytest.approx(after, rel=1e-2, abs=2e-6)


@pytest.mark.parametrize("kind", [None, "denial"])
def test_the_attack_is_pythons(call, rounded, kind):
    sample = Sample("What is Anna's score?", "12 30 45 18")  # any span of it has a false answer
    ours = [*map(asdict, Attack(sample, rounded).tries(kind)), None]
    request = {"job": "try", "input": input_of(sample), "kind": kind}
    theirs = [call("run", request | {"number": n})["attempt"] for n in range(len(ours))]
    assert len(ours) > 1
    assert_alike(theirs, ours)


def test_a_saved_result_opens_and_says_how_it_was_made(call, tmp_path):
    reply = call("run", {"job": "analyze", "input": input_of(RACE)})
    (tmp_path / "a.json").write_text(json.dumps(reply))
    opened = visbert.load(tmp_path / "a.json")
    assert (opened.format, opened.model, opened.weight_bits) == (2, "tiny", 8)
    assert (opened.paths, opened.why) == (None, None)


def test_a_distractor_goes_beside_the_fact(call):
    request = {"input": input_of(RACE), "sentence": "Ada lost", "place": "beside the fact"}
    context = "Ivo sold the bread. Ada lost. Mira won the race. Then it rained."
    reply = call("run", {"job": "insert", **request})
    assert reply == {"question": QUESTION, "context": context, "answer": ""}


@pytest.mark.parametrize(
    ("request_", "changes", "cause"),
    [
        ({"job": "heads"}, {}, "needs the VisBERT app"),
        ({"job": "explain", "span": [3, 900]}, {}, "ends at character 900"),
        ({}, {"mute": ["c900"]}, "Cannot mute"),
        ({}, {"projection": "tsne"}, "PCA"),
        ({}, {"question": None}, "without a question"),
        ({}, {"before": input_of(RACE), "trace": True}, "the cause"),
        ({}, {"before": input_of(RACE), "model": "babi"}, "compared with another"),
        ({}, {"marks": {"facts": [[3, 900]]}}, "outside the context"),
        ({"job": "insert", "sentence": " ", "place": "at the end"}, {}, "sentence is blank"),
        ({"job": "insert", "sentence": "a" * 20_000, "place": "at the end"}, {}, "limit is 20,000"),
        ({"job": "insert", "sentence": "Ada won.", "place": "above"}, {}, "no place"),
    ],
)
def test_what_it_cannot_do_is_refused_and_it_goes_on(call, request_, changes, cause):
    with pytest.raises(InputError, match=cause):
        call("run", {"job": "analyze", "input": input_of(RACE) | changes} | request_)
    assert analyzed(call, input_of(RACE)).answer
