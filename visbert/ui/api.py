"""The events that run a model: /analyze for programs, and a private one for the page."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import gradio as gr
from gradio.context import LocalContext
from pydantic import RootModel
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from visbert.core.errors import InputError, ModelError
from visbert.model.turns import Busy, Ticket, WorkQueue
from visbert.ui.jobs import Jobs

_LOOK_SECONDS = 0.1
_BUSY = "The app is busy, try again in a moment. Your text is kept."

Packed = TypeVar("Packed")


def _sealed(result: dict[str, Any]) -> dict[str, Any]:
    """Gradio searches a result for files, number by number, on the thread that serves everyone.

    It does not look inside a pydantic model, and sends one as the JSON that it holds.
    """
    return {key: RootModel.model_construct(value) for key, value in result.items()}


def _news(ticket: Ticket) -> tuple[str, float | None]:
    if place := ticket.queue.place(ticket):
        return f"Waiting: you are number {place} in line", None
    return ticket.news or ("Starting", None)


async def _follow(ticket: Ticket) -> Any:
    """Pass on a ticket's place and progress, until its work ends or its client leaves."""
    progress = gr.Progress()
    blocks = LocalContext.blocks.get(None)
    event = blocks and blocks._queue.event_ids_to_events.get(LocalContext.event_id.get(None) or "")
    ended = asyncio.Event()
    loop = asyncio.get_running_loop()
    ticket.result.add_done_callback(lambda _: loop.call_soon_threadsafe(ended.set))
    reported = None
    try:
        while not ticket.result.done():
            if event and not event.alive:
                raise gr.Error("Cancelled.", print_exception=False)
            news = _news(ticket)
            if news != reported:
                message, done = news
                progress(done, desc=message)
                reported = news
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), _LOOK_SECONDS)
        return ticket.result.result()
    finally:
        ticket.queue.abandon(ticket)


def build(jobs: Jobs, queue: WorkQueue) -> None:
    """Add the two events to the Blocks that is being built."""

    async def run(request: dict[str, Any], pack: Callable[[dict[str, Any]], Packed]) -> Packed:
        try:
            work = await run_in_threadpool(jobs.prepare, request)
            packed: Packed = await _follow(queue.join(lambda progress: pack(work(progress))))
            return packed
        except Busy:
            raise gr.Error(_BUSY, title="Busy", print_exception=False) from None
        except ModelError as error:
            raise gr.Error(str(error), title="Model unavailable", print_exception=False) from None

    async def work(request: dict[str, Any]) -> str:
        """As text, a reply passes through Gradio fastest. Bad input gets `{"refused": why}`, and
        what may succeed on a second try is an error."""
        try:
            return await run(request, lambda result: to_json(result).decode())
        except InputError as error:
            return json.dumps({"refused": str(error)})

    async def analyze(
        question: str, context: str, answer: str = "", model: str = "squad"
    ) -> dict[str, Any]:
        """Answer a question from a context, and return every layer's 2D picture of the tokens.

        Args:
            question: At most 200 tokens.
            context: At most 20,000 characters.
            answer: The true answer if you know it, else empty.
            model: squad, hotpot or babi; a model that this app serves; or a Hub id, if allowed.

        Returns:
            The analysis as JSON: the answer, the tokens, and their points in each layer.
        """
        given = {
            "question": question or "",
            "context": context,
            "answer": "" if answer is None else answer,
            "model": model,
        }
        try:
            return await run({"job": "analyze", "input": given}, _sealed)
        except InputError as error:
            raise gr.Error(str(error), title="Check the input", print_exception=False) from None

    # Gradio's queue lets every request through to our line, in which work can give way.
    gr.api(analyze, api_name="analyze", concurrency_limit=None)  # type: ignore[attr-defined]
    gr.api(work, api_name="work", api_visibility="undocumented", concurrency_limit=None)  # type: ignore[attr-defined]
