"""WebKit, Safari's engine, through WebDriver. Playwright drives only its own build of it."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

from benchmarks.servers import free_port


def waited(look, about, seconds=90):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if found := look():
                return found
        time.sleep(0.1)
    raise AssertionError(f"Still not true in WebKit: {about}")


class Page:
    def __init__(self, driver):
        self._driver = driver
        options = {"webkitgtk:browserOptions": {"args": ["--automation"]}}
        asked = {"capabilities": {"alwaysMatch": options}}
        session = waited(lambda: driver.post("/session", json=asked).json()["value"], "it starts")
        self._session = f"/session/{session['sessionId']}"

    def _ask(self, command, **body):
        return self._driver.post(f"{self._session}/{command}", json=body).json()["value"]

    def open(self, url):
        self._ask("url", url=url)

    def until(self, condition):
        script = f"return Boolean({condition})"
        waited(lambda: self._ask("execute/sync", script=script, args=[]) is True, condition)

    def click(self, label):
        named = f"(button) => button.textContent.includes({json.dumps(label)}) && !button.click()"
        self.until(f"[...document.querySelectorAll('button')].some({named})")


@contextmanager
def webkit():
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet) as process:
        try:
            with httpx.Client(
                base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False
            ) as driver:
                yield Page(driver)
        finally:
            os.killpg(process.pid, signal.SIGTERM)
