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

    @property
    def missing(self) -> list[str]:
        """Which of the two required columns it lacks."""
        names = set(map(column, self.cells))
        return [kind[0] for kind in (rows.QUESTIONS, rows.CONTEXTS) if not rows.first(kind, names)]


class _Row(NamedTuple):
    line: int
    """The line that it begins on."""
    cells: list[str]
    text: str = ""
    """The row as the file has it."""
    fault: str = ""
    """Why it cannot be read."""


def heading(start: str) -> Heading | None:
    """The first row that names a question and a context."""
    return next((found for found in _possible_headings(start) if not found.missing), None)


def refuse_if_incomplete(start: str, name: str) -> None:
    """Raise InputError if a row would be a heading but for one missing column."""
    close = [found for found in _possible_headings(start) if len(found.missing) == 1]
    if close:
        found = max(close, key=lambda each: len(each.cells))
        [lacks] = found.missing
        has = ", ".join(repr(cell[:40]) for cell in found.cells[:12])
        raise InputError(
            f"{name} has no {lacks} column: line {found.line} names {has}. "
            f"Add one, or rename the right one to {lacks!r}."
        )


def _possible_headings(start: str) -> Iterator[Heading]:
    for delimiter in _DELIMITERS:
        for row in islice(_rows(io.StringIO(start, newline=""), delimiter), _MOST_TITLE_ROWS):
            if not row.fault:
                yield Heading(delimiter, row.line, row.cells)


def records(lines: Iterable[str], heading: Heading) -> Placed:
    """The rows below the heading, each as a record or as the reason to skip it."""
    columns = _Columns(heading)
    for row in _rows(lines, heading.delimiter):
        where = f"line {row.line}"
        if row.line <= heading.line:
            continue
        if row.fault:
            yield where, Skipped(where, row.fault)
        elif not "".join(row.cells).strip() or columns.are_repeated_by(row):
            continue
        elif "".join(row.cells[len(heading.cells) :]).strip():
            fix = f"put quotes around text with {heading.delimiter!r}"
            yield where, Skipped(where, f"it has more cells than the heading; {fix}")
        else:
            yield where, columns.record(row)


class _Columns:
    """A heading's columns, under the user's names and under normalised ones."""

    def __init__(self, heading: Heading) -> None:
        self._as_written = list(map(column, heading.cells))
        self._names = list(self._as_written)
        self._headings = list(heading.cells)
        self._may_have_index = not heading.cells[0].strip()
        if not self._names[0] and INDEX not in self._names:  # as pandas saves its index
            self._names[0] = INDEX
            self._headings[0] = INDEX
        for kind in _KINDS:
            read = rows.first(kind, self._names)
            if read and self._names.count(read) > 1:
                raise InputError(
                    f"Line {heading.line} names two columns {read!r}. Rename or remove one."
                )
        self._context = rows.first(rows.CONTEXTS, self._names) or ""
        self._is_ours = rows.is_our_table(self._names)

    def are_repeated_by(self, row: _Row) -> bool:
        same_length = len(row.cells) == len(self._as_written)
        return same_length and list(map(column, row.cells)) == self._as_written

    def record(self, row: _Row) -> Record:
        # Our own table is read back exactly. Other tools write line breaks as they please.
        cells = list(map(unguarded if self._is_ours else _with_plain_breaks, row.cells))
        record: Record = dict.fromkeys(self._names, "")
        record.update(zip(self._names, cells, strict=False))

        given = dict(zip(self._headings, cells, strict=False))
        if self._may_have_index and not cells[0].strip():
            given.pop(INDEX, None)  # the first column is blank, not an index
        record[rows.AS_GIVEN] = given

        if not self._is_ours:
            context = dict(zip(self._names, row.cells, strict=False)).get(self._context, "")
            record[rows.AS_SAVED] = _skipped_spaces(context, row.text) + context
        return record


def _skipped_spaces(cell: str, row: str) -> str:
    """The spaces before an unquoted cell. They are no part of it, but an offset may count them."""
    before = row[: max(0, row.rfind(cell))]
    return " " * (len(before) - len(before.rstrip(" ")))


def _with_plain_breaks(cell: str) -> str:
    return cell.replace("\r\n", "\n").replace("\r", "\n")


class _Lines:
    """Lines for the CSV reader. They can be pushed back, and stop when a row gets too long."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._given_back: deque[str] = deque()
        self.taken: list[str] = []
        self._size = 0

    @property
    def too_long(self) -> bool:
        return self._size > MAX_ROW_CHARACTERS

    def begin_row(self) -> None:
        self.taken = []
        self._size = 0

    def __iter__(self) -> Iterator[str]:
        while not self.too_long and (line := self._next()) is not None:
            self.taken.append(line)
            self._size += len(line)
            if not self.too_long:
                yield line

    def _next(self) -> str | None:
        return self._given_back.popleft() if self._given_back else next(self._lines, None)

    def give_back(self, lines: list[str]) -> None:
        self._given_back.extendleft(reversed(lines))

    def skip_row(self) -> int:
        """Pass the rest of a row that is too long, and return how many lines it has in all."""
        count = len(self.taken)
        quotes = sum(line.count('"') for line in self.taken) if count > 1 else 0
        while quotes % 2 and (line := self._next()) is not None:
            quotes += line.count('"')
            count += 1
        return count


def _rows(text: Iterable[str], delimiter: str) -> Iterator[_Row]:
    lines = _Lines(text)
    at = 1
    read_again = 0
    while True:
        lines.begin_row()
        cells = _parsed(lines, delimiter)
        count = len(lines.taken)
        if not count:
            return
        if lines.too_long:
            count = lines.skip_row()
            extent = f"it runs to line {at + count - 1}, and " if count > 1 else ""
            yield _Row(at, [], fault=extent + ROW_TOO_LONG)
        elif cells is not None:
            yield _Row(at, cells, "".join(lines.taken))
        else:
            # An unclosed quote has consumed the lines after it, so they are read again.
            read_again += count - 1
            if read_again > _MOST_READ_AGAIN:
                raise InputError(
                    f"The quotes do not match on line {at} and many above it. Mend them."
                )
            lines.give_back(lines.taken[1:])
            count = 1
            yield _with_unclosed_quote(at, lines.taken[0], delimiter)
        at += count


def _parsed(lines: _Lines, delimiter: str) -> list[str] | None:
    """The next row's cells. None if its quotes do not match, or no line is left."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader, None)
    except csv.Error:
        return None


def _with_unclosed_quote(at: int, line: str, delimiter: str) -> _Row:
    if delimiter == "\t":  # in TSV, such a quote is text
        return _Row(at, line.rstrip("\r\n").split("\t"), line)
    return _Row(at, [], fault='its quotes do not match; inside quotes, write " as ""')
