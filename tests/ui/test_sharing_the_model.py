"""A long request beside others, through the routes that the page uses."""

import time
import urllib.request
from uuid import uuid4

import pytest

from benchmarks.load import fetch, gets_own_result
from benchmarks.servers import running

pytestmark = pytest.mark.slow

# Reading this context never ends. A file appears when its work is stopped.
APP = """
import pathlib, sys, time
from visbert import pipeline
from visbert.ui import App
def analyze(sample, checkpoint, progress, projection, real=pipeline.analyze_sample):
    try:
        while sample.context == "Endless.":
            progress("Reading on", None)
            time.sleep(0.01)
    except Exception:
        pathlib.Path(sys.argv[2]).touch()
        raise
    return real(sample, checkpoint, progress, projection)
pipeline.analyze_sample = analyze
App(models=[sys.argv[1]]).launch()
"""


def test_a_short_request_passes_a_long_one_which_stops_when_its_client_leaves(tiny, tmp_path):
    given = {"question": "Who?", "context": "Endless.", "answer": "", "model": tiny}
    session, stopped = uuid4().hex, tmp_path / "stopped"
    with running("-c", APP, tiny, stopped) as url:
        job = {"data": [{"job": "analyze", "input": given}], "session_hash": session}
        fetch(f"{url}gradio_api/call/work", job)
        with urllib.request.urlopen(f"{url}gradio_api/queue/data?session_hash={session}") as stream:
            assert any(b"Reading on" in line for line in stream)
            assert gets_own_result(url, "Bo won.", tiny) and not stopped.exists()
        while not stopped.exists():
            time.sleep(0.05)
        assert gets_own_result(url, "Ivo won.", tiny)
