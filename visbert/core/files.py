"""Reading text in any common encoding, and writing files atomically."""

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
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode())


def encoding_of(data: bytes, *, whole: bool = True) -> str:
    """Detect the encoding. Unless `whole`, the data may be cut off inside a character."""
    # Unless something follows, a last "é" in Windows-1252 looks like UTF-8 that was cut off.
    ended = data + b"\n\n" if whole else data
    found = chardet.detect(ended, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    text = data.decode(encoding_of(data))
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
