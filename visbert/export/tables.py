"""A results table as columns, and as a CSV, JSON lines or Parquet file."""

import io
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

_OF_AN_ANALYSIS = re.compile(r"diagnosis.*|settled")
_OF_TWO_MODELS = re.compile(r"against_.*|change")
# A column may be empty throughout, so its values cannot tell its type.
_TYPES = {
    re.compile(r"(against_)?(f1|confidence)"): "double",
    re.compile(r"(against_)?exact_match|settled"): "int64",
    re.compile(r"diagnosis(_text)?|change|(against_)?verdict"): "string",
}
KINDS = ("csv", "jsonl", "parquet")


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


def save(table: Columns, path: Path) -> None:
    kind, rows = saving.file_kind(path, KINDS), zip(*table.values(), strict=True)
    if kind == "parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(arrow(table), file := io.BytesIO())
        return saving.write(path, file.getvalue())
    lines = (formats.dumps(dict(zip(table, row, strict=True))) + "\n" for row in rows)
    text = csv_text([table, *rows]) if kind == "csv" else "".join(lines)
    return saving.write(path, text.encode(errors="replace"))
