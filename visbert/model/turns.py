"""A cooperative work queue, so that no visitor's job holds up the others'.

One job runs at a time. Whenever it reports progress, it stops if its client has left, and goes to
the back of the queue if its time slice is over. Outside a WorkQueue, nothing here waits.

Gradio's queue cannot do this: it runs each job to its end, even one that waits for a download.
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
    """One job in a queue."""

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
    """While it holds a lock that other jobs need, it keeps its turn."""


class WorkQueue:
    """Jobs that take turns, each on a thread of its own."""

    def __init__(self, size: int) -> None:
        """At most `size` jobs may wait for a turn, and as many again for a download."""
        self._size = size
        self._changed = threading.Condition()
        self._running: Ticket | None = None
        self._waiting: list[Ticket] = []
        self._downloading = 0
        # torch and the allocator keep pools per thread, so an idle thread is kept for reuse.
        self._idle_thread: ThreadPoolExecutor | None = None

    def join(self, work: Callable[[Progress], Any]) -> Ticket:
        """Add a job at the back. Raises Busy if the queue is full."""
        with self._changed:
            if len(self._waiting) >= self._size:
                raise Busy
            ticket = Ticket(self, work)
            self._waiting.append(ticket)
            self._start_next_turn()
        return ticket

    def place(self, ticket: Ticket) -> int | None:
        """The job's position in the queue, counted from 1. None once it has started."""
        with self._changed:
            not_started = ticket in self._waiting and not ticket.thread
            return self._waiting.index(ticket) + 1 if not_started else None

    def abandon(self, ticket: Ticket) -> None:
        """Drop a waiting job, or have a running one stop at its next report of progress."""
        with self._changed:
            ticket.abandoned = True
            if ticket in self._waiting:
                self._waiting.remove(ticket)
                self._changed.notify_all()

    def pause(self, ticket: Ticket) -> None:
        """Send a running job to the back if its time slice is over, and wait for its next turn."""
        with self._changed:
            is_over = ticket is self._running and time.monotonic() > ticket.turn_ends
            if is_over and self._waiting and not ticket.locks_held:
                self._give_up_turn(ticket)
                self._wait_for_turn(ticket)
        if ticket.abandoned:
            raise Abandoned

    @contextmanager
    def releasing_turn(self, ticket: Ticket) -> Iterator[None]:
        """Let other jobs run during the block. This one is the first in line afterwards."""
        with self._changed:
            if self._downloading >= self._size:
                raise Busy
            self._downloading += 1
            self._give_up_turn(ticket)
        try:
            yield
        finally:
            with self._changed:
                self._downloading -= 1
                self._wait_for_turn(ticket, first=True)

    def _give_up_turn(self, ticket: Ticket) -> None:
        if self._running is ticket:
            self._running = None
            self._start_next_turn()

    def _wait_for_turn(self, ticket: Ticket, *, first: bool = False) -> None:
        if not ticket.abandoned:
            self._waiting.insert(0 if first else len(self._waiting), ticket)
            self._start_next_turn()
            self._changed.wait_for(lambda: self._running is ticket or ticket.abandoned)
        if ticket.abandoned:
            raise Abandoned

    def _start_next_turn(self) -> None:
        if self._running or not self._waiting:
            return
        ticket = self._waiting.pop(0)
        self._running = ticket
        ticket.turn_ends = time.monotonic() + TURN_SECONDS
        if not ticket.thread:
            ticket.thread = self._idle_thread or ThreadPoolExecutor(1, "visbert-model")
            self._idle_thread = None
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
                if self._idle_thread:
                    thread.shutdown(wait=False)
                else:
                    self._idle_thread = thread
                self._give_up_turn(ticket)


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
    """Let other jobs run while this thread waits for the network or for another process."""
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
