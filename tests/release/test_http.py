"""The route of docs/reference.md, and the flags of `visbert serve`."""

import json
import shutil
from urllib.request import Request, urlopen

import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from benchmarks.servers import ROOT, free_port, running
from tests.release.conftest import CONTEXT, FIRST, QUESTION, holds_all_of, read

pytestmark = pytest.mark.slow
DATA = ["Who won?", "Mira won.", "", "squad"]


def test_the_client_calls_analyze_by_position_and_by_name(app):
    client = Client(app, verbose=False, analytics_enabled=False)
    result = client.predict(*DATA, api_name="/analyze")
    assert (result["format"], result["answer"]["text"], result["known_answer"]) == (2, "Mira", None)
    named = dict(zip(("question", "context", "answer", "model"), DATA, strict=True))
    assert client.predict(**named, api_name="/analyze") == result


def test_two_plain_requests_call_analyze(app):
    url, body = f"{app}gradio_api/call/analyze", json.dumps({"data": DATA}).encode()
    with urlopen(Request(url, body, {"Content-Type": "application/json"})) as reply:
        event = reply.read().decode().split('"')[3]  # as `cut -d'"' -f4` does
    with urlopen(f"{url}/{event}") as reply:
        last = reply.read().decode().strip().splitlines()[-1]
    assert json.loads(last.removeprefix("data: "))[0]["answer"]["text"] == "Mira"


def test_serve_takes_a_port_a_stored_collection_and_models_and_can_keep_the_hub_off(tmp_path):
    held, port = shutil.copytree(FIRST, tmp_path / "held"), free_port()
    flags = ["--port", port, "--cache", "collection", "--model", "tiny", "--model", "adapter"]
    # The helper passes its port in this variable too, which would hide a broken --port.
    serve = "import os, runpy; del os.environ['GRADIO_SERVER_PORT']; runpy.run_module('visbert')"
    place = {"cwd": held, "port": port, "PYTHONPATH": ROOT, "VISBERT_HUB_MODELS": 0}
    with running("-c", serve, "serve", *flags, **place) as url:
        for path in (held / "collection").glob("questions-*.json"):
            with urlopen(f"{url}site/samples/{path.name}") as reply:
                assert holds_all_of(json.load(reply), read(path))
        client = Client(url, verbose=False, analytics_enabled=False)
        for model in ("tiny", "adapter"):
            result = client.predict(QUESTION, CONTEXT, "Mira", model, api_name="/analyze")
            assert (result["model"], result["known_answer"]) == (model, "Mira")
        with pytest.raises(AppError, match="VISBERT_HUB_MODELS"):
            client.predict(QUESTION, CONTEXT, "", "ada/tiny", api_name="/analyze")
