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


class _HubCall(threading.Thread):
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
        hub_call = threading.current_thread()
        assert isinstance(hub_call, _HubCall)
        self._hub_call = hub_call
        options.pop("name", None)
        options.update(file=io.StringIO(), disable=False)
        super().__init__(*arguments, **options)

    def update(self, n: float | None = 1) -> None:
        hub_call = self._hub_call
        if hub_call.dropped:
            raise turns.Abandoned
        self.n += n or 0
        hub_call.bytes, hub_call.total = int(self.n), int(self.total or 0)
        hub_call.moved = time.monotonic()


def _bound(request: Any) -> None:
    hub_call, now = threading.current_thread(), time.monotonic()
    if not isinstance(hub_call, _HubCall):
        return  # another part of the program shares the client
    first = hub_call.asked.setdefault((request.method, str(request.url)), now)
    if hub_call.dropped or now - max(first, hub_call.moved) >= hub_call.patience:
        raise TimeoutError
    phases = ("connect", "read", "write", "pool")
    request.extensions["timeout"] = dict.fromkeys(phases, hub_call.patience)


def _hook() -> None:
    hooks = get_session().event_hooks["request"]
    if _bound not in hooks:
        hooks.append(_bound)


def run(call: Callable[[], Result], report: Callable[[int, int], None] | None = None) -> Result:
    """Other work runs meanwhile. `report` gets the bytes that have arrived, and their total."""
    hub_call = _HubCall(call)
    with turns.aside():
        _hook()
        hub_call.start()
        try:
            while hub_call.is_alive():
                turns.pause()
                _hook()  # after a failed connection, the client is a new one
                if time.monotonic() - hub_call.moved > _SILENCES_WITHOUT_BYTES * hub_call.patience:
                    raise TimeoutError
                if report and hub_call.total:
                    report(hub_call.bytes, hub_call.total)
                hub_call.join(_LOOK_SECONDS)
        finally:
            hub_call.dropped = True
    result: Result = hub_call.result.result()
    return result
