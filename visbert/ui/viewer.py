"""The panel that the browser viewer mounts into."""

import os
from pathlib import Path

import gradio as gr
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from visbert.export.pages import ASSETS, built

_TAG = b"<gradio-app"


class EarlyStart:
    """Puts the viewer's start into Gradio's page, so that the picture does not wait for Gradio.

    Gradio's own `head` is added by its scripts, when most of their work is done.
    """

    def __init__(self, app: ASGIApp) -> None:
        begin = "function () { VisBERT.beginApp(); }"
        load = f'VisBERTStart.load("{ASSETS}", location.search, {begin});'
        self._app = app
        self._script = f"<script>{built('start.js')}{load}</script>".encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def insert(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["content-length"]
            elif "body" in message:
                message["body"] = message["body"].replace(_TAG, self._script + _TAG, 1)
            await send(message)

        page = scope["type"] == "http" and scope["path"] == "/"
        await self._app(scope, receive, insert if page else send)


def build() -> None:
    """An empty element for the viewer to fill. Its template is constant: no user text enters it."""
    script = built("start.js") + (Path(__file__).parent / "boot.js").read_text(encoding="utf-8")
    gr.HTML(
        html_template='<div class="visbert-viewer"></div>',
        js_on_load=script,
        elem_classes="visbert-page",
        apply_default_css=False,
        assets=ASSETS,
        space_host=os.environ.get("SPACE_HOST", "").split(",")[0],
    )
