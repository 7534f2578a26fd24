"""Users' own files: tables as people save them, MRQA, the 2020 demo's samples, and uploads."""

import csv
import gzip
import io
import json
from dataclasses import replace

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.datasets.test_formats import HOTPOT, STORY, facts, opened, read
from visbert import InputError, datasets
from visbert.core.inputs import Input
from visbert.core.schema import adapter
from visbert.datasets import paragraphs
from visbert.datasets.source import Limits, Source
from visbert.ui import upload

ROWS = [
    ("Which agent?", 'Zoë said "007", and left; nobody followed.', "007"),
    ("When?", "It opened in 1987.\nIt shut in 1990.", "1987"),
    ("Who?", "Nobody knows.", ""),
]


def table(delimiter=",", header=("question", "context", "answer"), rows=ROWS):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows([header, *rows])
    return out.getvalue()


def texts(dataset):
    return [(s.question, s.context, s.answer or "") for s in dataset.samples]


SAVED = {
    "clean": table(),
    "byte-order mark": table().encode("utf-8-sig"),
    "utf-16": table("\t").encode("utf-16"),
    "windows-1252": table().encode("cp1252"),
    "semicolons": "sep=;\n" + table(";"),
    "headings": table(header=(" Question ", "PASSAGE", "Answer:")),
    "title rows": "[Draft] 1 question, or three\n,,\n" + table(),
    "numbered title": "2026 questions\n" + table(),
    "empty rows": table(rows=[ROWS[0], (), ("", "", ""), *ROWS[1:]]) + "\n\n",
    "crlf": table().replace("\n", "\r\n"),
    "gzip": gzip.compress(table().encode()),
    "gzipped windows-1252": gzip.compress(table().encode("cp1252")),
    "first accent far down": table(rows=[("", " " * 999)] * 600 + ROWS).encode("cp1252"),
    "utf-16 without a mark": table(rows=[("", " " * 999)] * 200 + ROWS).encode("utf-16-be"),
    "old mac": table().replace("\n", "\r"),
    "other headings": table(header=("Query", "Paragraph", "Correct answer")),
    "camel case": table(header=("questionText", "text", "GoldAnswer")),
    "json by column": json.dumps(
        {
            k: dict(enumerate(v))
            for k, *v in zip(("question", "context", "answer"), *ROWS, strict=True)
        }
    ),
    "json with columns apart": json.dumps(
        {"columns": ["question", "context", "answer"], "data": ROWS}
    ),
    "json lines": "\n".join(
        json.dumps({"Question": q, "passage": c, "answer": a}) for q, c, a in ROWS
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, name):
    dataset = read(tmp_path, SAVED[name])
    assert texts(dataset) == ROWS and not dataset.skipped
    assert not dataset.samples[2].unanswerable


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_decides(tmp_path, encoding):
    text = "question,context\n" + f"Who won?,Mira won.{' ' * 999}\n" * 600 + "Where?,In the café"
    assert read(tmp_path, text.encode(encoding)).samples[-1].context == "In the café"


CELL = st.text('ab,;\t"\né ', max_size=8).map(lambda text: f"x{text}x")


@given(
    st.lists(st.tuples(CELL, CELL, CELL), min_size=1, max_size=4, unique_by=lambda r: r[0]),
    st.sampled_from(",;\t"),
)
def test_whatever_a_csv_writer_writes_is_read_back(rows, delimiter):
    data = table(delimiter, rows=rows).encode()
    found = datasets.items(Source(opened(data), "t", Limits()))
    assert texts(datasets.collect(found, "t")) == rows


def test_a_number_in_json_stays_the_text_it_was(tmp_path):
    lines = [
        f'{{"question": "How much?", "context": "Pay {n}.", "answer": {n}}}' for n in ("1.50", "0")
    ]
    assert [s.answer for s in read(tmp_path, "\n".join(lines)).samples] == ["1.50", "0"]


def test_a_bad_row_is_reported_with_its_line_and_the_rest_go_on(tmp_path):
    rows = ["Who?,Bo won,and left,Bo", ",No question.,x", 'Who?,"Unclosed,Bo', "Who?,Al won.,Al"]
    dataset = read(tmp_path, "\n".join(["question,context,answer", *rows]))
    assert texts(dataset) == [("Who?", "Al won.", "Al")]
    assert [s.where for s in dataset.skipped] == ["line 2", "line 3", "line 4"]


def test_a_bare_quote_in_a_tab_separated_file_is_text(tmp_path):
    dataset = read(tmp_path, 'question\tcontext\nWho?\t"Go" said Bo.\nWho?\t"Al.\nWhy?\tRain.')
    assert [s.context for s in dataset.samples] == ['"Go" said Bo.', '"Al.', "Rain."]


def test_a_tables_answer_start_picks_the_occurrence(tmp_path):
    dataset = read(tmp_path, "question,context,answer,Answer Start\nWho?,Bo met Bo.,Bo,7.0")
    assert dataset.samples[0].answer_span == (7, 9)


@pytest.mark.parametrize("cell", [" Mira ran. Mira won.", '" Mira ran. Mira won."'])
@pytest.mark.parametrize("start", [10, 11])
@pytest.mark.parametrize("delimiter", ",\t")
def test_an_answer_start_may_count_the_contexts_leading_space(tmp_path, cell, start, delimiter):
    lines = ["question,context,answer,answer_start", f"Who won?,{cell},Mira,{start}"]
    [sample] = read(tmp_path, "\n".join(lines).replace(",", delimiter)).samples
    assert sample.context[sample.answer_span.start :] == "Mira won."


def test_mrqa_spans_end_inclusively(tmp_path):
    qa = {
        "qid": "q",
        "question": "Who left?",
        "answers": ["Bo", "Bob"],
        "detected_answers": [{"text": "bo", "char_spans": [[11, 12]]}],
    }
    lines = [
        {"header": {"dataset": "x"}},
        {"context": "Bo met Al. Bo left.", "qas": [{"qid": "bad"}, qa]},
    ]
    dataset = read(tmp_path, "\n".join(map(json.dumps, lines)))
    [sample] = dataset.samples
    assert (sample.id, sample.answer_span, sample.answers) == ("q", (11, 13), ("Bo", "Bob"))
    assert dataset.report() == ["Skipped line 2, question 1 (id bad): it has no 'question' field."]


def test_the_2020_demos_ranges_are_the_facts(tmp_path):
    row = {"id": 0, "question": "Who left? ", "context": "Bo met Al.\nBo left.", "answer": "Bo"}
    [sample] = read(tmp_path, [row | {"sup_ids": [[11, 20]]}]).samples
    assert (sample.id, facts(sample), sample.answer_span) == ("0", ["Bo left."], (11, 13))


@pytest.mark.parametrize("content", [STORY, json.dumps([HOTPOT]), table()], ids=range(3))
def test_an_uploaded_sample_comes_back_from_the_page_as_it_was_read(tmp_path, content):
    listed = json.loads(json.dumps(upload.listing(opened(content.encode()), "data")))["samples"]
    for item, sample in zip(listed, read(tmp_path, content).samples, strict=True):
        sent = adapter(Input).validate_python(item | {"model": ""}).sample()
        assert sent == replace(paragraphs.whole(sample), id="", topic="")


def parquet(rows):
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), out)
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(b"[1" + b" " * 3_000_000),
        parquet([{"question": "Who?", "context": "Bo " * 9000}] * 200),
    ],
    ids=["gzip", "parquet"],
)
def test_an_upload_that_expands_past_the_limit_is_refused(data, monkeypatch):
    monkeypatch.setattr(upload, "MAX_BYTES", 2_000_000)
    assert len(data) < 100_000
    with pytest.raises(InputError, match="more than 2 MB"):
        upload.listing(opened(data), "big")


def test_a_long_upload_says_how_much_of_it_is_listed(monkeypatch):
    monkeypatch.setattr(upload, "MOST_LISTED", 2)
    listed = upload.listing(opened(table().encode()), "long")
    assert len(listed["samples"]) == 2 and "first 2 records" in listed["report"][0]
