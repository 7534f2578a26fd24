import csv
import itertools
import json
import subprocess
import sys
from argparse import Namespace

import pandas
import pytest

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import datasets
from visbert.cli import outputs
from visbert.core import results
from visbert.core.analysis import Answer
from visbert.core.sample import Sample
from visbert.model import checkpoints
from visbert.pipeline import questions
from visbert.studies import evaluation
from visbert.studies.evaluation import evaluate
from visbert.studies.journal import Journal

ASKED = [QUESTION, "Where is the bread?", "How many won?", "Mira is?"]
ROWS = [
    {"id": f"00{n}", "question": question, "context": CONTEXT, "answer": "Mira", "My Level": n}
    for n, question in enumerate(ASKED)
]


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    return tiny_models.save(tmp_path_factory.mktemp("other"), seed=3)


def written(path, rows=ROWS):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_row_says_what_the_analysis_says(tiny):
    frame = evaluate(ROWS, tiny).to_pandas()
    assert list(frame.id) == ["000", "001", "002", "003"]
    assert list(frame.question_word) == ["who", "where", "how many", "other"]
    assert list(frame["My Level"]) == [0, 1, 2, 3]
    for row in frame.astype(object).where(frame.notna(), None).itertuples():
        analysis = visbert.analyze(row.question, row.context, *row.answers, model=tiny)
        assert (row.prediction, row.confidence) == analysis.answer[::3]
        assert (row.diagnosis, row.settled) == (analysis.diagnosis[0].kind, analysis.settled)
        assert row.diagnosis_text == " ".join(item.text for item in analysis.diagnosis)
        assert row.verdict == analysis.verdict


def test_every_kind_of_input_gives_the_same_table(tiny, tmp_path, monkeypatch, caplog):
    hub = [row | {"answers": {"text": ["Mira"], "answer_start": [20]}} for row in ROWS]
    frame = pandas.DataFrame(hub).drop(columns="answer")
    frame.to_parquet(tmp_path / "hub.parquet")
    kinds = [
        written(tmp_path / "rows.jsonl"),
        str(tmp_path / "hub.parquet"),
        pandas.read_parquet(tmp_path / "hub.parquet"),  # its lists are NumPy's arrays
        pandas.DataFrame(ROWS).convert_dtypes().set_index("id"),
        frame.to_dict("list"),
        itertools.cycle(ROWS),
    ]

    def table(given):
        found = evaluate(given, tiny, limit=3, diagnose=False).to_pandas()
        return found.drop(columns="answer_start").reset_index(drop=True)

    wanted = table(ROWS)
    assert "diagnosis" not in wanted
    for kind in kinds[:-1]:
        assert table(kind).equals(wanted)
    monkeypatch.setattr(datasets, "_STREAMED", 30)
    endless = (row | {"id": n} for n, row in enumerate(kinds[-1]))
    assert len(evaluate(endless, tiny, limit=5, diagnose=False)) == 5
    assert "first 30 questions" in caplog.text


def test_missing_values_are_no_answers_and_bad_rows_are_listed(tiny):
    rows = [ROWS[0] | {"answer": None}, ROWS[1] | {"context": None}, ROWS[2]]
    rows.append(ROWS[3] | {"question": "who " * 300})
    found = evaluate(pandas.DataFrame(rows).convert_dtypes(), tiny)
    assert [(row.answers, row.f1 is None) for row in found.rows] == [((), True), (("Mira",), False)]
    assert [item.where for item in found.skipped] == ["record 2 (id 001)", "id 003"]
    assert "300 tokens" in found.skipped[1].reason and found.summary.questions == 1
    assert "1 (2 skipped, 1 more without a known answer)" in repr(found)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"questions": 3}, "Give a path, a DataFrame"),
        ({"questions": ASKED}, "first question is a str"),
        ({"questions": []}, "no rows of questions"),
        ({"questions": [{"question": "Who?"}]}, "no 'context' field"),
        ({"questions": [ROWS[0] | {"question": "who " * 300}]}, "300 tokens"),
        ({"questions": ROWS, "limit": 0}, "above 0"),
        ({"questions": ROWS, "limit": "3"}, "whole number"),
        ({"questions": ROWS, "against": "nope"}, "no model 'nope'"),
    ],
)
def test_bad_input_names_its_cause(tiny, arguments, cause):
    with pytest.raises(visbert.InputError, match=cause):
        evaluate(model=tiny, **arguments)


@pytest.mark.parametrize("diagnose", [True, False])
def test_a_model_without_a_head_is_refused(diagnose):
    with pytest.raises(visbert.InputError, match="no trained question-answering head"):
        evaluate(ROWS, tiny_models.build(head=None), diagnose=diagnose)


def test_a_model_abstains_only_on_a_file_with_unanswerable_questions():
    network, tokenizer = tiny_models.build()

    def point_at_the_first_token(_, __, logits):
        logits[:, 0] = 50

    network.qa_outputs.register_forward_hook(point_at_the_first_token)
    impossible = {"question": "Who sang?", "context": CONTEXT, "answers": []}

    def table(rows, **options):
        return evaluate(rows, network, tokenizer=tokenizer, **options).rows

    for diagnose in (False, True):
        forced = evaluate(ROWS[:1], network, tokenizer=tokenizer, abstains=True, diagnose=diagnose)
        assert forced.rows[0].prediction and forced.rows[0].diagnosis != "abstained"
        assert forced.to_dict()["abstaining_off"] and "Abstaining is off" in str(forced)
    assert "Abstaining" not in str(evaluate(ROWS[:1], network, tokenizer=tokenizer, abstains=False))
    for diagnose in (False, True):
        found = table([ROWS[0], impossible], abstains=True, diagnose=diagnose)
        assert [(r.prediction, r.f1, r.confidence) for r in found] == [("", 0, 1), ("", 1, 1)]
        assert [row.verdict for row in found] == ["wrong", "right"]
    assert [row.diagnosis for row in found] == ["abstained"] * 2
    assert table([impossible], abstains=False)[0].diagnosis == "answered"


def test_two_models_give_the_fixed_and_the_broken(run, tiny, other, tmp_path):
    ours, theirs = ([r.prediction for r in evaluate(ROWS, model).rows] for model in (tiny, other))
    assert all(a != b for a, b in zip(ours[:3], theirs, strict=False))
    answers = [ours[0], ours[1], theirs[2], "nobody"]
    rows = [row | {"answer": answer} for row, answer in zip(ROWS, answers, strict=True)]
    command = ["evaluate", written(tmp_path / "q.jsonl", rows), "--model", tiny, "--against", other]
    result = json.loads(run(*command, "--json", "--out", tmp_path / "t.csv")[1])
    table = read(tmp_path / "t.csv")
    assert [row["against_prediction"] for row in table] == theirs
    assert [row["change"] for row in table] == ["fixed", "fixed", "broken", ""]
    against = result["against"]
    assert (result["exact_match"], against["exact_match"]) == (50, 25)
    assert (against["exact_match_difference"], against["fixed"], against["broken"]) == (25, 2, 1)
    low, high = against["exact_match_difference_interval"]
    assert low < 0 < 25 < high
    assert json.loads(run(*command, "--json")[1]) == result
    printed = run(*command)[1]
    assert f"Fixed        2\n  {ROWS[0]['question']} (id 000)\n" in printed
    assert f"Broken       1\n  {ROWS[2]['question']} (id 002)\n    Said: “{ours[2]}”." in printed


def test_the_misses_are_counted_by_kind_and_the_worst_are_quoted(run, tiny, tmp_path):
    said = evaluate(ROWS[:1], tiny).rows[0].prediction
    rows = [ROWS[0] | {"answer": ROWS[0]["context"]}, ROWS[0] | {"id": "b", "answer": said}]
    printed = run("evaluate", written(tmp_path / "q.jsonl", rows), "--model", tiny)[1]
    assert "Misses       1\n     1  too short\n" in printed
    assert f"The worst misses\n  {ROWS[0]['question']} (id 000)\n    Said: “{said}”." in printed


def test_skipped_records_are_listed_beside_the_table_until_they_are_mended(run, tiny, tmp_path):
    file = written(tmp_path / "q.jsonl", [ROWS[0], ROWS[1] | {"context": " "}])
    command = ["evaluate", file, "--model", tiny, "--out", tmp_path / "t.csv"]
    assert "t.skipped.csv" in run(*command)[2]
    listed = [{"where": "line 2 (id 001)", "reason": "its context is blank"}]
    assert (len(read(tmp_path / "t.csv")), read(tmp_path / "t.skipped.csv")) == (1, listed)
    written(file)
    run(*command)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["q.jsonl", "t.csv"]


def test_a_file_without_answers_gets_predictions(run, tiny, tmp_path):
    file = written(tmp_path / "q.jsonl", [{"question": QUESTION, "context": CONTEXT}])
    assert "--out" in run("evaluate", file, "--model", tiny)[2]
    status, out, _ = run("evaluate", file, "--model", tiny, "--out", tmp_path / "t.csv", "--json")
    [row] = read(tmp_path / "t.csv")
    assert (status, json.loads(out)["f1"], row["f1"]) == (0, None, "") and row["prediction"]


@pytest.mark.parametrize(
    ("out", "cause"),
    [("t.xlsx", ".parquet"), ("q.jsonl", "would replace"), ("q.jsonl/t.csv", "Cannot write")],
)
def test_a_table_that_cannot_be_written_is_refused_before_the_run(run, tmp_path, out, cause):
    file = written(tmp_path / "q.jsonl")
    status, _, err = run("evaluate", file, "--model", "a/never-loaded", "--out", tmp_path / out)
    assert status == 2 and cause in err


def test_a_killed_run_resumes_and_runs_only_what_is_new(run, tiny, other, tmp_path, monkeypatch):
    file, out = written(tmp_path / "q.jsonl"), tmp_path / "t.csv"
    undrawn, asked = questions.undrawn, []

    def killed_at_the_last(model, sample, progress):
        asked.append(sample.id)
        if len(asked) == 4:
            raise KeyboardInterrupt
        return undrawn(model, sample, progress)

    def resumed(model):
        asked.clear()
        assert run("evaluate", file, "--model", tiny, "--out", out)[0] == 130
        journal = tmp_path / "t.csv.partial"
        journal.write_bytes(journal.read_bytes()[:-40])
        written(file, [ROWS[0] | {"My Level": 9}, ROWS[1] | {"answer": "Ivo"}, *ROWS[2:]])
        assert run("evaluate", file, "--model", model, "--out", out)[0] == 0
        return asked[4:]

    monkeypatch.setattr(questions, "undrawn", killed_at_the_last)
    assert resumed(tiny) == ["001", "002", "003"]
    run("evaluate", file, "--model", tiny, "--out", tmp_path / "whole.csv")
    assert out.read_bytes() == (tmp_path / "whole.csv").read_bytes()
    assert resumed(other) == ["000", "001", "002", "003"]


def test_a_run_starts_over_when_the_tokenizer_has_changed(run, tmp_path):
    model, journal = tiny_models.save(tmp_path / "model"), Journal(tmp_path / "journal")

    def resumed():
        said, job = [], evaluation.Answering(checkpoints.resolve(model), None, False, False)
        job.all_rows([Sample(QUESTION, CONTEXT)], journal, said.append)
        return bool(said)

    assert (resumed(), resumed()) == (False, True)
    tiny_models.wordpiece(segments=False).save_pretrained(model)
    assert not resumed()


def test_a_second_run_on_one_table_is_refused(run, tiny, tmp_path):
    command = ["evaluate", written(tmp_path / "q.jsonl"), "--model", tiny, "--out"]
    with outputs.guard_file(Namespace(), tmp_path / "t.csv"):
        assert "Another run is writing" in run(*command, tmp_path / "t.csv")[2]
    assert run(*command, tmp_path / f"{'t' * 300}.csv")[0] == 2
    assert run(*command, tmp_path / "t.csv")[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["q.jsonl", "t.csv"]


def test_our_csv_opens_in_excel_and_comes_back_as_it_was(tiny, tmp_path):
    row = {"id": "=1", "question": "-15 degrees?", "context": "-15 degrees, Zoë said."}
    evaluate([row], tiny).save(tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert read(tmp_path / "t.csv")[0]["question"] == "'-15 degrees?"
    [sample] = datasets.read(tmp_path / "t.csv").samples
    assert [sample.id, sample.question, sample.context] == list(row.values())


@pytest.mark.parametrize("index", [[0, 1, 2, 3], [7, 3, 9, 5], list("wxyz")])
def test_a_pandas_index_is_kept_in_memory_and_in_files(tiny, tmp_path, index):
    frame = pandas.DataFrame(ROWS, index).drop(columns="id")
    frame.loc[index[1], "context"] = " "
    frame.to_csv(tmp_path / "q.csv")
    frame.to_parquet(tmp_path / "q.parquet")
    kept = [index[0], *index[2:]]
    assert list(evaluate(frame, tiny, diagnose=False).to_pandas().index) == kept
    for given in (frame, tmp_path / "q.csv", tmp_path / "q.parquet"):
        assert list(evaluate(given, tiny, diagnose=False).to_pandas().id) == list(map(str, kept))


@pytest.mark.parametrize(("right", "count", "printed"), [(1, 16, "6.3"), (6, 13, "46.2")])
def test_a_score_is_rounded_once_and_as_the_page_rounds_it(tiny, right, count, printed):
    said = evaluate(ROWS[:1], tiny).rows[0].prediction
    rows = [ROWS[0] | {"id": n, "answer": said if n < right else "nobody"} for n in range(count)]
    assert f"Exact match  {printed} " in str(evaluate(rows, tiny, diagnose=False))


def test_the_verdict_forgives_an_accent_and_the_official_scores_do_not():
    sample = Sample("Who won?", "Renée won, or Renee.", ("Renée",))
    plain = results.of_answer(sample, Answer("Renee", 14, 19, 0.9), None)
    exact = results.of_answer(sample, Answer("Renée", 0, 5, 0.9), None)
    assert (plain.verdict, plain.exact_match, plain.f1, plain.missed) == ("right", 0, 0, False)
    assert plain.against(exact).change is None


def test_a_limit_is_a_sample_of_the_whole_file_that_a_larger_one_holds(tiny):
    rows = [ROWS[0] | {"id": n} for n in range(300)]
    rows[-1] = {"id": 299, "question": "Who sang?", "context": CONTEXT, "answers": []}
    small, large = (evaluate(rows, tiny, limit=n, abstains=True, diagnose=False) for n in (20, 40))
    few, more = ([int(row.id) for row in found.rows] for found in (small, large))
    assert set(few) < set(more) and more == sorted(more) and len(more) == 40
    assert {number // 100 for number in few} == {0, 1, 2}
    assert small.to_dict()["sampled_from"] == 300 and "sample of the file's 300" in str(small)
    assert not small.abstaining_off  # the whole file decides that, not the sample


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("command", ["evaluate", "stress"])
def test_a_file_of_the_users_beside_the_table_is_left_alone(run, tiny, tmp_path, command, ending):
    theirs = tmp_path / f"t.skipped.{ending}"
    theirs.write_text("my notes")
    arguments = [command, tmp_path / "q.jsonl", "--model", tiny, "--out", tmp_path / f"t.{ending}"]
    written(tmp_path / "q.jsonl", ROWS[:1])
    assert run(*arguments)[0] == 0
    written(tmp_path / "q.jsonl", [ROWS[0], ROWS[1] | {"context": " "}])
    status, _, error = run(*arguments)
    assert status == 2 and theirs.name in error and theirs.read_text() == "my notes"
    theirs.unlink()
    assert [run(*arguments)[0] for _ in range(2)] == [0, 0]  # our own list is replaced


def test_unfinished_rows_of_another_version_start_over_and_a_users_file_stays(
    run, tiny, tmp_path, caplog
):
    command = ["evaluate", written(tmp_path / "q.jsonl"), "--model", tiny]
    partial = tmp_path / "t.csv.partial"
    partial.write_text("my notes")
    assert run(*command, "--out", tmp_path / "t.csv")[0] == 2
    assert partial.read_text() == "my notes"
    partial.write_text('\n{"version": "0", "key": "a", "row": {}}')
    assert run(*command, "--out", tmp_path / "t.csv")[0] == 0
    assert "Starting over" in caplog.text and not partial.exists()


def test_a_notebook_shows_the_misses_as_text(tiny):
    shown = evaluate([ROWS[0] | {"question": "<img src=x> won?"}, "x"], tiny)._repr_html_()
    assert "&lt;img src=x&gt; won?" in shown and "<img" not in shown
    assert "The worst misses" in shown and "it is a str, not a dict" in shown


@pytest.mark.slow
def test_the_function_is_imported_without_torch_or_pandas():
    code = "import sys, visbert.studies.evaluation; print({'torch', 'pandas'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
