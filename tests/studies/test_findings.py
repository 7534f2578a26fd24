"""The checks on made-up studies, and the committed Findings."""

import json

import pytest

from precompute import figures
from tests.studies import made_up
from visbert import gallery, pipeline
from visbert.model import checkpoints
from visbert.studies import checks, claims, findings, our_claims, phases, statistics


def study(rows, table_rows=None):
    none = dict.fromkeys(["margin", "gain"])
    about = {"source": "Made up", "resampled": "40 articles", "entities": none}
    return statistics.summary(rows, phases.fit(table_rows or rows)) | about


def outcomes(result):
    return [check.judge(result).outcome for check in claims.CLAIMS]


@pytest.fixture(scope="module")
def clear():
    """Every claim is true of it: its wrong answers are unsure, and have half of each signal."""
    return study(made_up.rows(strength=lambda n: 0.5 if n % 2 else 1.1), made_up.rows())


def shown(folder, **results):
    (folder / "studies").mkdir(exist_ok=True)
    for name, result in results.items():
        (folder / f"studies/{name}.json").write_text(json.dumps(result | {"model": name}))
    return findings.findings(folder)


@pytest.fixture(scope="module")
def muddled():
    """No claim is true of it."""
    rows = made_up.rows(starts=(11, 8, 5), control=1.5)
    for n, row in enumerate(rows):
        row["measures"] |= {"topics": [0.3] * 13, "clusters_kept": [0.7] * 13}
        row["measures"]["fact_is_closest"] = [n % 4 < 2] * 13
        row["predictors"]["leader"] = [n % 4 // 2] * 13
    return study(rows, made_up.rows())


def test_every_claim_can_pass_and_can_fail(clear, muddled):
    assert set(outcomes(clear)) == {"passes"}
    assert set(outcomes(muddled)) == {"fails"}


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


@pytest.mark.parametrize(("others", "outcome"), [(2, "passes"), (9, "fails")])
def test_a_sign_must_be_clearly_twice_as_common_where_it_belongs(others, outcome):
    signs = [(True, n < 20) for n in range(40)] + [(False, n < others) for n in range(40)]
    rows = [{"article": n, "signs": {"a": sign}} for n, sign in enumerate(signs)]
    assert our_claims.judge_sign(statistics.sign(rows, "a")).outcome == outcome


def test_the_answer_follows_the_studies(tmp_path, clear, muddled):
    answer, differences, blurring = shown(tmp_path, squad=clear)["answer"]
    assert answer.startswith("Yes. The model for SQuAD shows all four, in order.")
    assert "of the 3 starts of a phase that we could measure, 3 come later" in differences
    assert "For wrong answers, that holds on SQuAD." in blurring
    found = shown(tmp_path, babi=muddled)
    assert found["answer"][0].startswith("Mostly.")
    assert "bAbI does not show phases 1, 2, 3 and 4 and has no steady order" in found["answer"][0]
    assert found["layers"][1] == ["SQuAD", "0–4 (0–2)", "5–7 (3–5)", "8–10 (6–8)", "11–12 (9–12)"]


def test_a_damaged_file_is_left_out_but_a_fault_in_the_code_is_raised(tmp_path, clear):
    shown(tmp_path, hotpot=clear)
    (tmp_path / "studies/squad.json").write_text("{")
    assert [row[0] for row in findings.findings(tmp_path)["layers"][1:]] == ["HotpotQA"]
    with pytest.raises(KeyError):
        shown(tmp_path, babi=clear | {"signs": {}})


def test_a_check_that_no_model_changes_is_reported_once():
    chapters = findings.findings(gallery.STARTERS)["chapters"]
    (row,) = (r for c in chapters for r in c["rows"] if "refer to one entity" in r["claim"])
    assert [cell["title"] for cell in row["cells"]] == ["Any model"]


@pytest.mark.parametrize(("name", "checkpoint"), checkpoints.BUILT_IN.items())
def test_the_committed_studies_are_of_todays_model_and_method(name, checkpoint):
    files = list((gallery.STARTERS / findings.STUDIES).rglob("*.json"))
    results = [found for file in files if (found := json.loads(file.read_bytes()))["model"] == name]
    assert {(r["revision"], r["method"]) for r in results} == {
        (checkpoint.revision, pipeline.METHOD)
    }, "docs/gallery.md says how to study it again."


def test_the_page_of_figures_says_what_the_findings_say():
    page = figures.PAGE.read_text("utf-8")
    assert figures.refreshed(page, gallery.STARTERS) == page, "Run `python -m precompute figures`."
    for chapter in findings.findings(gallery.STARTERS)["chapters"]:
        assert all(cell["text"] in page for row in chapter["rows"] for cell in row["cells"])


def test_the_readmes_headlines_are_those_of_the_studies():
    readme = (figures.PAGE.parents[1] / "README.md").read_text("utf-8")
    squad = findings.studies(gallery.STARTERS)["squad"]
    assert f"{100 * squad['totals']['f1']['all']['mean'][0]:.1f} F1" in readme
    assert all("{start}–{end}".format(**run) in readme for run in squad["phases"]["runs"])
    for name in ("ours", "random"):
        assert f"{squad['explanations'][name]['mean'][0]:.0%}" in readme
