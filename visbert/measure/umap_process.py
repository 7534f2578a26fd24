"""UMAP, run in a process of its own.

Its first fit compiles for a minute or two, in Python code that cannot be interrupted. In a thread
that would hold the interpreter's lock, and slow every other request. The process stays for the
next fit, and ends when its input closes, so it does not outlive its parent.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from queue import SimpleQueue

import numpy as np

from visbert.core.errors import InputError
from visbert.core.progress import Progress
from visbert.core.schema import Points

_REPORT_SECONDS = 0.2
_PREPARING = "Preparing UMAP, which takes a minute or two the first time"
_STOPPED = "UMAP stopped, perhaps for lack of memory. Try again, or choose another projection."
# Its one thread sends the process one fit at a time, and reads each reply even if nobody waits.
_CALLER = ThreadPoolExecutor(1, "visbert-umap")


def fit(distances: Points, start: Points) -> Points:
    """Place the tokens. Shapes: `distances` (token, token), `start` and the result (token, 2)."""
    return _CALLER.submit(_ask, distances, start).result()


def prepare(progress: Progress) -> None:
    """Wait until UMAP is compiled. If `progress` raises, compiling goes on for the next caller."""
    ready = _CALLER.submit(_compile)
    while not wait([ready], _REPORT_SECONDS).done:
        progress(_PREPARING, None)
    ready.result()


def _compile() -> None:
    """Start the process unless it runs, and have it fit a few made-up points."""
    if _process.cache_info().currsize and _process().poll() is None:
        return
    _process.cache_clear()
    points = np.random.default_rng(0).normal(size=(20, 2))
    _ask(np.linalg.norm(points[:, None] - points, axis=2), points)


@cache
def _process() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def _ask(distances: Points, start: Points) -> Points:
    process = _process()
    assert process.stdin and process.stdout
    try:
        pickle.dump((distances, start), process.stdin)
        process.stdin.flush()
        placed: Points = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        _process.cache_clear()
        process.kill()
        process.communicate()
        raise InputError(_STOPPED) from error
    return placed


def _fit_here(distances: Points, start: Points) -> Points:
    from umap import UMAP

    neighbours = min(15, len(start) - 1)
    umap = UMAP(
        neighbours, metric="precomputed", init=start, min_dist=0.5, n_epochs=200, random_state=0
    )
    with warnings.catch_warnings():
        # Its warnings about seeds and inverse transforms do not invalidate the result.
        warnings.filterwarnings("ignore", module=r"umap\b")
        return np.asarray(umap.fit_transform(distances), dtype=np.float64)


def _listen(requests: SimpleQueue[tuple[Points, Points]]) -> None:
    """Pass on what the parent sends. Once it has gone, end the process, even in a fit."""
    # A copy, since a thread that waits on sys.stdin would hold its lock at the interpreter's exit.
    source = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    try:
        while True:
            requests.put(pickle.load(source))
    finally:
        os._exit(0)


def _serve() -> None:
    """Answer each fit on the standard input, until the parent closes it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it without a second traceback
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is no reply
    requests: SimpleQueue[tuple[Points, Points]] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    while True:
        pickle.dump(_fit_here(*requests.get()), replies)
        replies.flush()


if __name__ == "__main__":
    _serve()
