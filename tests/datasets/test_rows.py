"""Answers as other tools write them, and what is said when a file may have been misread."""

import json
from pathlib import Path

import pytest

from tests.datasets.test_formats import HOTPOT, opened, read
from tests.datasets.test_tables import table
from visbert import InputError, datasets
from visbert.ui import upload

SAVED = Path(__file__).parent / "saved"
EXPECTED = json.loads((SAVED / "expected.json").read_text(encoding="utf-8"))
RACE = "Ivo sold 1.50 kg of bread. Mira won the race in 1987."


def one(tmp_path, **cells):
    row = {"question": "Who won?", "context": RACE} | cells
    dataset = read(tmp_path, table(header=row, rows=[row.values()]))
    return dataset.samples[0], dataset.report()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_that_another_tool_wrote_gives_its_records(name):
    dataset = datasets.read(SAVED / name)
    samples = [sample.located() for sample in dataset.samples]
    assert dataset.report() == []
    assert EXPECTED[name] == [
        {
            "question": s.question,
            "context": s.context,
            "answers": list(s.answers),
            "start": s.answer_span and s.answer_span.start,
        }
        for s in samples
    ]
    assert all(s.unanswerable == (not s.answers) for s in samples)


@pytest.mark.parametrize(
    "cell",
    [
        '["Mira", "Mira won"]',
        "['Mira', 'Mira won']",
        "['Mira' 'Mira won']",
        "('Mira', 'Mira won')",
        "array(['Mira',\n 'Mira won'], dtype='<U8')",
        "[{'text': np.str_('Mira'), 'answer_start': np.int64(27)}\n {'text': 'Mira won'}]",
        '[{"start": 27, "end": 31, "text": "Mira"}, {"start": 27, "text": "Mira won"}]',
    ],
)
def test_a_list_in_a_cell_gives_each_of_its_answers(tmp_path, cell):
    sample, report = one(tmp_path, answer=cell)
    assert (sample.answers, report) == (("Mira", "Mira won"), [])


def test_brackets_that_the_context_has_are_the_answer(tmp_path):
    assert one(tmp_path, context="See [12].", answer="[12]")[0].answers == ("[12]",)


def test_hotpot_reads_alike_from_a_csv_of_its_lists(tmp_path):
    saved = table(header=HOTPOT, rows=[HOTPOT.values()])
    assert read(tmp_path, saved) == read(tmp_path, [HOTPOT])


@pytest.mark.parametrize(
    ("cell", "there"), [("1987.0", "1987"), ("1987,0", "1987"), ("1.5", "1.50")]
)
def test_a_number_that_a_table_rewrote_is_the_answer_as_the_context_has_it(tmp_path, cell, there):
    sample, _ = one(tmp_path, answer=cell, answer_start=RACE.index(there))
    assert sample.answers == (there,) and sample.answer_span.cut(RACE) == there


@pytest.mark.parametrize(
    ("cells", "unanswerable"),
    [
        ({"answer": "", "is_impossible": "False"}, False),
        ({"answer": "NA", "answer_start": "NA"}, False),
        ({"answer": "", "is_impossible": "TRUE"}, True),
        ({"answer": "No answer", "is_impossible": "1"}, True),
        ({"answer": "", "answer_start": "-1"}, True),
        ({"answers": "[]"}, True),
    ],
)
def test_a_row_without_an_answer_is_unanswerable_only_if_it_says_so(tmp_path, cells, unanswerable):
    sample, _ = one(tmp_path, **cells)
    assert (sample.answers, sample.unanswerable) == ((), unanswerable)


@pytest.mark.parametrize(
    ("context", "start"), [("Bo\r\nmet Bo.", 8), ("Bo\r\nmet Bo.", 7), ("Bo 😀😀 Bo.", 8)]
)
def test_an_offset_may_count_a_line_break_or_an_emoji_as_two(tmp_path, context, start):
    sample, _ = one(tmp_path, context=context, answer="Bo", answer_start=start)
    assert sample.answer_span.start == sample.context.rindex("Bo")


@pytest.mark.parametrize("start", ["1200.0", "1200,0", "1,200", "1 200", "1.20E+03", "１２００"])
def test_an_offset_may_be_written_as_a_spreadsheet_writes_numbers(tmp_path, start):
    sample, _ = one(tmp_path, context="Bo " * 500, answer="Bo", answer_start=start)
    assert sample.answer_span == (1200, 1202)


def test_annotations_join_wherever_they_stand_and_plain_repeats_stay(tmp_path):
    rows = [("Who?", RACE, "Mira"), *[("When?", RACE, "1987")] * 2, ("Who?", RACE, "Mira won")]
    samples = read(tmp_path, table(rows=rows)).samples
    assert [s.answers for s in samples] == [("Mira", "Mira won"), ("1987",), ("1987",)]


@pytest.mark.parametrize(
    ("cells", "column"),
    [
        ({"answer": "Mira", "answer 2": "Ivo"}, "answer_2"),
        ({"label": "B"}, "label"),
        ({"Antwort": "Mira"}, "antwort"),
    ],
)
def test_a_column_that_looks_like_answers_and_was_not_used_is_named(tmp_path, cells, column):
    [line] = one(tmp_path, **cells)[1]
    assert f"{column!r} looks like answers, but was not used" in line


def test_hotpots_rows_name_their_unused_answers_too(tmp_path):
    row = {key.replace("answer", "gold"): value for key, value in HOTPOT.items()}
    assert "'gold' looks like answers" in read(tmp_path, [row]).report()[0]


def test_columns_about_other_things_pass_in_silence(tmp_path):
    assert one(tmp_path, title="Mira", id="1987", notes="Checked twice")[1] == []
    assert one(tmp_path, answer="Mira", answer_end="31", label="easy")[1] == []


def test_a_file_whose_answers_are_mostly_not_in_their_contexts_says_so(tmp_path, run, tiny):
    rows = [("Who?", RACE, "B"), ("When?", RACE, "C"), ("What?", RACE, "bread")]
    [line] = read(tmp_path, table(rows=rows)).report()
    assert line.startswith("Most answers are not in their contexts (2 of 3 checked), such as 'B'")
    assert upload.listing(opened(table(rows=rows).encode()), "t")["report"] == [line]
    assert line in run("evaluate", tmp_path / "data", "--model", tiny, "--limit", "1")[2]
    assert read(tmp_path, table(rows=rows[1:])).report() == []


@pytest.mark.parametrize("context", ["", " ", None])
def test_a_blank_context_is_named_as_such(tmp_path, context):
    row = {"question": "Who?", "context": RACE, "answer": "Mira", "answer_start": 27}
    report = read(tmp_path, [row, row | {"context": context}]).report()
    assert report == ["Skipped record 2 (“Who?”): its context is blank."]


@pytest.mark.parametrize(
    ("header", "said"),
    [
        (("question", "body", "answer"), "no context column: line 1 names 'question', 'body'"),
        (("prompt", "context", "answer"), "no question column"),
    ],
)
def test_a_missing_column_is_named_as_such(tmp_path, header, said):
    with pytest.raises(InputError, match=said):
        read(tmp_path, table(";", header=header))
