import io
import json
import zipfile

import pyarrow
import pyarrow.parquet
import pytest

from tests.conftest import CONTEXT, QUESTION
from visbert import InputError, datasets
from visbert.model import checkpoints, models

STORY = """\
1 Goats are afraid of wolves.
2 Pia is a goat.
3 What is pia afraid of?\twolf\t2 1
4 Is Pia a goat?\tyes\t2
1 Ola went to the barn.
2 Uma went to the barn.
3 Where is Uma? \tbarn\t2
"""
PARAGRAPHS = [
    ["Lakes", ["Lakes are wet."]],
    ["Mira", ["Mira runs.", " She lives in Turku."]],
    ["Hills", ["Hills are high. " * 60]],
    ["Turku", ["Turku lies on the Aura."]],
    ["Fog", ["Fog is grey."]],
]
HOTPOT = {
    "_id": "h1",
    "question": "On which river does Mira live?",
    "answer": "Aura",
    "type": "bridge",
    "supporting_facts": [["Mira", 1], ["Turku", 0]],
    "context": PARAGRAPHS,
}


def read(tmp_path, content, name="data"):
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if name.endswith(".parquet"):
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(content), path)
    elif isinstance(content, bytes):
        path.write_bytes(content)
    else:
        path.write_text(content if isinstance(content, str) else json.dumps(content))
    return datasets.read(path)


def opened(data):
    return io.BufferedReader(io.BytesIO(data))


def facts(sample):
    return [fact.cut(sample.context) for fact in sample.facts]


def test_squad_reads_alike_as_published_and_as_the_hub_stores_it(tmp_path, squad_file):
    answers = {"text": ["Mira"], "answer_start": [20]}
    row = {
        "id": "a",
        "title": "Race_day",
        "question": QUESTION,
        "context": CONTEXT,
        "answers": answers,
    }
    published = datasets.read(squad_file).samples[0]
    assert published.answer_span == (20, 24) and published.topic == "Race day"
    assert read(tmp_path, [row], "s.parquet").samples == [published]


def test_babi_answers_stand_in_a_supporting_fact_in_the_storys_form(tmp_path):
    dataset = read(tmp_path, STORY, "qa15_test.txt")
    wolves, barn = dataset.samples
    assert wolves.answer_span.cut(wolves.context) == "wolves"
    assert facts(wolves) == ["Pia is a goat.", "Goats are afraid of wolves."]
    assert barn.answer_span.start == barn.context.rindex("barn")
    assert dataset.report() == ["Skipped 1 where the answer is not a span of the story."]


def test_babi_reads_alike_as_the_hub_stores_it(tmp_path):
    story = {
        "id": ["1", "2", "3"],
        "type": [0, 0, 1],
        "text": ["Goats are afraid of wolves.", "Pia is a goat.", "What is pia afraid of?"],
        "supporting_ids": [[], [], ["2", "1"]],
        "answer": ["", "", "wolf"],
    }
    stored = read(tmp_path, [{"story": story}], "en-qa15/test/0000.parquet")
    assert stored.samples == read(tmp_path, STORY, "qa15_test.txt").samples[:1]


@pytest.mark.slow
def test_a_long_story_keeps_its_latest_sentences_even_if_the_fact_is_lost(tmp_path, tiny):
    lines = ["1 Uma went to the barn.", *(f"{n} Mira went to the garden." for n in range(2, 200))]
    sample = read(tmp_path, "\n".join([*lines, "200 Where is Uma?\tbarn\t1"])).samples[0]
    encoder = models.get(checkpoints.resolve(tiny)).encoder
    fitted = encoder.fit(sample)
    assert sample.context.endswith(fitted.context) and "barn" not in fitted.context
    [window] = encoder.windows(fitted)
    assert len(window.pieces) > 512 - 6


def test_hotpot_keeps_the_support_and_the_distractors_that_fit_in_order(tmp_path, tiny):
    dataset = read(tmp_path, [HOTPOT, HOTPOT | {"answer": "yes"}])
    assert dataset.report() == ["Skipped 1 where the answer is yes or no."]
    sample = models.get(checkpoints.resolve(tiny)).encoder.fit(dataset.samples[0])
    titles = [part.split(":")[0] for part in sample.context.split("\n\n")]
    assert titles == ["Lakes", "Mira", "Turku", "Fog"]
    assert facts(sample) == ["She lives in Turku.", "Turku lies on the Aura."]
    assert sample.answer_span.cut(sample.context) == "Aura"


def test_hotpot_reads_alike_as_the_hub_stores_it(tmp_path):
    row = {key.lstrip("_"): value for key, value in HOTPOT.items()} | {
        "supporting_facts": {"title": ["Mira", "Turku"], "sent_id": [1, 0]},
        "context": {"title": [p[0] for p in PARAGRAPHS], "sentences": [p[1] for p in PARAGRAPHS]},
    }
    assert read(tmp_path, [row], "h.parquet") == read(tmp_path, [HOTPOT])


def test_answer_start_picks_the_occurrence_and_a_wrong_one_is_repaired_or_reported(tmp_path):
    def row(id, text, start):
        answers = [{"text": text, "answer_start": start}]
        return {"id": id, "question": "Who?", "context": "Bo met Al. Bo left.", "answers": answers}

    dataset = read(
        tmp_path, [row("second", "Bo", 11.0), row("off", "Al", 2), row("twice", "Bo", 5)]
    )
    assert [sample.answer_span for sample in dataset.samples] == [(11, 13), (7, 9)]
    assert "occurs 2 times" in dataset.report()[0]


@pytest.mark.parametrize("gap", ["\t", " "])
def test_a_babi_answer_may_have_two_words(tmp_path, gap):
    story = f"1 Uma went to the living room.\n2 Where is Uma?{gap}living room{gap}1"
    [sample] = read(tmp_path, story).samples
    assert (sample.answers, sample.answer_span) == (("living room",), (16, 27))


def zipped(*members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in members:
            archive.writestr(name, content)
    return out.getvalue()


BINARY = {
    "xlsx": (zipped(("[Content_Types].xml", "<a/>"), ("xl/workbook.xml", "<a/>")), "workbook.*CSV"),
    "ods": (
        zipped(("mimetype", "application/vnd.oasis.opendocument.spreadsheet")),
        "workbook.*CSV",
    ),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "workbook.*CSV"),
    "zip": (zipped(("a.csv", "id\nquestion,context\nWho?,Bo.\n")), "zip archive. Unpack"),
    "pdf": (b"%PDF-1.4\n1 0 obj\n<< >>\nendobj\n", "a PDF. Put"),
    "png": (b"\x89PNG\r\n\x1a\n\x00\x81", r"binary file \(image/png\)"),
}


@pytest.mark.parametrize("kind", BINARY)
def test_a_binary_file_is_named_for_what_it_is(tmp_path, kind):
    content, said = BINARY[kind]
    with pytest.raises(InputError, match=said):
        read(tmp_path, content)


@pytest.mark.parametrize("content", ["", "Dear diary", "{}", "[1]", "{", b"\x1f\x8b\x08"])
def test_an_unknown_format_is_refused(tmp_path, content):
    with pytest.raises(InputError, match=r"Expected SQuAD|not valid JSON|Cannot read"):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("\n", "is empty"),
        ("question,context\n", "has no rows"),
        ('// exported\n[\n{"question": "Who?"}]', "'// exported' before its JSON"),
    ],
)
def test_a_file_without_questions_is_told_why(tmp_path, content, said):
    with pytest.raises(InputError, match=said):
        read(tmp_path, content)
