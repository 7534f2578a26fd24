"""The commands, flags and files of docs/reference.md and docs/publishing.md."""

import gzip
import json
import re

import pyarrow
import pyarrow.parquet
import pytest
import yaml

import visbert
from tests import tiny as tiny_models
from tests.release.conftest import CONTEXT, FIRST, QUESTION, read

pytestmark = pytest.mark.slow
FLAGS = {
    "serve": "--port --cache --model",
    "ask": "--answer --unanswerable --model --projection --json --out",
    "show": "--pair --model --projection --json --out",
    "attack": "--answer --model --json",
    "precompute": "--model --limit --cache",
    "evaluate": "--model --limit --json",
    "study": "--model --limit --json",
    "publish": "--static --cache --dry-run",
}
ROW = {"id": "a", "question": QUESTION, "context": CONTEXT}
HUB_ROW = ROW | {"answers": {"text": ["Mira"], "answer_start": [20]}}
HOTPOT = {
    "_id": "a",
    "question": QUESTION,
    "answer": "Mira",
    "supporting_facts": [["Race", 1]],
    "context": [["Race", ["Ivo sold the bread.", " Mira won the race."]]],
}
MRQA = {
    "context": CONTEXT,
    "qas": [
        {
            "qid": "a",
            "question": QUESTION,
            "answers": ["Mira"],
            "detected_answers": [{"text": "Mira", "char_spans": [[20, 23]]}],
        }
    ],
}


def table(separator, heading="context"):
    rows = [["question", heading, "answer"], [QUESTION, CONTEXT, "Mira"]]
    return "\n".join(map(separator.join, rows))


FILES = {
    "SQuAD": json.dumps(read(FIRST / "questions.json")).encode(),
    "the Hub's lines": json.dumps(HUB_ROW).encode(),
    "Parquet": HUB_ROW,
    "HotpotQA": json.dumps([HOTPOT]).encode(),
    "HotpotQA lines": json.dumps(HOTPOT).encode(),
    "bAbI": f"1 Ivo sold the bread.\n2 Mira won the race.\n3 {QUESTION}\tMira\t2\n".encode(),
    "MRQA, gzipped": gzip.compress(f'{{"header": {{}}}}\n{json.dumps(MRQA)}\n'.encode()),
    "the 2020 demo": json.dumps([ROW | {"answer": "Mira", "sup_ids": [[20, 38]]}]).encode(),
    "a table's lines": json.dumps(ROW | {"answer": "Mira", "answer_start": 3}).encode(),
    "commas": table(",").encode(),
    "tabs in UTF-16": table("\t", "passage").encode("utf-16"),
    "semicolons in Windows-1252": table(";").encode("cp1252"),
    "bars under a title": f"Races\n\n{table('|')}".encode(),
}


def result_of(run, *arguments):
    status, out, _ = run(*arguments, "--json")
    assert status == 0
    return json.loads(out)  # stdout holds the result alone


@pytest.mark.parametrize("command", FLAGS)
def test_every_command_offers_its_flags(run, command):
    status, out, _ = run(command, "--help")
    assert status == 0 and set(re.findall(r"--[\w-]+", out)) >= set(FLAGS[command].split())


@pytest.mark.parametrize(
    "arguments",
    [
        ["serve", "--port", "none"],
        ["ask", "", CONTEXT],
        ["show", ""],
        ["attack", QUESTION, ""],
        ["precompute", "missing.csv"],
        ["evaluate", "missing.csv"],
        ["study", "missing.csv"],
        ["publish", "no-owner"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_an_input_error_is_one_line_on_stderr_and_status_2(run, arguments):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_ask_answers_with_the_squad_model_by_default(run):
    assert run("ask", QUESTION, CONTEXT)[1].splitlines()[0] == "Mira"


def test_ask_takes_every_flag(run, held):
    flags = ["--answer", "Mira", "--model", "tiny", "--projection", "ica", "--out", "a.html"]
    expected = visbert.analyze(QUESTION, CONTEXT, "Mira", "tiny", projection="ica")
    assert result_of(run, "ask", QUESTION, CONTEXT, *flags) == expected.to_dict()
    assert visbert.load("a.html") == expected


def test_show_takes_every_flag(run, held):
    text, model = "mira won the [MASK]", tiny_models.save("masked", head="MaskedLM", layers=2)
    flags = ["--model", model, "--projection", "ica", "--out", "a.json"]
    expected = visbert.analyze_text(text, model, projection="ica")
    assert result_of(run, "show", text, *flags) == expected.to_dict() == read(held / "a.json")


def test_attack_reports_its_flip_or_its_closest_try(run):
    context = "Mira won the race in Turku."
    result = result_of(run, "attack", "Who won the race in Turku?", context, "--answer", "Mira")
    assert result["tries"] >= 1 and result["flipped"] is ("Mira" not in result["answer"])
    assert result["sentence"] in result["context"] and context in result["context"]


def test_attack_tries_nothing_if_the_model_is_already_wrong(run, held):
    result = result_of(run, "attack", QUESTION, CONTEXT, "--answer", "rain", "--model", "tiny")
    assert (result["flipped"], result["tries"], result["sentence"]) == (False, 0, None)


@pytest.mark.usefixtures("with_segment_ids")
def test_evaluate_scores_from_0_to_100_with_intervals(run, held):
    result = result_of(run, "evaluate", "questions.json", "--model", "adapter")
    assert [result[key] for key in ("count", "skipped", "exact_match", "f1")] == [6, 0, 33.33, 40]
    for key in ("exact_match", "f1"):
        low, high = result[f"{key}_interval"]
        assert 0 <= low <= result[key] <= high <= 100 and low < high


@pytest.mark.parametrize("command", ["evaluate", "study"])
def test_a_limit_takes_so_many_questions(run, held, command):
    arguments = [command, "questions.json", "--model", "adapter", "--limit", 1]
    assert result_of(run, *arguments)["count"] == 1
    assert "1" in run(*arguments)[1].splitlines()[0]


def test_study_gives_estimates_for_all_right_and_wrong(run, held):
    result = result_of(run, "study", "questions.json", "--model", "tiny")
    assert [result[key] for key in ("count", "right", "wrong", "skipped")] == [6, 0, 6, 0]
    for part, length in (("curves", 3), ("totals", 1)):
        for groups in result[part].values():
            assert groups["right"] is None and groups["wrong"] == groups["all"]
            assert [len(groups["all"][key]) for key in ("mean", "low", "high")] == [length] * 3
    assert result["totals"]["f1"]["all"]["count"] == 6
    assert result["auroc"]["softmax"] is None and 0 < result["calibration_error"]["softmax"] < 1


@pytest.mark.parametrize("kind", FILES)
def test_precompute_reads_each_kind_of_file_into_the_users_cache(run, held, tmp_path, kind):
    if isinstance(FILES[kind], dict):
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist([FILES[kind]]), "data")
    else:
        (held / "data").write_bytes(FILES[kind])
    assert run("precompute", "data", "--model", "tiny", "--limit", 1)[0] == 0
    (found,) = map(visbert.load, (tmp_path / "home/visbert").glob("data-*.json"))
    facts = [found.context[fact.start : fact.end] for fact in found.facts]
    assert (found.question, found.known_answer, facts) == (QUESTION, "Mira", ["Mira won the race."])
    assert found.context == CONTEXT or kind.startswith(("HotpotQA", "bAbI"))


def test_a_bad_record_is_reported_and_the_rest_go_on(run, held):
    (held / "data").write_text(table(",") + "\n,,Ivo")
    status, out, err = run("evaluate", "data", "--model", "tiny", "--json")
    assert (status, json.loads(out)["count"], json.loads(out)["skipped"]) == (0, 1, 1)
    assert "line 3" in err


def test_a_dry_run_writes_the_app_with_the_named_collection(run, held):
    assert run("publish", "ada/demo", "--cache", "collection", "--dry-run", "out")[0] == 0
    front = yaml.safe_load((held / "out/README.md").read_text().split("---\n")[1])
    assert front["sdk"] == "gradio" and (held / "out" / front["app_file"]).exists()
    assert len(list((held / "out").rglob("questions-*.json"))) == 3
