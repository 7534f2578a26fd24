"""The ways to start the app."""

import json
import shutil
import time
import urllib.request

import pytest

from benchmarks.servers import ROOT, running
from visbert.ui import App

pytestmark = pytest.mark.slow

BACKGROUND = "--body-background-fill: #f7f7fa"


def read(url):
    with urllib.request.urlopen(url) as response:
        return response.read().decode()


def test_a_plain_launch_of_demo_brings_the_routes_and_theme_also_after_a_reload(tmp_path):
    """`gradio app.py` runs `python app.py` with these variables. A Space runs it without."""
    entry = shutil.copy(ROOT / "app.py", tmp_path)
    watching = {"DIRS": tmp_path, "MODULE_NAME": "app", "DEMO_PATH": entry, "DEMO_NAME": ""}
    env = {f"GRADIO_WATCH_{name}": value for name, value in watching.items()}
    with running(entry, PYTHONPATH=ROOT, **env) as url:
        assert BACKGROUND in read(f"{url}theme.css")
        edited = (ROOT / "app.py").read_text().replace("\nif ", '\ndemo.title = "Edited"\nif ')
        while (config := json.loads(read(f"{url}config")))["title"] != "Edited":
            (tmp_path / "app.py").write_text(edited)
            time.sleep(0.5)
        assert ".visbert-page" in config["css"] and BACKGROUND in read(f"{url}theme.css")
        assert json.loads(read(f"{url}site/gallery.json"))["live"]


def test_serving_a_new_folder_starts_and_says_how_to_fill_it(run, tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(App, "launch", lambda app, port: launched.append(app))
    status, _, said = run("serve", "--cache", tmp_path / "my own")
    assert (status, len(launched)) == (0, 1)
    assert f"visbert precompute FILE --cache '{tmp_path}/my own'" in said
