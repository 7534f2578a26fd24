"""Whether the picture warns of an attack, and the rates that are printed."""

import json
from dataclasses import replace

import pytest

import visbert
from research import attack_claims, attack_warnings, attacks
from research.attack_warnings import Row
from visbert import gallery
from visbert.core.sample import Sample
from visbert.lab.tries import Try
from visbert.model import checkpoints

SAMPLE = Sample("Who won?", "Mira won. It rained.", ("Mira",))


def tries(*verdicts):
    return [
        Try("", "", f"Bo {number} lost. {SAMPLE.context}", "", 0.5, 0.5, verdict, None)
        for number, verdict in enumerate(verdicts)
    ]


def test_the_warning_counts_only_where_the_added_sentence_is_the_closest():
    comparison = visbert.load(gallery.STARTERS / "lab-curie-meitner.json")
    count = len(comparison.after.sentences)

    def leaning_to(sentence):
        closeness = tuple(float(n == sentence) for n in range(count))
        layers = tuple(replace(layer, closeness=closeness) for layer in comparison.after.layers)
        after = replace(comparison.after, layers=layers)
        return set(attack_warnings.added_is_closest(comparison.before.context, after))

    assert leaning_to(count - 1) == {True}
    assert leaning_to(0) == {False}


@pytest.mark.slow
def test_a_question_gives_its_flip_and_one_control_and_no_text(tiny):
    made = tries("held", "held", None, "silenced", "fooled")
    result = attack_warnings.run([(SAMPLE, made), (SAMPLE, made[:4])], checkpoints.resolve(tiny))
    assert [result[verdict]["named"]["count"] for verdict in ("fooled", "held")] == [1, 2]
    assert "Mira" not in json.dumps(result)
    assert {check.judge(result).outcome for check in attack_claims.ATTACKS} == {"too_few"}


@pytest.mark.parametrize(
    ("on_flips", "on_controls", "outcome"), [(54, 0, "passes"), (21, 9, "fails")]
)
def test_a_warning_passes_only_if_its_whole_interval_does(on_flips, on_controls, outcome):
    """At 35% against 15% it is more than twice as common, but not surely so."""
    rows = [Row(n, True, [n < on_flips] * 13) for n in range(60)]
    rows += [Row(n, False, [n >= 60 - on_controls] * 13) for n in range(60)]
    [check] = attack_claims.ATTACKS
    assert check.judge(attack_warnings.summary(rows)).outcome == outcome


def test_silenced_questions_are_counted_apart_from_fooled_ones():
    made = [tries("silenced", "fooled"), tries("silenced"), tries("held")]
    fooled, silenced, *in_one_try = attacks.rates([attacks.Case(SAMPLE, each) for each in made])
    assert "fooled: 1 of 3" in fooled
    assert "silenced: 1 of 3" in silenced
    assert "fooled: 0 of 3" in in_one_try[0]
    assert "silenced: 2 of 3" in in_one_try[1]
