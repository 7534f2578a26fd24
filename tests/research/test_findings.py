"""The checks on made-up studies, and the committed Findings."""

import json

import pytest

from research import figures, findings, origins, results
from tests.studies import made_up
from visbert import InputError, gallery, pipeline
from visbert.core import formats
from visbert.model import profiles
from visbert.model.checkpoints import BUILT_IN
from visbert.studies import checks, claims, phases, statistics
from visbert.studies.findings import FINDINGS
from visbert.studies.findings import findings as served


def study(rows, table_rows=None):
    none = dict.fromkeys(["margin", "gain"])
    about = {
        "source": "Made up",
        "resampled": "40 articles",
        "entities": none,
        "cut_to_facts": False,
    }
    return statistics.summary(rows, phases.fit(table_rows or rows)) | about


def outcomes(result):
    return [check.judge(result).outcome for check in claims.CLAIMS]


@pytest.fixture(scope="module")
def clear():
    """Every claim is true of it: its wrong answers are unsure, and have half of each signal."""
    return study(made_up.rows(strength=lambda n: 0.5 if n % 2 else 1.1), made_up.rows())


def shown(folder, **studies):
    """The Findings of these studies. One of made-up weights counts as of its model's own."""
    for name, result in studies.items():
        own = origins.origin(BUILT_IN[name]) if result["revision"] == "made-up" else {"model": name}
        results.write(folder / f"studies/{name}.json", result | own)
    return findings.build(folder)


@pytest.fixture(scope="module")
def muddled():
    """No claim is true of it."""
    rows = made_up.rows(starts=(11, 8, 5), control=1.5)
    for n, row in enumerate(rows):
        row["measures"] |= {"topics": [0.3] * 13, "clusters_kept": [0.7] * 13}
        row["measures"]["fact_is_closest"] = [n % 4 < 2] * 13
        row["predictors"]["leader"] = [n % 4 // 2] * 13
    return study(rows, made_up.rows())


@pytest.mark.slow
def test_every_claim_can_pass_and_can_fail(clear, muddled):
    assert set(outcomes(clear)) == {"passes"}
    assert set(outcomes(muddled)) == {"fails"}


@pytest.mark.slow
def test_few_cases_give_no_verdict_and_no_figure():
    verdicts = [check.judge(study(made_up.rows(19))) for check in claims.CLAIMS[:1]]
    result = study(made_up.rows(30, right=lambda n: n > 1))
    verdicts += [check.judge(result) for check in claims.CLAIMS if "wrong" in check.claim]
    assert len(verdicts) == 4
    assert {(v.outcome, v.text[:17], v.lines) for v in verdicts} == {
        ("too_few", "It takes 20 cases", ())
    }


@pytest.mark.parametrize(
    ("count", "low", "outcome"), [(20, 0.51, "passes"), (500, 0.49, "fails"), (3, 0.9, "too_few")]
)
def test_a_check_passes_only_if_its_interval_does(count, low, outcome):
    estimate = {"count": count, "mean": [0.95], "low": [low], "high": [1]}
    assert checks.above(0.5, estimate, text=str).outcome == outcome


@pytest.mark.slow
def test_the_answer_follows_the_studies(tmp_path, clear, muddled):
    answer, differences, blurring = shown(tmp_path, squad=clear)["answer"]
    assert answer.startswith("Yes.") and "SQuAD" in answer
    assert "of the 3 starts of a phase that we could measure, 3 come later" in differences
    assert "For wrong answers, that holds on SQuAD." in blurring
    found = shown(tmp_path, babi=muddled)
    assert found["answer"][0].startswith("Mostly.")
    assert "bAbI model does not show phases 1, 2, 3 and 4 and has no steady" in found["answer"][0]
    assert found["layers"][1] == ["SQuAD", "0–4 (0–2)", "5–7 (3–5)", "8–10 (6–8)", "11–12 (9–12)"]


@pytest.mark.slow
def test_a_study_of_other_weights_or_of_an_older_method_is_refused(tmp_path, clear, monkeypatch):
    checkpoint = BUILT_IN["babi"].commit
    for revision in (checkpoint, f"{checkpoint}+older"):
        with pytest.raises(InputError, match="no longer has"):
            shown(tmp_path, babi=clear | {"revision": revision})
    shown(tmp_path, babi=clear)
    monkeypatch.setattr(pipeline, "METHOD", pipeline.METHOD + 1)
    with pytest.raises(InputError, match="no longer has"):
        findings.build(tmp_path)


def test_the_app_shows_no_findings_rather_than_damaged_ones(tmp_path, caplog):
    assert served(tmp_path) is None
    results.write(tmp_path / FINDINGS, {})
    (tmp_path / FINDINGS).write_text("{")
    assert served(tmp_path) is None and "Cannot read" in caplog.text


def test_a_check_that_no_model_changes_is_reported_once():
    chapters = served(gallery.STARTERS)["chapters"]
    (row,) = (r for c in chapters for r in c["rows"] if "refer to one entity" in r["claim"])
    assert [cell["title"] for cell in row["cells"]] == ["Any model"]


def test_the_app_shows_what_the_committed_results_say_of_todays_models():
    """Building fails if any result is of weights or of a method that the app no longer has."""
    assert results.studies(gallery.STARTERS).keys() == BUILT_IN.keys()
    built = json.loads(formats.dumps(findings.build(gallery.STARTERS)))
    assert served(gallery.STARTERS) == built, "Run `python -m research findings`."


def test_the_page_of_figures_says_what_the_findings_say():
    page = figures.PAGE.read_text("utf-8")
    assert figures.refreshed(page, gallery.STARTERS) == page, "Run `python -m research figures`."
    for chapter in served(gallery.STARTERS)["chapters"]:
        assert all(cell["text"] in page for row in chapter["rows"] for cell in row["cells"])


def test_the_readmes_headlines_are_those_of_the_studies():
    readme = (figures.PAGE.parents[1] / "README.md").read_text("utf-8")
    squad = results.studies(gallery.STARTERS)["squad"]
    assert f"{100 * squad['totals']['f1']['all']['mean'][0]:.1f} F1" in readme
    in_the_app = profiles.built_in()[BUILT_IN["squad"].revision].phases
    assert all(str(run).split()[1] in readme for run in in_the_app.runs)
    for name in ("ours", "random"):
        assert f"{squad['explanations'][name]['mean'][0]:.0%}" in readme
