"""A cooperative work queue, so that no visitor's job holds up the others'.

One job runs at a time. Whenever it reports progress, it stops if its client has left, and goes to
the back of the queue if its time slice is over. Outside a WorkQueue, nothing here waits.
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
_local = threading.local()


class Abandoned(Exception):
    """Nobody waits for this work any more."""


class Busy(Exception):
    """The queue is full."""


@dataclass(eq=False)
class Ticket:
    queue: "WorkQueue"
    work: Callable[[Progress], Any]
    result: Future[Any] = field(default_factory=Future)
    news: tuple[str, float | None] | None = None
    """The latest report of progress."""
    abandoned: bool = False
    thread: ThreadPoolExecutor | None = None
    """The job's thread, from its first turn until it ends."""
    turn_ends: float = 0
    locks_held: int = 0


class WorkQueue:
    def __init__(self, size: int) -> None:
        """At most `size` jobs may wait for a turn, and as many again for a download."""
        self._size = size
        self._changed = threading.Condition()
        self._running: Ticket | None = None
        self._waiting: list[Ticket] = []
        self._released = 0
        # torch and the allocator keep pools per thread, so an idle thread is kept for reuse.
        self._spare: ThreadPoolExecutor | None = None

    def join(self, work: Callable[[Progress], Any]) -> Ticket:
        with self._changed:
            if len(self._waiting) >= self._size:
                raise Busy
            self._waiting.append(ticket := Ticket(self, work))
            self._advance()
        return ticket

    def place(self, ticket: Ticket) -> int | None:
        """The job's position in the queue, counted from 1. None once it has started."""
        with self._changed:
            not_started = ticket in self._waiting and not ticket.thread
            return self._waiting.index(ticket) + 1 if not_started else None

    def abandon(self, ticket: Ticket) -> None:
        with self._changed:
            ticket.abandoned = True
            if ticket in self._waiting:
                self._waiting.remove(ticket)
                self._changed.notify_all()

    def pause(self, ticket: Ticket) -> None:
        with self._changed:
            over = ticket is self._running and time.monotonic() > ticket.turn_ends
            if over and self._waiting and not ticket.locks_held:
                self._leave(ticket)
                self._return(ticket)
        if ticket.abandoned:
            raise Abandoned

    @contextmanager
    def releasing_turn(self, ticket: Ticket) -> Iterator[None]:
        with self._changed:
            if self._released >= self._size:
                raise Busy
            self._released += 1
            self._leave(ticket)
        try:
            yield
        finally:
            with self._changed:
                self._released -= 1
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
        _local.ticket = ticket
        try:
            ticket.result.set_result(ticket.work(_report))
        except BaseException as error:
            ticket.result.set_exception(error)
        finally:
            _local.ticket = None
            with self._changed:
                if self._spare:
                    thread.shutdown(wait=False)
                else:
                    self._spare = thread
                self._leave(ticket)


def _ticket() -> Ticket | None:
    return getattr(_local, "ticket", None)


def _report(message: str, done: float | None) -> None:
    if ticket := _ticket():
        ticket.news = message, done
    pause()


def pause() -> None:
    """Raise Abandoned if this job was cancelled, and let others run if its time slice is over."""
    if ticket := _ticket():
        ticket.queue.pause(ticket)


@contextmanager
def releasing_turn() -> Iterator[None]:
    """Let other jobs run while this thread waits for the network."""
    ticket = _ticket()
    if ticket and not ticket.locks_held:
        with ticket.queue.releasing_turn(ticket):
            yield
    else:
        yield


@contextmanager
def keeping_turn() -> Iterator[None]:
    """Keep the turn while holding a lock that the next job needs. Cancelling still works."""
    ticket = _ticket()
    if ticket:
        ticket.locks_held += 1
    try:
        yield
    finally:
        if ticket:
            ticket.locks_held -= 1
