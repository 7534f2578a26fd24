"""The work queue runs one job at a time, and shares the processor between them."""

import threading
import time

import pytest

from visbert.model import checkpoints, models, turns


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    return turns.WorkQueue(2)


def endless(progress):
    while True:
        progress("Working", None)
        time.sleep(0.001)


def test_short_work_passes_long_work_which_stops_once_abandoned(line):
    long = [line.join(endless) for _ in range(2)]
    assert line.join(lambda _: "done").result.result(10) == "done"
    for ticket in long:
        assert ticket.news == ("Working", None) and not ticket.result.done()
        line.abandon(ticket)
        assert isinstance(ticket.result.exception(10), turns.Abandoned)


def test_only_one_piece_of_work_runs_at_a_time(line):
    processor = threading.Lock()

    def work(progress):
        for _ in range(30):
            assert processor.acquire(blocking=False)
            time.sleep(0.001)
            processor.release()
            progress("Working", None)

    for ticket in [line.join(work) for _ in range(3)]:
        ticket.result.result(10)


def test_the_line_has_places_and_an_end_and_leaving_frees_a_place(line):
    go, ran = threading.Event(), []
    line.join(lambda _: go.wait(10))
    second, third = line.join(ran.append), line.join(lambda _: 1 / 0)
    assert (line.place(second), line.place(third)) == (1, 2)
    with pytest.raises(turns.Busy):
        line.join(ran.append)
    line.abandon(second)
    assert line.place(third) == 1
    last = line.join(lambda _: "done")
    go.set()
    assert last.result.result(10) == "done" and not ran
    assert isinstance(third.result.exception(), ZeroDivisionError)


def test_work_that_holds_the_network_keeps_its_turn_but_can_be_stopped(line, tiny):
    model, inside = models.get(checkpoints.resolve(tiny)), threading.Event()

    def holding(progress):
        with model.running():
            inside.set()
            endless(progress)

    def using(_):
        with model.running():
            return "done"

    first = line.join(holding)
    assert inside.wait(60)
    second = line.join(using)
    time.sleep(0.1)
    assert line.place(second) == 1
    line.abandon(first)
    assert second.result.result(10) == "done"


def test_work_in_sequence_shares_one_thread(line):
    go = threading.Event()
    tickets = [line.join(lambda _: go.wait(10) and threading.current_thread()) for _ in range(3)]
    go.set()
    assert len({ticket.result.result(10) for ticket in tickets}) == 1
