import csv
import json
from dataclasses import replace

import pandas
import pytest

from visbert.core import results
from visbert.core.analysis import Answer
from visbert.core.sample import Sample
from visbert.export import tables

FORMULAS = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1"]


def row(text="Who?", **extra):
    sample = Sample(text, "!", (text,), id=text)
    found = results.of_answer(sample, Answer(text, 0, 1, 0.5), None)
    return replace(found, extra=extra)


def saved(path, rows):
    tables.save(tables.columns(rows, ["!"] * len(rows), diagnosed=True), path)
    return path


def test_no_cell_of_a_csv_file_is_a_formula(tmp_path):
    rows = [row(text, **{"=heading": text}) for text in [*FORMULAS, "-5", 'a, "b"\nc']]
    with saved(tmp_path / "t.csv", rows).open(encoding="utf-8-sig", newline="") as file:
        found = list(csv.DictReader(file))
    for name in ("id", "question", "prediction", "'=heading"):
        assert [r[name] for r in found] == [*(f"'{text}" for text in FORMULAS), "-5", 'a, "b"\nc']
    assert json.loads(found[0]["answers"]) == ["=1+1"]


@pytest.mark.parametrize("name", ["t.jsonl", "t.parquet"])
def test_other_files_keep_text_as_it_is(tmp_path, name):
    path = saved(tmp_path / name, list(map(row, FORMULAS)))
    frame = pandas.read_json(path, lines=True) if "json" in name else pandas.read_parquet(path)
    assert list(frame.prediction) == FORMULAS


def test_the_users_columns_never_replace_ours_and_may_be_ragged(tmp_path):
    rows = [row(f1="mine", level=1), row(input_f1=True, level="two")]
    frame = pandas.read_parquet(saved(tmp_path / "t.parquet", rows))
    assert list(frame.columns[-4:]) == ["input_f1", "level", "input_input_f1", "context"]
    assert (list(frame.f1), list(frame.level), frame.input_f1[0]) == ([1, 1], ["1", "two"], "mine")
    assert frame.settled.dtype == float  # numbers, though there are none
