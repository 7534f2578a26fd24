"""What the server answers before Gradio does: the site's files, embeds, and refusals."""

import hashlib
import re
from typing import Any

from cachetools import LRUCache
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from visbert.core.sample import MAX_CONTEXT_CHARACTERS
from visbert.export import pages
from visbert.hosting.site import Site
from visbert.ui import upload
from visbert.ui.viewer import EarlyStart

MAX_BODY_BYTES = 1_000_000
_UPLOAD = f"/{pages.ASSETS}/questions"
_BYTES_IN_MEMORY = 100_000_000
_GZIP_LEVEL = 4
"""Gradio would compress at level 9, which takes two to three times as long to save 3%."""
_TYPES = {"js": "text/javascript", "json": "application/json", "txt": "text/plain"}
# The app uses none of these: they read and write files, or fetch other hosts for a visitor.
_CLOSED = re.compile(r"/gradio_api/(file[=/]|proxy=|upload|deep_link|stream/|process_recording)")


def routes(site: Site) -> dict[str, Any]:
    """Arguments for the FastAPI app that Gradio makes."""
    gzip = Middleware(GZipMiddleware, compresslevel=_GZIP_LEVEL)
    return {
        "routes": [
            Route(_UPLOAD, upload.receive, methods=["POST"]),
            Route(f"/{pages.ASSETS}/{{path:path}}", _SiteFiles(site).serve, middleware=[gzip]),
        ],
        "middleware": [Middleware(_Gate), Middleware(EarlyStart)],
    }


class _SiteFiles(StaticFiles):
    """A site's files. They are made on request, so there is no folder to serve them from."""

    def __init__(self, site: Site) -> None:
        super().__init__()
        self._site = site
        self._contents: LRUCache[str, bytes] = LRUCache(_BYTES_IN_MEMORY, getsizeof=len)

    async def serve(self, request: Request) -> Response:
        path = request.path_params["path"]
        content = self._contents.get(path) or await run_in_threadpool(self._site.read, path)
        if content is None:
            return Response(status_code=404)
        self._contents[path] = content
        headers = {"ETag": f'"{hashlib.sha1(content).hexdigest()}"', "Cache-Control": "no-cache"}
        response = Response(content, headers=headers, media_type=_TYPES.get(path.split(".")[-1]))
        if self.is_not_modified(response.headers, request.headers):
            return NotModifiedResponse(response.headers)
        return response


class _Gate:
    """Answers embeds, and refuses closed routes and bodies that are too large."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif response := _answer(Request(scope)):
            await response(scope, receive, send)
        else:
            await self._app(scope, _limited(receive, scope["path"]), send)


def _answer(request: Request) -> Response | None:
    path = request.scope["path"]
    if _CLOSED.search(path):
        return JSONResponse({"detail": "This app has no such route."}, 403)
    if path == "/" and request.query_params.get("embed") == "1":
        return HTMLResponse(pages.gallery_page())  # an embed has no use for Gradio's page
    if refusal := _too_large(path, int(request.headers.get("content-length", 0))):
        return JSONResponse({"detail": refusal}, 413)
    return None


def _limited(receive: Receive, path: str) -> Receive:
    """A tunnel may pass a body on in chunks, with no length, so it is counted as it arrives.

    Starlette's own limit would refuse it without naming the limit or the way out.
    """
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if refusal := _too_large(path, size):
            raise HTTPException(413, refusal)
        return message

    return counting


def _too_large(path: str, size: int) -> str | None:
    if path == _UPLOAD and size > upload.MAX_BYTES:
        return f"The file is larger than {upload.MAX_BYTES // 10**6} MB. Split it."
    if path != _UPLOAD and size > MAX_BODY_BYTES:
        limit = f"The context's limit is {MAX_CONTEXT_CHARACTERS:,} characters."
        return f"The text is too long. {limit} Shorten it."
    return None
