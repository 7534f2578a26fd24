"""Saving a results table, with the list of its skipped records beside it."""

from collections.abc import Sequence
from pathlib import Path

from visbert.core.errors import InputError
from visbert.core.text import encodable
from visbert.datasets.records import Skipped
from visbert.export import saving, tables

_COLUMNS = ["where", "reason"]


def save(table: tables.Columns, skipped: Sequence[Skipped], path: Path) -> None:
    """Write both files. A file of the user's that has the list's name is left as it is."""
    saving.file_kind(path, tables.KINDS)
    if skipped:
        refuse_to_replace_list(path)
    tables.save(table, path)
    if skipped:
        listed = {
            "where": [encodable(record.where) for record in skipped],
            "reason": [encodable(record.reason) for record in skipped],
        }
        tables.save(listed, skipped_beside(path))
    elif _is_our_list(skipped_beside(path)):  # it belongs to an earlier table
        skipped_beside(path).unlink()


def skipped_beside(table: Path) -> Path:
    """Where a table's skipped records are listed."""
    return table.with_suffix(f".skipped{table.suffix}")


def refuse_to_replace_list(table: Path) -> None:
    """Raise InputError if a file of the user's stands where the skipped records would go."""
    place = skipped_beside(table)
    if place.exists() and not _is_our_list(place):
        raise InputError(
            f"The list of skipped records would replace {place}, which VisBERT did not write. "
            "Move it, or give the table another name."
        )


def _is_our_list(path: Path) -> bool:
    return tables.headings(path) == _COLUMNS
