"""A results table as columns, and as a CSV, JSON lines or Parquet file."""

import csv
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visbert.core import formats
from visbert.core.errors import InputError
from visbert.core.files import replacing
from visbert.core.results import Result

if TYPE_CHECKING:
    from pandas import DataFrame

Columns = dict[str, list[Any]]

_OF_AN_ANALYSIS = re.compile(r"diagnosis.*|phase_\d_begins|settled")
_OF_TWO_MODELS = re.compile(r"against_.*|change")
# A column may be empty throughout, so its values cannot tell its type.
_TYPES = {
    re.compile(r"(against_)?(f1|confidence)"): "double",
    re.compile(r"(against_)?exact_match|phase_\d_begins|settled"): "int64",
    re.compile(r"diagnosis(_text)?|change"): "string",
}
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+\-]?[0-9]+([.,][0-9]+)*")


def own_columns(*, diagnosed: bool, paired: bool) -> list[str]:
    """Those of a Result's fields that apply. The page's download has the same."""
    return [
        name
        for name in (field.name for field in fields(Result) if field.name != "extra")
        if (diagnosed or not _OF_AN_ANALYSIS.fullmatch(name))
        and (paired or not _OF_TWO_MODELS.fullmatch(name))
    ]


def columns(
    rows: Sequence[Result], contexts: Sequence[str], *, diagnosed: bool, more: Columns | None = None
) -> Columns:
    """The rows' own columns that apply, `more`, those of the user's file, and the context."""
    paired = any(row.against_prediction is not None for row in rows)
    table: Columns = {
        name: [getattr(row, name) for row in rows]
        for name in own_columns(diagnosed=diagnosed, paired=paired)
    }
    table["answers"] = list(map(list, table["answers"]))
    table |= more or {}
    extras = [row.extra for row in rows]
    for heading in dict.fromkeys(heading for extra in extras for heading in extra):
        name = heading
        while name in table or name == "context":
            name = f"input_{name}"
        table[name] = [extra.get(heading) for extra in extras]
    return table | {"context": list(contexts)}


def arrow(table: Columns) -> Any:
    import pyarrow

    def array(name: str, values: list[Any]) -> Any:
        kinds = {type(value) for value in values if value is not None}
        if name == "answers":
            return pyarrow.array(values, pyarrow.list_(pyarrow.string()))
        if len(kinds) > 1 and kinds != {int, float}:
            values = [None if value is None else str(value) for value in values]
        stated = next((kind for names, kind in _TYPES.items() if names.fullmatch(name)), None)
        return pyarrow.array(values, None if kinds else stated)

    return pyarrow.table({name: array(name, values) for name, values in table.items()})


def frame(table: Columns) -> "DataFrame":
    found: DataFrame = arrow(table).to_pandas()
    found["answers"] = table["answers"]  # lists, where Arrow gives NumPy's arrays
    return found


def check(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"Cannot save as {path.name!r}. End the name in .csv, .jsonl or .parquet.")
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        raise InputError(f"{path} is a folder. Name a file.")


def save(table: Columns, path: Path) -> None:
    check(path)
    try:
        with replacing(path) as scratch:
            _WRITERS[path.suffix.lower()](table, scratch)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def inert(cell: object) -> object:
    """A cell that no spreadsheet takes for a formula."""
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def _rows(table: Columns) -> Iterator[tuple[Any, ...]]:
    return zip(*table.values(), strict=True)


def _csv(table: Columns, path: Path) -> None:
    def cell(value: object) -> object:
        return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else inert(value)

    # The byte-order mark makes Excel read the file as UTF-8.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(cell, table))
        writer.writerows(map(cell, row) for row in _rows(table))


def _jsonl(table: Columns, path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        for row in _rows(table):
            file.write(formats.dumps(dict(zip(table, row, strict=True))) + "\n")


def _parquet(table: Columns, path: Path) -> None:
    import pyarrow.parquet

    with path.open("wb") as file:
        pyarrow.parquet.write_table(arrow(table), file)


_WRITERS: dict[str, Callable[[Columns, Path], None]] = {
    ".csv": _csv,
    ".jsonl": _jsonl,
    ".parquet": _parquet,
}
