"""Write CSV in which no text can run as a formula. viewer/export/csv.ts does the same."""

import json
from collections.abc import Iterable

import numpy as np
import regex

FORMULA = regex.compile(
    r"'*(?![+\-]?[0-9]+(?:[.,][0-9]+)*\Z)(?:[\s\p{Cf}]*[=+\-@＝＋－＠]|[\t\r\n])"
)
"""Text that a spreadsheet would run. It gets an apostrophe in front; a plain number needs none.
Such text behind apostrophes gets one too, so that taking one off always gives the text back."""
_QUOTED = regex.compile(r"[^A-Za-z0-9_]")
"""Cells that match are quoted, as some spreadsheets also split at semicolons, tabs or spaces."""


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The byte-order mark makes Excel read the file as UTF-8."""
    return "\ufeff" + "".join(",".join(map(_cell, row)) + "\r\n" for row in rows)


def unguarded(cell: str) -> str:
    """Remove the apostrophe that `csv_text` puts in front of formula-like text."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell, 1) else cell


def _cell(value: object) -> str:
    if isinstance(value, list):
        value = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        text = f"'{value}" if FORMULA.match(value) else value
        return '"{}"'.format(text.replace('"', '""')) if _QUOTED.search(text) else text
    if isinstance(value, float):
        return str(np.format_float_positional(value + 0.0, trim="-"))
    return "" if value is None else str(value)
