"""From records that hold other records to one flat row for each question.

SQuAD nests articles, paragraphs and questions; MRQA, contexts and questions; Label Studio keeps
a task's text apart from its annotations; pandas saves JSON a column at a time.
"""

from collections.abc import Iterator
from typing import Any

from visbert.datasets import rows
from visbert.datasets.records import MALFORMED, Record, Skipped, column, describe

_LEVELS = {"data": "article", "paragraphs": "paragraph", "qas": "question"}
_INHERITED = ("title", *rows.CONTEXTS)


def flattened(
    where: str, record: Any, shared: Record | None = None, levels: tuple[str, ...] = (*_LEVELS,)
) -> Iterator[tuple[str, Record | Skipped]]:
    """Yield a flat row for each question. A malformed record is skipped, and the rest are read.

    `shared` is what the record inherits from those around it, and `levels` may still nest in it.
    """
    if isinstance(record, Skipped):
        yield where, record
        return
    try:
        row = (shared or {}) | _normalised_keys(record)
        if row.keys() == {"header"}:  # MRQA's first line
            return
        if isinstance(row.get("data"), dict) and "question" not in row:
            record = row["data"]
            row = _from_label_studio(row)
        level = None if "question" in row else rows.first(levels, row)
        if isinstance(row.get("question"), dict | list) and shared is None:
            for number, flat in enumerate(_transposed(row), 1):
                given = {key: flat[column(key)] for key in record if column(key) in flat}
                yield f"{where}, row {number}", flat | {rows.AS_GIVEN: given}
        elif level is None:
            yield where, {rows.AS_GIVEN: (shared or {}) | record} | row
        else:
            inherited = {key: row[key] for key in _INHERITED if key in row}
            deeper = levels[levels.index(level) + 1 :]
            for place, inner in _inner_records(where, row, level):
                yield from flattened(place, inner, inherited, deeper)
    except MALFORMED as error:
        yield where, Skipped(where, describe(error))


def _inner_records(where: str, row: Record, level: str) -> Iterator[tuple[str, Any]]:
    for number, inner in enumerate(row[level], 1):
        if isinstance(inner, list) and "columns" in row:
            inner = dict(zip(row["columns"], inner, strict=True))
        if level != "data":
            yield f"{where}, {_LEVELS[level]} {number}", inner
        elif _is_flat(inner):
            yield f"record {number}", inner
        else:
            yield f"{_LEVELS[level]} {number}", inner


def _normalised_keys(record: Any) -> Record:
    kept = (rows.AS_SAVED, rows.AS_GIVEN)
    return {key if key in kept else column(key): value for key, value in record.items()}


def _is_flat(record: Any) -> bool:
    return isinstance(record, dict) and "paragraphs" not in record


def _transposed(columns: Record) -> Iterator[Record]:
    asked = columns["question"]
    full = {}
    for key, values in columns.items():
        if type(values) is type(asked) and len(values) == len(asked):
            full[key] = values
    if not rows.first(rows.CONTEXTS, full):
        yield columns
        return
    for index in asked if isinstance(asked, dict) else range(len(asked)):
        yield {key: values[index] for key, values in full.items()}


def _from_label_studio(task: Record) -> Record:
    row = {"id": task.get("id")} | _normalised_keys(task["data"])
    marked = []
    for annotation in task.get("annotations") or []:
        if not annotation.get("was_cancelled"):
            values = [result.get("value", ()) for result in annotation["result"]]
            marked += [value for value in values if "text" in value]
    return row | {"answers": marked} if marked else row
