"""A class at once: 50 visitors browse while 5 submit typed input without pause.

python -m benchmarks.load [--seconds N] [--inputs N]

The same visitors browse first with the models idle. Memory is read after every typed input.
"""

import argparse
import json
import tempfile
import time
import urllib.request
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import chain, count
from pathlib import Path
from random import Random
from uuid import uuid4

import numpy as np
import psutil

from benchmarks.servers import APP, started
from precompute import starters
from visbert.model.checkpoints import BUILT_IN

VISITORS = 50
TYPISTS = 5
_MEAN_PAUSE_SECONDS = 1.0


def fetch(url: str, data: object = None) -> bytes:
    """The body of a GET, or of a POST of `data` as JSON."""
    body = None if data is None else json.dumps(data).encode()
    headers = {"Content-Type": "application/json"} if body else {"Accept-Encoding": "gzip"}
    with urllib.request.urlopen(urllib.request.Request(url, body, headers)) as response:
        return bytes(response.read())


def gets_own_result(url: str, context: str, model: str) -> bool:
    """Submit typed input as the page does."""
    given = {"question": "Who won?", "context": context, "answer": "", "model": model}
    session = uuid4().hex
    fetch(
        f"{url}gradio_api/call/work",
        {"data": [{"job": "analyze", "input": given}], "session_hash": session},
    )
    with urllib.request.urlopen(f"{url}gradio_api/queue/data?session_hash={session}") as stream:
        messages = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
        done = next(message for message in messages if message["msg"] == "process_completed")
    result = json.loads(done["output"]["data"][0])
    return bool(result["context"] == context and result["model"] == model)


class Classroom:
    """The visitors and typists of one server, and what they saw."""

    def __init__(self, url: str, pid: int) -> None:
        self._url = url
        self._server = psutil.Process(pid)
        listed = json.loads(urllib.request.urlopen(f"{url}site/gallery.json").read())["samples"]
        paths = [f"{url}site/samples/{sample['id']}.json" for sample in listed]
        self._samples = {path: fetch(path) for path in paths}
        self._words = " ".join(job.sample.context for job in starters.jobs()).split()
        # Like real browsers, the typists read their results without holding up the visitors.
        self._browsers = ProcessPoolExecutor(TYPISTS)
        self._numbers = count()
        self.errors: list[str] = []
        self.memory: list[float] = []

    def browse(self, seed: int, until: float) -> list[float]:
        random = Random(seed)
        seconds = []
        while time.monotonic() < until:
            time.sleep(random.expovariate(1 / _MEAN_PAUSE_SECONDS))
            path, expected = random.choice(list(self._samples.items()))
            start = time.perf_counter()
            self._check(path, lambda: fetch(path) == expected)  # noqa: B023
            seconds.append(time.perf_counter() - start)
        return seconds

    def submit(self) -> None:
        number = next(self._numbers)
        random = Random(number)
        start = random.randrange(len(self._words) - 380)
        length = int(random.triangular(10, 380, 10))
        context = " ".join([f"Visitor {number} won.", *self._words[start : start + length]])
        model = list(BUILT_IN)[number % len(BUILT_IN)]
        asked = self._browsers.submit(gets_own_result, self._url, context, model)
        self._check(f"input {number}", asked.result)
        self.memory.append(self._server.memory_info().rss / 1e9)

    def _check(self, what: str, works: Callable[[], bool]) -> None:
        try:
            if not works():
                self.errors.append(f"{what}: another's result")
        except (OSError, ValueError, KeyError, TypeError) as error:
            self.errors.append(f"{what}: {error!r}")

    def lesson(self, seconds: float, typists: int) -> float:
        """The 95th percentile of the time for a cached sample."""
        until = time.monotonic() + seconds

        def type_on() -> None:
            while time.monotonic() < until:
                self.submit()

        with ThreadPoolExecutor(VISITORS + typists) as pool:
            typing = [pool.submit(type_on) for _ in range(typists)]
            times = list(chain(*pool.map(self.browse, range(VISITORS), [until] * VISITORS)))
            for typist in typing:
                typist.result()
        slow = float(np.percentile(times, 95))
        print(
            f"{typists} typing: {len(times):,} samples, 95% within {1000 * slow:.1f} ms", flush=True
        )
        return slow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--inputs", type=int, default=500)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, started(*APP, TMPDIR=scratch) as (url, pid):
        people = Classroom(url, pid)
        for _ in BUILT_IN:
            people.submit()  # loading a model is no part of the lesson
        calm = people.lesson(args.seconds / 5, 0)
        busy = people.lesson(args.seconds, TYPISTS)
        print(f"Ratio {busy / calm:.2f}; {len(people.memory)} typed inputs")
        while len(people.memory) < args.inputs:
            people.submit()
        fifths = ", ".join(
            f"{part.max():.2f}" for part in np.array_split(np.array(people.memory), 5)
        )
        print(f"Peak memory in each fifth of {len(people.memory)} inputs: {fifths} GB")
        print(f"Temporary files left: {sum(path.is_file() for path in Path(scratch).rglob('*'))}")
        print(f"Errors: {len(people.errors)}", *people.errors[:10], sep="\n")


if __name__ == "__main__":
    main()
