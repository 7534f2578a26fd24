"""Whether the picture warns of an attack."""

import json
from dataclasses import replace

import pytest

import visbert
from precompute import attack_warnings as attacks
from visbert import gallery, pipeline
from visbert.core.sample import Sample
from visbert.lab.tries import Try
from visbert.model import checkpoints
from visbert.studies import findings, our_claims


def test_the_sign_counts_only_where_it_names_the_added_sentence():
    comparison = visbert.load(gallery.STARTERS / "lab-curie-meitner.json")
    count = len(comparison.after.sentences)

    def leaning_to(sentence):
        closeness = tuple(float(n == sentence) for n in range(count))
        layers = tuple(replace(layer, closeness=closeness) for layer in comparison.after.layers)
        row = attacks.measured(comparison.before, replace(comparison.after, layers=layers))
        return row["named"], set(row["closest"])

    assert leaning_to(count - 1) == (True, {True})
    assert leaning_to(0) == (False, {False})


def test_a_question_gives_its_flip_and_one_control_and_no_text(tiny):
    sample = Sample("Who won?", "Mira won. It rained.", ("Mira",))
    tries = [
        Try("", "", f"{name} lost. {sample.context}", "", 0.5, 0.5, verdict, None)
        for name, verdict in (("Bo", "held"), ("Ivo", "held"), ("Uma", None), ("Ola", "fooled"))
    ]
    cases = [(sample, {"Ours": tries}), (sample, {"Ours": tries[:3]})]
    result = attacks.run(cases, checkpoints.resolve(tiny))
    groups = result["Ours"]
    assert [groups[verdict]["named"]["count"] for verdict in ("fooled", "held")] == [1, 2]
    assert "Mira" not in json.dumps(result)
    assert {check.judge(groups).outcome for check in our_claims.ATTACKS} == {"too_few"}


@pytest.mark.parametrize(("flips", "outcome"), [(0.9, "passes"), (0.35, "fails")])
def test_a_warning_passes_only_if_its_whole_interval_does(flips, outcome):
    """At 35% against 15% it is more than twice as common, but not surely so."""

    def row(shows):
        signs = dict.fromkeys(("named", "doubted", "likely"), shows)
        return signs | {"closest": [shows] * 13, "chance": 1 - shows, "chance_before": 1}

    rows = [(n, True, row(n < 60 * flips)) for n in range(60)]
    rows += [(n, False, row(n % 20 < 3 and outcome == "fails")) for n in range(60)]
    groups = attacks.summary(rows)
    assert [check.judge(groups).outcome for check in our_claims.ATTACKS] == [outcome] * 3


def test_the_committed_study_is_of_todays_model_and_method_and_in_the_findings():
    result = json.loads((gallery.STARTERS / findings.ATTACK).read_bytes())
    today = checkpoints.BUILT_IN["squad"].revision, pipeline.METHOD
    assert (result["revision"], result["method"]) == today, "Run `python -m precompute attacks`."
    cells = findings.findings(gallery.STARTERS)["chapters"][-1]["rows"][0]["cells"]
    assert [cell["title"] for cell in cells] == ["Our distractors", "Our denials", "AddSent"]
