import json

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

import visbert
from benchmarks.servers import running
from tests import tiny as tiny_models
from tests.mock_hub import TOKEN, mock_hub
from visbert import cli

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# Hypothesis also draws the constants of whichever modules are imported, which depends on the tests
# that ran before. It has no setting for that, and a seeded test must not vary.
providers.is_local_module_file = lambda path: False

QUESTION = "Who won the race?"
CONTEXT = "Ivo sold the bread. Mira won the race. Then it rained."


@pytest.fixture(scope="session", autouse=True)
def own_cache_folder(tmp_path_factory):
    """Keep the tests out of the user's collections, but let them share downloaded models."""
    from huggingface_hub import constants

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HOME", constants.HF_HOME)
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("xdg")))
        yield


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    return tiny_models.save(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def analysis(tiny):
    return visbert.analyze(QUESTION, CONTEXT, "Mira", model=tiny)


@pytest.fixture(scope="session")
def app(own_cache_folder):
    with running("-m", "visbert", "serve") as url:
        yield url


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A mock Hub for this process, with an empty Hugging Face cache."""
    from huggingface_hub import constants

    with mock_hub() as hub:
        settings = {
            "ENDPOINT": hub.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": hub.url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_DISABLE_XET": True,
            "HF_HUB_CACHE": str(tmp_path / "hf/hub"),
            "HF_ASSETS_CACHE": str(tmp_path / "hf/assets"),
            "HF_XET_CACHE": str(tmp_path / "hf/xet"),
        }
        for name, value in settings.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.setenv("HF_TOKEN", TOKEN)
        yield hub


@pytest.fixture
def run(capsys):
    """Run the command line; return its status, stdout and stderr."""

    def run(*arguments, main=cli.main):
        capsys.readouterr()
        try:
            main([str(argument) for argument in arguments])
            status = 0
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def squad_file(tmp_path):
    def qa(id, question, answer):
        answers = [{"text": answer, "answer_start": CONTEXT.index(answer)}]
        return {"id": id, "question": question, "answers": answers}

    qas = [qa("a", QUESTION, "Mira"), qa("b", "Who sold the bread?", "Ivo")]
    path = tmp_path / "races.json"
    article = {"title": "Race_day", "paragraphs": [{"context": CONTEXT, "qas": qas}]}
    path.write_text(json.dumps({"version": "1.1", "data": [article]}))
    return path
