"""Taking turns at the processor, so that no visitor's work holds up the others'.

One piece of work runs at a time. Where it reports progress it stops if nobody wants it any more,
and goes to the back of the line if it has had its share. Outside a WorkQueue, nothing here waits.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from visbert.core.progress import Progress

TURN_SECONDS = 1.0
_here = threading.local()


class Abandoned(Exception):
    """Nobody waits for this work any more."""


class Busy(Exception):
    """The line is full."""


@dataclass(eq=False)
class Ticket:
    queue: "WorkQueue"
    work: Callable[[Progress], Any]
    result: Future[Any] = field(default_factory=Future)
    news: tuple[str, float | None] | None = None
    """The latest report of progress."""
    abandoned: bool = False
    thread: ThreadPoolExecutor | None = None
    """Its own, from its first turn to its end."""
    turn_ends: float = 0
    unbroken: int = 0


class WorkQueue:
    def __init__(self, size: int) -> None:
        """At most `size` may wait for a turn, and as many for the network."""
        self._size = size
        self._changed = threading.Condition()
        self._running: Ticket | None = None
        self._waiting: list[Ticket] = []
        self._aside = 0
        # torch and the allocator keep pools for each thread, so one is used again where possible.
        self._spare: ThreadPoolExecutor | None = None

    def join(self, work: Callable[[Progress], Any]) -> Ticket:
        with self._changed:
            if len(self._waiting) >= self._size:
                raise Busy
            self._waiting.append(ticket := Ticket(self, work))
            self._advance()
        return ticket

    def place(self, ticket: Ticket) -> int | None:
        """From 1, until its first turn."""
        with self._changed:
            unbegun = ticket in self._waiting and not ticket.thread
            return self._waiting.index(ticket) + 1 if unbegun else None

    def abandon(self, ticket: Ticket) -> None:
        with self._changed:
            ticket.abandoned = True
            if ticket in self._waiting:
                self._waiting.remove(ticket)
                self._changed.notify_all()

    def pause(self, ticket: Ticket) -> None:
        with self._changed:
            over = ticket is self._running and time.monotonic() > ticket.turn_ends
            if over and self._waiting and not ticket.unbroken:
                self._leave(ticket)
                self._return(ticket)
        if ticket.abandoned:
            raise Abandoned

    @contextmanager
    def aside(self, ticket: Ticket) -> Iterator[None]:
        with self._changed:
            if self._aside >= self._size:
                raise Busy
            self._aside += 1
            self._leave(ticket)
        try:
            yield
        finally:
            with self._changed:
                self._aside -= 1
                self._return(ticket, first=True)

    def _leave(self, ticket: Ticket) -> None:
        if self._running is ticket:
            self._running = None
            self._advance()

    def _return(self, ticket: Ticket, *, first: bool = False) -> None:
        if not ticket.abandoned:
            self._waiting.insert(0 if first else len(self._waiting), ticket)
            self._advance()
            self._changed.wait_for(lambda: self._running is ticket or ticket.abandoned)
        if ticket.abandoned:
            raise Abandoned

    def _advance(self) -> None:
        if self._running or not self._waiting:
            return
        self._running = ticket = self._waiting.pop(0)
        ticket.turn_ends = time.monotonic() + TURN_SECONDS
        if not ticket.thread:
            ticket.thread = self._spare or ThreadPoolExecutor(1, "visbert-model")
            self._spare = None
            ticket.thread.submit(self._run, ticket, ticket.thread)
        self._changed.notify_all()

    def _run(self, ticket: Ticket, thread: ThreadPoolExecutor) -> None:
        _here.ticket = ticket
        try:
            ticket.result.set_result(ticket.work(_report))
        except BaseException as error:
            ticket.result.set_exception(error)
        finally:
            _here.ticket = None
            with self._changed:
                if self._spare:
                    thread.shutdown(wait=False)
                else:
                    self._spare = thread
                self._leave(ticket)


def _ticket() -> Ticket | None:
    return getattr(_here, "ticket", None)


def _report(message: str, done: float | None) -> None:
    if ticket := _ticket():
        ticket.news = message, done
    pause()


def pause() -> None:
    """A point at which this thread's work may stop, or give way."""
    if ticket := _ticket():
        ticket.queue.pause(ticket)


@contextmanager
def aside() -> Iterator[None]:
    """Let others run while this thread only waits."""
    ticket = _ticket()
    if ticket and not ticket.unbroken:
        with ticket.queue.aside(ticket):
            yield
    else:
        yield


@contextmanager
def unbroken() -> Iterator[None]:
    """Work may stop in here, but keeps its turn: it holds what the next in line would need."""
    ticket = _ticket()
    if ticket:
        ticket.unbroken += 1
    try:
        yield
    finally:
        if ticket:
            ticket.unbroken -= 1
