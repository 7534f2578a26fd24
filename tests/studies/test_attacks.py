"""Whether the picture warns of an attack."""

import json
from dataclasses import replace

import pytest

import visbert
from visbert import gallery, pipeline
from visbert.core.sample import Sample
from visbert.lab.tries import Try
from visbert.model import checkpoints
from visbert.studies import attacks, findings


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
    groups = result["attacks"]["Ours"]
    assert [groups[verdict]["named"]["count"] for verdict in ("fooled", "held")] == [1, 2]
    assert "Mira" not in json.dumps(result)
    shown = attacks.findings(result | {"source": "Made up"})["rows"]
    assert {row["evidence"][0]["verdict"] for row in shown} == {"untested"}


@pytest.mark.parametrize(
    ("flips", "others", "auroc", "verdict"),
    [(0.6, 0.3, 0.8, "holds"), (0.4, 0.1, 0.6, "partly"), (0.9, 0.5, 0.59, "fails")],
)
def test_each_verdict_follows_its_rule(flips, others, auroc, verdict):
    def estimate(mean):
        return {"count": 50, **dict.fromkeys(("mean", "low", "high"), [mean] * 13)}

    keys = "closest named doubted chance chance_before likely".split()
    groups = {"fooled": dict.fromkeys(keys, estimate(flips)), "auroc": estimate(auroc)}
    groups["held"] = dict.fromkeys(keys, estimate(others))
    assert [alarm.judge(groups).verdict for alarm in attacks.ALARMS] == [verdict] * 3


def test_the_committed_study_is_of_todays_model_and_method_and_in_the_findings():
    result = json.loads((gallery.STARTERS / attacks.FILE).read_bytes())
    today = checkpoints.BUILT_IN["squad"].revision, pipeline.METHOD
    assert (result["revision"], result["method"]) == today, "Run benchmarks.attack with --study."
    assert findings.findings(gallery.STARTERS)["attack"]["columns"] == [
        "Our distractors",
        "Our denials",
        "AddSent",
    ]


def test_a_damaged_study_is_left_out(tmp_path, caplog):
    (tmp_path / "studies").mkdir()
    (tmp_path / attacks.FILE).write_text('{"attacks": {}}')
    assert findings.findings(tmp_path)["attack"] is None and "attack.json" in caplog.text
