"""Read Parquet in batches, checking sizes first, since a small file can unpack to a huge one."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import IO, Any

import pyarrow
import pyarrow.compute
import pyarrow.parquet

from visbert.core.errors import InputError
from visbert.datasets.records import IDS, INDEX, Placed, Record, column
from visbert.datasets.source import Source

_ROWS_AT_ONCE = 256


def records(source: Source) -> Placed:
    """Each row with its place."""
    try:
        for number, row in enumerate(_rows(source), 1):
            source.check(number, source.limits.lines, "rows")
            yield f"record {number}", row
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"Cannot read {source.name}: {error}. Save the file again.") from error


def _rows(source: Source) -> Iterator[Record]:
    if isinstance(source.file, io.BufferedReader) and source.file.seekable():
        yield from _rows_of(source.file, source)
        return
    with tempfile.TemporaryFile() as unpacked:  # the table of contents is at the end
        unpacked.writelines(source.blocks())
        yield from _rows_of(unpacked, source)


def _rows_of(stored: IO[bytes], source: Source) -> Iterator[Record]:
    metadata = pyarrow.parquet.read_metadata(stored)
    groups = [metadata.row_group(n) for n in range(metadata.num_row_groups)]
    source.check_size(sum(group.total_byte_size for group in groups))
    # MRQA's tokens are most of its values, and nothing reads them.
    columns = [n for n in range(metadata.num_columns) if "_tokens." not in metadata.schema[n].path]
    # Arrow cannot read delta-encoded text as a dictionary, so that is read a few rows at a time.
    deltas = {n for n in columns if _is_delta_encoded(n, groups)}
    file = pyarrow.parquet.ParquetFile(
        stored, read_dictionary=sorted({*columns} - deltas), buffer_size=2**20, pre_buffer=False
    )
    index = _range_index(file.schema_arrow)
    at_once = 4 if deltas else _ROWS_AT_ONCE
    names = [name for name in file.schema_arrow.names if not name.endswith("_tokens")]
    size = 0
    for number, group in enumerate(groups):
        in_lists = sum(group.column(n).num_values - group.num_rows for n in columns)
        source.check(in_lists, source.limits.values, "values in one group of rows")
        for batch in file.iter_batches(at_once, [number], names, use_threads=False):
            size += sum(map(_unpacked_size, batch.columns))
            source.check_size(size)
            for cells in zip(*map(_cells, batch.columns), strict=True):
                row = dict(zip(batch.column_names, cells, strict=True))
                yield {INDEX: next(index)} | row if index else row


def _is_delta_encoded(column_number: int, groups: list[Any]) -> bool:
    return any("DELTA_" in str(group.column(column_number).encodings) for group in groups)


def _range_index(schema: Any) -> Iterator[int] | None:
    """A pandas RangeIndex, from its stored start and step. None if there is an id column."""
    with suppress(ValueError, TypeError, KeyError):
        [stored] = schema.pandas_metadata["index_columns"]
        if not {*map(column, schema.names)} & {*IDS}:
            return count(int(stored["start"]), int(stored["step"]))
    return None


def _cells(values: Any) -> list[Any]:
    """A date beyond Python's years 1 to 9999 is read as an empty cell."""
    try:
        return list(values.to_pylist())
    except (OverflowError, ValueError) as error:
        if isinstance(error, UnicodeError):
            raise
        if len(values) == 1:
            return [None]
        middle = len(values) // 2
        return _cells(values[:middle]) + _cells(values[middle:])


def _unpacked_size(values: Any) -> int:
    """The bytes that a column will take once its dictionary-encoded texts are expanded."""
    if isinstance(values, pyarrow.DictionaryArray) and values.dictionary.type in ("utf8", "binary"):
        lengths = pyarrow.compute.binary_length(values.dictionary).take(values.indices)
        return int(pyarrow.compute.sum(lengths, min_count=0).as_py())
    if isinstance(values, pyarrow.StructArray):
        return sum(map(_unpacked_size, values.flatten()))
    if isinstance(values, pyarrow.MapArray):
        return _unpacked_size(values.values)
    if pyarrow.types.is_nested(values.type):
        return _unpacked_size(values.flatten())
    return int(values.nbytes)
