import json
import shutil

import pytest

import visbert
from benchmarks.servers import ROOT, python, running
from tests.conftest import CONTEXT, QUESTION
from tests.mock_hub import COMMIT, mock_hub
from visbert.gallery import Gallery


def test_ask_prints_the_answer_first(run):
    status, out, _ = run("ask", QUESTION, CONTEXT, "--answer", "Mira")
    assert (status, out.splitlines()[0]) == (0, "Mira")
    assert "Supporting fact: Mira won the race." in out


def test_ask_prints_and_saves_the_same_json_as_python(run, tiny, analysis, tmp_path):
    flags = ["--answer", "Mira", "--model", tiny, "--json", "--out", tmp_path / "a.json"]
    _, out, _ = run("ask", QUESTION, CONTEXT, *flags)
    assert json.loads(out) == analysis.to_dict()
    assert visbert.load(tmp_path / "a.json") == analysis


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", "", "Bo."], "question is blank"),
        (["ask", "Who?", "Bo.", "--model", "nope"], "no model 'nope'"),
        (["ask", "Who?", "Bo.", "--out", "a.txt"], ".json or .html"),
        (["evaluate", "missing.json"], "Cannot read missing.json"),
        (["evaluate", "missing.json", "--limit", "0"], "above 0"),
        (["publish", "ada/demo", "--cache", "missing"], "holds no samples"),
        (["serve", "--cache", __file__], "is a file"),
        (["publish", "no-owner"], "not a Space's name"),
        ([], "required"),
    ],
)
def test_an_input_error_is_one_line_and_status_2(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_precompute_makes_a_collection_with_a_tab_of_its_own(run, tiny, squad_file, tmp_path):
    command = ["precompute", squad_file, "--model", tiny, "--cache", tmp_path / "mine"]
    assert "1 samples computed" in run(*command, "--limit", 1)[1]
    assert "1 samples computed, 1 already current" in run(*command)[1]
    catalogue = Gallery(tmp_path / "mine").catalogue()
    tab = catalogue["tabs"][-1]
    assert tab["title"] == "races"
    assert [s["question"] for s in catalogue["samples"] if s["tab"] == tab["id"]] == [
        QUESTION,
        "Who sold the bread?",
    ]


def test_evaluate_abstains_only_on_files_with_unanswerable_questions(run, tmp_path):
    rows = [
        {"question": "Who owns the boat?", "context": "Snow fell all night.", "answers": []},
        {"question": QUESTION, "context": CONTEXT, "answers": [{"text": "Mira"}]},
        {"question": QUESTION, "context": CONTEXT, "answers": [{"text": "Mira won"}]},
    ]
    (tmp_path / "q.json").write_text(json.dumps(rows))
    result = json.loads(run("evaluate", tmp_path / "q.json", "--json")[1])
    assert (result["count"], result["exact_match"], result["f1"]) == (3, 66.67, 88.89)


@pytest.mark.slow
def test_a_hub_id_downloads_and_a_failed_download_says_so(tiny, tmp_path):
    files = {f"ada/tiny/{path.name}": path.read_bytes() for path in (ROOT / tiny).iterdir()}
    ask = ["-m", "visbert", "ask", "Who?", "Bo.", "--model", "ada/tiny", "--json"]
    with mock_hub(files, refuse=(400, "Broken")) as hub:
        env = hub.env | {"HF_HOME": str(tmp_path)}
        failed = python(*ask, **env)
        assert failed.returncode == 2 and "Could not download ada/tiny" in failed.stderr
        hub.refuse = None
        assert json.loads(python(*ask, **env).stdout)["revision"] == COMMIT


@pytest.mark.slow
def test_the_wheel_serves_answers_and_publishes_from_any_directory(tmp_path):
    source, site, elsewhere = tmp_path / "source", tmp_path / "site", tmp_path / "elsewhere"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "node_modules", "*.egg-info"))
    elsewhere.mkdir()
    flags = ["--no-deps", "--no-build-isolation", "--no-index", "--target", site]
    installed = python("-m", "pip", "install", *flags, source)
    assert installed.returncode == 0, installed.stderr
    assert not list(site.rglob("testsets"))
    place = {"cwd": elsewhere, "PYTHONPATH": str(site)}
    assert str(site) in python("-c", "import visbert; print(visbert)", **place).stdout
    story = ["Where is Mary?", "Mary went to the garden. John went to the office."]
    answered = python(site / "bin/visbert", "ask", *story, "--model", "babi", **place)
    assert answered.stdout.startswith("garden\n")
    python("-m", "visbert", "publish", "ada/demo", "--dry-run", "out", **place)
    assert "gradio==" in (elsewhere / "out/requirements.txt").read_text()
    runtime = [
        {path.name for path in (top / "visbert/hosting/runtime").iterdir()} for top in (ROOT, site)
    ]
    assert runtime[0] == runtime[1] and (site / "visbert/export/static/worker.js").is_file()
    with running("-m", "visbert", "serve", ready="site/samples/squad-penicillin.json", **place):
        pass


@pytest.mark.slow
def test_a_terminal_without_the_answers_letters_gets_their_codes(tiny):
    result = python(
        "-m", "visbert", "ask", "Who?", "Zoë", "--model", tiny, PYTHONIOENCODING="ascii"
    )
    assert result.stdout.startswith("Zo\\xeb\n")
