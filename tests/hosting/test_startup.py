"""The app on a Space's hardware. The real `spaces` package talks to a mock of ZeroGPU's API."""

import json
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import torch
from gradio_client import Client

import visbert
from benchmarks.servers import Quiet, hosting, python, running
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from tests.mock_hub import front_matter
from visbert.hosting import startup
from visbert.model import machine


@contextmanager
def on_zero_gpu(**options):
    """Run app.py. Yields its address, and the paths that it has asked ZeroGPU for."""
    asked = []

    class Handler(Quiet):
        def do_POST(self):
            asked.append(self.path)
            self.send_response(200)
            self.send_header("Content-Length", "0")
            self.end_headers()

    with hosting(Handler) as api:
        env = {"SPACE_ID": "ada/demo", "SPACES_ZERO_GPU": "true", "SPACES_ZERO_DEVICE_API_URL": api}
        with running("app.py", **options, **env) as url:
            yield url, asked


@pytest.mark.slow
def test_the_app_reports_to_zero_gpu_whichever_build_of_torch_it_has():
    with on_zero_gpu() as (_, asked):
        assert asked == ["/startup-report"]


@pytest.mark.slow
def test_a_model_and_its_adapter_stay_on_the_cpu_though_torch_claims_a_gpu(monkeypatch, tmp_path):
    adapter = tiny_models.adapter(tiny_models.save(tmp_path / "base"), tmp_path / "adapter")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert machine.device() == "cuda"
    monkeypatch.setenv("SPACES_ZERO_GPU", "true")
    monkeypatch.setattr(torch.cuda, "_lazy_init", lambda: pytest.fail("CUDA was touched"))
    assert visbert.analyze(QUESTION, CONTEXT, model=adapter).layers


def test_zero_gpus_host_does_not_set_the_number_of_threads(monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 192)
    monkeypatch.delenv("CPU_CORES", raising=False)
    monkeypatch.setenv("SPACES_ZERO_GPU", "true")
    assert machine.usable_cores() == 4
    monkeypatch.setenv("CPU_CORES", "2")
    assert machine.usable_cores() == 2


def test_a_paid_gpu_that_torch_cannot_use_stops_the_app(monkeypatch):
    monkeypatch.setenv("SPACE_ID", "ada/demo")
    monkeypatch.setattr(startup.metadata, "version", lambda name: "2.13.0+cpu")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setenv("ACCELERATOR", "none")
    startup.fit_to_hardware()
    monkeypatch.setenv("ACCELERATOR", "t4-small")
    with pytest.raises(SystemExit, match=r"t4-small.*visbert publish"):
        startup.fit_to_hardware()
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    startup.fit_to_hardware()


def succeed(*arguments):
    result = python(*arguments)
    assert result.returncode == 0, result.stderr


def install_as_a_space(folder, environment):
    """Install the folder's requirements, and what a Space's builder adds. Returns the Python."""
    settings = front_matter((folder / "README.md").read_bytes())
    succeed("-m", "uv", "venv", "--python", settings["python_version"], environment)
    interpreter = str(environment / "bin/python")
    added = [f"gradio[oauth,mcp]=={settings['sdk_version']}", "spaces"]
    requirements = ["-r", folder / "requirements.txt"]
    succeed("-m", "uv", "pip", "install", "--python", interpreter, *requirements, *added)
    return interpreter


@pytest.fixture
def environment():
    """A folder that is removed at once, since it takes gigabytes."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.mark.space
@pytest.mark.timeout(3600)
def test_the_published_folder_installs_and_answers_on_zero_gpu(run, tmp_path, environment):
    """`make space` runs this. The app is given no GPU, so any use of CUDA fails a request."""
    folder = tmp_path / "space"
    assert run("publish", "ada/demo", "--hardware", "zero-a10g", "--dry-run", folder)[0] == 0
    interpreter = install_as_a_space(folder, environment)

    with on_zero_gpu(cwd=folder, interpreter=interpreter) as (url, asked):
        client = Client(url, verbose=False, analytics_enabled=False)
        analysis = client.predict(QUESTION, CONTEXT, "", "squad", api_name="/analyze")
        assert analysis["answer"]["text"] == "Mira"

        given = {"question": QUESTION, "context": CONTEXT, "answer": "", "model": "squad"}
        edited = given | {"context": CONTEXT.replace("Mira", "Anna"), "before": given}
        explanation = {"job": "explain", "input": given, "span": None}
        patching = {"job": "analyze", "input": edited | {"trace": True}}
        for job in (explanation, patching):
            reply = json.loads(client.predict(job, api_name="/work"))
            assert reply and "refused" not in reply
        assert asked == ["/startup-report"]  # and never for a GPU
