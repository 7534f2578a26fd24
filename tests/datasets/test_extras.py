import json

import pandas
import pyarrow.parquet
import pytest

from visbert import datasets

ROW = {"ID": "007", "Question": "Who won?", "Context": "Mira won.", "Answer": "Mira"}
OWN = {"Difficulty Level": "hard", "#": "3", "%": "=1+1"}


@pytest.mark.parametrize("save", ["to_csv", "to_json", "to_parquet"])
def test_unread_columns_keep_their_own_headings(tmp_path, save):
    own = OWN if save != "to_json" else {"Difficulty Level": "hard"}
    getattr(pandas.DataFrame([ROW | own]), save)(tmp_path / "file")
    dataset = datasets.read(tmp_path / "file")
    index = {"index": "0"} if save == "to_csv" else {}
    assert (dataset.samples[0].id, dataset.extras) == ("007", [index | own])


def test_cells_become_plain_values_and_follow_their_rows(tmp_path):
    own = {"weight": 1.5, "seen": True, "tags": ["a", "é"], "big": 2**60, "none": float("nan")}
    lines = [ROW | {"Context": "", "weight": 0}, ROW | own | {"half": "\ud83d"}]
    (tmp_path / "file").write_text("\n".join(map(json.dumps, lines)))
    [extra] = datasets.read(tmp_path / "file").extras
    assert extra == own | {"tags": '["a", "é"]', "big": str(2**60), "none": None, "half": "?"}


def test_a_squad_question_has_its_title(squad_file):
    assert datasets.read(squad_file).extras == [{"title": "Race_day"}] * 2


def test_a_column_without_a_name_is_not_taken_for_offsets(tmp_path):
    (tmp_path / "file").write_text(",question,context,answer\n3,Who won?,Mira beat Mira.,Mira\n")
    assert datasets.read(tmp_path / "file").samples[0].answer_span is None


def test_parquet_with_delta_encoded_text_and_a_date_beyond_python_is_read(tmp_path):
    seen = pyarrow.array([0, 2**62], pyarrow.timestamp("us"))
    table = pyarrow.table({"question": ["Who?", "Why?"], "context": ["Bo.", "So."], "seen": seen})
    encodings = {"question": "DELTA_BYTE_ARRAY", "context": "DELTA_LENGTH_BYTE_ARRAY"}
    pyarrow.parquet.write_table(
        table, tmp_path / "q.parquet", use_dictionary=False, column_encoding=encodings
    )
    dataset = datasets.read(tmp_path / "q.parquet")
    assert [sample.context for sample in dataset.samples] == ["Bo.", "So."]
    assert [extra["seen"] for extra in dataset.extras] == ["1970-01-01 00:00:00", None]
