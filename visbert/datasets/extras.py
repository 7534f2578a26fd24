"""The columns of a record that no reader takes. A results table hands them back to the user."""

import json
import math
from collections.abc import Collection
from itertools import islice
from typing import Any

from visbert.core.results import MOST_EXTRA_COLUMNS, Cell, Extra
from visbert.datasets import rows
from visbert.datasets.records import OWN_IDS, Numeral, Record, column

_FORMAT_COLUMNS = (
    "is_impossible plausible_answers supporting_facts detected_answers sup_ids".split()
)


def of(row: Record, given: Record) -> Extra:
    """The unread columns. `row` has normalised headings, and `given` the user's original ones."""
    read = {
        *(rows.first(kind, row) for kind in (rows.QUESTIONS, rows.CONTEXTS, rows.STARTS, OWN_IDS)),
        rows.answer_column(row),
        *_FORMAT_COLUMNS,
    }
    unread = ((heading, value) for heading, value in given.items() if _is_extra(heading, read))
    return {_utf8(h[:200]): _cell(value) for h, value in islice(unread, MOST_EXTRA_COLUMNS)}


def _is_extra(heading: str, read: Collection[str | None]) -> bool:
    name = column(heading)
    return bool(heading.strip()) and name not in read and not name.endswith("_tokens")


def _cell(value: Any) -> Cell:
    if isinstance(value, Numeral | float):
        return float(value) if math.isfinite(float(value)) else None
    if value is None or (isinstance(value, int) and abs(value) < 2**53):
        return value  # larger integers become text, as a browser would round them
    if isinstance(value, list | dict):
        return _utf8(json.dumps(value, ensure_ascii=False, default=str))
    return _utf8(str(value))


def _utf8(text: str) -> str:
    """Replace lone surrogates, which cannot be saved as UTF-8."""
    return text.encode(errors="replace").decode()
