"""A results table as columns, and as a CSV, JSON lines or Parquet file."""

import io
import json
import re
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visbert.core import formats
from visbert.core.csv_cells import csv_text
from visbert.core.results import Result
from visbert.export import saving

if TYPE_CHECKING:
    from pandas import DataFrame

Columns = dict[str, list[Any]]

KINDS = ("csv", "jsonl", "parquet")

_OF_AN_ANALYSIS = re.compile(r"diagnosis.*|settled")
_OF_TWO_MODELS = re.compile(r"against_.*|change")
# A column may be empty throughout, so its values cannot tell its type.
_TYPES = {
    re.compile(r"(against_)?(f1|confidence)"): "double",
    re.compile(r"(against_)?exact_match|settled|answer_start"): "int64",
    re.compile(r"diagnosis(_text)?|change|(against_)?verdict"): "string",
}
_MOST_HEADING_BYTES = 100_000


def own_columns(*, diagnosed: bool, paired: bool) -> list[str]:
    """Those of a Result's fields that apply. The page's download has the same."""
    names = [field.name for field in fields(Result) if field.name != "extra"]
    if not diagnosed:
        names = [name for name in names if not _OF_AN_ANALYSIS.fullmatch(name)]
    if not paired:
        names = [name for name in names if not _OF_TWO_MODELS.fullmatch(name)]
    return names


def columns(
    rows: Sequence[Result], contexts: Sequence[str], *, diagnosed: bool, more: Columns | None = None
) -> Columns:
    """The rows' own columns that apply, `more`, those of the user's file, and the context."""
    paired = any(row.against_prediction is not None for row in rows)
    table: Columns = {}
    for name in own_columns(diagnosed=diagnosed, paired=paired):
        table[name] = [getattr(row, name) for row in rows]
    table["answers"] = [list(row.answers) for row in rows]
    table |= more or {}

    for heading in dict.fromkeys(heading for row in rows for heading in row.extra):
        name = heading
        while name in table or name == "context":
            name = f"input_{name}"
        table[name] = [row.extra.get(heading) for row in rows]
    return table | {"context": list(contexts)}


def frame(table: Columns) -> "DataFrame":
    """The table for pandas, with the column types that its Parquet file has."""
    found: DataFrame = _arrow_table(table).to_pandas()
    found["answers"] = table["answers"]  # lists, where Arrow gives NumPy's arrays
    return found


def save(table: Columns, path: Path) -> None:
    """Write the kind of file that the name's ending asks for."""
    kind = saving.file_kind(path, KINDS)
    if kind == "parquet":
        import pyarrow.parquet

        file = io.BytesIO()
        pyarrow.parquet.write_table(_arrow_table(table), file)
        saving.write(path, file.getvalue())
        return
    rows = zip(*table.values(), strict=True)
    if kind == "csv":
        text = csv_text([table, *rows])
    else:
        text = "".join(formats.dumps(dict(zip(table, row, strict=True))) + "\n" for row in rows)
    saving.write(path, text.encode(errors="replace"))


def headings(path: Path) -> list[str] | None:
    """The columns of a table that `save` wrote. None if there is no such table at `path`."""
    kind = path.suffix.lower()
    try:
        with path.open("rb") as file:
            if kind == ".parquet":
                import pyarrow.parquet

                return list(pyarrow.parquet.read_schema(file).names)
            line = file.readline(_MOST_HEADING_BYTES).decode("utf-8-sig").strip()
        return line.split(",") if kind == ".csv" else list(json.loads(line))
    except (OSError, ValueError, TypeError, RecursionError):
        return None


def _arrow_table(table: Columns) -> Any:
    import pyarrow

    return pyarrow.table({name: _arrow_column(name, values) for name, values in table.items()})


def _arrow_column(name: str, values: list[Any]) -> Any:
    import pyarrow

    if name == "answers":
        return pyarrow.array(values, pyarrow.list_(pyarrow.string()))
    types = {type(value) for value in values if value is not None}
    if not types:
        stated = (kind for names, kind in _TYPES.items() if names.fullmatch(name))
        return pyarrow.array(values, next(stated, None))
    if len(types) > 1 and types != {int, float}:
        values = [None if value is None else str(value) for value in values]
    return pyarrow.array(values)
