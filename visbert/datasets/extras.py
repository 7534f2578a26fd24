"""The columns of a record that no reader takes. A results table hands them back to the user."""

import json
import math
from collections.abc import Collection
from itertools import islice
from typing import Any

from visbert.core.results import MOST_EXTRA_COLUMNS, Cell, Extra
from visbert.core.text import encodable
from visbert.datasets import marks, rows, saved_results
from visbert.datasets.records import OWN_IDS, Numeral, Record, column

_FORMAT_COLUMNS = (
    "is_impossible plausible_answers supporting_facts detected_answers sup_ids".split()
)


def of(row: Record, given: Record) -> Extra:
    """The unread columns. `row` has normalised headings, and `given` the user's original ones."""
    read = {
        *(rows.first(kind, row) for kind in (rows.QUESTIONS, rows.CONTEXTS, rows.STARTS, OWN_IDS)),
        rows.answer_column(row),
        rows.flag_column(row),
        marks.COLUMN,
        *saved_results.columns(row),
        *_FORMAT_COLUMNS,
    }
    unread = (heading for heading in given if _is_extra(heading, read))
    kept = islice(unread, MOST_EXTRA_COLUMNS)
    return {encodable(heading[:200]): _cell(given[heading]) for heading in kept}


def _is_extra(heading: str, read: Collection[str | None]) -> bool:
    name = column(heading)
    return bool(heading.strip()) and name not in read and not name.endswith("_tokens")


def _cell(value: Any) -> Cell:
    if isinstance(value, Numeral | float):
        return float(value) if math.isfinite(float(value)) else None
    if value is None or (isinstance(value, int) and abs(value) < 2**53):
        return value  # larger integers become text, as a browser would round them
    if isinstance(value, list | dict):
        return encodable(json.dumps(value, ensure_ascii=False, default=str))
    return encodable(str(value))
