import json
from dataclasses import replace

import pytest

import visbert
from tests import tiny as tiny_models
from visbert import InputError, datasets
from visbert.core import results
from visbert.core.analysis import Answer
from visbert.pipeline import result_rows

CONTEXT = "Yesterday Ivo sold the bread in Orbeck. Then Mira won the race. Nobody watched them."
QUESTIONS = ["Who won the race?", "Who sold the bread?", "Where did Ivo sell the bread?"]
ROWS = [
    {"id": f"q{n}", "question": question, "context": CONTEXT, "answer": answer, "shop": n}
    for n, (question, answer) in enumerate(zip(QUESTIONS, ["Mira", "Ivo", "Orbeck"], strict=True))
]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    return tmp_path / "q.jsonl"


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    return tiny_models.save(tmp_path_factory.mktemp("other"), seed=1)


@pytest.fixture
def scripted(monkeypatch, tiny):
    """`tiny` is right except on the edits of q0 and q1; the other model also misses q2 itself."""
    scored = result_rows.scored

    def answer(samples, checkpoint, **options):
        wrong = ("q0-", "q1-") if checkpoint.source == tiny else ("q0-", "q2")
        rows = scored(samples, checkpoint, **options)
        return [
            replace(row, verdict="wrong" if row.id.startswith(wrong) else "right") for row in rows
        ]

    monkeypatch.setattr(result_rows, "scored", answer)


def test_every_edit_keeps_the_true_answer_in_the_text(tiny):
    table = visbert.stress(ROWS, tiny).to_pandas()
    assert table.id.is_unique and table.kind.nunique() > 1 and set(table.shop) == {0, 1, 2}
    assert list(table.original_id) == [f"q{shop}" for shop in table.shop]
    for row in table.itertuples():
        assert row.context != CONTEXT and row.answers[0] in row.context


def test_the_share_lost_is_of_the_answers_that_were_right(tiny, scripted):
    found = visbert.stress(ROWS, tiny, kinds="typos")
    [(kind, scores)] = found.to_dict()["kinds"].items()
    assert (kind, scores["right"], scores["lost"], scores["lost_share"]) == ("typos", 3, 2, 66.67)
    assert scores["lost_share_interval"][0] < 25 and scores["lost_share_interval"][1] > 90
    assert "2 of 3 lost: 67%" in str(found) and "(id q1-typos)" in str(found)


def test_an_answer_with_a_word_more_is_not_lost_and_silence_is_counted_apart(tiny, monkeypatch):
    def answer(samples, checkpoint, **options):
        said = {"q0-typos": "Then Mira", "q1-typos": "Nobody"}
        rows = []
        for sample in samples:
            text = said.get(sample.id, sample.answer)
            start = sample.context.rfind(sample.answer)
            span = Answer(text, start, start + len(sample.answer), 0.9)
            rows.append(results.of_answer(sample, span, 0.9 if sample.id == "q2-typos" else 0.1))
        return rows

    monkeypatch.setattr(result_rows, "scored", answer)
    found = visbert.stress(ROWS, tiny, "typos")
    scores = found.to_dict()["kinds"]["typos"]
    assert (scores["right"], scores["lost"], scores["silenced"]) == (3, 2, 1)
    assert [example["id"] for example in scores["examples"]] == ["q1-typos", "q2-typos"]
    assert "and then no answer" in str(found)


def test_an_example_shows_its_edit(tiny, scripted):
    found = visbert.stress(ROWS, tiny, ["denial", "typos"])
    contexts = dict(zip(found.to_pandas().id, found.to_pandas().context, strict=True))
    for scores in found.to_dict()["kinds"].values():
        example = scores["examples"][0]
        new_words = set(contexts[example["id"]].split()) - set(CONTEXT.split())
        assert new_words and all(word.strip(".") in example["edit"] for word in new_words)
        assert example["edit"] in str(found)


def test_the_table_keeps_the_occurrence_that_the_file_marked(tiny, tmp_path):
    context = "Mira sold the bread to Ivo. Later that day Mira wonace."
    row = ROWS[0] | {"context": context, "answer_start": context.rindex("Mira")}
    visbert.stress([row], tiny).save(tmp_path / "t.csv")
    samples = datasets.read(tmp_path / "t.csv").samples
    assert len(samples) > 1
    for sample in samples:
        assert sample.context[sample.answer_span.end :].startswith(" won")


def test_two_models_are_paired_on_the_questions_that_both_had_right(tiny, other, scripted):
    found = visbert.stress(ROWS, tiny, ["typos"], other).to_dict()["kinds"]["typos"]["against"]
    assert [found[key] for key in ("both_right", "lost_here", "lost_there")] == [2, 2, 1]
    assert found["difference_interval"][0] < 0 < found["difference"] == 50


def test_two_models_get_the_same_edits(tiny, other):
    ours, theirs = (visbert.stress(ROWS, model).to_pandas().context for model in (tiny, other))
    assert list(ours) == list(theirs)


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
def test_the_table_is_a_file_of_questions_to_train_on(run, tiny, file, tmp_path, ending):
    table = tmp_path / f"stressed.{ending}"
    assert run("stress", file, "--model", tiny, "--out", table)[0] == 0
    found, dataset = visbert.stress(file, tiny).to_pandas(), datasets.read(table)
    assert not dataset.report()
    read = [(s.id, s.question, s.context, list(s.answers)) for s in dataset.samples]
    assert read == list(found[["id", "question", "context", "answers"]].itertuples(False, None))
    assert {extra["original_id"] for extra in dataset.extras} == {"q0", "q1", "q2"}


def test_a_stopped_run_resumes(run, tiny, file, tmp_path, monkeypatch):
    scored, asked = result_rows.scored, []

    def stopped_once(samples, *rest, **options):
        asked.append(len(samples))
        if len(asked) == 2:
            raise KeyboardInterrupt
        return scored(samples, *rest, **options)

    monkeypatch.setattr(result_rows, "scored", stopped_once)
    monkeypatch.setattr("visbert.studies.evaluation._QUESTIONS_AT_ONCE", 4)
    command = ["stress", file, "--model", tiny, "--out", tmp_path / "t.csv", "--json"]
    command += ["--kind", "typos"]
    assert run(*command)[0] == 130
    assert json.loads(run(*command)[1])["count"] == 3
    assert asked == [4, 2, 2]


def test_an_edit_that_does_not_apply_is_counted(tiny):
    rows = [ROWS[0], {"question": "what fell?", "context": "the rain fell.", "answer": "rain"}]
    assert "does not apply to 1 of the questions" in str(visbert.stress(rows, tiny, "names"))
    with pytest.raises(InputError, match="Choose another kind"):
        visbert.stress(rows[1:], tiny, "names")


@pytest.mark.parametrize("kinds", ["lies", [], ["typos", 3], 7])
def test_an_unknown_kind_is_refused_with_the_valid_ones(tiny, kinds):
    with pytest.raises(InputError, match="distractor, denial, typos, names"):
        visbert.stress(ROWS, tiny, kinds)


def test_a_file_without_answers_is_refused(tiny):
    with pytest.raises(InputError, match="Give a file with answers"):
        visbert.stress([{"question": QUESTIONS[0], "context": CONTEXT}], tiny)
