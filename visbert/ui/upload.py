"""Listing the questions of an uploaded file. The server keeps nothing of it."""

import asyncio
import io
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from visbert import datasets
from visbert.core.errors import InputError
from visbert.core.listing import Listing
from visbert.core.results import Result
from visbert.core.schema import adapter
from visbert.core.text import encodable
from visbert.datasets import paragraphs
from visbert.datasets.records import Skipped
from visbert.datasets.rows import Parsed
from visbert.datasets.source import Limits, Source, TooLong
from visbert.studies import listing as listings

MAX_BYTES = 100_000_000
MOST_LISTED = 20_000
MOST_SECONDS = 10
"""Of processor time. A file can make each of its records as slow as the longest context."""
_MOST_LINES = 500_000
_MOST_CHARACTERS = 30_000_000
_ADVICE = "Split it, or use `visbert precompute`."
_PATIENCE_SECONDS = 300
# A file waits on the disk, so that a slow sender takes neither memory nor a turn at reading.
_ARRIVING = asyncio.Semaphore(16)
_READING = asyncio.Semaphore(2)


def listing(file: io.BufferedReader, name: str) -> dict[str, Any]:
    """The JSON of a file's Listing, with as many questions as the limits allow."""
    source = Source(file, name, Limits(MAX_BYTES, _MOST_LINES, _MOST_CHARACTERS, _ADVICE))
    deadline = time.thread_time() + MOST_SECONDS
    cut: list[str] = []

    def first() -> Iterator[Parsed | Skipped]:
        count = 0
        try:
            for item in datasets.items(source):
                if count == MOST_LISTED or (count and time.thread_time() > deadline):
                    raise TooLong("Split the file for the rest.")
                if isinstance(item, Parsed):
                    item = item._replace(sample=paragraphs.whole(item.sample))
                yield item
                count += 1
        except TooLong as why:
            if not count:
                raise
            cut.append(f"Only the first {count:,} records are listed. {why}")

    dataset = datasets.collect(first(), name)
    listed = _with_results(listings.of(dataset, name), dataset.results)
    listed = replace(listed, report=(*listed.report, *cut))
    return dict(adapter(Listing).dump_python(listed, mode="json"))


def _with_results(listed: Listing, results: list[Result | None]) -> Listing:
    """Add what a results table holds, so that it opens with its scores."""
    questions = [
        replace(question, result=result)
        for question, result in zip(listed.samples, results, strict=True)
    ]
    # A stress table, or a filtered one, lacks the unanswerable questions that allowed abstaining.
    abstained = any("" in (row.prediction, row.against_prediction) for row in results if row)
    return replace(listed, samples=tuple(questions), may_abstain=listed.may_abstain or abstained)


async def receive(request: Request) -> Response:
    """The route that takes a file in its body, and replies with its listing."""
    name = request.query_params.get("name", "The file")[:200]
    if _ARRIVING.locked():
        return JSONResponse({"detail": "The app is busy, try again in a moment."}, 503)
    try:
        async with _ARRIVING:
            with tempfile.TemporaryFile() as held:
                await asyncio.wait_for(_hold(request, held), _PATIENCE_SECONDS)
                async with _READING:
                    return await run_in_threadpool(_reply, held, name)
    except InputError as error:
        return JSONResponse({"detail": encodable(str(error))}, 422)
    except (TimeoutError, ClientDisconnect):
        return JSONResponse({"detail": "The upload broke off. Try again."}, 408)


async def _hold(request: Request, held: IO[bytes]) -> None:
    async for chunk in request.stream():
        held.write(chunk)
    held.flush()


def _reply(held: IO[bytes], name: str) -> Response:
    with open(held.fileno(), "rb", closefd=False) as file:
        return JSONResponse(listing(file, name))
