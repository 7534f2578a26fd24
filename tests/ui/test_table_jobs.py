"""The jobs behind the page's table."""

import json
import shutil

import pytest

from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert.core.errors import InputError
from visbert.model import checkpoints, turns
from visbert.ui import table_jobs
from visbert.ui.jobs import Jobs


@pytest.fixture
def ask(tiny):
    jobs = Jobs([checkpoints.resolve(tiny)], hub=False)
    return lambda job, **asks: jobs.prepare({"job": job, **asks})(lambda *_: None)


@pytest.fixture
def given(tiny):
    return {"question": QUESTION, "context": CONTEXT, "answer": "Mira", "model": tiny}


def test_a_refused_question_has_its_reason_and_the_rest_go_on(ask, given, analysis, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 600)
    faults = [{"question": "who " * 300}, {"marks": {"also": ["x"] * 201}}, {"question": None}]
    *refused, row = ask("rows", inputs=[given | f for f in [*faults, {}]], may_abstain=False)[
        "rows"
    ]
    for reply, cause in zip(refused, ("limit is 200", "too many answers", "blank"), strict=True):
        assert cause in reply["refused"]
    assert (row["prediction"], row["settled"]) == (analysis.answer.text, analysis.settled)


def test_a_request_ends_with_its_turn(ask, given, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", -1)
    assert len(ask("rows", inputs=[given] * 5, may_abstain=False)["rows"]) == 1


def test_a_long_context_can_give_way_between_its_windows(tiny, given):
    def reports(context):
        said = []
        inputs = [given | {"context": context}]
        work = Jobs([checkpoints.resolve(tiny)], hub=False).prepare(
            {"job": "rows", "inputs": inputs, "may_abstain": False}
        )
        work(lambda text, _: said.append(text))
        return len(said)

    assert reports("mira won the race. " * 500) >= reports(CONTEXT) + 4


def test_an_unknown_model_stops_the_run_and_skips_no_question(ask, given):
    with pytest.raises(InputError, match="no such model"):
        ask("rows", inputs=[given | {"model": "nope"}], may_abstain=False)


def test_totals_pair_the_two_models_question_by_question(ask):
    right = (1, 1, "right")
    pairs = [(right, (0, 0.5, "partly"))] * 3 + [((0, 0, "wrong"), right)] + [(right, right)] * 4
    totals = ask("totals", scores=list(enumerate(pairs)), resampled="questions")
    against = totals["against"]
    assert (totals["exact_match"]["mean"], against["fixed"], against["broken"]) == (87.5, 3, 1)
    assert (against["exact_match_difference"]["mean"], against["f1_difference"]["mean"]) == (
        25,
        6.25,
    )
    assert against["exact_match_difference"]["low"] < 0 < against["exact_match_difference"]["high"]


@pytest.mark.parametrize(
    "scores",
    [
        [],
        [[0, []]],
        [[0, [[1, 2, "right"]]]],
        [[0, [[1, 1, "right"]]], [1, [[1, 1, "right"]] * 2]],
        "text",
    ],
)
def test_damaged_scores_are_refused(ask, scores):
    with pytest.raises(InputError, match="damaged"):
        ask("totals", scores=scores, resampled="questions")


def test_a_models_version_is_that_of_its_rows_and_changes_with_its_weights(given, tmp_path):
    def replies(seed):
        folder = str(tiny_models.save(tmp_path / "mine", seed=seed))
        jobs = Jobs([checkpoints.resolve(folder)], hub=False)
        rows = {"job": "rows", "inputs": [given | {"model": folder}], "may_abstain": False}
        requests = [{"job": "describe", "model": folder}, rows]
        return [jobs.prepare(request)(lambda *_: None) for request in requests]

    described, rows = replies(seed=1)
    assert described == {"version": rows["version"], "answers": True}
    assert replies(seed=2)[0]["version"] != described["version"]


def test_a_model_without_a_head_for_questions_is_described_so(tiny, tmp_path):
    folder = shutil.copytree(tiny, tmp_path / "base")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"architectures": ["BertModel"]}))
    assert not table_jobs.describe(checkpoints.resolve(folder), lambda *_: None)["answers"]
