"""A results table is read back with its results, which are none of the user's columns."""

import csv
from pathlib import Path

import pytest

from visbert import datasets
from visbert.ui import upload

STORED = Path(__file__).parents[1] / "stored"
TABLES = [
    path
    for path in sorted(STORED.glob("*/tables/*"))
    if path.suffix in (".csv", ".jsonl", ".parquet")
]
ROW = {
    "question": "Who won?",
    "question_word": "who",
    "answers": '["Mira Lund"]',
    "prediction": "Mira Lund",
    "verdict": "right",
    "exact_match": "1",
    "f1": "1",
    "confidence": "0.9",
    "context": "Mira Lund beat Ivo.",
}


def written(folder, *rows):
    with (folder / "t.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return folder / "t.csv"


def uploaded(path):
    with path.open("rb") as file:
        return upload.listing(file, path.name)


@pytest.mark.parametrize("path", TABLES, ids=lambda path: f"{path.parts[-3]}-{path.name}")
def test_a_released_table_opens_with_its_scores_and_no_column_twice(path):
    with path.with_suffix(".csv").open(encoding="utf-8-sig", newline="") as file:
        stored = list(csv.DictReader(file))
    for question, cells in zip(uploaded(path)["samples"], stored, strict=True):
        result = question["result"]
        assert not (question["extra"].keys() & result.keys())
        assert (result["verdict"] == "right") == (cells["exact_match"] == "1")
        for name in cells.keys() & result.keys() - {"answers", "unanswerable"}:
            if isinstance(result[name], int | float):
                assert result[name] == pytest.approx(float(cells[name]))
            else:
                assert (result[name] or "") == cells[name]


def test_a_mended_known_answer_is_scored_anew_and_loses_its_old_diagnosis(tmp_path):
    diagnosed = ROW | {"diagnosis": "settled", "diagnosis_text": "It leads.", "settled": "3.0"}
    path = written(tmp_path, diagnosed, diagnosed | {"answers": '["Ivo"]'})
    kept, mended = datasets.read(path).results
    assert (kept.verdict, kept.f1, kept.diagnosis, kept.settled) == ("right", 1, "settled", 3)
    assert (mended.verdict, mended.f1, mended.diagnosis, mended.settled) == ("wrong", 0, None, None)


@pytest.mark.parametrize("confidence", ["", "high", "7", "nan"])
def test_a_row_without_a_readable_result_is_still_a_question(tmp_path, confidence):
    path = written(tmp_path, ROW | {"confidence": confidence}, ROW | {"confidence": "0,5"})
    damaged, sound = datasets.read(path).results
    assert (damaged, sound.confidence) == (None, 0.5)


def test_the_users_columns_stay_theirs_under_a_name_that_other_tables_use(tmp_path):
    own = {"diagnosis": "flu", "change": "none", "verdict": "guilty"}
    dataset = datasets.read(written(tmp_path, ROW | own))
    assert (dataset.extras, dataset.results[0].verdict) == ([own], "right")


def test_another_tools_predictions_are_the_users_columns(tmp_path):
    row = {name: cell for name, cell in ROW.items() if name != "question_word"}
    dataset = datasets.read(written(tmp_path, row))
    assert (dataset.results, dataset.extras[0]["prediction"]) == ([None], "Mira Lund")


def test_pictures_may_abstain_where_the_saved_run_did(tmp_path):
    silenced = ROW | {"prediction": "", "verdict": "wrong", "exact_match": "0", "f1": "0"}
    assert not uploaded(written(tmp_path, ROW))["may_abstain"]
    assert uploaded(written(tmp_path, ROW, silenced))["may_abstain"]
