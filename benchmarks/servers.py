"""Servers and a browser for the benchmarks and the tests. Each server has its own loopback port."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
APP = ("-m", "visbert", "serve")


def free_port() -> int:
    """A loopback port that nothing listens on."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def python(*arguments: object, cwd: Path = ROOT, **env: str) -> subprocess.CompletedProcess[str]:
    """Run Python with these arguments to its end, and capture its output."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)


@contextmanager
def started(
    *arguments: object,
    cwd: Path = ROOT,
    ready: str = "site/gallery.json",
    port: int = 0,
    interpreter: str = sys.executable,
    **env: object,
) -> Iterator[tuple[str, int]]:
    """Run Python with these arguments until the block ends. Yields its address and process id."""
    port = port or free_port()
    settings = os.environ | {k: str(v) for k, v in (env | {"GRADIO_SERVER_PORT": port}).items()}
    command = [interpreter, *map(str, arguments)]
    process = subprocess.Popen(command, cwd=cwd, env=settings, stdout=subprocess.DEVNULL)
    url = f"http://127.0.0.1:{port}/"
    try:
        while True:
            if process.poll() is not None:
                raise RuntimeError(f"{command} stopped with status {process.returncode}")
            try:
                urllib.request.urlopen(url + ready).close()
                break
            except OSError:
                time.sleep(0.02)
        yield url, process.pid
    finally:
        process.kill()
        process.wait()


@contextmanager
def running(*arguments: object, **options: Any) -> Iterator[str]:
    """Like `started`, but yields only the address."""
    with started(*arguments, **options) as (url, _):
        yield url


@contextmanager
def hosting(handler: Any) -> Iterator[str]:
    """Serve with this request handler until the block ends. Yields the address."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=lambda: server.serve_forever(poll_interval=0.02), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()


class Quiet(SimpleHTTPRequestHandler):
    """A file server that logs nothing."""

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


def hosting_folder(folder: Path) -> AbstractContextManager[str]:
    """Serve a folder as a static host would."""
    return hosting(partial(Quiet, directory=str(folder)))


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on the PATH, else Playwright's own. The headless shell opens a page much faster."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
