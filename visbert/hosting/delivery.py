"""Fetching a published file as a visitor's browser would, to learn whether it arrives."""

from urllib.parse import urljoin, urlsplit

from huggingface_hub import get_session

from visbert.model import hub_timeouts

_MOST_REDIRECTS = 10
_COMPARED_BYTES = 65_536


def fault(url: str, content: bytes, page: str) -> str | None:
    """Why a script on `page` would not get `content` from `url`, or None if it would."""
    try:
        return hub_timeouts.run(lambda: _follow(url, content, _origin(page)))
    except Exception as error:  # the HTTP client's errors and a timeout share no base class
        return f"the request failed ({type(error).__name__})"


def _follow(url: str, content: bytes, origin: str) -> str | None:
    """Follow the redirects by the rules of CORS: a Space serves large files from another host."""
    has_left_site = False
    for _ in range(_MOST_REDIRECTS):
        host = _origin(url)
        has_left_site = has_left_site or host != origin
        request = get_session().stream(
            "GET", url, headers={"Origin": origin}, follow_redirects=False
        )
        with request as response:
            if response.is_error:
                return f"{host} answered with HTTP {response.status_code}"
            allowed = response.headers.get("Access-Control-Allow-Origin")
            if has_left_site and allowed not in ("*", origin):
                return f"{host} does not let the site read it (CORS)"
            if not response.has_redirect_location:
                start = next(response.iter_bytes(_COMPARED_BYTES), b"")
                return None if start == content[:_COMPARED_BYTES] else f"{host} sent other bytes"
            url = urljoin(url, response.headers["Location"])
        if has_left_site and _origin(url) != host:
            origin = "null"  # a browser no longer names the page when a foreign host sends it on
    return "it is redirected too often"


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"
