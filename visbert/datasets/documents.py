"""JSON: one value on each line, read as it comes, or one document, read whole."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from visbert.core.errors import InputError
from visbert.datasets.records import ROW_TOO_LONG, Numeral, Placed, Skipped
from visbert.datasets.source import MAX_ROW_CHARACTERS, Source

START = re.compile(r'\s*(\{|\[\s*[\[\]{"\d])')
"""Matches the start of JSON. A lone "[" is not enough, as a table's title may begin with one."""

_FIRST_LINE = re.compile(r"\s*([^\r\n]*)([\r\n]?)")


def records(text: Iterator[str], source: Source) -> Placed:
    """The file's records. It is JSON lines if its first line is a whole object."""
    blocks = []
    size = 0
    for block in text:
        blocks.append(block)
        size += len(block)
        if size > MAX_ROW_CHARACTERS or "\n" in block.lstrip():
            break
    first = _FIRST_LINE.match("".join(blocks))
    if first and first[2] and isinstance(_line("", first[1]), dict):
        return _lines(chain(blocks, text), source)
    return _document(chain(blocks, text), source)


def _document(text: Iterable[str], source: Source) -> Placed:
    blocks = []
    values = 0
    for block in text:
        values += sum(map(block.count, ",:[{"))
        source.check(values, source.limits.values, "commas, colons and brackets")
        blocks.append(block)
    whole = "".join(blocks)
    blocks.clear()
    try:
        document = _parse(whole)
    except (ValueError, RecursionError) as error:
        # The first line may be the damaged one.
        if any(isinstance(record, dict) for _, record in islice(_lines(_pieces(whole), source), 2)):
            return _lines(_pieces(whole), source)
        raise InputError(f"{source.name} is not valid JSON: {error}. Repair it there.") from error
    listed = document if isinstance(document, list) else [document]
    return ((f"record {number}", record) for number, record in enumerate(listed, 1))


def _pieces(text: str, size: int = 2**18) -> Iterator[str]:
    return (text[at : at + size] for at in range(0, len(text), size))


def _lines(text: Iterable[str], source: Source) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(source.lines(text), 1):
        if line.strip():
            yield f"line {number}", _line(f"line {number}", line)


def _line(where: str, line: str) -> Any:
    if len(line) > MAX_ROW_CHARACTERS:
        return Skipped(where, ROW_TOO_LONG)
    try:
        return _parse(line)
    except (ValueError, RecursionError):
        return Skipped(where, "it is not valid JSON")


def _parse(text: str) -> Any:
    return json.loads(text, parse_float=Numeral)
