"""Reading text in any common encoding, and writing files atomically."""

import io
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import chardet

_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()


def user_folder() -> Path:
    """Where a user's collections, studies and profiles are kept."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "visbert"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """Write UTF-8. A reader sees the old file or the new one, never a part of it."""
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode())


def encoding_of(data: bytes) -> str:
    """Which of the encodings that people save text in these bytes are. They may be cut off."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """A file's text, without a byte-order mark, and with one kind of line break."""
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data)).read()
