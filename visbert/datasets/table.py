"""A table as text: CSV or TSV, with any title rows above its heading."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from visbert.core.csv_cells import unguarded
from visbert.core.errors import InputError
from visbert.datasets import rows
from visbert.datasets.records import INDEX, ROW_TOO_LONG, Placed, Record, Skipped, column
from visbert.datasets.source import MAX_ROW_CHARACTERS

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 20
_MOST_READ_AGAIN = 1_000_000
_KINDS = (rows.QUESTIONS, rows.CONTEXTS, rows.ANSWERS, rows.STARTS, ("id",), ("title",))

csv.field_size_limit(2**31 - 1)


class Heading(NamedTuple):
    delimiter: str
    line: int
    cells: list[str]


def heading(start: str) -> Heading | None:
    """The first row that names a question and a context."""
    return next((found for found, lacks in _headings(start) if not lacks), None)


def refuse_if_incomplete(start: str, name: str) -> None:
    """Raise InputError if a row would be a heading but for one missing column."""
    close = [(found, lacks) for found, lacks in _headings(start) if len(lacks) == 1]
    if close:
        found, [lacks] = max(close, key=lambda pair: len(pair[0].cells))
        has = ", ".join(repr(cell[:40]) for cell in found.cells[:12])
        raise InputError(
            f"{name} has no {lacks} column: line {found.line} names {has}. "
            f"Add one, or rename the right one to {lacks!r}."
        )


def _headings(start: str) -> Iterator[tuple[Heading, list[str]]]:
    for delimiter in _DELIMITERS:
        for line, row in islice(_rows(io.StringIO(start, newline=""), delimiter), _MOST_TITLE_ROWS):
            if isinstance(row, list):
                names = set(map(column, row))
                lacks = [kind[0] for kind in _KINDS[:2] if not rows.first(kind, names)]
                yield Heading(delimiter, line, row), lacks


def records(lines: Iterable[str], heading: Heading) -> Placed:
    names, headings = list(map(column, heading.cells)), [*heading.cells]
    repeated = [*names]
    if not names[0] and INDEX not in names:  # as pandas saves its index
        names[0] = headings[0] = INDEX
    is_our_export = {"question_word", "prediction"} <= set(names)
    for kind in _KINDS:
        if (read := rows.first(kind, names)) and names.count(read) > 1:
            raise InputError(
                f"Line {heading.line} names two columns {read!r}. Rename or remove one."
            )
    context_key = rows.first(rows.CONTEXTS, names) or ""
    for line, row in _rows(lines, heading.delimiter):
        where = f"line {line}"
        if line <= heading.line:
            continue
        if isinstance(row, str):
            yield where, Skipped(where, row)
        elif not "".join(row).strip() or (
            len(row) == len(names) and list(map(column, row)) == repeated
        ):
            continue  # an empty row, or the heading again
        elif "".join(row[len(names) :]).strip():
            fix = f"put quotes around text with {heading.delimiter!r}"
            yield where, Skipped(where, f"it has more cells than the heading; {fix}")
        else:
            row = [*map(unguarded, row)] if is_our_export else row
            saved = dict(zip(names, row + [""] * len(names), strict=False))
            record: Record = {name: _with_plain_breaks(cell) for name, cell in saved.items()}
            given = dict(zip(headings, map(_with_plain_breaks, row), strict=False))
            if not heading.cells[0].strip() and not row[0].strip():
                given.pop(INDEX, None)  # the first column is blank, not an index
            yield where, record | {rows.AS_SAVED: saved[context_key], rows.AS_GIVEN: given}


def _with_plain_breaks(cell: str) -> str:
    return cell.replace("\r\n", "\n").replace("\r", "\n")


class _Lines:
    """Lines for the CSV reader. They can be pushed back, and stop when a row gets too long."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._given_back: deque[str] = deque()
        self.taken: list[str] = []
        self.size = 0

    def __iter__(self) -> Iterator[str]:
        while self.size <= MAX_ROW_CHARACTERS and (line := self.next()) is not None:
            self.taken.append(line)
            self.size += len(line)
            if self.size <= MAX_ROW_CHARACTERS:
                yield line

    def next(self) -> str | None:
        return self._given_back.popleft() if self._given_back else next(self._lines, None)

    def give_back(self, lines: list[str]) -> None:
        self._given_back.extendleft(reversed(lines))


def _rows(text: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str] | str]]:
    """Each row, or why it cannot be read, with the line that it begins on."""
    lines = _Lines(text)
    at, again = 1, 0
    row: list[str] | str | None
    while True:
        lines.taken, lines.size = [], 0
        try:
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
            row = next(reader, None)
        except csv.Error:
            row = None
        if not (count := len(lines.taken)):
            return
        if lines.size > MAX_ROW_CHARACTERS:
            quotes = sum(line.count('"') for line in lines.taken) if count > 1 else 0
            while quotes % 2 and (line := lines.next()) is not None:
                quotes, count = quotes + line.count('"'), count + 1
            row = f"it runs to line {at + count - 1}, and " * (count > 1) + ROW_TOO_LONG
        elif row is None and (again := again + count - 1) > _MOST_READ_AGAIN:
            raise InputError(f"The quotes do not match on line {at} and many above it. Mend them.")
        elif row is None:
            # Reread the lines that an unclosed quote consumed. In TSV, such a quote is text.
            lines.give_back(lines.taken[1:])
            unmatched = 'its quotes do not match; inside quotes, write " as ""'
            row = lines.taken[0].rstrip("\r\n").split("\t") if delimiter == "\t" else unmatched
            count = 1
        yield at, row
        at += count
