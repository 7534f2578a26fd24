"""Readers for question-answering files. The format is told from the content.

`source` turns bytes into text; `documents`, `table` and `parquet` find the records in it, and
`objects` those in memory; `nesting` makes them flat; `rows` and the data sets' own modules make a
Sample of each; `saved_results` reads a results table's own columns, and `extras` keeps the others;
`dataset` gathers those. Every step asks the one before it for no more than it needs. `writing` goes
the other way.
"""

from collections.abc import Iterator, Sized
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NoReturn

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
    saved_results,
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
_STREAMED = 20_000
"""A sample of a stream, which may have no end, is drawn from this many of its first questions."""
_START_CHARACTERS = 100_000
_SPAN_CHARACTERS = 30
"""A span counts as this many characters against the size limit, as it takes similar memory."""


def read(path: str | Path, limit: int | None = None) -> Dataset:
    """The usable questions of a file, and why the others were left out.

    With a `limit`, reading stops once there are at least that many.
    """
    enough = None if limit is None else max(limit, _FEWEST_READ)
    try:
        with Path(path).open("rb") as file:
            return collect(items(Source(file, str(path), Limits())), str(path), enough)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def of_objects(questions: Any, needed: int | None = None) -> Dataset:
    """Like `read`, for a DataFrame or any iterable of dicts.

    If only so many questions are `needed`, an iterable without a length is not read to its end.
    """
    enough = None
    if needed is not None and not isinstance(questions, Sized):
        enough = max(needed, _STREAMED)
    found = map(_as_row, _read_records(objects.records(questions), None))
    dataset = collect(found, "The data", enough)
    if len(dataset.samples) == enough:
        dataset.doubts.append(f"The data is a stream. Only its first {enough:,} questions count.")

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
            size += _characters(item)
            source.check(size, source.limits.characters, "characters in its questions and contexts")
        yield item


def _characters(item: Parsed) -> int:
    sample = item.sample
    texts = sum(map(len, (sample.question, sample.context, *sample.answers)))
    cells = sum(len(f"{name}{cell}") for name, cell in (item.extra or {}).items())
    if result := item.result:
        said = (result.prediction, result.against_prediction, result.diagnosis_text)
        cells += sum(len(text) for text in said if text)
    return texts + cells + _SPAN_CHARACTERS * len(sample.parts)


def _items(source: Source, task: int | None) -> Iterator[Parsed | Sample | Skipped]:
    """Tell the file's format by its start, and hand it to that format's reader."""
    if source.start.startswith(b"PAR1"):
        from visbert.datasets import parquet

        return _read_records(parquet.records(source), task)
    blocks = source.text()
    first = next(blocks, "")
    start = first[:_START_CHARACTERS]
    text = chain([first], blocks)
    if documents.START.match(start):
        return _read_records(documents.records(text, source), task)
    if heading := table.heading(start):
        return _read_records(table.records(source.lines(text), heading), task)
    if any(map(babi.LINE.match, _top_lines(start))):
        return babi.read_text(source.lines(text), task)
    _refuse(source, start)


def _top_lines(start: str) -> list[str]:
    return start.lstrip().splitlines()[:5]


def _refuse(source: Source, start: str) -> NoReturn:
    """Say as exactly as can be why a file is in none of the formats."""
    source.refuse_if_binary()
    top = _top_lines(start)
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
                    if isinstance(item, Parsed):
                        result = saved_results.read(row, item.sample)
                        item = item._replace(extra=extras.of(row, given), result=result)
                    yield item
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
