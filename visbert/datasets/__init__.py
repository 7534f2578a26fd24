"""Readers for question-answering files. The format is told from the content.

`source` turns bytes into text; `documents`, `table` and `parquet` find the records in it, and
`objects` those in memory; `nesting` makes them flat; `rows` and the data sets' own modules make a
Sample of each, and `extras` keeps the other columns; `dataset` gathers those. Every step asks the
one before it for no more than it needs.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.datasets import (
    babi,
    demo,
    documents,
    extras,
    hotpot,
    mrqa,
    nesting,
    objects,
    rows,
    table,
)
from visbert.datasets.dataset import FORMATS
from visbert.datasets.dataset import Dataset as Dataset
from visbert.datasets.dataset import collect as collect
from visbert.datasets.records import MALFORMED, Placed, Record, Skipped, describe, named
from visbert.datasets.rows import Parsed
from visbert.datasets.source import Limits, Source

_FEWEST_READ = 100
"""At least this many questions are read, enough to tell whether a file has unanswerable ones."""
_START_CHARACTERS = 100_000
_SPAN_CHARACTERS = 30
"""A span counts as this many characters against the size limit, as it takes similar memory."""


def read(
    path: str | Path, limit: int | None = None, wanted: Callable[[Sample], object] = bool
) -> Dataset:
    """The usable questions of a file, and why the others were left out.

    With a `limit`, reading stops once at least that many of them are `wanted`.
    """
    try:
        with Path(path).open("rb") as file:
            found = items(Source(file, str(path), Limits()))
            return collect(found, str(path), limit and max(limit, _FEWEST_READ), wanted)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def of_objects(
    questions: Any, limit: int | None = None, wanted: Callable[[Sample], object] = bool
) -> Dataset:
    """Like `read`, for a DataFrame or any iterable of dicts."""
    found = map(_as_row, _read_records(objects.records(questions), None))
    dataset = collect(found, "The data", limit and max(limit, _FEWEST_READ), wanted)
    places = [extra.pop(objects.POSITION, None) for extra in dataset.extras]
    if None in places or any(questions.index.names):  # an index with a name has become a column
        return dataset
    return replace(dataset, index=questions.index[places])


def _as_row(item: Parsed | Sample | Skipped) -> Parsed | Skipped:
    return Parsed(item) if isinstance(item, Sample) else item


def items(source: Source) -> Iterator[Parsed | Skipped]:
    """Yield a file's questions, checking their total size against the limit."""
    size = 0
    for item in map(_as_row, _items(source, babi.task_of(Path(source.name)))):
        if isinstance(item, Parsed):
            sample = item.sample
            size += sum(map(len, (sample.question, sample.context, *sample.answers)))
            size += _SPAN_CHARACTERS * len(sample.parts)
            size += sum(len(f"{name}{cell}") for name, cell in (item.extra or {}).items())
            source.check(size, source.limits.characters, "characters in its questions and contexts")
        yield item


def _items(source: Source, task: int | None) -> Iterator[Parsed | Sample | Skipped]:
    if source.start.startswith(b"PAR1"):
        from visbert.datasets import parquet

        return _read_records(parquet.records(source), task)
    text = source.text()
    first = next(text, "")
    start, text = first[:_START_CHARACTERS].lstrip("\ufeff"), chain([first], text)
    if documents.START.match(start):
        return _read_records(documents.records(text, source), task)
    if heading := table.heading(start):
        return _read_records(table.records(source.lines(text), heading), task)
    top = start.lstrip().splitlines()[:5]
    if any(map(babi.LINE.match, top)):
        return babi.read_text(source.lines(text), task)
    source.refuse_if_binary()
    if any(documents.START.match("\n".join(top[n:])) for n in range(len(top))):
        raise InputError(f"{source.name} has {top[0][:40]!r} before its JSON. Leave only the JSON.")
    table.refuse_if_incomplete(start, source.name)
    what = "is in no known format" if top else "is empty"
    raise InputError(f"{source.name} {what}. Expected {FORMATS}.")


def _read_records(records: Placed, task: int | None) -> Iterator[Parsed | Sample | Skipped]:
    for number, placed in enumerate(records, 1):
        for where, row in nesting.flattened(*placed):
            if isinstance(row, Skipped):
                yield row
                continue
            try:
                given = row.pop(rows.AS_GIVEN)
                for item in _read_row(row, number, task):
                    yield (
                        item._replace(extra=extras.of(row, given))
                        if isinstance(item, Parsed)
                        else item
                    )
            except MALFORMED as error:
                question = row.get(rows.first(rows.QUESTIONS, row) or "")
                yield Skipped(named(where, row, question), describe(error))


def _read_row(row: Record, number: int, task: int | None) -> Iterator[Parsed | Sample | Skipped]:
    if isinstance(row.get("story"), list | dict):
        yield from babi.read_row(row, number, task)
    elif hotpot.holds(row):
        yield hotpot.read_row(row)
    elif "detected_answers" in row:
        yield mrqa.read_row(row)
    elif "sup_ids" in row:
        yield demo.read_row(row)
    else:
        yield rows.read(row)
