"""From a file's bytes to its text, a block at a time and within limits."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import chardet

from visbert.core.errors import InputError
from visbert.core.files import encoding_of

MAX_ROW_CHARACTERS = 5_000_000
"""Room for the longest context, however it is escaped, and for MRQA's tokens beside it."""

_BLOCK_BYTES = 2**18
_AS_CSV = "Save the sheet as CSV (UTF-8)."
_AS_TABLE = "Put its questions and passages into a table, and save that as CSV."
_UNPACK = "Unpack it, and give the file inside."
_CONTAINERS = {
    rb"PK\x03\x04.*(xl/|opendocument\.spreadsheet)": f"a workbook. {_AS_CSV}",
    rb"PK\x03\x04.*(word/|opendocument\.text)": f"a document. {_AS_TABLE}",
    rb"PK\x03\x04": f"a zip archive. {_UNPACK}",
    rb"\xd0\xcf\x11\xe0": f"an Office file, such as an .xls workbook. {_AS_CSV}",
    rb"%PDF-": f"a PDF. {_AS_TABLE}",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd|.{257}ustar[ \0]": (
        f"an archive. {_UNPACK}"
    ),
}
"""Unsupported formats, by signature. Some contain plain text that could be misread as a table."""


class TooLong(InputError):
    """A file exceeds a limit. The records read up to that point are still valid."""


@dataclass(frozen=True)
class Limits:
    """The limits on reading one file. The defaults are those of the command line."""

    size: int = 600_000_000
    """In bytes, packed and unpacked."""
    lines: int = 5_000_000
    characters: int = 2_000_000_000
    """The total over all questions, each counted with its context."""
    advice: str = "Split it."

    @property
    def values(self) -> int:
        """The most values parsed at once. Even `[]` takes as much memory as a line of text."""
        return self.size // 20


class Source:
    """An open file, unpacked as it is read."""

    def __init__(self, file: io.BufferedReader, name: str, limits: Limits) -> None:
        self.name = name
        self.limits = limits
        if file.seekable():
            self.check_size(file.seek(0, io.SEEK_END))
            file.seek(0)
        is_packed = file.peek(2).startswith(b"\x1f\x8b")
        self.file = gzip.GzipFile(fileobj=file) if is_packed else file
        self._blocks = self._read()
        self.start = next(self._blocks, b"")
        for signature, what in _CONTAINERS.items():
            if re.match(signature, self.start[:10_000], re.DOTALL):
                raise InputError(f"{name} is {what}")

    def check_size(self, size: int) -> None:
        """Raise InputError if so many bytes are past the limit."""
        if size > self.limits.size:
            most = f"{self.limits.size // 10**6} MB"
            raise InputError(f"{self.name} holds more than {most}. {self.limits.advice}")

    def check(self, count: int, most: int, unit: str) -> None:
        """Raise TooLong if `count` is past `most`."""
        if count > most:
            raise TooLong(f"{self.name} has more than {most:,} {unit}. {self.limits.advice}")

    def _read(self) -> Iterator[bytes]:
        size = 0
        try:
            while block := self.file.read(_BLOCK_BYTES):
                size += len(block)
                self.check_size(size)
                yield block
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"Cannot read {self.name}: {error}. Save the file again.") from error

    def blocks(self) -> Iterator[bytes]:
        """The unpacked bytes. They can be read once."""
        return chain([self.start], self._blocks)

    def text(self) -> Iterator[str]:
        """The decoded blocks, without a byte-order mark."""
        blocks = self.blocks()
        try:
            for block in blocks:
                encoding = encoding_of(block)
                if encoding != "ascii":  # after an ASCII block, the encoding is still open
                    yield from codecs.iterdecode(chain([block], blocks), encoding)
                    return
                yield block.decode(encoding)
        except UnicodeError as error:
            self.refuse_if_binary()
            raise InputError(
                f"{self.name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
            ) from error

    def lines(self, text: Iterable[str]) -> Iterator[str]:
        """Each with its own line break. A line that is too long for a row loses its middle."""
        count = 0
        rest = ""
        for block in text:
            if len(rest) > MAX_ROW_CHARACTERS and not any(c in rest[-1] + block for c in "\r\n"):
                continue
            *lines, rest = io.StringIO(rest + block, newline="").readlines() or [""]
            for line in lines:
                count += 1
                self.check(count, self.limits.lines, "lines")
                yield line.lstrip("\ufeff")  # files that were joined have several
        yield rest.lstrip("\ufeff")

    def refuse_if_binary(self) -> None:
        """Call this only after parsing has failed, as a valid table can look like a bitmap."""
        found = chardet.detect(self.start[:10_000])
        if found["encoding"] is None:
            raise InputError(
                f"{self.name} is a binary file ({found['mime_type']}). "
                "Give a table as CSV, or a data set as JSON."
            )
