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
    """How long the Hub may be silent."""
    text = os.environ.get(TIMEOUT) or "30"
    if not text.isdecimal() or not int(text):
        raise InputError(f"{TIMEOUT} is {text!r}. Set it to a whole number of seconds.")
    return int(text)


class _HubCall(threading.Thread):
    """One call and its progress. Unlike a pool's thread, a daemon does not hold up the exit."""

    def __init__(self, call: Callable[[], Any]) -> None:
        super().__init__(name="visbert-hub", daemon=True)
        self.call = call
        self.timeout = timeout_seconds()
        self.result: Future[Any] = Future()
        self.cancelled = False
        self.received = 0
        self.total = 0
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
        hub_call.received = int(self.n)
        hub_call.total = int(self.total or 0)
        hub_call.progress_at = time.monotonic()


def _enforce_timeout(request: Any) -> None:
    """Give a request our timeout, and refuse a retry once the Hub has been silent for that long."""
    hub_call = threading.current_thread()
    if not isinstance(hub_call, _HubCall):
        return  # another part of the program shares the client
    now = time.monotonic()
    first_sent = hub_call.first_sent.setdefault((request.method, str(request.url)), now)
    silent_for = now - max(first_sent, hub_call.progress_at)
    if hub_call.cancelled or silent_for >= hub_call.timeout:
        raise TimeoutError
    phases = ("connect", "read", "write", "pool")
    request.extensions["timeout"] = dict.fromkeys(phases, hub_call.timeout)


def _install_hook() -> None:
    # `set_client_factory` would replace a client that the calling program has set up.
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
                    report(hub_call.received, hub_call.total)
                hub_call.join(_POLL_SECONDS)
        finally:
            hub_call.cancelled = True
    result: Result = hub_call.result.result()
    return result
