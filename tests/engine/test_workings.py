"""The browser opens a layer as Python does, given the same rounded weights."""

from dataclasses import asdict, replace

import numpy as np
import pytest

from benchmarks.bridge import input_of
from tests.conftest import CONTEXT, QUESTION
from tests.engine.texts import LONG
from visbert import pipeline
from visbert.core import formats
from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.core.schema import adapter
from visbert.core.workings import Workings
from visbert.pipeline import workings

RACE = Sample(QUESTION, CONTEXT)


def in_the_browser(call, given, picture):
    reply = call("run", {"job": "workings", "input": given, "picture": asdict(picture)})
    return adapter(Workings).validate_python(reply)


def picture_in_the_browser(call, given):
    return workings.picture_of(formats.parse(call("run", {"job": "analyze", "input": given})))


def assert_same_ranking(theirs, ours):
    np.testing.assert_allclose(theirs.shares, ours.shares, atol=1.1e-3)
    np.testing.assert_allclose(theirs.special, ours.special, atol=1.1e-3)
    # Two sources that are equally large may stand in either order.
    same = np.equal(theirs.tokens, ours.tokens)
    assert same[np.array(ours.shares) > 0].mean() > 0.99
    np.testing.assert_allclose(np.subtract(theirs.weights, ours.weights)[same], 0, atol=1.1e-3)


@pytest.mark.parametrize(
    ("sample", "mute", "abstains"),
    [
        (RACE, [], False),
        (RACE, ["q0", "c4"], True),
        (Sample("Who sold bread 7?", LONG), [], False),
        (Sample("?", "x"), [], False),
    ],
    ids=["plain", "muted and abstaining", "long", "two tokens"],
)
def test_the_workings_are_pythons(call, rounded, sample, mute, abstains):
    given = input_of(sample) | {"mute": mute, "abstains": abstains}
    picture = picture_in_the_browser(call, given)
    checkpoint = replace(rounded, abstains_override=abstains)
    ours = workings.workings(workings.record(sample, checkpoint, picture, mute), picture)
    theirs = in_the_browser(call, given, picture)

    assert ours.notice is None
    assert replace(theirs, layers=[]) == replace(ours, layers=[])
    for their_layer, our_layer in zip(theirs.layers, ours.layers, strict=True):
        for their_part, our_part in zip(their_layer.parts, our_layer.parts, strict=True):
            assert their_part.name == our_part.name
            np.testing.assert_allclose(their_part.arrows, our_part.arrows, atol=1e-3)
        for edge in ("start", "end"):
            probabilities = [getattr(x, edge).probabilities for x in (their_layer, our_layer)]
            np.testing.assert_allclose(*probabilities, atol=3e-4)
    for their_layer, our_layer in zip(theirs.layers[1:], ours.layers[1:], strict=True):
        assert_same_ranking(their_layer.arriving, our_layer.arriving)
        assert_same_ranking(their_layer.weights, our_layer.weights)


def test_without_a_picture_of_its_own_it_gives_the_sources_alone(call, tiny):
    given = input_of(RACE)
    own = picture_in_the_browser(call, given)
    sources = [replace(layer, parts=[]) for layer in in_the_browser(call, given, own).layers]
    unrounded = workings.picture_of(pipeline.analyze(QUESTION, CONTEXT, model=tiny))
    for picture, notice in [
        (replace(own, points=None), None),
        (replace(own, points=own.points[1:]), workings.OTHER_PICTURE),
        (unrounded, workings.OTHER_PICTURE),
    ]:
        found = in_the_browser(call, given, picture)
        assert found.layers == sources
        assert found.notice == notice
    with pytest.raises(InputError, match="reads the text otherwise"):
        in_the_browser(call, given, replace(own, start=3))
