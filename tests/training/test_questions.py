"""Which questions a run holds out, drops and makes up."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import visbert
from tests import tiny as tiny_models
from visbert import datasets
from visbert.core.sample import Sample
from visbert.model.encoding import Encoder
from visbert.training import questions, rehearsal
from visbert.training.questions import Question


def made(articles, passages, asked):
    return [
        Question(Sample(f"Who {n}?", f"Bo won {a} {p}.", ("Bo",), topic=f"Article {a}"), {})
        for a in range(articles)
        for p in range(passages)
        for n in range(asked)
    ]


def values(side, field):
    return {getattr(question.sample, field) for question in side}


@given(st.integers(1, 15), st.integers(5, 9), st.integers(8, 12), st.integers(0, 9))
def test_a_split_keeps_passages_whole_and_articles_where_there_are_ten(
    articles, passages, asked, seed
):
    given = made(articles, passages, asked)
    training, held_out, *_ = questions.split(given, seed)
    assert len(training) + len(held_out) == len(given)
    assert 0.19 < len(held_out) / len(given) <= 0.5
    whole = "topic" if articles >= 10 else "context"
    assert not values(training, whole) & values(held_out, whole)


def test_the_seed_chooses_the_split():
    given = made(1, 50, 2)
    assert questions.split(given, 0) == questions.split(given, 0) != questions.split(given, 1)


@pytest.mark.parametrize("given", [made(1, 39, 1), made(1, 2, 50)], ids=["questions", "passages"])
def test_a_file_that_is_too_small_is_all_trained_on_and_says_why(given):
    training, held_out, why, _ = questions.split(given, 0)
    assert (training, held_out) == (given, []) and why


@pytest.mark.slow
@pytest.mark.parametrize("files", ["both", "the table alone", "an older table"])
def test_edited_copies_stay_on_their_originals_side(tiny, tmp_path, files):
    rows = [
        {"question": f"Who {verb}?", "context": f"Mira won. Ivo sold {n} cakes.", "answer": who}
        for n in range(100, 130)
        for verb, who in (("won", "Mira"), ("sold the cakes", "Ivo"))
    ]
    table = visbert.stress(rows, tiny, ["denial", "names"]).to_pandas()
    if files == "an older table":
        table = table.drop(columns="original_passage")
    table.to_json(tmp_path / "t.jsonl", orient="records", lines=True)
    sources = [datasets.read(tmp_path / "t.jsonl")]
    if files != "the table alone":
        sources.append(datasets.of_objects(rows))
    training, held_out, *_ = questions.split(questions.of_datasets(sources), 0)

    def numbers(side):
        contexts = values(side, "context")
        return {n for n in range(100, 130) if any(f"sold {n} " in text for text in contexts)}

    assert numbers(held_out) and not numbers(training) & numbers(held_out)


@pytest.fixture
def encoder():
    return Encoder(tiny_models.wordpiece(), 512, segments=True)


def test_each_dropped_row_has_its_reason(encoder):
    samples = [
        Sample("Who?", "Bo won.", ("Bo",), id="fine"),
        Sample("Who?", "Bo won.", id="unknown"),
        Sample("Who?", "Bo won.", ("Ivo",), id="absent"),
        Sample("Who " * 300, "Bo won.", ("Bo",), id="long"),
    ]
    usable = questions.usable(samples, encoder)
    assert [sample.id for sample in usable.samples] == ["fine"]
    unknown, absent, long = usable.report()
    assert "unknown" in unknown and "no known answer" in unknown
    assert "absent" in absent and "not in the context" in absent
    assert "long" in long and "300 tokens" in long


@pytest.mark.parametrize(("unanswerable", "share"), [(0, 1 / 3), (2, 1 / 6), (3, 0), (9, 0)])
def test_rehearsal_fills_the_unanswerable_questions_up_to_a_third(unanswerable, share):
    samples = [Sample("Who?", "Bo.", unanswerable=n < unanswerable) for n in range(10)]
    assert rehearsal.share_needed(samples) == pytest.approx(share)


def test_a_near_miss_changes_one_word_for_one_of_its_kind(encoder):
    sample = Sample("Who beat Ivo in 1990?", "Mira beat Ivo in 1990 and 1991.", ("Mira",)).located()
    drawing = rehearsal.NearMisses([sample], encoder)
    asked = {drawing.draw(Random(seed))[0].question for seed in range(50)}
    assert {"Who beat Mira in 1990?", "Who beat Ivo in 1991?"} <= asked
    assert not {"Who beat 1991 in 1990?", "Who beat Ivo in Mira?"} & asked
