"""The columns of a record that no reader takes. A results table hands them back to the user."""

import json
import math
from collections.abc import Collection
from itertools import islice
from typing import Any

from visbert.core.results import MOST_EXTRA_COLUMNS, Cell, Extra
from visbert.datasets import rows
from visbert.datasets.records import OWN_IDS, Numeral, Record, column

_OF_A_FORMAT = "is_impossible plausible_answers supporting_facts detected_answers sup_ids".split()


def of(row: Record, given: Record) -> Extra:
    """`row` has the plain headings that readers go by, and `given` the user's own."""
    read = {
        *(rows.first(kind, row) for kind in (rows.QUESTIONS, rows.CONTEXTS, rows.STARTS, OWN_IDS)),
        rows.answer_column(row),
        *_OF_A_FORMAT,
    }
    unread = ((heading, value) for heading, value in given.items() if _is_extra(heading, read))
    return {_whole(h[:200]): _cell(value) for h, value in islice(unread, MOST_EXTRA_COLUMNS)}


def _is_extra(heading: str, read: Collection[str | None]) -> bool:
    name = column(heading)
    return bool(heading.strip()) and name not in read and not name.endswith("_tokens")


def _cell(value: Any) -> Cell:
    if isinstance(value, Numeral | float):
        return float(value) if math.isfinite(float(value)) else None
    if value is None or (isinstance(value, int) and abs(value) < 2**53):
        return value  # a longer one would lose digits in a browser or a spreadsheet
    if isinstance(value, list | dict):
        return _whole(json.dumps(value, ensure_ascii=False, default=str))
    return _whole(str(value))


def _whole(text: str) -> str:
    """Without half emoji, which cannot be saved as UTF-8."""
    return text.encode(errors="replace").decode()
