import json
import re

import pytest

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import pipeline
from visbert.core.sample import Sample
from visbert.model import checkpoints
from visbert.studies import controls, study

SAMPLES = [Sample("who won?", f"mira won {n}. ivo sold.", ("mira",), id=str(n)) for n in range(5)]


def studied(samples, model):
    return study.run(samples, checkpoints.resolve(model)).to_dict()


@pytest.fixture
def asked(monkeypatch, tmp_path):
    """The ids that the model is run on, in a cache of this test's own. "kill" ends a run."""
    compute, asked = pipeline.compute, []

    def noted(sample, checkpoint):
        asked.append(sample.id)
        if asked[0] == "kill" and len(asked) == 4:
            raise KeyboardInterrupt
        return compute(sample, checkpoint)

    monkeypatch.setattr(pipeline, "compute", noted)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return asked


@pytest.mark.slow
def test_study_sets_right_against_wrong(run, tmp_path):
    rows = [
        {"id": n, "question": QUESTION, "context": CONTEXT, "answer": answer}
        for n, answer in enumerate(("Mira", "Ivo", "Mira", ""), 1)
    ]
    (tmp_path / "q.json").write_text(json.dumps(rows))
    result = json.loads(run("study", tmp_path / "q.json", "--json")[1])
    assert (result["count"], result["right"], result["wrong"]) == (3, 2, 1)
    closest = result["curves"]["fact_is_closest"]
    assert (closest["right"]["mean"][9], closest["wrong"]["mean"][9]) == (1, 0)
    assert result["totals"]["fact_by_luck"]["all"]["mean"] == [0.3333]
    assert run("study", tmp_path / "q.json")[1] == (
        "Too few cases: squad ran on 3 questions (2 right, 1 wrong), and a verdict takes 20.\n"
    )


@pytest.mark.slow
def test_a_study_killed_in_mid_line_resumes_to_the_same_result(tiny, tmp_path, asked):
    asked.append("kill")
    with pytest.raises(KeyboardInterrupt):
        studied(SAMPLES, tiny)
    (journal,) = tmp_path.rglob("study-*.jsonl")
    journal.write_bytes(journal.read_bytes()[:-40])
    resumed = studied(SAMPLES, tiny)
    assert studied(SAMPLES, tiny) == resumed
    assert asked == ["kill", *"012", *"1234"]
    assert "mira" not in journal.read_text() and journal.stat().st_size < 5 * 2000
    journal.unlink()
    assert studied(SAMPLES, tiny) == resumed


def test_a_new_method_starts_over_and_is_recorded(tiny, asked, monkeypatch, caplog):
    studied(SAMPLES[:1], tiny)
    monkeypatch.setattr(pipeline, "METHOD", 99)
    assert studied(SAMPLES[:1], tiny)["method"] == 99
    assert asked == ["0", "0"]
    assert [line.split(":")[0] for line in caplog.messages] == ["Starting over"]


def test_a_larger_limit_goes_on_from_the_smaller_ones_questions(tiny, asked):
    rows = [
        {"id": s.id, "question": s.question, "context": s.context, "answer": "mira"}
        for s in SAMPLES
    ]
    assert "sample of the file's 5" in str(visbert.study(rows, tiny, limit=2))
    assert visbert.study(rows, tiny, limit=4).to_dict()["count"] == 4
    assert len(asked) == len(set(asked)) == 4


@pytest.mark.parametrize("command", ["study", "drift"])
def test_the_result_never_replaces_the_questions(run, tiny, squad_file, command):
    before = squad_file.read_bytes()
    against = ["--against", tiny] if command == "drift" else []
    status, _, error = run(command, squad_file, "--model", tiny, *against, "--out", squad_file)
    assert status == 2 and "would replace" in error
    assert squad_file.read_bytes() == before


def test_a_question_that_cannot_be_read_is_counted_and_needs_no_cache_folder(tiny, tmp_path, asked):
    (tmp_path / "visbert").write_text("a file where the folder would be")
    samples = [Sample("who " * 300, "mira won.", ("mira",)), *SAMPLES[:2]]
    result = studied(samples, tiny)
    assert (result["count"], result["skipped"], result["resampled"]) == (2, 1, "2 questions")


def test_the_controls_keep_the_words_and_lose_the_sense():
    sample = Sample(QUESTION, CONTEXT, ("Mira",))
    shuffled = controls.shuffled(sample)
    assert sorted(shuffled.context.split()) == sorted(CONTEXT.split()) != shuffled.context.split()
    assert shuffled.context != CONTEXT and not shuffled.answers
    assert controls.other_question([sample, sample, SAMPLES[0]], 0).question == "who won?"
    assert controls.other_question([sample, sample], 0) is None


@pytest.mark.slow
def test_a_study_gives_a_model_its_own_table_from_then_on(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    model, file = tiny_models.save(tmp_path / "mine", seed=7), tmp_path / "q.json"
    rows = [
        {"question": f"who won {n}?", "context": f"mira won {n}. ivo sold {n}.", "answer": "mira"}
        for n in range(22)
    ]
    file.write_text(json.dumps(rows))
    cached = ("precompute", file, "--model", model, "--limit", 1, "--cache", tmp_path / "own")
    run(*cached)
    assert "has not been studied" in run("ask", QUESTION, CONTEXT, "--model", model)[1]

    status, out, _ = run("study", file, "--model", model, "--out", tmp_path / "phases.svg")
    assert status == 0 and "use this table from now on" in out.split("\n\n")[0]
    assert "Too few cases. Middle layers" in out and "AUROC is" not in out
    assert "Shuffled words" in (tmp_path / "phases.svg").read_text()
    found = visbert.study(rows, model)
    analysis = visbert.analyze(QUESTION, CONTEXT, model=model)
    assert analysis.phases.fitted
    table = analysis.to_dict()["phases"]
    unseen = table.pop("unseen")
    assert table | {"weak": []} == found.to_dict()["phases"]
    assert unseen == [int(number) for number in re.findall(r"Fails\. +Phase (\d)", out)]
    assert not any(layer.evidence for layer in analysis.layers if layer.phase in unseen)
    assert f"Phase {unseen[0]}: not seen" in run("ask", QUESTION, CONTEXT, "--model", model)[1]
    assert "not seen" in (tmp_path / "phases.svg").read_text()
    assert "1 samples computed" in "".join(run(*cached)[1:])

    topics = found.to_dict()["curves"]["topics"]["all"]["mean"]
    assert list(found.figure().data[1].y) == topics
    found.save(tmp_path / "phases.pdf")
    assert (tmp_path / "phases.pdf").read_bytes().startswith(b"%PDF")


def test_a_wrong_ending_is_refused_before_the_study_runs(run, squad_file, asked):
    status, _, error = run("study", squad_file, "--out", "phases.gif")
    assert (status, asked) == (2, []) and ".svg, .png, .pdf" in error


def test_a_loaded_model_is_studied_anew_each_time(asked):
    model = tiny_models.build()
    for _ in range(2):
        assert not studied(SAMPLES[:1], model)["saved"]
    assert asked == ["0", "0"]


def test_a_fault_in_the_code_is_not_a_skipped_question(tiny, asked, monkeypatch):
    monkeypatch.setattr(controls, "shuffled", lambda sample: {}["fault"])
    with pytest.raises(KeyError):
        studied(SAMPLES, tiny)
