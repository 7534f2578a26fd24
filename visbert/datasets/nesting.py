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
    """Yield a flat row for each question. A malformed record is skipped, and the rest are read."""
    if isinstance(record, Skipped):
        yield where, record
        return
    try:
        row = (shared or {}) | _normalised_keys(record)
        if row.keys() == {"header"}:  # MRQA's first line
            return
        if isinstance(row.get("data"), dict) and "question" not in row:
            row, record = _from_label_studio(row), row["data"]
        level = None if "question" in row else rows.first(levels, row)
        if isinstance(row.get("question"), dict | list) and shared is None:
            for number, flat in enumerate(_transposed(row), 1):
                given = {key: flat[column(key)] for key in record if column(key) in flat}
                yield f"{where}, row {number}", flat | {rows.AS_GIVEN: given}
        elif level is None:
            yield where, {rows.AS_GIVEN: (shared or {}) | record} | row
        else:
            shared = {key: row[key] for key in _INHERITED if key in row}
            for number, inner in enumerate(row[level], 1):
                if isinstance(inner, list) and "columns" in row:
                    inner = dict(zip(row["columns"], inner, strict=True))
                name = "record" if level == "data" and _is_flat(inner) else _LEVELS[level]
                place = f"{where}, " * (level != "data") + f"{name} {number}"
                yield from flattened(place, inner, shared, levels[levels.index(level) + 1 :])
    except MALFORMED as error:
        yield where, Skipped(where, describe(error))


def _normalised_keys(record: Any) -> Record:
    kept = (rows.AS_SAVED, rows.AS_GIVEN)
    return {key if key in kept else column(key): value for key, value in record.items()}


def _is_flat(record: Any) -> bool:
    return isinstance(record, dict) and "paragraphs" not in record


def _transposed(columns: Record) -> Iterator[Record]:
    asked = columns["question"]
    full = {k: v for k, v in columns.items() if type(v) is type(asked) and len(v) == len(asked)}
    if not rows.first(rows.CONTEXTS, full):
        yield columns
        return
    for index in asked if isinstance(asked, dict) else range(len(asked)):
        yield {key: values[index] for key, values in full.items()}


def _from_label_studio(task: Record) -> Record:
    row = {"id": task.get("id")} | _normalised_keys(task["data"])
    marked = [
        result["value"]
        for annotation in task.get("annotations") or []
        if not annotation.get("was_cancelled")
        for result in annotation["result"]
        if "text" in result.get("value", ())
    ]
    return row | {"answers": marked} if marked else row
