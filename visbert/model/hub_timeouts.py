"""Calls to the Hub that stop when it does not respond, or when their caller has left.

huggingface_hub sets no timeout on some requests, takes the others' from the environment, and
retries after a timeout. So each call runs in a thread, and a request hook enforces the timeout.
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
_POLL_SECONDS = 0.1
# A call fails after this many timeouts without progress. This covers the Xet transfer library,
# which bypasses the hook and reports only every 10 MB.
_STALL_TIMEOUTS = 10

Result = TypeVar("Result")


def timeout_seconds() -> int:
    text = os.environ.get(TIMEOUT) or "30"
    if not text.isdecimal() or not int(text):
        raise InputError(f"{TIMEOUT} is {text!r}. Set it to a whole number of seconds.")
    return int(text)


class _HubCall(threading.Thread):
    def __init__(self, call: Callable[[], Any]) -> None:
        super().__init__(name="visbert-hub", daemon=True)
        self.call, self.timeout = call, timeout_seconds()
        self.result: Future[Any] = Future()
        self.cancelled = False
        self.bytes = self.total = 0
        self.progress_at = time.monotonic()
        self.first_sent: dict[tuple[str, str], float] = {}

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
        if hub_call.cancelled:
            raise turns.Abandoned
        self.n += n or 0
        hub_call.bytes, hub_call.total = int(self.n), int(self.total or 0)
        hub_call.progress_at = time.monotonic()


def _enforce_timeout(request: Any) -> None:
    hub_call, now = threading.current_thread(), time.monotonic()
    if not isinstance(hub_call, _HubCall):
        return  # another part of the program shares the client
    first = hub_call.first_sent.setdefault((request.method, str(request.url)), now)
    if hub_call.cancelled or now - max(first, hub_call.progress_at) >= hub_call.timeout:
        raise TimeoutError
    phases = ("connect", "read", "write", "pool")
    request.extensions["timeout"] = dict.fromkeys(phases, hub_call.timeout)


def _install_hook() -> None:
    hooks = get_session().event_hooks["request"]
    if _enforce_timeout not in hooks:
        hooks.append(_enforce_timeout)


def run(call: Callable[[], Result], report: Callable[[int, int], None] | None = None) -> Result:
    """Run `call` while other queued work proceeds. `report` gets bytes received and total bytes."""
    hub_call = _HubCall(call)
    with turns.releasing_turn():
        _install_hook()
        hub_call.start()
        try:
            while hub_call.is_alive():
                turns.pause()
                _install_hook()  # after a failed connection, the client is a new one
                if time.monotonic() - hub_call.progress_at > _STALL_TIMEOUTS * hub_call.timeout:
                    raise TimeoutError
                if report and hub_call.total:
                    report(hub_call.bytes, hub_call.total)
                hub_call.join(_POLL_SECONDS)
        finally:
            hub_call.cancelled = True
    result: Result = hub_call.result.result()
    return result
