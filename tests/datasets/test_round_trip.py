"""Whatever VisBERT writes, it reads back as the same questions."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.datasets.test_formats import HOTPOT, STORY, read
from visbert import datasets
from visbert.core import results
from visbert.core.analysis import Answer
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.datasets import writing
from visbert.studies.evaluation_report import Evaluation

KINDS = ["csv", "jsonl", "parquet", "DataFrame", "questions.jsonl"]
WORDS = st.sampled_from(
    ["Mira", "Zoë", "😀", "=1", "'=1", "'", '"', "-5", "007", "1.50", "N/A", "None", "[]", "a,b;c"]
)
ANSWER = Answer("Mira", 0, 4, 0.25)
GAPS = st.sampled_from(["", " ", "  ", "\n", "\r\n", "\r", "\t", ", "])


@st.composite
def questions(draw):
    """Of each kind: marked at an occurrence, known by its text, unknown and unanswerable."""
    answer = draw(WORDS)
    before = draw(GAPS) + answer + draw(GAPS) + draw(WORDS) + draw(GAPS)
    sample = Sample(f"{draw(WORDS)} won?", before + answer + draw(GAPS), id=draw(WORDS))
    answers = tuple(dict.fromkeys([answer, *draw(st.lists(WORDS, max_size=2))]))
    span = Span(len(before), len(before) + len(answer))
    marked = replace(sample, answers=answers, answer_span=span)
    kinds = [marked, replace(sample, answers=answers), sample, replace(sample, unanswerable=True)]
    return draw(st.sampled_from(kinds))


def read_back(samples, kind, folder):
    if kind == "questions.jsonl":
        (folder / kind).write_bytes(writing.json_lines(samples).encode())
        return datasets.read(folder / kind)
    table = Evaluation(
        model="",
        against=None,
        rows=tuple(results.of_answer(sample, ANSWER, None) for sample in samples),
        skipped=(),
        summary=None,
        sampled_from=None,
        abstaining_off=False,
        _samples=tuple(samples),
        _diagnosed=True,
    )
    if kind == "DataFrame":
        return datasets.of_objects(table.to_pandas())
    table.save(folder / f"t.{kind}")
    return datasets.read(folder / f"t.{kind}")


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=30)
@given(samples=st.lists(questions(), min_size=1, max_size=5))
def test_any_questions_come_back_as_they_were(tmp_path_factory, kind, samples):
    found = read_back(samples, kind, tmp_path_factory.getbasetemp())
    assert (found.samples, found.skipped) == (samples, [])
    assert not any(extra.keys() - {"title"} for extra in found.extras)
    if kind != "questions.jsonl":
        assert found.results == [results.of_answer(sample, ANSWER, None) for sample in samples]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("content", [STORY, [HOTPOT]], ids=["bAbI", "HotpotQA"])
def test_a_data_sets_facts_and_parts_come_back_too(tmp_path, kind, content):
    samples = [replace(sample, topic="") for sample in read(tmp_path, content).samples]
    assert read_back(samples, kind, tmp_path).samples == samples


def test_marks_that_no_longer_fit_an_edited_context_are_dropped(tmp_path):
    sample = read(tmp_path, [HOTPOT]).samples[0]
    edited = replace(sample, context=sample.context + " Then it rained.")
    [found] = read_back([edited], "csv", tmp_path).samples
    assert (found.context, found.parts, found.drop) == (edited.context, (), "nothing")
