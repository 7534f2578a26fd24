"""Calls to the Hub that end: when it falls silent, and when their caller is gone.

huggingface_hub sets no timeout on some requests, takes the others' from the environment, and
repeats what timed out. So each call gets a thread, whose requests a hook on the client bounds.
"""

import io
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from huggingface_hub import get_session
from tqdm import tqdm

from visbert.core.errors import InputError
from visbert.model import turns

TIMEOUT = "VISBERT_HUB_TIMEOUT"
_LOOK_SECONDS = 0.1
# The Xet transfer library makes requests of its own, and bytes are counted only 10 MB at a time.
_SILENCES_WITHOUT_BYTES = 10

Result = TypeVar("Result")


def patience() -> int:
    """For how many seconds the Hub may be silent."""
    text = os.environ.get(TIMEOUT) or "30"
    if not text.isdecimal() or not int(text):
        raise InputError(f"{TIMEOUT} is {text!r}. Set it to a whole number of seconds.")
    return int(text)


class _Errand(threading.Thread):
    def __init__(self, call: Callable[[], Any]) -> None:
        super().__init__(name="visbert-hub", daemon=True)
        self.call, self.patience = call, patience()
        self.result: Future[Any] = Future()
        self.dropped = False
        self.bytes = self.total = 0
        self.moved = time.monotonic()
        self.asked: dict[tuple[str, str], float] = {}

    def run(self) -> None:
        try:
            self.result.set_result(self.call())
        except BaseException as error:
            self.result.set_exception(error)


class Counter(tqdm):  # type: ignore[type-arg]
    """The progress bar for a download within `run`. It draws nothing."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        errand = threading.current_thread()
        assert isinstance(errand, _Errand)
        self._errand = errand
        options.pop("name", None)
        options.update(file=io.StringIO(), disable=False)
        super().__init__(*arguments, **options)

    def update(self, n: float | None = 1) -> None:
        errand = self._errand
        if errand.dropped:
            raise turns.Abandoned
        self.n += n or 0
        errand.bytes, errand.total = int(self.n), int(self.total or 0)
        errand.moved = time.monotonic()


def _bound(request: Any) -> None:
    errand, now = threading.current_thread(), time.monotonic()
    if not isinstance(errand, _Errand):
        return  # another part of the program shares the client
    first = errand.asked.setdefault((request.method, str(request.url)), now)
    if errand.dropped or now - max(first, errand.moved) >= errand.patience:
        raise TimeoutError
    phases = ("connect", "read", "write", "pool")
    request.extensions["timeout"] = dict.fromkeys(phases, errand.patience)


def _hook() -> None:
    hooks = get_session().event_hooks["request"]
    if _bound not in hooks:
        hooks.append(_bound)


def run(call: Callable[[], Result], report: Callable[[int, int], None] | None = None) -> Result:
    """Other work runs meanwhile. `report` gets the bytes that have arrived, and their total."""
    errand = _Errand(call)
    with turns.aside():
        _hook()
        errand.start()
        try:
            while errand.is_alive():
                turns.pause()
                _hook()  # after a failed connection, the client is a new one
                if time.monotonic() - errand.moved > _SILENCES_WITHOUT_BYTES * errand.patience:
                    raise TimeoutError
                if report and errand.total:
                    report(errand.bytes, errand.total)
                errand.join(_LOOK_SECONDS)
        finally:
            errand.dropped = True
    result: Result = errand.result.result()
    return result
